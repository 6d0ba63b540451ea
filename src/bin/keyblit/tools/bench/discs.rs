//! The art and random numbers that the peers in `benches/peers` use too.

use keyblit::{Canvas, Color, Game, Image, Result, Tick};

pub const DISC_SIDE: i32 = 16;

/// A linear congruential generator, since every peer's language can repeat it.
pub struct Numbers(pub u32);

impl Numbers {
    /// 24 random bits.
    #[inline]
    pub fn next(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.0 >> 8
    }

    #[inline]
    pub fn below(&mut self, end: u32) -> f32 {
        (self.next() % end) as f32
    }

    #[inline]
    pub fn color(&mut self) -> Color {
        Color::hex(self.next())
    }
}

/// A disc on a clear ground, its colour chosen by `number`.
pub fn disc(side: i32, number: u32) -> Result<Image> {
    Image::from_fn(side as u32, side as u32, |x, y| {
        let is_inside = (2 * x + 1 - side).pow(2) + (2 * y + 1 - side).pow(2) <= side * side;
        let color = Color::rgb((number * 37 + 60) as u8, (x * 256 / side) as u8, (y * 256 / side) as u8);
        if is_inside { color } else { Color::TRANSPARENT }
    })
}

/// Separate images, not parts of one sheet.
pub fn discs(count: u32) -> Result<Vec<Image>> {
    (0..count).map(|number| disc(DISC_SIDE, number)).collect()
}

/// A scene that keeps nothing but the number of its frame.
pub fn by_frame(draw: impl Fn(&mut Canvas, u32) + 'static) -> Result<Box<dyn Game>> {
    Ok(Box::new(ByFrame { frame: 0, draw }))
}

struct ByFrame<F> {
    frame: u32,
    draw: F,
}

impl<F: Fn(&mut Canvas, u32) + 'static> Game for ByFrame<F> {
    fn update(&mut self, _tick: &mut Tick) -> Result {
        self.frame += 1;
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        (self.draw)(canvas, self.frame);
    }
}
