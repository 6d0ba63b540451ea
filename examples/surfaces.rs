//! A surface keeps the trail that is painted on it, and a scratch layer lights it.

use keyblit::{Blend, Canvas, Color, Config, Game, Surface, Tick, Vec2};

struct Trail {
    paper: Surface,
    pen: Vec2,
}

fn pen_at(seconds: f32) -> Vec2 {
    Vec2::new(160.0 + 140.0 * (3.1 * seconds).sin(), 90.0 + 70.0 * (4.3 * seconds).sin())
}

impl Game for Trail {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        let (from, to) = (self.pen, pen_at(tick.time().as_secs_f32()));
        tick.paint(&self.paper, |canvas| {
            canvas.line(from, to, Color::hex(0xd94f4f)).stroke(2.0);
        });
        self.pen = to;
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0xf0e6d0));
        canvas.surface(&self.paper, Vec2::ZERO);
        canvas
            .with_layer(|light| {
                light.clear(Color::hex(0x303050));
                for radius in [64.0, 52.0, 40.0] {
                    light.circle(self.pen, radius, Color::hex(0x46402c)).blend(Blend::Add);
                }
            })
            .blend(Blend::Multiply);
    }
}

fn main() -> keyblit::Result {
    let paper = Surface::new(320, 180)?;
    keyblit::run(Config::new("Surfaces", 320, 180).with_args(), |_| Ok(Trail { paper, pen: pen_at(0.0) }))
}
