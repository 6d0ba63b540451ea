//! Pixels that know how far a GPU may be from them, and the blend equations.

use keyblit::{Blend, Color};

use super::geometry::{Point, both, bounds, point};

/// A premultiplied colour, from 0 to 255.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dot {
    pub r: f64,
    pub g: f64,
    pub b: f64,
    pub a: f64,
    /// How far a GPU may be from it in any channel: about 1 for each blend that still shows.
    pub slack: f64,
}

impl Dot {
    /// The rules leave it to the GPU, until something opaque covers it.
    pub const UNDECIDED: Self = Self { r: 0.0, g: 0.0, b: 0.0, a: 0.0, slack: f64::INFINITY };

    pub fn of(color: Color) -> Self {
        let a = color.a as f64;
        let times_alpha = |value: u8| value as f64 * a / 255.0;
        Self {
            r: times_alpha(color.r),
            g: times_alpha(color.g),
            b: times_alpha(color.b),
            a,
            slack: 0.0,
        }
    }

    pub fn is_undecided(self) -> bool {
        self.slack == f64::INFINITY
    }

    /// Channel by channel, with the greater slack.
    pub fn combine(self, other: Self, channel: impl Fn(f64, f64) -> f64) -> Self {
        Self {
            r: channel(self.r, other.r),
            g: channel(self.g, other.g),
            b: channel(self.b, other.b),
            a: channel(self.a, other.a),
            slack: self.slack.max(other.slack),
        }
    }

    pub fn distance(self, other: Self) -> f64 {
        let apart = self.combine(other, |a, b| (a - b).abs());
        apart.r.max(apart.g).max(apart.b).max(apart.a)
    }

    pub fn rounded(self) -> Self {
        self.combine(self, |value, _| ((value + 0.5) as u8) as f64)
    }

    fn over(self, target: Self, blend: Blend) -> Self {
        let left = 1.0 - self.a / 255.0;
        let blended = match blend {
            Blend::Normal => self.combine(target, |s, d| s + d * left),
            Blend::Add => Self { a: target.a, ..self.combine(target, |s, d| s + d) },
            Blend::Multiply => Self { a: target.a, ..self.combine(target, |s, d| s * d / 255.0 + d * left) },
            Blend::Erase => self.combine(target, |_, d| d * left),
            Blend::Replace => self,
            _ => panic!("the oracle has no equation for {blend:?}"),
        };

        let is_nothing = self.r + self.g + self.b + self.a == 0.0;
        let is_exact = self.slack == 0.0
            && (is_nothing
                || left == 0.0 && blend != Blend::Multiply && self.distance(self.rounded()) == 0.0);
        // How much of the target's error survives. Light that was added beyond a layer's alpha can double it.
        let survives = match blend {
            Blend::Add => 1.0,
            Blend::Multiply => left + self.r.max(self.g).max(self.b) / 255.0,
            Blend::Replace => 0.0,
            _ => (left + self.slack / 255.0).min(1.0),
        };
        let inherited = if survives == 0.0 && !self.is_undecided() { 0.0 } else { target.slack * survives };
        // A source's own slack comes in through both its colour and its alpha.
        let added = if is_exact { 0.0 } else { 2.0 * self.slack + 1.0 };
        Self { slack: (inherited + added).ceil(), ..blended.rounded() }
    }
}

pub struct Bitmap {
    pub size: (i32, i32),
    dots: Vec<Dot>,
    /// The first pixel, and the one past the last.
    pub clip: (Point, Point),
}

impl Bitmap {
    pub fn new(size: (i32, i32), ground: Color) -> Self {
        let dots = vec![Dot::of(ground); (size.0 * size.1) as usize];
        Self { size, dots, clip: (both(0.0), size.into()) }
    }

    pub fn get(&self, x: i32, y: i32) -> Dot {
        self.dots[(y * self.size.0 + x) as usize]
    }

    /// Blends in what `shade` gives for the centre of each pixel in the clip and near `hull`.
    pub fn paint(&mut self, hull: &[Point], blend: Blend, shade: impl Fn(Point) -> Option<Dot>) {
        let (min, max) = bounds(hull);
        let (start, end) = (min.max(self.clip.0), max.min(self.clip.1));
        for y in start.y.floor() as i32..end.y.ceil() as i32 {
            for x in start.x.floor() as i32..end.x.ceil() as i32 {
                if let Some(source) = shade(point(x as f64 + 0.5, y as f64 + 0.5)) {
                    let target = &mut self.dots[(y * self.size.0 + x) as usize];
                    *target = if source.is_undecided() { source } else { source.over(*target, blend) };
                }
            }
        }
    }

    /// For a draw whose place is decided by rounding.
    pub fn leave_undecided(&mut self, hull: &[Point]) {
        let (min, max) = bounds(hull);
        self.paint(&[min - both(1.0), max + both(1.0)], Blend::Replace, |_| Some(Dot::UNDECIDED));
    }
}
