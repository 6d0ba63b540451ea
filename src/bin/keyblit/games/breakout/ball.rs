//! A ball and its trail.

use keyblit::{Rect, Vec2};

use super::layout::BALL_RADIUS;

/// A ball's x speed off the very end of the bat, in pixels a tick.
pub const SPIN: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    pub center: Vec2,
    pub velocity: Vec2,
    /// Where the centre was in the ticks before this one, the latest first.
    pub trail: [Vec2; 4],
}

impl Ball {
    pub fn new(center: Vec2, velocity: Vec2) -> Self {
        Self { center, velocity, trail: [center; 4] }
    }

    pub fn bounds(&self) -> Rect {
        Rect::at(self.center, Vec2::ZERO).grown(BALL_RADIUS)
    }

    /// Begins a tick.
    pub fn leave_trail(&mut self) {
        self.trail.rotate_right(1);
        self.trail[0] = self.center;
    }
}
