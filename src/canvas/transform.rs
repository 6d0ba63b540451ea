use glam::{Affine2, Vec2};

use super::turn::turn_of;

/// A cosine or sine below this is the rounding of a quarter turn.
const ROUNDING: f32 = 1e-6;

/// A translation, a rotation and a scale, for [`Canvas::with_transform`](crate::Canvas::with_transform).
///
/// It places draws as a sprite's options place its box: the origin goes on the position, and all is
/// scaled and then turned about that point. For a shear, or to combine two, use [`Affine2`].
///
/// ```
/// use keyblit::{Affine2, Transform, Vec2};
///
/// let turret = Transform::at((100.0, 50.0)).with_rotation(90.0_f32.to_radians()).with_scale(2.0);
/// let muzzle = Affine2::from(turret).transform_point2(Vec2::new(8.0, 0.0));
/// assert_eq!(muzzle, Vec2::new(100.0, 66.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Transform {
    position: Vec2,
    origin: Vec2,
    scale: Vec2,
    rotation: f32,
}

impl Transform {
    /// Moves the point (0, 0) to `position`.
    #[inline]
    pub fn at(position: impl Into<Vec2>) -> Self {
        Self {
            position: position.into(),
            origin: Vec2::ZERO,
            scale: Vec2::ONE,
            rotation: 0.0,
        }
    }

    /// Puts this point at the position, instead of (0, 0).
    #[inline]
    pub fn with_origin(self, origin: impl Into<Vec2>) -> Self {
        Self { origin: origin.into(), ..self }
    }

    /// Rotates clockwise around the origin.
    #[inline]
    pub fn with_rotation(self, radians: f32) -> Self {
        Self { rotation: radians, ..self }
    }

    /// Scales around the origin.
    #[inline]
    pub fn with_scale(self, factor: f32) -> Self {
        self.with_scale_xy(Vec2::splat(factor))
    }

    /// Scales around the origin by a factor for each axis. A negative factor mirrors.
    #[inline]
    pub fn with_scale_xy(self, factors: impl Into<Vec2>) -> Self {
        Self { scale: factors.into(), ..self }
    }
}

impl From<Transform> for Affine2 {
    #[inline]
    fn from(Transform { position, origin, scale, rotation }: Transform) -> Self {
        let turn = turn_of(rotation);
        let turn = Vec2::select(turn.abs().cmplt(Vec2::splat(ROUNDING)), Vec2::ZERO, turn);
        let (x_axis, y_axis) = (turn * scale.x, turn.perp() * scale.y);
        Self::from_cols(x_axis, y_axis, position - (x_axis * origin.x + y_axis * origin.y))
    }
}
