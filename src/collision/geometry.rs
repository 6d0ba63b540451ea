//! Points and rectangles in `f64`, in which moves are worked out before they are rounded.

use std::ops::{Add, Index, IndexMut, Mul, Sub};

use glam::Vec2;

use crate::base::Rect;

pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;

/// Moves and rays start within this many pixels of the origin, where an `f64` is still fine enough.
const FURTHEST_START: f64 = (1_u64 << 31) as f64;

/// An overlap this slight, at a coordinate this large, is the rounding of an `f32` and counts as touching.
#[inline]
pub(super) fn slack_at(coordinate: f64) -> f64 {
    (coordinate.abs() + 1024.0) * f64::from(f32::EPSILON)
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const ZERO: Self = Self::new(0.0, 0.0);
    pub const DOWN: Self = Self::new(0.0, 1.0);

    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn along(axis: usize, length: f64) -> Self {
        let mut point = Self::ZERO;
        point[axis] = length;
        point
    }

    pub fn from_fn(mut coordinate: impl FnMut(usize) -> f64) -> Self {
        Self::new(coordinate(X), coordinate(Y))
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn direction(self) -> Self {
        let length = self.length();
        Self::new(self.x / length, self.y / length)
    }

    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    pub fn can_start(self) -> bool {
        self.x.abs() <= FURTHEST_START && self.y.abs() <= FURTHEST_START
    }

    /// The nearest finite `Vec2`.
    pub fn rounded(self) -> Vec2 {
        Vec2::new(self.x as f32, self.y as f32).clamp(Vec2::MIN, Vec2::MAX)
    }
}

impl From<Vec2> for Point {
    fn from(point: Vec2) -> Self {
        Self::new(point.x.into(), point.y.into())
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Index<usize> for Point {
    type Output = f64;

    fn index(&self, axis: usize) -> &f64 {
        if axis == X { &self.x } else { &self.y }
    }
}

impl IndexMut<usize> for Point {
    fn index_mut(&mut self, axis: usize) -> &mut f64 {
        if axis == X { &mut self.x } else { &mut self.y }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    /// Boxes are cut to this, so that one without an end is an obstacle like any other.
    pub const WORLD: Self = Self {
        min: Point::new(-4.0 * FURTHEST_START, -4.0 * FURTHEST_START),
        max: Point::new(4.0 * FURTHEST_START, 4.0 * FURTHEST_START),
    };

    pub fn at(min: Point, size: Point) -> Self {
        Self { min, max: min + size }
    }

    pub fn of(rect: Rect) -> Self {
        let Self { min, max } = Self::at(rect.position().into(), rect.size().max(Vec2::ZERO).into());
        Self { min: Self::WORLD.nearest(min), max: Self::WORLD.nearest(max) }
    }

    pub fn between(a: Point, b: Point) -> Self {
        Self { min: a, max: a }.union(Self { min: b, max: b })
    }

    pub fn size(self) -> Point {
        self.max - self.min
    }

    pub fn center(self) -> Point {
        (self.min + self.max) * 0.5
    }

    pub fn nearest(self, point: Point) -> Point {
        Point::from_fn(|axis| point[axis].max(self.min[axis]).min(self.max[axis]))
    }

    pub fn moved(self, offset: Point) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: Point::from_fn(|axis| self.min[axis].min(other.min[axis])),
            max: Point::from_fn(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    pub fn swept(self, motion: Point) -> Self {
        self.union(self.moved(motion))
    }

    pub fn meets(self, other: Self) -> bool {
        [X, Y].into_iter().all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    /// Grown to hold all that counts as touching it, even once the edges are rounded to `f32`.
    pub fn padded(self) -> Self {
        let margin = Point::from_fn(|axis| 16.0 * slack_at(self.min[axis].abs().max(self.max[axis].abs())));
        Self { min: self.min - margin, max: self.max + margin }
    }
}

/// The way of a box, or of a point, over a time from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Path {
    pub start: Bounds,
    pub motion: Point,
}

impl Path {
    /// Cuts the part that crosses `extent` into stretches of about `stride` pixels, and gives each
    /// one's area to `visit`, nearest first. `visit` returns the time after which nothing matters.
    /// After `most_stretches`, the rest is one stretch.
    pub fn march(
        self,
        extent: Bounds,
        stride: f64,
        most_stretches: usize,
        mut visit: impl FnMut(Bounds) -> f64,
    ) {
        let (start, extent) = (self.start.padded(), extent.padded());
        let (mut time, mut end, mut duration) = (0.0_f64, 1.0_f64, f64::INFINITY);
        for axis in [X, Y] {
            let (near, far) = (extent.min[axis] - start.max[axis], extent.max[axis] - start.min[axis]);
            let speed = self.motion[axis];
            if speed != 0.0 {
                time = time.max((near / speed).min(far / speed));
                end = end.min((near / speed).max(far / speed));
                duration = duration.min(stride.max(start.size()[axis]) / speed.abs());
            } else if near > 0.0 || far < 0.0 {
                return;
            }
        }
        if time > end {
            return;
        }
        for count in 0.. {
            let next = if count < most_stretches { end.min(time + duration) } else { end };
            let [from, to] = [time, next].map(|time| self.start.moved(self.motion * time));
            if visit(from.union(to).padded()).min(end) <= next {
                return;
            }
            time = next;
        }
    }
}
