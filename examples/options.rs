//! A complete options screen: volumes, fullscreen and rebinding, all saved.

use keyblit::{controls::Controls, ui::*, *};

pub(crate) struct Options(Ui, Settings, Controls<&'static str>);

impl Game for Options {
    fn update(&mut self, tick: &mut Tick) -> Result {
        let Self(ui, settings, controls) = self;
        ui.update(tick, |menu, tick| {
            menu.panel("Options", |menu| {
                for (name, bus) in [("Music", Bus::MUSIC), ("Effects", Bus::EFFECTS)] {
                    menu.slider(name, settings.value(name, 0.8), 0.0..=1.0, 0.1);
                    tick.bus(bus).volume(settings.get(name, 0.8));
                }
                menu.fullscreen_toggle("Fullscreen", tick);
                menu.binding("Jump", tick, controls, "jump");
                menu.binding("Fire", tick, controls, "fire");
            })
        });
        controls.save(tick, "controls")?;
        settings.save(tick)
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x0d0b1e));
        self.0.draw(canvas);
    }
}

pub(crate) fn start(tick: &mut Tick) -> Result<Options> {
    let mut controls = Controls::new().with("jump", (Key::Space, PadButton::South)).with("fire", Key::X);
    controls.load(tick, "controls");
    Ok(Options(Ui::new(), Settings::load(tick, "options").with_fullscreen(tick), controls))
}

fn main() -> Result {
    run(Config::new("Options", 240, 135).with_save_folder("keyblit-example").with_args(), start)
}
