use glam::Vec2;

/// A half-open rectangle: it holds its left and top edges, and not its right and bottom ones.
///
/// Wherever one is asked for, a tuple `(x, y, width, height)` serves too.
///
/// ```
/// # use keyblit::Rect;
/// let hero = Rect::new(10.0, 10.0, 16.0, 16.0);
/// assert!(hero.overlaps((20.0, 20.0, 8.0, 8.0)));
/// assert!(!hero.overlaps((26.0, 10.0, 8.0, 8.0))); // only touches
/// ```
#[doc(alias("Rectangle"))]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The extent to the right.
    pub width: f32,
    /// The extent downwards.
    pub height: f32,
}

impl Rect {
    /// A rectangle from its top left corner and size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    /// A rectangle from its top left corner and size, as vectors.
    #[inline]
    pub fn at(position: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let (position, size) = (position.into(), size.into());
        Self::new(position.x, position.y, size.x, size.y)
    }

    /// The top left corner.
    #[inline]
    pub fn position(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    /// The width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        Vec2::new(self.width, self.height)
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        self.position() + self.size() / 2.0
    }

    /// `x + width`.
    pub fn right(self) -> f32 {
        self.x + self.width
    }

    /// `y + height`.
    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    /// Whether `point` lies inside.
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// Whether the two share any area. Rectangles that only touch do not.
    #[doc(alias("intersects", "CheckCollisionRecs"))]
    pub fn overlaps(self, other: impl Into<Rect>) -> bool {
        self.intersection(other).is_some()
    }

    /// The area that the two share, if any.
    pub fn intersection(self, other: impl Into<Rect>) -> Option<Rect> {
        let other = other.into();
        // `min` and `max` pass over a NaN, so each rectangle is checked by itself.
        if !self.has_area() || !other.has_area() {
            return None;
        }
        let shared = Self::between(self.position().max(other.position()), self.end().min(other.end()));
        shared.has_area().then_some(shared)
    }

    /// This rectangle moved by `offset`.
    #[must_use]
    pub fn moved(self, offset: impl Into<Vec2>) -> Self {
        Self::at(self.position() + offset.into(), self.size())
    }

    /// This rectangle with each edge moved outwards by `margin`, or inwards if that is negative.
    #[doc(alias("inflate"))]
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self::at(self.position() - margin, self.size() + 2.0 * margin)
    }

    /// The smallest rectangle that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        Self::around([self.position(), self.end(), other.position(), other.end()])
    }

    #[inline]
    pub(crate) fn between(min: Vec2, max: Vec2) -> Self {
        Self::at(min, max - min)
    }

    /// The smallest rectangle that holds the points.
    pub(crate) fn around(points: [Vec2; 4]) -> Self {
        let [a, b, c, d] = points;
        Self::between(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    /// The bottom right corner.
    #[inline]
    pub(crate) fn end(self) -> Vec2 {
        self.position() + self.size()
    }

    pub(crate) fn corners(self) -> [Vec2; 4] {
        [self.position(), Vec2::new(self.right(), self.y), Vec2::new(self.x, self.bottom()), self.end()]
    }

    #[inline]
    pub(crate) fn has_area(self) -> bool {
        self.right() > self.x && self.bottom() > self.y
    }
}

impl From<(f32, f32, f32, f32)> for Rect {
    #[inline]
    fn from((x, y, width, height): (f32, f32, f32, f32)) -> Self {
        Self::new(x, y, width, height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SQUARE: Rect = Rect::new(0.0, 0.0, 10.0, 10.0);

    #[test]
    fn edges_are_half_open() {
        assert!(SQUARE.contains((0.0, 9.9)));
        assert!(!SQUARE.contains((10.0, 5.0)));
        assert!(!SQUARE.overlaps((10.0, 0.0, 5.0, 5.0)));
        assert_eq!(SQUARE.intersection((8.0, -2.0, 5.0, 5.0)), Some(Rect::new(8.0, 0.0, 2.0, 3.0)));
    }

    #[test]
    fn empty_negative_and_nan_rectangles_overlap_nothing() {
        for other in [(5.0, 5.0, 0.0, 3.0), (5.0, 5.0, -3.0, 3.0), (f32::NAN, 5.0, 3.0, 3.0)] {
            assert!(!SQUARE.overlaps(other), "{other:?}");
        }
    }
}
