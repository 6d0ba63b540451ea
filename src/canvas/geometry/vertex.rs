use glam::Vec2;

use crate::base::Color;

/// A corner of the triangles of [`Canvas::mesh`](crate::Canvas::mesh).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    /// In the current coordinates.
    pub position: Vec2,
    /// The place in the image, from (0, 0) at its top left to (1, 1) at its bottom right.
    /// Outside that range, the image's nearest edge is shown.
    pub uv: Vec2,
    /// Multiplies the image, or is the colour of a mesh without one.
    pub color: Color,
}

impl Vertex {
    /// A white vertex, at the image's top left.
    #[inline]
    pub fn at(position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), uv: Vec2::ZERO, color: Color::WHITE }
    }

    /// This vertex at another place in the image.
    #[inline]
    #[must_use]
    pub fn with_uv(self, uv: impl Into<Vec2>) -> Self {
        Self { uv: uv.into(), ..self }
    }

    /// This vertex in another colour.
    #[inline]
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}
