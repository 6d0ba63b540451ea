//! What every particle has.

use glam::Vec2;

#[derive(Clone, Copy)]
pub(super) struct Particle {
    pub position: Vec2,
    pub velocity: Vec2,
    /// Microseconds left to live.
    pub left: i32,
    pub stages_per_microsecond: f32,
}

impl Particle {
    #[inline]
    pub fn stage(&self) -> usize {
        let stages_left = (self.left as f32 * self.stages_per_microsecond + 0.5) as u8;
        usize::from(u8::MAX - stages_left)
    }
}
