//! The `main.rs` of the crate that `measure.py` times: Breakout, which prints each tick that it draws.

#![allow(unused)]

mod games {
    pub mod arcade;
    pub mod breakout;
}

use keyblit::{Canvas, Config, Game, Result, Tick};

const BUILD: u32 = 0;

struct Announced<G>(G, u64);

impl<G: Game> Game for Announced<G> {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.1 += 1;
        self.0.update(tick)
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0.draw(canvas);
        println!("build {BUILD} draws tick {}.", self.1);
    }
}

fn main() -> Result {
    let config = Config::new("Breakout", 640, 480).with_args();
    keyblit::dev::run(config, |tick| Ok(Announced(games::breakout::start(tick)?, 0)))
}
