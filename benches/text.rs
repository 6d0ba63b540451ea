//! The time to record each kind of text: `cargo bench --bench text`.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use keyblit::testing::Harness;
use keyblit::text::Layout;
use keyblit::{Canvas, Color, Config, Font, Game, Result, Tick, Vec2};

const TEXTS: u32 = 1000;
const FRAMES: usize = 21;
const SENTENCE: &str = "The lamp is nearly out. Stay in the light, and gather the cold gems.";

/// Draws one text at a place. Its number changes from frame to frame.
type Draw = Box<dyn Fn(&mut Canvas, Vec2, u32)>;

struct Scene {
    draw: Draw,
    times: RefCell<Vec<Duration>>,
}

impl Game for Scene {
    fn update(&mut self, _tick: &mut Tick) -> Result {
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (frame, start) = (self.times.borrow().len() as u32, Instant::now());
        for index in 0..TEXTS {
            let at = Vec2::new((index * 97 % 1000) as f32, (index * 53 % 660) as f32);
            (self.draw)(canvas, at, 10_000 + frame * TEXTS + index);
        }
        self.times.borrow_mut().push(start.elapsed());
    }
}

fn main() -> Result {
    let smooth = Font::from_bytes(include_bytes!("../examples/assets/text/rounded.otf"))?;
    for (name, font) in [("built-in", Font::default()), ("otf", smooth)] {
        let run = |case: &str, draw: fn(&mut Canvas, &Font, Vec2, u32)| {
            let font = font.clone();
            measure(name, case, Box::new(move |canvas, at, number| draw(canvas, &font, at, number)))
        };
        run("number", |canvas, font, at, number| _ = canvas.text(number, at).font(font))?;
        run("outlined", |canvas, font, at, number| {
            canvas.text(number, at).font(font).outline(Color::BLACK);
        })?;
        run("fading", |canvas, font, at, number| {
            canvas.text(number, at).font(font).outline(Color::BLACK).opacity(0.5);
        })?;
        run("wrapped", |canvas, font, at, _| _ = canvas.text(SENTENCE, at).font(font).wrap(200.0))?;
        let layout = Layout::new(&font, [SENTENCE]).with_wrap(200.0);
        measure(name, "layout", Box::new(move |canvas, at, _| _ = canvas.layout(&layout, at)))?;
    }
    Ok(())
}

fn measure(font: &str, case: &str, draw: Draw) -> Result {
    let scene = Scene { draw, times: RefCell::default() };
    let mut game = Harness::new(Config::new("Text", 1280, 720), |_: &mut Tick| Ok(scene))?;
    let mut frame = game.draw()?;
    for _ in 1..FRAMES {
        frame = game.step(1).draw()?;
    }
    let mut times = game.game().times.take();
    times.sort();
    let each = times[FRAMES / 2].as_nanos() / u128::from(TEXTS);
    println!("keyblit text font={font} case={case} ns_per_text={each} draw_calls={}", frame.draw_calls);
    Ok(())
}
