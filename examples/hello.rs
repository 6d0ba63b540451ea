//! The smallest game: a greeting that the arrow keys move.

use keyblit::{Canvas, Color, Config, Game, Key, Tick, Vec2};

struct Hello {
    at: Vec2,
}

impl Game for Hello {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        self.at += Vec2::new(tick.axis(Key::Left, Key::Right), tick.axis(Key::Up, Key::Down));
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::rgb(20, 24, 40));
        canvas.text("Hello, keyblit!", self.at);
    }
}

fn main() -> keyblit::Result {
    let config = Config::new("Hello", 320, 180).with_args();
    keyblit::run(config, |_| Ok(Hello { at: Vec2::new(124.0, 85.0) }))
}
