use glam::Vec2;

use crate::base::Random;

/// A screen shake that fades out. A [`Follow`](super::Follow) has one, and this is for anything else: a
/// fixed camera, a panel or a word. It does not use the game's random numbers.
///
/// ```
/// let mut shake = keyblit::camera::Shake::new();
/// shake.start(4.0, 20);
/// shake.update();
/// assert!((1.0..=4.0).contains(&shake.offset().abs().max_element()));
/// ```
#[doc(alias("screen shake"))]
#[derive(Clone, Debug)]
pub struct Shake {
    random: Random,
    pixels: f32,
    ticks: u32,
    left: u32,
    /// Along x, 1 or -1. It swings from side to side, so that it never seems to stall.
    side: f32,
    offset: Vec2,
}

impl Default for Shake {
    fn default() -> Self {
        Self::new()
    }
}

impl Shake {
    /// A shake at rest.
    pub fn new() -> Self {
        Self {
            random: Random::new(0),
            pixels: 0.0,
            ticks: 1,
            left: 0,
            side: 1.0,
            offset: Vec2::ZERO,
        }
    }

    /// Shakes by up to `pixels` each way, and less and less over `ticks`. A shake that is stronger just
    /// now goes on instead.
    pub fn start(&mut self, pixels: f32, ticks: u32) {
        if pixels.is_finite() && pixels >= self.reach() && ticks > 0 {
            (self.pixels, self.ticks, self.left) = (pixels, ticks, ticks);
        }
    }

    /// Advances by one tick.
    pub fn update(&mut self) {
        self.offset = Vec2::ZERO;
        if self.left > 0 {
            self.side = -self.side;
            let way = Vec2::new(self.side * self.random.float(0.5..1.0), self.random.float(-1.0..1.0));
            self.offset = way * self.reach();
            self.left -= 1;
        }
    }

    /// What to add to a position. At rest it is zero.
    pub fn offset(&self) -> Vec2 {
        self.offset
    }

    fn reach(&self) -> f32 {
        self.pixels * (self.left as f32 / self.ticks as f32)
    }
}
