//! An options screen: the window's settings, a rebound control, a flag of the game's own, and a
//! question before closing.

use keyblit::{Align, Canvas, Color, Config, Event, Game, Input, Key, PadButton, Scaling, Tick};

const ROWS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Choosing,
    Rebinding,
    Leaving,
}

struct Options {
    mode: Mode,
    row: usize,
    jump: Input,
    /// `draw` has no tick, so `update` notes what it is to show.
    lines: [(&'static str, String); ROWS],
}

impl Options {
    fn choose(&mut self, tick: &mut Tick) {
        if tick.repeated((Key::Down, PadButton::Down)) {
            self.row = (self.row + 1) % ROWS;
        }
        if tick.repeated((Key::Up, PadButton::Up)) {
            self.row = (self.row + ROWS - 1) % ROWS;
        }
        if tick.pressed((Key::Enter, PadButton::South)) {
            match self.row {
                0 => tick.set_fullscreen(!tick.fullscreen()),
                1 => tick.set_vsync(!tick.vsync()),
                2 => tick.set_scale(tick.scale() % 4 + 1),
                3 if tick.scaling() == Scaling::Fit => tick.set_scaling(Scaling::Integer),
                3 => tick.set_scaling(Scaling::Fit),
                _ => self.mode = Mode::Rebinding,
            }
        }
    }

    fn rebind(&mut self, tick: &Tick) {
        let first_press = tick.events().iter().find_map(|event| match *event {
            Event::Down(input) => Some(input),
            _ => None,
        });
        if let Some(input) = first_press {
            (self.jump, self.mode) = (input, Mode::Choosing);
        }
    }
}

fn describe(tick: &Tick, jump: Input) -> [(&'static str, String); ROWS] {
    let switch = |on| String::from(if on { "on" } else { "off" });
    [
        ("Fullscreen", switch(tick.fullscreen())),
        ("Vsync", switch(tick.vsync())),
        ("Scale", format!("{}x", tick.scale())),
        ("Whole pixels", switch(tick.scaling() == Scaling::Integer)),
        ("Jump", jump.to_string()),
    ]
}

impl Game for Options {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        match self.mode {
            Mode::Choosing if tick.pressed(Key::Escape) => self.mode = Mode::Leaving,
            Mode::Choosing => self.choose(tick),
            Mode::Rebinding => self.rebind(tick),
            Mode::Leaving if tick.pressed(Key::Enter) => tick.quit(),
            Mode::Leaving if tick.pressed(Key::Escape) => self.mode = Mode::Choosing,
            Mode::Leaving => {}
        }
        // A second click on the window's close button is not refused.
        if tick.quitting() && self.mode != Mode::Leaving {
            tick.keep_open();
            self.mode = Mode::Leaving;
        }
        self.lines = describe(tick, self.jump);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x1a1833));
        canvas.text("Options", (120.0, 10.0)).align(Align::Center).scale(2.0);
        for (row, (name, value)) in self.lines.iter().enumerate() {
            let y = 40.0 + 14.0 * row as f32;
            if row == self.row {
                canvas.rect((44.0, y - 2.0, 152.0, 13.0), Color::hex(0x454c78));
            }
            canvas.text(name, (48.0, y));
            canvas.text(value, (192.0, y)).align(Align::Right).color(Color::hex(0xffe566));
        }
        let hint = match self.mode {
            Mode::Choosing => "Up and Down choose, Enter changes",
            Mode::Rebinding => "Press any key or button",
            Mode::Leaving => "Leave? Enter does, Esc stays",
        };
        canvas.text(hint, (120.0, 118.0)).align(Align::Center).color(Color::hex(0x9fb0cc));
    }
}

fn main() -> keyblit::Result {
    let config =
        Config::new("Options", 240, 135).with_flag("jump", "INPUT", "The jump key or button").with_args();
    let jump = config.flag("jump").unwrap_or(Key::Space.into());
    keyblit::run(config, |tick| {
        Ok(Options { mode: Mode::Choosing, row: 0, jump, lines: describe(tick, jump) })
    })
}
