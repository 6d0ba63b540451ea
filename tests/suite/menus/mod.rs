//! Menus, worked as a player works them.

mod bad_input;
mod buttons;
mod layout;
mod looks;
#[expect(dead_code, reason = "its `main` is not called here")]
#[path = "../../../examples/options.rs"]
mod options;
mod pointer;
mod settings;
mod typing;

use keyblit::controls::Controls;
use keyblit::testing::{Golden, Harness};
use keyblit::ui::{Menu, Ui};
use keyblit::{Canvas, Color, Config, Game, Input, Key, MouseButton, PadButton, Rect, Result, Tick, Vec2};

/// All that the menus of these tests change.
#[derive(Debug, Default)]
struct Values {
    /// The labels of the buttons that were pressed, and `back`, in order.
    pressed: Vec<String>,
    shake: bool,
    volume: f32,
    level: usize,
    name: String,
    controls: Controls,
    page: usize,
}

impl Values {
    fn button(&mut self, menu: &mut Menu, label: &str) {
        if menu.button(label) {
            self.pressed.push(label.into());
        }
    }
}

type Declare = fn(&mut Menu, &mut Tick, &mut Values);

struct Screen {
    ui: Ui,
    values: Values,
    declare: Declare,
    is_open: bool,
}

impl Game for Screen {
    fn update(&mut self, tick: &mut Tick) -> Result {
        if self.is_open {
            self.ui.update(tick, |menu, tick| (self.declare)(menu, tick, &mut self.values));
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x33507a));
        self.ui.draw(canvas);
    }
}

type Play = Harness<Screen>;

/// A menu that the player has seen for one tick. Ticks are 20 ms long.
fn open_with(ui: Ui, (width, height): (u32, u32), declare: Declare) -> Play {
    let controls = Controls::new().with("jump", (Key::Space, PadButton::South)).with("fire", Key::X);
    let values = Values { volume: 0.5, name: "Ada".into(), controls, ..Values::default() };
    let config = Config::new("Menus", width, height).with_tick_rate(50);
    let mut play = Harness::new(config, |_| Ok(Screen { ui, values, declare, is_open: true })).unwrap();
    play.step(1);
    play
}

fn open(declare: Declare) -> Play {
    open_with(Ui::new(), (320, 180), declare)
}

fn every_widget(menu: &mut Menu, tick: &mut Tick, values: &mut Values) {
    menu.panel("Options", |menu| {
        menu.toggle("Shake", &mut values.shake);
        menu.slider("Volume", &mut values.volume, 0.0..=1.0, 0.1);
        menu.choice("Level", &mut values.level, &["Easy", "Normal", "Hard"]);
        menu.text_field("Name", &mut values.name, 12);
        menu.binding("Jump", tick, &mut values.controls, "jump");
        menu.enabled(false, |menu| values.button(menu, "Locked"));
        menu.label("Changes are saved at once.");
        menu.row(|menu| ["Reset", "Done"].map(|label| values.button(menu, label)));
    });
    if menu.back() {
        values.pressed.push("back".into());
    }
}

fn long_list(menu: &mut Menu, _: &mut Tick, values: &mut Values) {
    menu.panel("Saves", |menu| {
        menu.list(5, |menu| (1..=30).for_each(|slot| values.button(menu, &format!("Slot {slot}"))));
        values.button(menu, "Done");
    });
}

/// What a player does to a menu, and what the test then sees.
trait Player {
    /// Taps each input in a tick of its own.
    fn press<I: Into<Input>>(&mut self, inputs: impl IntoIterator<Item = I>) -> &mut Self;
    fn click(&mut self, point: Vec2) -> &mut Self;
    fn values(&self) -> &Values;
    fn focus(&self) -> &str;
    fn shows(&self, label: &str) -> bool;
    fn rect(&self, label: &str) -> Rect;

    /// A point on a widget, so many pixels from its right side.
    fn near_right(&self, label: &str, distance: f32) -> Vec2 {
        let rect = self.rect(label);
        Vec2::new(rect.right() - distance, rect.center().y)
    }
}

impl Player for Play {
    fn press<I: Into<Input>>(&mut self, inputs: impl IntoIterator<Item = I>) -> &mut Self {
        inputs.into_iter().fold(self, |play, input| play.tap(input).step(1))
    }

    fn click(&mut self, point: Vec2) -> &mut Self {
        self.point_at(point).hold(MouseButton::Left).step(2).release(MouseButton::Left).step(1)
    }

    fn values(&self) -> &Values {
        &self.game().values
    }

    fn focus(&self) -> &str {
        self.game().ui.focused().unwrap_or_default()
    }

    fn shows(&self, label: &str) -> bool {
        self.game().ui.rect_of(label).is_some()
    }

    #[track_caller]
    fn rect(&self, label: &str) -> Rect {
        self.game().ui.rect_of(label).unwrap()
    }
}

fn golden(name: &str) -> Golden {
    Golden::new(format!("tests/golden/menus/{name}.png")).with_tolerance(1)
}
