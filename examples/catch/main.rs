//! The game that docs/tutorial.md builds. Left and Right move the basket.

use keyblit::{Align, Canvas, Color, Config, Game, Image, Key, PadButton, Rect, Shadow, Tick, Vec2};

const BASKET_TOP: f32 = 100.0;

struct Catch {
    basket: Image,
    basket_x: f32,
    apples: Vec<Vec2>,
    score: u32,
    best: u32,
}

impl Catch {
    fn new(tick: &mut Tick) -> keyblit::Result<Self> {
        let basket = Image::from_bytes(include_bytes!("basket.png"))?.with_color_key(Color::MAGENTA);
        let best = tick.load("best").and_then(|saved| saved.text().parse().ok()).unwrap_or(0);
        Ok(Self { basket, basket_x: 68.0, apples: Vec::new(), score: 0, best })
    }
}

impl Game for Catch {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        let steer = tick.axis((Key::Left, PadButton::Left), (Key::Right, PadButton::Right));
        self.basket_x = (self.basket_x + 3.0 * steer).clamp(0.0, 136.0);
        if tick.count().is_multiple_of(50) {
            self.apples.push(Vec2::new(tick.random().float(8.0..152.0), -4.0));
        }

        let mouth = Rect::new(self.basket_x, BASKET_TOP, 24.0, 6.0);
        self.apples.retain_mut(|apple| {
            apple.y += 1.0 + self.score as f32 / 20.0;
            let (caught, missed) = (mouth.contains(*apple), apple.y > 124.0);
            self.score = if missed { 0 } else { self.score + u32::from(caught) };
            !(caught || missed)
        });
        self.best = self.best.max(self.score);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x62adf7));
        canvas.rect((0.0, 106.0, 160.0, 14.0), Color::hex(0x3aa84f));
        for &apple in &self.apples {
            canvas.circle(apple, 3.0, Color::hex(0xd43a4f));
        }
        canvas.sprite(&self.basket, (self.basket_x, BASKET_TOP)).shadow(Shadow::offset(2.0, 2.0));
        canvas.text(self.score, (4.0, 4.0));
        canvas.text(format_args!("best {}", self.best), (156.0, 4.0)).align(Align::Right);
    }

    fn exit(&mut self, tick: &mut Tick) -> keyblit::Result {
        tick.save("best", 1, self.best.to_string())
    }
}

fn config() -> Config {
    Config::new("Catch", 160, 120)
}

fn main() -> keyblit::Result {
    keyblit::run(config().with_args(), Catch::new)
}

#[test]
fn the_recorded_play_ends_as_it_did() -> keyblit::Result {
    let mut game = keyblit::testing::Harness::replay(config(), Catch::new, "tests/replays/catch.replay")?;
    game.assert_golden(keyblit::testing::Golden::new("tests/golden/catch.png").with_tolerance(1));
    Ok(())
}

#[test]
fn no_input_breaks_the_game() -> keyblit::Result {
    keyblit::testing::explore(config(), Catch::new).run(5000).map(drop)
}
