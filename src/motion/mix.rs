use glam::Vec2;

use crate::base::{Color, Rect};

/// Linear interpolation. Implement it to [`Tween`](super::Tween) a type of your own.
#[doc(alias("lerp"))]
pub trait Mix: Copy {
    /// The value `amount` of the way to `other`. Some easings give an amount below 0 or above 1.
    #[must_use]
    fn mix(self, other: Self, amount: f32) -> Self;
}

impl Mix for f32 {
    fn mix(self, other: Self, amount: f32) -> Self {
        // The sum could miss `other` by a rounding.
        if amount == 1.0 { other } else { self + (other - self) * amount }
    }
}

impl Mix for Vec2 {
    fn mix(self, other: Self, amount: f32) -> Self {
        Self::new(self.x.mix(other.x, amount), self.y.mix(other.y, amount))
    }
}

impl Mix for Rect {
    fn mix(self, other: Self, amount: f32) -> Self {
        Self::at(self.position().mix(other.position(), amount), self.size().mix(other.size(), amount))
    }
}

/// As [`Color::lerp`], which stops at both ends.
impl Mix for Color {
    fn mix(self, other: Self, amount: f32) -> Self {
        self.lerp(other, amount)
    }
}
