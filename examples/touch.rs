//! Several fingers at once: each paints in its own colour. It needs a touch screen.

use keyblit::{Canvas, Color, Config, Game, Scaling, Surface, Tick, Touch, Vec2};

const PAPER: Color = Color::hex(0x1a1833);
const INKS: [Color; 4] =
    [Color::hex(0x55dcc8), Color::hex(0xffe566), Color::hex(0xf7716a), Color::hex(0x62adf7)];

struct FingerPaint {
    painting: Surface,
    touches: Vec<Touch>,
}

fn ink(touch: &Touch) -> Color {
    INKS[usize::from(touch.finger()) % INKS.len()]
}

impl Game for FingerPaint {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        self.touches = tick.touches().to_vec();
        for touch in &self.touches {
            tick.paint(&self.painting, |canvas| {
                canvas.line(touch.position() - touch.motion(), touch.position(), ink(touch)).stroke(5.0);
                canvas.circle(touch.position(), 2.0, ink(touch));
            });
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(PAPER);
        canvas.surface(&self.painting, Vec2::ZERO);
        for touch in &self.touches {
            canvas.circle(touch.position(), 20.0, ink(touch)).stroke(1.0);
        }
        canvas.text(format_args!("Paint with your fingers. Now down: {}", self.touches.len()), (8.0, 164.0));
    }
}

fn main() -> keyblit::Result {
    keyblit::run(Config::new("Touch", 320, 180).with_scaling(Scaling::Fit).with_args(), |_| {
        Ok(FingerPaint { painting: Surface::new(320, 180)?, touches: Vec::new() })
    })
}
