//! A nine-slice panel that keeps its corners at any size, over a repeated image. The pointer sizes it.

use keyblit::{Canvas, Color, Config, Game, Image, Shadow, Tick, Vec2};

const CORNER: Vec2 = Vec2::new(24.0, 24.0);

struct Panels {
    wallpaper: Image,
    frame: Image,
    size: Vec2,
}

impl Game for Panels {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        if tick.pointer().cmpgt(CORNER + 24.0).all() {
            self.size = tick.pointer() - CORNER;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (screen, drift) = (canvas.size(), Vec2::splat(8.0 * canvas.time().as_secs_f32()));
        canvas.sprite(&self.wallpaper, Vec2::ZERO).size(screen).repeat(drift);
        canvas
            .sprite(&self.frame, CORNER)
            .size(self.size)
            .nine_slice((5.0, 5.0, 2.0, 2.0))
            .shadow(Shadow::offset(3.0, 3.0));
        canvas.text("Move the pointer. The corners keep their shape.", CORNER + 8.0).wrap(self.size.x - 16.0);
    }
}

fn main() -> keyblit::Result {
    let wallpaper =
        Image::from_fn(16, 16, |x, y| Color::hex(if (x < 8) == (y < 8) { 0x3b6e8f } else { 0x35627f }))?;
    let frame = Image::from_fn(12, 12, |x, y| match (2 * x - 11).pow(2) + (2 * y - 11).pow(2) {
        150.. => Color::TRANSPARENT,
        70.. => Color::hex(0xf4d47c),
        _ => Color::hex(0x1c2240),
    })?;
    let size = Vec2::new(180.0, 70.0);
    keyblit::run(Config::new("Panels", 320, 180).with_args(), |_| Ok(Panels { wallpaper, frame, size }))
}
