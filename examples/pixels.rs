//! An image edited pixel by pixel: falling sand. Hold the left mouse button to pour more.

use keyblit::{Canvas, Color, Config, Game, IVec2, Image, MouseButton, Tick};

const AIR: Color = Color::hex(0x141828);

struct Sand(Image);

impl Game for Sand {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        let spout = if tick.held(MouseButton::Left) { tick.pointer().as_ivec2() } else { IVec2::new(80, 0) };
        let grain = Color::hex(0xf4d47c).lerp(Color::hex(0xb9783c), tick.random().float(0.0..1.0));
        self.0.set_pixel(spout + IVec2::new(tick.random().int(-2..3), 0), grain);

        for y in (0..self.0.height() as i32).rev() {
            for x in 0..self.0.width() as i32 {
                let Some(grain) = self.0.pixel((x, y)).filter(|&color| color != AIR) else { continue };
                let below = [(x, y + 1), (x - 1, y + 1), (x + 1, y + 1)];
                if let Some(free) = below.into_iter().find(|&place| self.0.pixel(place) == Some(AIR)) {
                    self.0.set_pixel((x, y), AIR);
                    self.0.set_pixel(free, grain);
                }
            }
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(&self.0, (0.0, 0.0));
    }
}

fn main() -> keyblit::Result {
    keyblit::run(Config::new("Pixels", 160, 90).with_args(), |_| Ok(Sand(Image::new(160, 90, AIR)?)))
}
