//! A best score that outlasts the program. Headless and replayed runs save in memory only.

use keyblit::{Align, Canvas, Color, Config, Event, Game, Key, Tick};

/// The game's own number for the layout of its data. Raise it when that changes.
const VERSION: u32 = 1;

struct Tapper {
    taps: u32,
    best: u32,
    notice: &'static str,
}

impl Tapper {
    fn new(tick: &mut Tick) -> keyblit::Result<Self> {
        // There is nothing to load on the first run, nor after a damaged file was set aside.
        let saved = tick.load("best").filter(|saved| saved.version() == VERSION);
        let best = saved.and_then(|saved| saved.text().parse().ok()).unwrap_or(0);
        Ok(Self { taps: 0, best, notice: "Space taps, Enter saves, Esc quits" })
    }

    fn save(&mut self, tick: &mut Tick) -> keyblit::Result {
        if self.taps > self.best {
            (self.best, self.notice) = (self.taps, "A new best is saved");
            tick.save("best", VERSION, self.best.to_string())?;
        }
        Ok(())
    }
}

impl Game for Tapper {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        self.taps += u32::from(tick.pressed(Key::Space));
        if tick.pressed(Key::Enter) {
            self.save(tick)?;
        }
        if tick.events().contains(&Event::SaveFailed) {
            self.notice = "Saving failed. Is the disk full?";
        }
        if tick.pressed(Key::Escape) {
            tick.quit();
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x1a1833));
        canvas.text(self.taps, (120.0, 24.0)).align(Align::Center).scale(4.0);
        canvas.text(format_args!("Best {}", self.best), (120.0, 72.0)).align(Align::Center);
        canvas.text(self.notice, (120.0, 116.0)).align(Align::Center).color(Color::hex(0x6b7ba3));
    }

    /// This runs however the player leaves.
    fn exit(&mut self, tick: &mut Tick) -> keyblit::Result {
        self.save(tick)
    }
}

fn main() -> keyblit::Result {
    keyblit::run(Config::new("Saving", 240, 135).with_save_folder("keyblit-example").with_args(), Tapper::new)
}
