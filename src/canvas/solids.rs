//! Turns rectangles, lines, circles and triangles into primitives, by their pixel rules.

use glam::{Vec2, Vec4, Vec4Swizzles};

use super::oversize::{Point, precise};
use super::primitive::{Quad, Solid, pair, twice};
use super::record::Record;
use super::recorder::Canvas;
use super::scope::Sight;
use super::shape_options::{ShapeKind, ShapeOptions};
use super::style::Style;
use super::turn::turn_of;

/// Thin lines are cut to this range of pixels, around the largest target, so that their ends and
/// lengths fit the shader's 16-bit numbers.
const LINE_RANGE: (f64, f64) = (-7_000.0, 24_000.0);

/// Up to this many pixels across, the shader's `f32` decides each pixel of a circle exactly.
const MAX_SHADED_DIAMETER: f32 = 2048.0;

/// The most corners of a circle that a transform has made an ellipse.
const MAX_ELLIPSE_CORNERS: f32 = 1024.0;

impl Canvas {
    /// Draws the shape whose options the canvas holds. Where this is inlined, they are mostly known.
    #[inline(always)]
    pub(super) fn finish_shape(&mut self) {
        match (self.shape.kind, self.shape.stroke) {
            (ShapeKind::Rect, None) => self.finish_rect(),
            (ShapeKind::Triangle, None) => self.finish_triangle(),
            _ => self.finish_any_shape(),
        }
    }

    /// Like the short way of sprites, this calls nothing unless it gives up.
    #[inline(never)]
    fn finish_rect(&mut self) {
        let (edges, style) = (self.shape.points, self.shape.style());
        let quad = self.scope.view.project_box(edges, self.shape.snap);
        if has_area(edges) {
            self.finish_solid(Solid::Quad(quad), &style);
        }
    }

    #[inline(never)]
    fn finish_triangle(&mut self) {
        let ShapeOptions { points, third, snap, .. } = self.shape;
        let view = &self.scope.view;
        if !(snap && view.snap) {
            return self.finish_any_shape();
        }
        let (first_two, third) = (view.snapped(points), view.snapped(twice(third)));
        self.finish_solid(Solid::Triangle([first_two.xy(), first_two.zw(), third.xy()]), &self.shape.style());
    }

    #[inline(always)]
    fn finish_solid(&mut self, solid: Solid, style: &Style) {
        match self.scope.sight(solid.extent()) {
            Sight::Hidden => {}
            Sight::Shown if style.is_plain() && self.list.takes_plain() && self.list.has_room(1) => {
                self.list.push(Record::solid(solid, style.paint()));
            }
            _ => self.finish_any_shape(),
        }
    }

    #[inline(never)]
    fn finish_any_shape(&mut self) {
        let ShapeOptions { kind, points, third, stroke, snap, .. } = self.shape;
        let (a, b) = (points.xy(), points.zw());
        let mut pen = Pen { style: self.shape.style(), snap, canvas: self };
        match (kind, stroke) {
            (_, Some(width)) if !(width > 0.0 && width.is_finite()) => {}
            (ShapeKind::Line, width) => pen.line(a, b, width.unwrap_or(1.0)),
            (ShapeKind::Rect, None) => pen.fill_rect(a, b),
            (ShapeKind::Rect, Some(width)) => pen.outline_rect(a, b, width),
            (ShapeKind::Circle, _) => pen.circle(a, b.x, stroke),
            (ShapeKind::Triangle, None) => pen.fill_triangle([a, b, third], snap),
            (ShapeKind::Triangle, Some(width)) if (a + b + third).is_finite() => {
                for (from, to) in [(a, b), (b, third), (third, a)] {
                    pen.line(from, to, width);
                }
            }
            (ShapeKind::Triangle, Some(_)) => {}
        }
    }
}

struct Pen<'a> {
    canvas: &'a mut Canvas,
    style: Style,
    snap: bool,
}

impl Pen<'_> {
    /// Draws a solid, or if it is oversize, the polygon of these points of the world.
    #[inline(always)]
    fn fill<const N: usize>(&mut self, solid: Solid, corners: impl FnOnce() -> [Point; N]) {
        if self.canvas.try_solid(solid, &self.style) == Sight::Oversize {
            let corners = corners().map(|corner| self.canvas.project_precisely(corner));
            self.canvas.fill_oversize(&corners, &self.style);
        }
    }

    fn fill_rect(&mut self, min: Vec2, max: Vec2) {
        let (edges, scope) = (pair(min, max), &self.canvas.scope);
        if !(has_area(edges) && edges.is_finite()) {
            return;
        }
        let mut quad = scope.view.project_box(edges, self.snap);
        if scope.view.is_upright {
            let (start, end) = (twice(scope.clip.position.as_vec2()), twice(scope.clip.end().as_vec2()));
            quad = Quad::level(quad.edges.max(start).min(end));
        }
        self.fill(Solid::Quad(quad), || [min, min.with_x(max.x), max, min.with_y(max.y)].map(precise));
    }

    fn outline_rect(&mut self, min: Vec2, max: Vec2, width: f32) {
        let view = self.canvas.view();
        let pixel = match view.keeps_shapes() {
            true => Vec2::splat(view.pixel()),
            false => 1.0 / Vec2::new(view.axes().x_axis.length(), view.axes().y_axis.length()),
        };
        let width = pixel.max(Vec2::splat(width));
        let (inner_min, inner_max) = (min + width, max - width);
        if !(inner_min.cmplt(inner_max).all() && min.is_finite() && max.is_finite()) {
            return self.fill_rect(min, max);
        }
        self.fill_rect(min, max.with_y(inner_min.y));
        self.fill_rect(min.with_y(inner_max.y), max);
        self.fill_rect(min.with_y(inner_min.y), inner_max.with_x(inner_min.x));
        self.fill_rect(inner_min.with_x(inner_max.x), max.with_y(inner_max.y));
    }

    fn line(&mut self, from: Vec2, to: Vec2, width: f32) {
        let view = self.canvas.view();
        // The ends name pixels, so the line runs through their middles and out to their far sides.
        let reach = width.min(1.0) / 2.0;
        let (start, end) = (from + reach, to + reach);
        if width * view.scale < 1.5 {
            return self.thin_line(from, to, reach);
        }
        let along = direction_of(end - start);
        if !view.keeps_shapes()
            && width * view.axes().determinant().abs() < 1.5 * view.project_offset(along).length()
        {
            return self.thin_line(from, to, reach);
        }
        let (start, end, side) = (start - along * reach, end + along * reach, along.perp() * width / 2.0);
        if (from.x == to.x || from.y == to.y) && (from + to).is_finite() {
            let (first, last) = (start - side, end + side);
            return self.fill_rect(first.min(last), first.max(last));
        }
        let quad = view.project_corners([start - side, end - side, start + side], self.snap);
        self.fill(Solid::Quad(quad), || wide_line(precise(from), precise(to), width.into()));
    }

    /// One pixel wide, between the pixels that two points lie in once they are moved by `reach`.
    fn thin_line(&mut self, from: Vec2, to: Vec2, reach: f32) {
        let view = self.canvas.view();
        let pixels = pair(view.project(from + reach), view.project(to + reach)).floor();
        let (mut start, mut end) = (pixels.xy(), pixels.zw());
        if !pixels.abs().cmplt(Vec4::splat(-LINE_RANGE.0 as f32)).all() {
            let pixel = |end: Vec2| {
                self.canvas
                    .project_precisely(precise(end).map(|number| number + f64::from(reach)))
                    .map(f64::floor)
            };
            let Some(ends) = cut_to_range([pixel(from), pixel(to)]) else { return };
            [start, end] = ends;
        }
        let delta = end - start;
        let steps = delta.abs().max_element();
        let step = if steps == 0.0 { Vec2::X } else { delta / steps };
        // The quad is a band around the line, from which the shader picks one pixel a step.
        let side = if delta.x.abs() >= delta.y.abs() { Vec2::Y } else { Vec2::X };
        let (first, last) = (start + 0.5 - step / 2.0, end + 0.5 + step / 2.0);
        let band = Quad::from_corners([first - side, last - side, first + side]);
        self.canvas.stamp_solid(Solid::Line { band, from: start, delta }, &self.style);
    }

    fn circle(&mut self, center: Vec2, radius: f32, stroke: Option<f32>) {
        if !(radius >= 0.0 && radius.is_finite()) {
            return;
        }
        let view = self.canvas.view();
        if !view.keeps_shapes() {
            return self.ellipse(center + 0.5, radius + 0.5, stroke);
        }
        let snaps = self.snap && view.snap;
        let mut diameter = ((2.0 * radius + 1.0) * view.scale).max(1.0);
        if diameter > MAX_SHADED_DIAMETER {
            return self.large_circle(center, radius, stroke, snaps);
        }
        let mut corner = view.project(center + 0.5) - diameter / 2.0;
        if snaps {
            diameter = diameter.round();
            corner = view.snapped_square(center + 0.5, diameter);
        }
        let thickness = thickness_of(stroke, view.scale, diameter.into()) as f32;
        let square = Quad::level(pair(corner, corner + diameter));
        self.canvas.stamp_solid(Solid::Circle { square, thickness }, &self.style);
    }

    /// As `circle`, in `f64`.
    #[cold]
    fn large_circle(&mut self, center: Vec2, radius: f32, stroke: Option<f32>, snaps: bool) {
        let scale = self.canvas.view().scale;
        let mut diameter = (2.0 * f64::from(radius) + 1.0) * f64::from(scale);
        let mut middle = self.canvas.project_precisely(precise(center).map(|number| number + 0.5));
        if snaps {
            diameter = diameter.round();
            // Half a pixel is lost beside an enormous radius, so only its fraction is used.
            let fraction = (diameter / 2.0).fract();
            middle = middle.map(|middle| (middle - fraction + 0.5).floor() + fraction);
        }
        let thickness = thickness_of(stroke, scale, diameter);
        self.canvas.fill_large_circle(middle, (diameter - 1.0) / 2.0, thickness, &self.style);
    }

    /// A circle that a transform has stretched or sheared, as triangles.
    #[cold]
    fn ellipse(&mut self, middle: Vec2, radius: f32, stroke: Option<f32>) {
        let view = self.canvas.view();
        let hole = stroke.map_or(0.0, |width| (radius - width.max(view.pixel())).max(0.0));
        // So many corners keep each side within a twentieth of a pixel of the curve.
        let corners = (10.0 * (radius * view.scale).sqrt()).clamp(8.0, MAX_ELLIPSE_CORNERS) as u32;
        let direction =
            |corner: u32| turn_of((corner % corners) as f32 / corners as f32 * std::f32::consts::TAU);
        for corner in 0..corners {
            let (from, to) = (direction(corner), direction(corner + 1));
            self.fill_triangle([middle + from * radius, middle + to * radius, middle + to * hole], false);
            if hole > 0.0 {
                self.fill_triangle([middle + from * radius, middle + to * hole, middle + from * hole], false);
            }
        }
    }

    fn fill_triangle(&mut self, points: [Vec2; 3], snap: bool) {
        let view = self.canvas.view();
        let project =
            |point| if snap && view.snap { view.project_snapped(point) } else { view.project(point) };
        let corners = [project(points[0]), project(points[1]), project(points[2])];
        if self.canvas.try_solid(Solid::Triangle(corners), &self.style) == Sight::Oversize {
            self.canvas.fill_oversize(&corners.map(precise), &self.style);
        }
    }
}

#[inline(always)]
fn has_area(edges: Vec4) -> bool {
    edges.cmplt(edges.zwxy()).bitmask() == 0b0011
}

/// Exact along an axis, where `normalize` can be a hair short.
fn direction_of(offset: Vec2) -> Vec2 {
    let longer = offset.abs().max_element();
    if longer > 0.0 { (offset / longer).normalize_or(Vec2::X) } else { Vec2::X }
}

/// A ring's width in whole pixels, or 0 if it fills its circle.
fn thickness_of(stroke: Option<f32>, scale: f32, diameter: f64) -> f64 {
    let thickness = stroke.map(|width| f64::from((width * scale).round().max(1.0)));
    thickness.filter(|&thickness| 2.0 * thickness < diameter).unwrap_or(0.0)
}

/// The corners of a line of more than a pixel's width, in order around it.
fn wide_line(from: Point, to: Point, width: f64) -> [Point; 4] {
    let reach = width.min(1.0) / 2.0;
    let length = (to[0] - from[0]).hypot(to[1] - from[1]);
    let [x, y] = if length > 0.0 { [0, 1].map(|axis| (to[axis] - from[axis]) / length) } else { [1.0, 0.0] };
    let corner = |end: Point, along: f64, aside: f64| {
        [end[0] + reach + x * along - y * aside, end[1] + reach + y * along + x * aside]
    };
    let half = width / 2.0;
    [
        corner(from, -reach, -half),
        corner(to, reach, -half),
        corner(to, reach, half),
        corner(from, -reach, half),
    ]
}

/// The part of a line between whole pixels that lies within `LINE_RANGE`, again between whole pixels.
fn cut_to_range(mut ends: [Point; 2]) -> Option<[Vec2; 2]> {
    if !ends.as_flattened().iter().all(|number| number.is_finite()) {
        return None;
    }
    let (low, high) = LINE_RANGE;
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
    Some(ends.map(|end| Vec2::from(end.map(|number| number.clamp(low, high).round() as f32))))
}
