//! The mapping from the coordinates of draw calls to the target's pixels.

use glam::{Vec2, Vec4};

use super::camera::Camera;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct View {
    /// Picture pixels a unit: the zoom times the density.
    pub scale: f32,
    /// The world point that is shown mid-screen.
    pub center: Vec2,
    /// Whether unrotated draws may snap. Never under a rotated camera.
    pub snap: bool,
    /// The cosine and sine of the angle by which the world is turned on the screen.
    turn: Vec2,
    /// Where the world's origin lands.
    translation: Vec2,
}

impl View {
    /// Logical coordinates, without a camera.
    pub fn screen(size: Vec2, density: f32) -> Self {
        Self {
            scale: density,
            center: size / 2.0,
            snap: true,
            turn: Vec2::X,
            translation: Vec2::ZERO,
        }
    }

    /// `None` for a camera that shows nothing: one that is not finite, or has no zoom.
    pub fn through(camera: Camera, size: Vec2, density: f32) -> Option<Self> {
        let scale = camera.zoom * density;
        let turn = Vec2::from_angle(-camera.rotation);
        let exact = size / 2.0 * density - turn.rotate(camera.center * scale);
        let translation = if camera.snap { snap(exact) } else { exact };
        let snap = camera.snap && camera.rotation == 0.0;
        (scale > 0.0 && translation.is_finite()).then_some(Self {
            scale,
            center: camera.center,
            snap,
            turn,
            translation,
        })
    }

    #[inline]
    pub fn project(&self, point: Vec2) -> Vec2 {
        self.project_offset(point) + self.translation
    }

    #[inline]
    pub fn project_offset(&self, offset: Vec2) -> Vec2 {
        self.turn.rotate(offset * self.scale)
    }

    /// The point snaps apart from the camera, so that things keep their distances as it moves.
    /// Only for a view with `snap`.
    #[inline]
    pub fn project_snapped(&self, point: Vec2) -> Vec2 {
        snap(point * self.scale) + self.translation
    }

    /// `project_snapped` for two points at once.
    #[inline]
    pub fn project_pair_snapped(&self, first: Vec2, second: Vec2) -> (Vec2, Vec2) {
        let pair = |a: Vec2, b: Vec2| Vec4::new(a.x, a.y, b.x, b.y);
        let both =
            (pair(first, second) * self.scale + 0.5).floor() + pair(self.translation, self.translation);
        (Vec2::new(both.x, both.y), Vec2::new(both.z, both.w))
    }

    pub fn unproject(&self, pixel: Vec2) -> Vec2 {
        Vec2::new(self.turn.x, -self.turn.y).rotate(pixel - self.translation) / self.scale
    }
}

/// The nearest whole pixel, halves going right and down.
#[inline]
pub(crate) fn snap(point: Vec2) -> Vec2 {
    // As a `Vec4` this is a few SIMD instructions, where `f32::floor` is a call on plain x86-64.
    let snapped = (Vec4::new(point.x, point.y, 0.0, 0.0) + 0.5).floor();
    Vec2::new(snapped.x, snapped.y)
}
