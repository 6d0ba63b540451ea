use glam::Vec2;

use crate::base::{Color, Random, Rect};
use crate::canvas::Canvas;

const DEFAULT_COUNT: usize = 100;
const DEFAULT_TWINKLE_DELAY: u32 = 50;

/// Stars of one pixel for [`Background::starfield`](crate::Background::starfield), spread over the
/// view whatever its size. They start as [`Color::GRAY`].
#[derive(Clone, Debug)]
pub struct Starfield {
    stars: Vec<Star>,
    twinkle_delay: u32,
    pub(super) velocity: Vec2,
    random: Random,
}

#[derive(Clone, Copy, Debug)]
struct Star {
    /// As fractions of the view.
    place: Vec2,
    gray: u8,
}

impl Starfield {
    /// 100 stars, placed and twinkling as `seed` decides.
    pub fn new(seed: u64) -> Self {
        let (twinkle_delay, random) = (DEFAULT_TWINKLE_DELAY, Random::new(seed));
        Self { stars: Vec::new(), twinkle_delay, velocity: Vec2::ZERO, random }.with_count(DEFAULT_COUNT)
    }

    /// This many stars.
    #[must_use]
    pub fn with_count(mut self, count: usize) -> Self {
        let mut fraction = || self.random.float(0.0..1.0);
        self.stars
            .resize_with(count, || Star { place: Vec2::new(fraction(), fraction()), gray: Color::GRAY.r });
        self
    }

    /// Each tick, each star takes a new random grey with a chance of 1 in `ticks`. The default is 50,
    /// and 0 stops the twinkling.
    #[must_use]
    pub fn with_twinkle_delay(self, ticks: u32) -> Self {
        Self { twinkle_delay: ticks, ..self }
    }

    /// The stars drift by `velocity` each tick, and come back at the far edge.
    #[must_use]
    pub fn with_velocity(self, velocity: impl Into<Vec2>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    pub(super) fn twinkle(&mut self) {
        if self.twinkle_delay == 0 {
            return;
        }
        for star in &mut self.stars {
            if self.random.bits() <= u32::MAX / self.twinkle_delay {
                star.gray = self.random.int(0..256) as u8;
            }
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, view: Rect, shift: Vec2) {
        // Stars sit on whole pixels and shift by whole picture pixels, so that all of them step together.
        let scale = canvas.view().scale;
        let shift = (shift * scale + 0.5).floor() / scale;
        for &Star { place, gray } in &self.stars {
            let position = ((place * view.size()).floor() + shift) % view.size();
            canvas.pixel(view.position() + position, Color::rgb(gray, gray, gray));
        }
    }
}
