//! Outlines of straight lines, and how a path's curves become those.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;
use lyon_tessellation::geom::{CubicBezierSegment, QuadraticBezierSegment};

use super::path::{Arc, Step};
use super::point::{Precise, precise};
use crate::canvas::turn::turn_of;

/// A shape whose outline has more points than this is not drawn.
pub(super) const MAX_POINTS: usize = 250_000;

/// The tolerance of a curve is at least this share of its size, which keeps it to about 5,000 points.
const FINEST: f64 = 2e-7;

/// Points that are closer than this share of the tolerance are one.
const SAME_POINT: f64 = 1.0 / 64.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub at: Precise,
    /// It lies within a curve, and so is no corner.
    pub is_smooth: bool,
}

#[derive(Clone, Copy)]
struct Part {
    end: usize,
    is_closed: bool,
}

#[derive(Default)]
pub(super) struct Outline {
    pub nodes: Vec<Node>,
    parts: Vec<Part>,
    /// How far its lines may stray from a curve.
    pub tolerance: f64,
    /// Whether a curve starts and ends with a short line, so that a stroke's cap is square to the curve.
    has_true_ends: bool,
}

impl Outline {
    pub fn start(&mut self, tolerance: f64) {
        self.nodes.clear();
        self.parts.clear();
        self.tolerance = tolerance;
    }

    pub fn is_too_long(&self) -> bool {
        self.nodes.len() > MAX_POINTS
    }

    /// The nodes of each part, and whether it is closed. No part is empty.
    pub fn parts(&self) -> impl Iterator<Item = (&[Node], bool)> {
        let mut start = 0;
        self.parts
            .iter()
            .map(move |part| (&self.nodes[std::mem::replace(&mut start, part.end)..part.end], part.is_closed))
    }

    /// Each side, with every part closed.
    pub fn sides(&self) -> impl Iterator<Item = [Precise; 2]> {
        let parts = self.parts().flat_map(|(nodes, _)| nodes.iter().zip(nodes.iter().cycle().skip(1)));
        parts.map(|(from, to)| [from.at, to.at])
    }

    /// Becomes the outline of a path, all of whose steps are sound. It gives up once it is too long.
    pub fn trace(&mut self, steps: &[Step], tolerance: f64, has_true_ends: bool) {
        self.start(tolerance);
        self.has_true_ends = has_true_ends;
        // A move counts only once something follows it.
        let mut start = None;
        for &step in steps {
            if !matches!(step, Step::Move(_))
                && let Some(start) = start.take()
            {
                self.add(precise(start));
            }
            match step {
                Step::Move(to) => {
                    self.end_part(false);
                    start = Some(to);
                }
                Step::Line(to) => self.add(precise(to)),
                Step::Quadratic([control, to]) => {
                    let from = self.pen_or(control).to_point();
                    let [ctrl, to] = [control, to].map(|point| precise(point).to_point());
                    self.add_curve(QuadraticBezierSegment { from, ctrl, to }.to_cubic());
                }
                Step::Cubic(points) => {
                    let from = self.pen_or(points[0]).to_point();
                    let [ctrl1, ctrl2, to] = points.map(|point| precise(point).to_point());
                    self.add_curve(CubicBezierSegment { from, ctrl1, ctrl2, to });
                }
                Step::Arc(arc) => self.add_arc(arc),
                Step::Close => self.end_part(true),
            }
            if self.is_too_long() {
                break;
            }
        }
        self.end_part(false);
    }

    pub fn map(&mut self, map: impl Fn(Precise) -> Precise) {
        self.nodes.iter_mut().for_each(|node| node.at = map(node.at));
    }

    /// Replaces all that lies outside a box with lines along the box's sides.
    pub fn cut(&mut self, [least, most]: [Precise; 2], spare: &mut Self) {
        if self.nodes.iter().all(|node| node.at.clamp(least, most) == node.at) {
            return;
        }
        for (axis, limit, sign) in
            [(0, least.x, 1.0), (0, most.x, -1.0), (1, least.y, 1.0), (1, most.y, -1.0)]
        {
            std::mem::swap(self, spare);
            self.start(0.0);
            for (nodes, is_closed) in spare.parts() {
                self.add_cut(nodes, is_closed, axis, limit, sign);
            }
        }
    }

    /// Adds what lies on the side of `limit` that `sign` gives, along an axis.
    fn add_cut(&mut self, nodes: &[Node], is_closed: bool, axis: usize, limit: f64, sign: f64) {
        let depth = |point: Precise| (point.to_array()[axis] - limit) * sign;
        let mut last = nodes[if is_closed { nodes.len() - 1 } else { 0 }].at;
        for &node in nodes {
            if depth(last) * depth(node.at) < 0.0 {
                // Measured from the nearer end, whose numbers are the more precise.
                let [near, far] =
                    if depth(last).abs() < depth(node.at).abs() { [last, node.at] } else { [node.at, last] };
                let mut crossing =
                    (near + (far - near) * depth(near) / (depth(near) - depth(far))).to_array();
                crossing[axis] = limit;
                self.add(crossing.into());
            }
            if depth(node.at) >= 0.0 {
                self.add_node(node);
            }
            last = node.at;
        }
        self.end_part(is_closed);
    }

    fn add_curve(&mut self, curve: CubicBezierSegment<f64>) {
        let size = curve.fast_bounding_box().size();
        let tolerance = self.tolerance.max(FINEST * size.width.max(size.height));
        // Wang's formula, from how sharply the control points bend.
        let [a, b, c, d] = [curve.from, curve.ctrl1, curve.ctrl2, curve.to];
        let bend = ((a - b) + (c - b)).length().max(((b - c) + (d - c)).length());
        let count = (0.75 * bend / tolerance).sqrt().ceil().max(1.0) as u32;
        self.add_sampled(count, self.has_true_ends, |share| curve.sample(share).to_vector());
    }

    fn add_arc(&mut self, arc: Arc) {
        let Arc { center, radii, start, sweep } = arc;
        // A chord over an angle strays from its arc by the radius times an eighth of the angle's square.
        let step = (8.0 * (self.tolerance / f64::from(radii.max_element())).max(FINEST)).sqrt() as f32;
        // Each quarter gets the same number, so that a circle is symmetrical. Rounding must not add one.
        let per_quarter = (FRAC_PI_2 / step).ceil().max(2.0);
        let count = (per_quarter * sweep.abs() / FRAC_PI_2 - 0.01).ceil().max(1.0);
        self.add_sampled(count as u32, self.has_true_ends && !arc.is_whole(), |share| {
            precise(center) + precise(turn_of(start + sweep * share as f32) * radii)
        });
    }

    /// Adds `count` lines along a curve that runs from `at(0)` to `at(1)`.
    fn add_sampled(&mut self, count: u32, has_true_ends: bool, at: impl Fn(f64) -> Precise) {
        let count = f64::from(count);
        let ends = [0.25, count - 0.25].map(|place| has_true_ends.then_some(place));
        self.add(at(0.0));
        for place in ends[0].into_iter().chain((1..count as u32).map(f64::from)).chain(ends[1]) {
            self.add_node(Node { at: at(place / count), is_smooth: true });
        }
        self.add(at(1.0));
    }

    pub fn add(&mut self, at: Precise) {
        self.add_node(Node { at, is_smooth: false });
    }

    pub fn end_part(&mut self, is_closed: bool) {
        while let [first, .., last] = self.open_part()
            && is_closed
            && self.coincide(first.at, last.at)
        {
            self.nodes.pop();
        }
        if !self.open_part().is_empty() {
            self.parts.push(Part { end: self.nodes.len(), is_closed });
        }
    }

    fn add_node(&mut self, node: Node) {
        match self.open_part() {
            [.., last] if self.coincide(last.at, node.at) => {
                let last = self.nodes.len() - 1;
                self.nodes[last].is_smooth &= node.is_smooth;
            }
            _ => self.nodes.push(node),
        }
    }

    fn pen_or(&self, point: Vec2) -> Precise {
        self.open_part().last().map_or(precise(point), |node| node.at)
    }

    fn open_part(&self) -> &[Node] {
        &self.nodes[self.parts.last().map_or(0, |part| part.end)..]
    }

    fn coincide(&self, a: Precise, b: Precise) -> bool {
        (a - b).square_length() <= (SAME_POINT * self.tolerance).powi(2)
    }
}
