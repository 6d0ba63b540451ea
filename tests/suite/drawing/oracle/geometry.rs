//! Points, snapping and cameras, in `f64`.

use std::ops::{Add, Mul, Sub};

use keyblit::Vec2;

use super::scene::Lens;

/// A pixel's centre nearer than this to a slanted or unsnapped edge, in pixels, is left to the GPU.
pub const MARGIN: f64 = 1.0 / 64.0;

/// A coordinate this near to a tie, in pixels, but not on it, may go either way in `f32`.
const ROUNDING: f64 = 1.0 / 8192.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

pub const fn both(value: f64) -> Point {
    point(value, value)
}

impl Point {
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    /// Of length 1, or to the right if it has no direction.
    pub fn direction(self) -> Self {
        let length = self.length();
        if length == 0.0 { point(1.0, 0.0) } else { point(self.x / length, self.y / length) }
    }

    /// Turned a quarter clockwise.
    pub fn aside(self) -> Self {
        point(-self.y, self.x)
    }

    pub fn turned(self, radians: f64) -> Self {
        self * radians.cos() + self.aside() * radians.sin()
    }

    pub fn min(self, other: Self) -> Self {
        point(self.x.min(other.x), self.y.min(other.y))
    }

    pub fn max(self, other: Self) -> Self {
        point(self.x.max(other.x), self.y.max(other.y))
    }

    /// `floor(x + 0.5)`, or `None` if rounding decides it.
    pub fn snapped(self) -> Option<Self> {
        Some(point(snap(self.x)?, snap(self.y)?))
    }
}

pub fn snap(value: f64) -> Option<f64> {
    let from_tie = (value - value.floor() - 0.5).abs();
    (from_tie == 0.0 || from_tie > ROUNDING).then_some((value + 0.5).floor())
}

/// The least and the greatest corner of the upright box around the points.
pub fn bounds(points: &[Point]) -> (Point, Point) {
    points.iter().fold((points[0], points[0]), |(min, max), &point| (min.min(point), max.max(point)))
}

/// The corners of an upright box, clockwise.
pub fn corners(min: Point, max: Point) -> [Point; 4] {
    [min, point(max.x, min.y), max, point(min.x, max.y)]
}

impl From<Vec2> for Point {
    fn from(vector: Vec2) -> Self {
        point(vector.x.into(), vector.y.into())
    }
}

impl From<(i32, i32)> for Point {
    fn from((x, y): (i32, i32)) -> Self {
        point(x.into(), y.into())
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

/// From the coordinates of draws to the picture's pixels.
#[derive(Clone, Copy)]
pub struct View {
    pub scale: f64,
    pub rotation: f64,
    pub translation: Point,
    /// Whether unrotated draws snap.
    pub snaps: bool,
}

impl View {
    pub fn screen(density: f64) -> Self {
        Self { scale: density, rotation: 0.0, translation: both(0.0), snaps: true }
    }

    /// `size` is in the picture's pixels. `None` if rounding decides where the camera snaps to.
    pub fn through(lens: Lens, size: Point, density: f64) -> Option<Self> {
        let (scale, rotation) = (f64::from(lens.zoom) * density, -f64::from(lens.rotation));
        let (middle, center) = (size * 0.5, (Point::from(lens.center) * scale).turned(rotation));
        let translation = match (lens.snap, rotation == 0.0) {
            (true, true) => middle.snapped()? - center.snapped()?,
            (true, false) => (middle - center).snapped()?,
            (false, _) => middle - center,
        };
        Some(Self { scale, rotation, translation, snaps: lens.snap && rotation == 0.0 })
    }

    pub fn project(&self, point: Point) -> Point {
        (point * self.scale).turned(self.rotation) + self.translation
    }

    /// Projects the points, and snaps them if both the draw and the view say so.
    pub fn place<const N: usize>(&self, points: [Point; N], snaps: bool) -> Option<[Point; N]> {
        let mut placed = points.map(|point| self.project(point));
        if snaps && self.snaps {
            for point in &mut placed {
                *point = point.snapped()?;
            }
        }
        Some(placed)
    }
}
