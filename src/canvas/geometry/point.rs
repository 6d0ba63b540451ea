//! Points as users give them, and as the sums here need them.

use glam::Vec2;

/// A point or an offset in `f64`, which keeps the near end of an enormous shape in its place.
pub(super) type Precise = lyon_tessellation::geom::Vector<f64>;

/// An affine mapping of such points.
pub(super) type Mapping = lyon_tessellation::geom::Transform<f64>;

pub(super) fn mapping([x_axis, y_axis, origin]: [Precise; 3]) -> Mapping {
    Mapping::new(x_axis.x, x_axis.y, y_axis.x, y_axis.y, origin.x, origin.y)
}

pub(super) fn mapped(point: Precise, mapping: &Mapping) -> Precise {
    mapping.transform_point(point.to_point()).to_vector()
}

pub(super) fn precise(point: Vec2) -> Precise {
    Precise::new(point.x.into(), point.y.into())
}

pub(super) fn rough(point: Precise) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32)
}

/// A quarter turn clockwise.
pub(super) fn turned(offset: Precise) -> Precise {
    Precise::new(-offset.y, offset.x)
}

/// A `Vec2`, an `(x, y)` or an `[x, y]`, or a reference to one. So a list of points may be an array,
/// a borrowed `Vec` or an iterator.
pub trait IntoPoint {
    /// The point as a vector.
    fn into_point(self) -> Vec2;
}

impl IntoPoint for Vec2 {
    fn into_point(self) -> Vec2 {
        self
    }
}

impl IntoPoint for (f32, f32) {
    fn into_point(self) -> Vec2 {
        self.into()
    }
}

impl IntoPoint for [f32; 2] {
    fn into_point(self) -> Vec2 {
        self.into()
    }
}

impl<T: IntoPoint + Copy> IntoPoint for &T {
    fn into_point(self) -> Vec2 {
        (*self).into_point()
    }
}
