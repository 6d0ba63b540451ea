//! Ticks, input, replays and saved data, through the harness.

mod checks;
mod controls;
mod devices;
mod exploring;
mod input;
mod reads;
mod replays;
mod ticks;
mod touch;

use keyblit::testing::Harness;
use keyblit::{Canvas, Config, Game, Result, Tick};

/// A game that keeps what `look` returns at each tick.
struct Watcher<T> {
    look: fn(&mut Tick) -> T,
    seen: Vec<T>,
}

impl<T: 'static> Game for Watcher<T> {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.seen.push((self.look)(tick));
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn config() -> Config {
    Config::new("Test", 8, 6)
}

fn watch<T: 'static>(look: fn(&mut Tick) -> T) -> Harness<Watcher<T>> {
    Harness::new(config(), |_| Ok(Watcher { look, seen: Vec::new() })).unwrap()
}
