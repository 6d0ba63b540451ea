use std::fmt;

use glam::Vec2;

use super::quad::{flags, source_of};
use super::recorder::Canvas;
use super::stamp::{Cutout, corners_of};
use super::style::{Blend, Style};
use super::view::snap;
use crate::base::{Color, Rect};

/// Thin lines are cut to this range of pixels, around the largest target, so that their ends and
/// lengths fit the shader's 16-bit numbers.
const LINE_RANGE: (f64, f64) = (-7_000.0, 24_000.0);

/// The options of one shape. It is drawn when this is dropped, at the end of the statement.
///
/// At 1:1, pixels, one-pixel lines, rectangles and circles have exactly the pixels of Allegro 4.
///
/// ```
/// # fn draw(canvas: &mut keyblit::Canvas) {
/// # use keyblit::Color;
/// canvas.circle((50.0, 50.0), 9.0, Color::RED);
/// canvas.rect((10.0, 10.0, 80.0, 80.0), Color::WHITE).stroke(1.0);
/// # }
/// ```
pub struct ShapeDraw<'a> {
    canvas: &'a mut Canvas,
    shape: Shape,
    style: Style,
    stroke: Option<f32>,
    snap: bool,
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    Line(Vec2, Vec2),
    Rect(Rect),
    Circle(Vec2, f32),
    Triangle([Vec2; 3]),
}

impl Canvas {
    /// Fills one logical pixel.
    pub fn pixel(&mut self, at: impl Into<Vec2>, color: Color) -> ShapeDraw<'_> {
        self.rect(Rect::at(at, Vec2::ONE), color)
    }

    /// Draws a line from one pixel to another, both included.
    pub fn line(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>, color: Color) -> ShapeDraw<'_> {
        self.shape(Shape::Line(from.into(), to.into()), color)
    }

    /// Fills a rectangle.
    pub fn rect(&mut self, rect: impl Into<Rect>, color: Color) -> ShapeDraw<'_> {
        self.shape(Shape::Rect(rect.into()), color)
    }

    /// Fills a circle around the pixel `center`, so `2 * radius + 1` pixels across.
    pub fn circle(&mut self, center: impl Into<Vec2>, radius: f32, color: Color) -> ShapeDraw<'_> {
        self.shape(Shape::Circle(center.into(), radius), color)
    }

    /// Fills the pixels whose centres lie in a triangle. Triangles that share a side never overlap.
    pub fn triangle(
        &mut self,
        a: impl Into<Vec2>,
        b: impl Into<Vec2>,
        c: impl Into<Vec2>,
        color: Color,
    ) -> ShapeDraw<'_> {
        self.shape(Shape::Triangle([a.into(), b.into(), c.into()]), color)
    }

    fn shape(&mut self, shape: Shape, color: Color) -> ShapeDraw<'_> {
        let style = Style { tint: color, ..Style::default() };
        ShapeDraw { canvas: self, shape, style, stroke: None, snap: true }
    }
}

impl ShapeDraw<'_> {
    /// Sets a line's width, or outlines any other shape instead of filling it. The outline of a
    /// rectangle or circle lies inside it. However far a camera zooms out, a stroke stays visible.
    pub fn stroke(mut self, width: f32) -> Self {
        self.stroke = Some(width);
        self
    }

    /// Normal by default.
    pub fn blend(mut self, blend: Blend) -> Self {
        self.style.blend = blend;
        self
    }

    /// Whether the shape snaps to whole pixels, as it does by default.
    pub fn snap(mut self, snap: bool) -> Self {
        self.snap = snap;
        self
    }

    fn fill_rect(&mut self, min: Vec2, max: Vec2) {
        if !(min.cmplt(max).all() && min.is_finite() && max.is_finite()) {
            return;
        }
        let corners = [min, Vec2::new(max.x, min.y), Vec2::new(min.x, max.y)];
        let (mut corners, snapped) = self.canvas.project(corners, self.snap);
        if snapped {
            // A GPU's own clipping loses precision on enormous quads.
            let [start, end] = self.canvas.scope.bounds;
            corners = corners.map(|corner| corner.max(start).min(end));
        }
        self.canvas.push_solid(corners, &self.style, None);
    }

    fn outline_rect(&mut self, rect: Rect, width: f32) {
        let width = width.max(1.0 / self.canvas.view().scale);
        let (min, max) = (rect.position(), rect.end());
        let (inner_min, inner_max) = (min + width, max - width);
        if !(inner_min.cmplt(inner_max).all() && rect.size().is_finite()) {
            return self.fill_rect(min, max);
        }
        self.fill_rect(min, max.with_y(inner_min.y));
        self.fill_rect(min.with_y(inner_max.y), max);
        self.fill_rect(min.with_y(inner_min.y), inner_max.with_x(inner_min.x));
        self.fill_rect(inner_min.with_x(inner_max.x), max.with_y(inner_max.y));
    }

    fn line(&mut self, from: Vec2, to: Vec2, width: f32) {
        let view = *self.canvas.view();
        // The ends name pixels, so the line runs through their middles and out to their far sides.
        let reach = width.min(1.0) / 2.0;
        let (from, to) = (from + reach, to + reach);
        if width * view.scale < 1.5 {
            return self.thin_line(view.project(from), view.project(to));
        }
        let along = (to - from).normalize_or(Vec2::X);
        let (from, to, side) = (from - along * reach, to + along * reach, along.perp() * width / 2.0);
        let (corners, _) = self.canvas.project([from - side, to - side, from + side], self.snap);
        self.canvas.push_solid(corners, &self.style, None);
    }

    /// One pixel wide, between points in the target's pixels.
    fn thin_line(&mut self, from: Vec2, to: Vec2) {
        let Some((from, to)) = cut_to_range(from.floor(), to.floor()) else { return };
        let delta = to - from;
        let steps = delta.abs().max_element();
        let step = if steps == 0.0 { Vec2::X } else { delta / steps };
        // The quad is a band around the line, from which the shader picks one pixel a step.
        let side = if delta.x.abs() >= delta.y.abs() { Vec2::Y } else { Vec2::X };
        let (start, end) = (from + 0.5 - step / 2.0, to + 0.5 + step / 2.0);
        let numbers = [from.x, from.y, delta.x, delta.y].map(|number| number as i16 as u16);
        let cutout = Cutout { flag: flags::LINE, numbers };
        self.canvas.push_solid([start - side, end - side, start + side], &self.style, Some(cutout));
    }

    fn circle(&mut self, center: Vec2, radius: f32) {
        if radius < 0.0 || radius.is_nan() {
            return;
        }
        let view = *self.canvas.view();
        let mut diameter = ((2.0 * radius + 1.0) * view.scale).max(1.0);
        let mut corner = view.project(center + 0.5) - diameter / 2.0;
        if self.snap && view.snap {
            diameter = diameter.round();
            let middle = view.project_offset(center + 0.5);
            corner = view.project(Vec2::ZERO) + snap(middle - diameter / 2.0);
        }
        // The shader takes a thickness of 0 as filled.
        let thickness = self.stroke.map(|width| (width * view.scale).round().max(1.0));
        let thickness = thickness.filter(|&thickness| 2.0 * thickness < diameter).unwrap_or(0.0);
        let cutout = Cutout { flag: flags::CIRCLE, numbers: [thickness as u16, 0, 0, 0] };
        self.canvas.push_solid(
            corners_of(Rect::at(corner, Vec2::splat(diameter))),
            &self.style,
            Some(cutout),
        );
    }

    fn fill_triangle(&mut self, points: [Vec2; 3]) {
        let view = self.canvas.view();
        let snaps = self.snap && view.snap;
        let corners =
            points.map(|point| if snaps { view.project_snapped(point) } else { view.project(point) });
        let cutout = Cutout { flag: flags::TRIANGLE, numbers: source_of(self.canvas.white.area) };
        self.canvas.push_solid(corners, &self.style, Some(cutout));
    }
}

impl Drop for ShapeDraw<'_> {
    fn drop(&mut self) {
        match (self.shape, self.stroke) {
            (_, Some(width)) if !(width > 0.0 && width.is_finite()) => {}
            (Shape::Line(from, to), width) => self.line(from, to, width.unwrap_or(1.0)),
            (Shape::Rect(rect), None) => self.fill_rect(rect.position(), rect.end()),
            (Shape::Rect(rect), Some(width)) => self.outline_rect(rect, width),
            (Shape::Circle(center, radius), _) => self.circle(center, radius),
            (Shape::Triangle(points), None) => self.fill_triangle(points),
            (Shape::Triangle([a, b, c]), Some(width)) if (a + b + c).is_finite() => {
                for (from, to) in [(a, b), (b, c), (c, a)] {
                    self.line(from, to, width);
                }
            }
            (Shape::Triangle(_), Some(_)) => {}
        }
    }
}

impl fmt::Debug for ShapeDraw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("ShapeDraw").field("shape", &self.shape).finish_non_exhaustive()
    }
}

/// The part of a line between whole pixels that lies within `LINE_RANGE`, again between whole pixels.
fn cut_to_range(from: Vec2, to: Vec2) -> Option<(Vec2, Vec2)> {
    if !(from.is_finite() && to.is_finite()) {
        return None;
    }
    let (low, high) = LINE_RANGE;
    let mut ends = [from, to].map(|end| [f64::from(end.x), f64::from(end.y)]);
    for (axis, other) in [(0, 1), (1, 0)] {
        let [a, b] = ends;
        if a[axis].max(b[axis]) < low || a[axis].min(b[axis]) > high {
            return None;
        }
        for end in ends.iter_mut().filter(|end| !(low..=high).contains(&end[axis])) {
            end[axis] = end[axis].clamp(low, high);
            end[other] = a[other] + (end[axis] - a[axis]) * (b[other] - a[other]) / (b[axis] - a[axis]);
        }
    }
    let [from, to] = ends.map(|end| Vec2::from(end.map(|number| number.clamp(low, high).round() as f32)));
    Some((from, to))
}
