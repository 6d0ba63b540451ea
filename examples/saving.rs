//! A count that lasts from one run to the next.

use keyblit::{Canvas, Color, Config, Game, Key, Tick};

/// Raise this when the layout of the data changes, and keep reading the older ones.
const SAVE_VERSION: u32 = 1;

struct Counter {
    presses: u64,
}

impl Counter {
    fn new(tick: &mut Tick) -> keyblit::Result<Self> {
        let presses = match tick.load("presses") {
            Some(saved) if saved.version() == SAVE_VERSION => saved.text().parse()?,
            _ => 0,
        };
        Ok(Self { presses })
    }
}

impl Game for Counter {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        self.presses += u64::from(tick.pressed(Key::Space));
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::rgb(20, 24, 40));
        canvas.text("Press Space, close the window and come back.", (16.0, 16.0));
        canvas.text(self.presses, (16.0, 40.0)).scale(4.0).color(Color::YELLOW);
    }

    fn exit(&mut self, tick: &mut Tick) -> keyblit::Result {
        tick.save("presses", SAVE_VERSION, self.presses.to_string())
    }
}

fn main() -> keyblit::Result {
    let config = Config::new("Saving", 320, 180).with_save_folder("keyblit-examples");
    keyblit::run(config.with_args(), Counter::new)
}
