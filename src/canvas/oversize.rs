//! Cuts enormous primitives down to the clip, in `f64`. A GPU would do it in `f32`, and lose them.

use glam::Vec2;

use super::primitive::{Corner, Quad, Shading, Solid, pair};
use super::recorder::Canvas;
use super::stamp::Texture;
use super::style::{Filter, Style};
use crate::art::pixels::Area;
use crate::base::Color;

/// As in `shaders/vertex.wgsl`: how many pixels further on a nearest texel is looked up.
const TIE_BREAK: f64 = 1.0 / 128.0;

/// A quad that four sides have cut has at most this many corners.
const MAX_CORNERS: usize = 8;

pub(super) type Point = [f64; 2];

pub(super) fn precise(point: Vec2) -> Point {
    [point.x.into(), point.y.into()]
}

impl Canvas {
    /// Fills a triangle or a convex quad, whose corners are given in order around it.
    #[cold]
    pub(super) fn fill_oversize(&mut self, corners: &[Point], style: &Style) {
        let polygon = Polygon::<2>::new(corners).within(self.scope.clip);
        for triangle in polygon.triangles() {
            self.stamp_solid(Solid::Triangle(triangle.map(|[x, y]| Vec2::new(x as f32, y as f32))), style);
        }
    }

    /// A point of the world in the target's pixels.
    pub(super) fn project_precisely(&self, [x, y]: Point) -> Point {
        let (axes, origin) = (self.scope.view.axes(), precise(self.scope.view.origin()));
        let (x_axis, y_axis) = (precise(axes.x_axis), precise(axes.y_axis));
        [0, 1].map(|axis| x_axis[axis] * x + y_axis[axis] * y + origin[axis])
    }

    #[cold]
    #[inline(never)]
    pub(super) fn stamp_oversize_quad(&mut self, texture: Texture, area: Area, quad: Quad, style: &Style) {
        let [corner, across, down] = quad.corners().map(precise);
        let far = [0, 1].map(|axis| across[axis] + (down[axis] - corner[axis]));
        let [width, height] = precise(area.size.as_vec2());
        let tie_break = if style.filter == Filter::Nearest { TIE_BREAK } else { 0.0 };
        let share = |[x, y]: Point| tie_break / (x - corner[0]).hypot(y - corner[1]).max(1e-6);
        let (left, top) = (width * share(across), height * share(down));
        let corners = [(corner, 0.0, 0.0), (across, width, 0.0), (far, width, height), (down, 0.0, height)]
            .map(|([x, y], u, v)| [x, y, left + u, top + v, 255.0, 255.0, 255.0, 255.0]);
        self.stamp_cut(Polygon::new(&corners), Shading::Straight, Some((texture, area)), style);
    }

    #[cold]
    #[inline(never)]
    pub(super) fn stamp_oversize_triangle(
        &mut self,
        corners: [Corner; 3],
        shading: Shading,
        texture: Option<(Texture, Area)>,
        style: &Style,
    ) {
        // What varies evenly across a triangle is its premultiplied colour.
        let is_straight = matches!(shading, Shading::Straight);
        let corners = corners.map(|Corner { position, texel, color }| {
            let [r, g, b, a] = [color.r, color.g, color.b, color.a].map(f32::from);
            let [r, g, b] = [r, g, b].map(|channel| if is_straight { channel * a / 255.0 } else { channel });
            [position.x, position.y, texel.x, texel.y, r, g, b, a].map(f64::from)
        });
        let shading = if is_straight { Shading::Premultiplied } else { shading };
        self.stamp_cut(Polygon::new(&corners), shading, texture, style);
    }

    fn stamp_cut(
        &mut self,
        polygon: Polygon<8>,
        shading: Shading,
        texture: Option<(Texture, Area)>,
        style: &Style,
    ) {
        for triangle in polygon.within(self.scope.clip).triangles() {
            let corners = triangle.map(|numbers| {
                let [x, y, u, v, r, g, b, a] = numbers.map(|number| number as f32);
                let [r, g, b, a] = [r, g, b, a].map(|channel| (channel + 0.5) as u8);
                Corner {
                    position: Vec2::new(x, y),
                    texel: Vec2::new(u, v),
                    color: Color { r, g, b, a },
                }
            });
            self.stamp_triangle(corners, shading, texture, style);
        }
    }

    /// Draws a large circle a row at a time, by the rule of `shaders/cutouts.wgsl`.
    #[cold]
    pub(super) fn fill_large_circle(&mut self, [x, y]: Point, radius: f64, thickness: f64, style: &Style) {
        let clip = self.scope.clip;
        if !(x + y + radius).is_finite() {
            return;
        }
        // The columns left and right of the centre, in each of which the distance from it runs one way.
        let middle = ((x - 0.5).ceil() as u32).clamp(clip.position.x, clip.end().x);
        for row in clip.position.y..clip.end().y {
            let down = (f64::from(row) + 0.5 - y).abs();
            let span_of = |holds: &dyn Fn(f64) -> bool| {
                let holds = |column: u32| holds((f64::from(column) + 0.5 - x).abs());
                (
                    first_where(clip.position.x, middle, holds),
                    first_where(middle, clip.end().x, |at| !holds(at)),
                )
            };
            let (start, end) = span_of(&|across| is_in_disc(across, down, radius));
            let (hole_start, hole_end) = span_of(&|across| is_hollow(across, down, radius, thickness));
            let spans = match hole_start < hole_end {
                true => [(start, hole_start), (hole_end, end)],
                false => [(start, end), (end, end)],
            };
            for (start, end) in spans.into_iter().filter(|(start, end)| start < end) {
                let edges =
                    pair(Vec2::new(start as f32, row as f32), Vec2::new(end as f32, row as f32 + 1.0));
                self.stamp_solid(Solid::Quad(Quad::level(edges)), style);
            }
        }
    }
}

fn is_in_disc(across: f64, down: f64, radius: f64) -> bool {
    let (longer, shorter) = (across.max(down), across.min(down));
    // The difference of squares, as a product, keeps its precision near the rim.
    longer == 0.0 || (longer - radius) * (longer + radius) + shorter * shorter < longer
}

fn is_hollow(across: f64, down: f64, radius: f64, thickness: f64) -> bool {
    if thickness == 1.0 {
        is_in_disc(across + 1.0, down, radius) && is_in_disc(across, down + 1.0, radius)
    } else {
        thickness > 1.0 && is_in_disc(across, down, radius - thickness)
    }
}

/// The first number from `start` on for which `holds` does, as it does for all later ones, or else `end`.
fn first_where(mut start: u32, mut end: u32, holds: impl Fn(u32) -> bool) -> u32 {
    while start < end {
        let middle = start.midpoint(end);
        if holds(middle) { end = middle } else { start = middle + 1 }
    }
    start
}

/// A convex polygon. Each corner is a position and then numbers that vary evenly across it.
struct Polygon<const NUMBERS: usize> {
    corners: [[f64; NUMBERS]; MAX_CORNERS],
    count: usize,
}

impl<const NUMBERS: usize> Polygon<NUMBERS> {
    /// Without corners if any is not finite.
    fn new(corners: &[[f64; NUMBERS]]) -> Self {
        let mut polygon = Self { corners: [[0.0; NUMBERS]; MAX_CORNERS], count: 0 };
        if corners.as_flattened().iter().all(|number| number.is_finite()) {
            corners.iter().for_each(|&corner| polygon.push(corner));
        }
        polygon
    }

    fn push(&mut self, corner: [f64; NUMBERS]) {
        // Only rounding in a polygon without area could give more.
        if let Some(free) = self.corners.get_mut(self.count) {
            *free = corner;
            self.count += 1;
        }
    }

    fn within(self, clip: Area) -> Self {
        let (start, end) = (precise(clip.position.as_vec2()), precise(clip.end().as_vec2()));
        self.cut(0, start[0], 1.0).cut(0, end[0], -1.0).cut(1, start[1], 1.0).cut(1, end[1], -1.0)
    }

    /// The part whose coordinate on `axis` lies on the side of `limit` that the sign of `side` gives.
    fn cut(self, axis: usize, limit: f64, side: f64) -> Self {
        let mut kept = Self::new(&[]);
        let corners = &self.corners[..self.count];
        let depth = |corner: &[f64; NUMBERS]| (corner[axis] - limit) * side;
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            if depth(from) >= 0.0 {
                kept.push(*from);
            }
            if depth(from) * depth(to) < 0.0 {
                // Measured from the nearer end, whose numbers are the more precise.
                let (near, far) = if depth(from).abs() <= depth(to).abs() { (from, to) } else { (to, from) };
                let share = depth(near) / (depth(near) - depth(far));
                let mut crossing =
                    std::array::from_fn(|index| near[index] + (far[index] - near[index]) * share);
                crossing[axis] = limit;
                kept.push(crossing);
            }
        }
        kept
    }

    fn triangles(&self) -> impl Iterator<Item = [[f64; NUMBERS]; 3]> {
        (2..self.count).map(|last| [self.corners[0], self.corners[last - 1], self.corners[last]])
    }
}
