//! An options screen: fullscreen, vsync, scale, rebinding a control, and asking before closing.

use keyblit::{Canvas, Color, Config, Event, Game, Input, Key, Tick};

const ROWS: usize = 4;

#[derive(PartialEq)]
enum Mode {
    Choosing,
    Rebinding,
    Leaving,
}

struct Options {
    mode: Mode,
    row: usize,
    jump: Input,
    labels: [String; ROWS],
}

impl Options {
    fn new(tick: &mut Tick) -> keyblit::Result<Self> {
        let jump = Key::Space.into();
        Ok(Self { mode: Mode::Choosing, row: 0, jump, labels: labels(tick, jump) })
    }

    fn choose(&mut self, tick: &mut Tick) {
        if tick.repeated(Key::Down) {
            self.row = (self.row + 1) % ROWS;
        } else if tick.repeated(Key::Up) {
            self.row = (self.row + ROWS - 1) % ROWS;
        } else if tick.pressed(Key::Enter) {
            match self.row {
                0 => tick.set_fullscreen(!tick.fullscreen()),
                1 => tick.set_vsync(!tick.vsync()),
                2 => tick.set_scale(tick.scale() % 4 + 1),
                _ => self.mode = Mode::Rebinding,
            }
        }
    }
}

impl Game for Options {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        let first_press = tick.events().iter().find_map(|event| match *event {
            Event::Down(input) => Some(input),
            _ => None,
        });
        match (&self.mode, first_press) {
            (Mode::Choosing, _) => self.choose(tick),
            (Mode::Rebinding, Some(input)) => (self.jump, self.mode) = (input, Mode::Choosing),
            (Mode::Leaving, Some(Input::Key(Key::Y))) => tick.quit(),
            (Mode::Leaving, Some(Input::Key(Key::N))) => self.mode = Mode::Choosing,
            _ => {}
        }
        if tick.closing() && self.mode != Mode::Leaving {
            tick.keep_open();
            self.mode = Mode::Leaving;
        }
        self.labels = labels(tick, self.jump);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::rgb(20, 24, 40));
        for (row, label) in self.labels.iter().enumerate() {
            let color = if row == self.row { Color::YELLOW } else { Color::GRAY };
            canvas.text(label, (32.0, 56.0 + 16.0 * row as f32)).color(color);
        }
        let hint = match self.mode {
            Mode::Choosing => "Up and Down choose. Enter changes.",
            Mode::Rebinding => "Press the key or button for Jump.",
            Mode::Leaving => "Really leave? Y or N",
        };
        canvas.text(hint, (16.0, 16.0));
    }
}

fn labels(tick: &Tick, jump: Input) -> [String; ROWS] {
    let on_off = |on| if on { "on" } else { "off" };
    [
        format!("Fullscreen: {}", on_off(tick.fullscreen())),
        format!("Vsync: {}", on_off(tick.vsync())),
        format!("Scale: {}", tick.scale()),
        format!("Jump: {jump}"),
    ]
}

fn main() -> keyblit::Result {
    keyblit::run(Config::new("Options", 320, 180).with_args(), Options::new)
}
