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
        canvas.clear(Color::hex(0x1a1833));
        canvas.text("Hello, world!", self.at);
    }
}

fn main() -> keyblit::Result {
    keyblit::run(Config::new("Hello", 160, 90).with_args(), |_| Ok(Hello { at: Vec2::new(50.0, 40.0) }))
}

#[test]
fn the_greeting_moves() -> keyblit::Result {
    let mut game = keyblit::testing::Harness::new(Config::new("Hello", 160, 90), |_| Ok(Hello { at: Vec2::ZERO }))?;
    assert_eq!(game.hold(Key::Right).step(30).game().at, Vec2::new(30.0, 0.0));
    Ok(())
}
