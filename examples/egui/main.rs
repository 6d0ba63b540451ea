//! An egui panel that tunes a flower. `gui.rs` is all that joins egui to keyblit, and may be copied as it is.

mod gui;

use std::f32::consts::TAU;

use gui::Gui;
use keyblit::{Align, Canvas, Color, Config, Density, Game, MouseButton, Tick, Transform, Vec2};

struct Flower {
    name: String,
    position: Vec2,
    petals: u32,
    color: [u8; 3],
    spins: bool,
    angle: f32,
}

struct Garden {
    gui: Gui,
    flower: Flower,
}

impl Game for Garden {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        let flower = &mut self.flower;
        self.gui.update(tick, |ui| {
            egui::Window::new("Flower").default_pos((12.0, 12.0)).default_size((200.0, 200.0)).show(
                ui,
                |ui| {
                    ui.checkbox(&mut flower.spins, "spins");
                    ui.add(egui::TextEdit::singleline(&mut flower.name).desired_width(150.0));
                    ui.add(egui::Slider::new(&mut flower.petals, 3..=16).text("petals"));
                    ui.color_edit_button_srgb(&mut flower.color);
                    egui::ScrollArea::vertical().max_height(80.0).show(ui, |ui| {
                        egui::Grid::new("petals").striped(true).min_col_width(90.0).show(ui, |ui| {
                            for petal in 0..flower.petals {
                                ui.label(format!("Petal {}", petal + 1));
                                ui.label(format!("{}°", 360 * petal / flower.petals));
                                ui.end_row();
                            }
                        });
                    });
                },
            );
        })?;

        if tick.pressed(MouseButton::Left) && !self.gui.wants_pointer() {
            flower.position = tick.pointer();
        }
        if flower.spins {
            flower.angle += 0.01;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let Flower { name, position, petals, color: [r, g, b], angle, .. } = &self.flower;
        canvas.clear(Color::hex(0x2c3560));
        for petal in 0..*petals {
            let turn = Transform::at(*position).with_rotation(angle + TAU * petal as f32 / *petals as f32);
            canvas.with_transform(turn, |canvas| {
                canvas.ellipse((44.0, 0.0), (36.0, 14.0), Color::rgba(*r, *g, *b, 200)).smooth(true);
            });
        }
        canvas.ellipse(*position, (18.0, 18.0), Color::hex(0xf4d47c)).smooth(true);
        canvas.text(name, *position + Vec2::new(0.0, 90.0)).align(Align::Center);
        self.gui.draw(canvas);
    }
}

impl Garden {
    fn new(_tick: &mut Tick) -> keyblit::Result<Self> {
        let position = Vec2::new(360.0, 124.0);
        let flower = Flower {
            name: "Aster".into(),
            position,
            petals: 9,
            color: [255, 130, 180],
            spins: true,
            angle: 0.0,
        };
        Ok(Self { gui: Gui::default(), flower })
    }
}

fn config() -> Config {
    Config::new("egui", 480, 270).with_density(Density::Fixed(2))
}

fn main() -> keyblit::Result {
    keyblit::run(config().with_args(), Garden::new)
}

#[test]
fn the_panel_takes_clicks_and_text_and_leaves_the_game_the_rest() -> keyblit::Result {
    use keyblit::Key;

    let mut game = keyblit::testing::Harness::new(config(), Garden::new)?;
    game.step(30).picture();
    for at in [(26.0, 62.0), (400.0, 100.0), (140.0, 86.0)] {
        game.point_at(at).step(2).tap(MouseButton::Left).step(2);
    }
    game.tap(Key::Backspace).step(1).type_text("ßЖ").step(1).tap(Key::Enter).step(2);

    let Flower { name, position, spins, .. } = &game.game().flower;
    assert_eq!((name.as_str(), *position, *spins), ("AsteßЖ", Vec2::new(400.0, 100.0), false));

    // The new letters came as patches to the font's texture, and are bright on the dark field.
    let letters = game.picture().region((110.0, 158.0, 32.0, 28.0)).to_rgba();
    assert!(letters.chunks(4).filter(|pixel| pixel[0] > 128).count() > 60);
    Ok(())
}
