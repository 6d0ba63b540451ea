use std::f32::consts::TAU;
use std::ops::Range;

use glam::Vec2;

/// An outline of lines, Bézier curves and arcs, for [`Canvas::path`](crate::Canvas::path). It may have
/// several parts. It keeps its curves as curves, so they are round at any zoom.
///
/// ```
/// use keyblit::geometry::Path;
///
/// let leaf = Path::at((0.0, 0.0))
///     .quadratic_to((10.0, -12.0), (24.0, 0.0))
///     .quadratic_to((10.0, 12.0), (0.0, 0.0))
///     .close();
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Path {
    pub(super) steps: Vec<Step>,
}

/// Each step goes on from the end of the last. Where there is none, it starts at its own first point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Move(Vec2),
    Line(Vec2),
    Quadratic([Vec2; 2]),
    Cubic([Vec2; 3]),
    Arc(Arc),
    Close,
}

/// A part of a level ellipse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Arc {
    pub center: Vec2,
    pub radii: Vec2,
    pub start: f32,
    /// At most a whole turn either way.
    pub sweep: f32,
}

impl Arc {
    pub fn new(center: Vec2, radii: Vec2, angles: Range<f32>) -> Self {
        let sweep = angles.end - angles.start;
        let sweep = if sweep.is_finite() { sweep.clamp(-TAU, TAU) } else { sweep };
        Self { center, radii, start: angles.start, sweep }
    }

    /// Whether it goes all the way round, but for rounding.
    pub fn is_whole(self) -> bool {
        self.sweep.abs() > TAU - 1e-4
    }
}

impl Step {
    /// The least and greatest corner of a box that holds it.
    pub fn bounds(self) -> [Vec2; 2] {
        match self {
            Self::Move(to) | Self::Line(to) => [to, to],
            Self::Quadratic([a, b]) => [a.min(b), a.max(b)],
            Self::Cubic([a, b, c]) => [a.min(b).min(c), a.max(b).max(c)],
            Self::Arc(Arc { center, radii, .. }) => [center - radii, center + radii],
            Self::Close => [Vec2::INFINITY, Vec2::NEG_INFINITY],
        }
    }

    /// Whether it is finite, and has no negative radius.
    pub fn is_sound(self) -> bool {
        match self {
            Self::Move(to) | Self::Line(to) => to.is_finite(),
            Self::Quadratic(points) => points.iter().all(|point| point.is_finite()),
            Self::Cubic(points) => points.iter().all(|point| point.is_finite()),
            Self::Arc(Arc { center, radii, start, sweep }) => {
                (center.abs() + radii).is_finite()
                    && radii.min_element() >= 0.0
                    && (start + sweep).is_finite()
            }
            Self::Close => true,
        }
    }
}

impl Path {
    /// A path that starts at a point.
    pub fn at(start: impl Into<Vec2>) -> Self {
        Self::default().move_to(start)
    }

    /// Starts another part, such as a hole.
    pub fn move_to(self, start: impl Into<Vec2>) -> Self {
        self.then(Step::Move(start.into()))
    }

    /// Goes on in a straight line.
    pub fn line_to(self, end: impl Into<Vec2>) -> Self {
        self.then(Step::Line(end.into()))
    }

    /// Goes on in a Bézier curve with one control point.
    pub fn quadratic_to(self, control: impl Into<Vec2>, end: impl Into<Vec2>) -> Self {
        self.then(Step::Quadratic([control.into(), end.into()]))
    }

    /// Goes on in a Bézier curve with two control points.
    pub fn cubic_to(self, first: impl Into<Vec2>, second: impl Into<Vec2>, end: impl Into<Vec2>) -> Self {
        self.then(Step::Cubic([first.into(), second.into(), end.into()]))
    }

    /// Goes on in a straight line to the start of an arc, and then along it. The angles are those of
    /// [`Canvas::arc`](crate::Canvas::arc). First in a path, or after `close`, it starts a part.
    pub fn arc(self, center: impl Into<Vec2>, radius: f32, angles: Range<f32>) -> Self {
        self.then(Step::Arc(Arc::new(center.into(), Vec2::splat(radius), angles)))
    }

    /// Ends this part by joining it to its start. A fill does that anyway.
    pub fn close(self) -> Self {
        self.then(Step::Close)
    }

    fn then(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }
}
