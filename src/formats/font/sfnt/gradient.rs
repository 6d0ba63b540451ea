//! The colours that a COLR brush paints with.

use glam::{Vec2, Vec4};
use skrifa::font::glyph::color::{Brush, Extend};
use skrifa::raw::types::Point;

/// A brush whose colours have been looked up. A solid one has a single stop.
pub(super) struct Gradient {
    shape: Shape,
    extend: Extend,
    /// Premultiplied colours, by their rising places from 0 to 1.
    stops: Vec<(f32, Vec4)>,
}

enum Shape {
    Solid,
    Linear {
        start: Vec2,
        along: Vec2,
    },
    /// A circle that moves by `along` and grows by `growth` from the first stop to the last.
    Radial {
        center: Vec2,
        radius: f32,
        along: Vec2,
        growth: f32,
    },
    /// In degrees, clockwise.
    Sweep {
        center: Vec2,
        start: f32,
        end: f32,
    },
}

impl Gradient {
    pub fn new(brush: &Brush, mut color: impl FnMut(u16) -> Vec4) -> Self {
        let vec = |point: Point<f32>| Vec2::new(point.x, point.y);
        let mut faded = |index: u16, alpha: f32| color(index) * alpha.clamp(0.0, 1.0);
        let (shape, stops, extend) = match *brush {
            Brush::Solid { palette_index, alpha } => {
                let stops = vec![(0.0, faded(palette_index, alpha))];
                return Self { shape: Shape::Solid, extend: Extend::Pad, stops };
            }
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                (Shape::Linear { start: vec(p0), along: vec(p1) - vec(p0) }, color_stops, extend)
            }
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                let (along, growth) = (vec(c1) - vec(c0), r1 - r0);
                (Shape::Radial { center: vec(c0), radius: r0, along, growth }, color_stops, extend)
            }
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                (Shape::Sweep { center: vec(c0), start: start_angle, end: end_angle }, color_stops, extend)
            }
        };
        let stops = stops.iter().map(|stop| (stop.offset, faded(stop.palette_index, stop.alpha))).collect();
        Self { shape, extend, stops }
    }

    /// The colour at a point in the brush's own font units, with y up.
    pub fn color(&self, point: Vec2) -> Vec4 {
        let Some(place) = self.shape.place(point).filter(|place| !place.is_nan()) else { return Vec4::ZERO };
        let place = match self.extend {
            Extend::Repeat => place.rem_euclid(1.0),
            Extend::Reflect => 1.0 - (place.rem_euclid(2.0) - 1.0).abs(),
            _ => place,
        };
        let (before, after) = self.stops.split_at(self.stops.partition_point(|&(at, _)| at <= place));
        match (before.last(), after.first()) {
            (Some(&(from, first)), Some(&(to, second))) => first.lerp(second, (place - from) / (to - from)),
            (first, second) => first.or(second).map_or(Vec4::ZERO, |&(_, color)| color),
        }
    }
}

impl Shape {
    /// How far a point lies from the first stop to the last, if the brush reaches it.
    fn place(&self, point: Vec2) -> Option<f32> {
        match *self {
            Self::Solid => Some(0.0),
            Self::Linear { start, along } => Some((point - start).dot(along) / along.length_squared()),
            Self::Radial { center, radius, along, growth } => {
                // The last circle through the point: the larger root of a t² - 2 b t + c.
                let point = point - center;
                let a = along.length_squared() - growth * growth;
                let b = point.dot(along) + radius * growth;
                let c = point.length_squared() - radius * radius;
                // In this form neither root is lost to rounding when `a` is near 0.
                let q = b + (b * b - a * c).sqrt().copysign(b);
                let roots = [q / a, c / q].into_iter();
                roots.filter(|t| t.is_finite() && radius + t * growth >= 0.0).reduce(f32::max)
            }
            Self::Sweep { center, start, end } => {
                let angle = (-(point - center).to_angle().to_degrees()).rem_euclid(360.0);
                Some((angle - start) / (end - start))
            }
        }
    }
}
