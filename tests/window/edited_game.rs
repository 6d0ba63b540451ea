//! The `main.rs` of the crate that `dev.rs` edits. It is no module of the tests.

use std::cell::Cell;

use keyblit::{Canvas, Color, Config, Game, Key, Result, Tick};

const BUILD: u32 = 1;

#[derive(Default)]
struct Counter {
    ticks: u64,
    presses: u32,
    drawn: Cell<Option<u64>>,
}

impl Game for Counter {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.ticks += 1;
        if tick.pressed(Key::A) {
            self.presses += 1;
            tick.save("presses", 1, self.presses.to_string())?;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        if self.drawn.replace(Some(self.ticks)) != Some(self.ticks) {
            println!("build {BUILD} draws tick {} after {} presses", self.ticks, self.presses);
        }
        canvas.clear(Color::BLUE);
        canvas.rect((10.0, 10.0, 30.0, 30.0), Color::RED);
        canvas.circle((30.0, 30.0), 12.0, Color::WHITE);
        canvas.rect((15.0, 15.0, 8.0, 8.0), Color::GREEN);
    }
}

fn main() -> Result {
    keyblit::run(Config::new("Edited", 80, 60).with_args(), |_| Ok(Counter::default()))
}
