//! The calls that draw shapes. Each writes a path for `figure`.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::fmt;
use std::ops::Range;

use glam::Vec2;

use super::figure::Options;
use super::gradient::Gradient;
use super::outline::MAX_POINTS;
use super::path::{Arc, Path, Step};
use super::point::IntoPoint;
use super::stroke::{Cap, Join};
use crate::base::Rect;
use crate::canvas::{Blend, Canvas};

/// The options of a polygon, an ellipse, a curve or another path. It is drawn when this is dropped, at
/// the end of the statement.
///
/// It covers the pixels whose centres lie inside it, each of them once. It does not snap.
///
/// ```
/// # fn draw(canvas: &mut keyblit::Canvas, route: &[keyblit::Vec2]) {
/// use keyblit::Color;
/// use keyblit::geometry::{Cap, Join};
///
/// canvas.ellipse((80.0, 60.0), (30.0, 12.0), Color::RED).rotation(0.3).smooth(true);
/// canvas.polyline(route, Color::WHITE.with_opacity(0.5)).stroke(6.0).join(Join::Round).cap(Cap::Round);
/// # }
/// ```
pub struct PathDraw<'a> {
    canvas: &'a mut Canvas,
    options: Options,
}

impl Canvas {
    /// Fills a polygon, which may be concave or cross itself.
    ///
    /// ```
    /// # fn draw(canvas: &mut keyblit::Canvas) {
    /// canvas.polygon([(10.0, 0.0), (20.0, 24.0), (10.0, 18.0), (0.0, 24.0)], keyblit::Color::CYAN);
    /// # }
    /// ```
    #[track_caller]
    pub fn polygon(
        &mut self,
        points: impl IntoIterator<Item = impl IntoPoint>,
        color: impl Into<Gradient>,
    ) -> PathDraw<'_> {
        PathDraw::new(self, lines_through(points).chain([Step::Close]), color.into())
    }

    /// Draws lines from each point to the next, 1 wide unless [`stroke`](PathDraw::stroke) says otherwise.
    #[track_caller]
    pub fn polyline(
        &mut self,
        points: impl IntoIterator<Item = impl IntoPoint>,
        color: impl Into<Gradient>,
    ) -> PathDraw<'_> {
        PathDraw::new(self, lines_through(points), color.into()).stroke(1.0)
    }

    /// Draws a Bézier curve, 1 wide unless [`stroke`](PathDraw::stroke) says otherwise. Its start, one or
    /// two control points and its end are three or four points. More make a chain, in which each curve
    /// starts at the end of the last and takes up to three.
    #[doc(alias("bezier", "spline"))]
    #[track_caller]
    pub fn curve(
        &mut self,
        points: impl IntoIterator<Item = impl IntoPoint>,
        color: impl Into<Gradient>,
    ) -> PathDraw<'_> {
        let mut points = points.into_iter().map(IntoPoint::into_point).fuse();
        let start = points.next().map(Step::Line);
        let curves = std::iter::from_fn(|| {
            Some(match (points.next()?, points.next(), points.next()) {
                (first, Some(second), Some(end)) => Step::Cubic([first, second, end]),
                (control, Some(end), None) => Step::Quadratic([control, end]),
                (end, None, _) => Step::Line(end),
            })
        });
        PathDraw::new(self, start.into_iter().chain(curves), color.into()).stroke(1.0)
    }

    /// Fills an ellipse with a radius along each axis. With equal radii it is a circle of exactly that
    /// size, however small: [`circle`](Self::circle) is always a unit wider.
    #[track_caller]
    pub fn ellipse(
        &mut self,
        center: impl Into<Vec2>,
        radii: impl Into<Vec2>,
        color: impl Into<Gradient>,
    ) -> PathDraw<'_> {
        let whole = Arc::new(center.into(), radii.into(), 0.0..TAU);
        PathDraw::new(self, [Step::Arc(whole), Step::Close], color.into()).convex()
    }

    /// Draws a part of a circle's rim, 1 wide unless [`stroke`](PathDraw::stroke) says otherwise. The
    /// angles are radians clockwise from the right, and a falling range runs anticlockwise.
    #[track_caller]
    pub fn arc(
        &mut self,
        center: impl Into<Vec2>,
        radius: f32,
        angles: Range<f32>,
        color: impl Into<Gradient>,
    ) -> PathDraw<'_> {
        let arc = Arc::new(center.into(), Vec2::splat(radius), angles);
        let steps = [Step::Arc(arc)].into_iter().chain(arc.is_whole().then_some(Step::Close));
        PathDraw::new(self, steps, color.into()).stroke(1.0)
    }

    /// Fills a slice of a circle, between angles as [`arc`](Self::arc) takes them.
    #[track_caller]
    pub fn sector(
        &mut self,
        center: impl Into<Vec2>,
        radius: f32,
        angles: Range<f32>,
        color: impl Into<Gradient>,
    ) -> PathDraw<'_> {
        let arc = Arc::new(center.into(), Vec2::splat(radius), angles);
        let tip = (!arc.is_whole()).then_some(Step::Line(arc.center));
        PathDraw::new(self, tip.into_iter().chain([Step::Arc(arc), Step::Close]), color.into())
    }

    /// Fills a rectangle whose corners have a radius of up to half its shorter side. With a radius of 0,
    /// it is a plain rectangle that can turn or have a gradient.
    #[track_caller]
    pub fn rounded_rect(
        &mut self,
        rect: impl Into<Rect>,
        radius: f32,
        color: impl Into<Gradient>,
    ) -> PathDraw<'_> {
        let rect = rect.into();
        let radius = radius.clamp(0.0, (rect.size().min_element() / 2.0).max(0.0));
        let (start, end) = (rect.position() + radius, rect.end() - radius);
        let centers = [end, end.with_x(start.x), start, start.with_x(end.x)];
        let corners = centers.into_iter().zip(0_u8..).filter(|_| rect.has_area()).map(|(center, quarter)| {
            let start = f32::from(quarter) * FRAC_PI_2;
            Step::Arc(Arc { center, radii: Vec2::splat(radius), start, sweep: FRAC_PI_2 })
        });
        PathDraw::new(self, corners.chain([Step::Close]), color.into()).convex()
    }

    /// Fills a path.
    #[track_caller]
    pub fn path(&mut self, path: &Path, color: impl Into<Gradient>) -> PathDraw<'_> {
        PathDraw::new(self, path.steps.iter().copied(), color.into())
    }
}

fn lines_through(points: impl IntoIterator<Item = impl IntoPoint>) -> impl Iterator<Item = Step> {
    points.into_iter().map(|point| Step::Line(point.into_point()))
}

impl<'a> PathDraw<'a> {
    #[track_caller]
    fn new(canvas: &'a mut Canvas, steps: impl IntoIterator<Item = Step>, color: Gradient) -> Self {
        canvas.note_caller();
        let kept = &mut canvas.geometry.figure.get_or_insert_default().steps;
        kept.clear();
        // One past the limit, and the step that closes it, are enough to refuse it.
        kept.extend(steps.into_iter().take(MAX_POINTS + 2));
        let options = Options {
            color,
            stroke: None,
            join: Join::default(),
            cap: Cap::default(),
            is_smooth: false,
            is_even_odd: false,
            is_convex: false,
            rotation: 0.0,
            blend: Blend::Normal,
        };
        Self { canvas, options }
    }

    fn convex(mut self) -> Self {
        self.options.is_convex = true;
        self
    }

    /// Draws a line of this width along the outline, half on each side of it, in place of a fill.
    /// It is at least a pixel wide. A smooth one that should be thinner is fainter instead.
    pub fn stroke(mut self, width: f32) -> Self {
        self.options.stroke = Some(width);
        self
    }

    /// The corners of a stroke: miters by default.
    pub fn join(mut self, join: Join) -> Self {
        self.options.join = join;
        self
    }

    /// The ends of a stroke: butts by default.
    pub fn cap(mut self, cap: Cap) -> Self {
        self.options.cap = cap;
        self
    }

    /// Whether the edges are antialiased. By default they are hard. A smooth shape is rasterised on the
    /// CPU, which is slow for one with many thousands of edges.
    #[doc(alias("antialias"))]
    pub fn smooth(mut self, smooth: bool) -> Self {
        self.options.is_smooth = smooth;
        self
    }

    /// Whether to fill by the even-odd rule. The default is the non-zero rule, by which an inner subpath is
    /// a hole only if it winds the other way.
    pub fn even_odd(mut self, even_odd: bool) -> Self {
        self.options.is_even_odd = even_odd;
        self
    }

    /// Rotates the shape clockwise around its centre, or around the middle of its points' bounding box.
    pub fn rotation(mut self, radians: f32) -> Self {
        self.options.rotation = radians;
        self
    }

    /// The blend mode: normal by default.
    pub fn blend(mut self, blend: Blend) -> Self {
        self.options.blend = blend;
        self
    }
}

impl Drop for PathDraw<'_> {
    fn drop(&mut self) {
        if let Some(mut figure) = self.canvas.geometry.figure.take() {
            figure.draw(self.canvas, &self.options);
            self.canvas.geometry.figure = Some(figure);
        }
    }
}

impl fmt::Debug for PathDraw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("PathDraw").field("stroke", &self.options.stroke).finish_non_exhaustive()
    }
}
