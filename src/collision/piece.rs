//! The convex pieces that every shape is cut into.

use super::geometry::{Bounds, Point};

/// A line that cuts off a piece's corner. Outside it `normal.dot(point)` is more than `offset`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slant {
    pub normal: Point,
    pub offset: f64,
}

/// A trapezoid with upright sides. It may be as thin as a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub bounds: Bounds,
    /// The top and the bottom, where they are not level.
    pub slants: [Option<Slant>; 2],
    pub is_one_way: bool,
}

impl Piece {
    pub fn upright(bounds: Bounds, is_one_way: bool) -> Self {
        Self { bounds, slants: [None; 2], is_one_way }
    }

    pub fn moved(self, offset: Point) -> Self {
        let moved = |slant: Slant| Slant { offset: slant.offset + slant.normal.dot(offset), ..slant };
        Self {
            bounds: self.bounds.moved(offset),
            slants: self.slants.map(|slant| slant.map(moved)),
            ..self
        }
    }

    /// What lies between two edges from `left` to `right`.
    fn between(top: Edge, bottom: Edge, left: f64, right: f64, is_one_way: bool) -> Self {
        let span = |edge: Edge| Bounds::between(edge.at(left), edge.at(right));
        Self {
            bounds: span(top).union(span(bottom)),
            slants: [top.slant(-1.0), bottom.slant(1.0)],
            is_one_way,
        }
    }

    /// Cuts a polygon that does not cross itself at the x of each corner.
    pub fn cut_polygon(points: &[Point], is_one_way: bool, pieces: &mut Vec<Self>) {
        let nexts = points.iter().cycle().skip(1);
        let edges: Vec<_> = points.iter().zip(nexts).map(|(&from, &to)| Edge::new(from, to)).collect();
        let mut cuts: Vec<_> = points.iter().map(|point| point.x).collect();
        cuts.sort_by(f64::total_cmp);
        cuts.dedup();
        for &[left, right] in cuts.array_windows() {
            let spans = |edge: &&Edge| edge.left.x <= left && right <= edge.right.x;
            let mut across: Vec<_> = edges.iter().filter(spans).collect();
            let middle = (left + right) / 2.0;
            across.sort_by(|a, b| a.at(middle).y.total_cmp(&b.at(middle).y));
            for &[top, bottom] in across.as_chunks().0 {
                pieces.push(Self::between(*top, *bottom, left, right, is_one_way));
            }
        }
    }

    pub fn cut_polyline(points: &[Point], is_one_way: bool, pieces: &mut Vec<Self>) {
        for &[from, to] in points.array_windows() {
            let edge = Edge::new(from, to);
            if from.x != to.x {
                pieces.push(Self::between(edge, edge, edge.left.x, edge.right.x, is_one_way));
            } else if from.y != to.y {
                pieces.push(Self::upright(Bounds::between(from, to), is_one_way));
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Edge {
    left: Point,
    right: Point,
}

impl Edge {
    fn new(a: Point, b: Point) -> Self {
        if a.x <= b.x { Self { left: a, right: b } } else { Self { left: b, right: a } }
    }

    fn at(self, x: f64) -> Point {
        let run = self.right - self.left;
        Point::new(x, self.left.y + run.y * (x - self.left.x) / run.x)
    }

    /// `facing` is -1 for upwards and 1 for downwards.
    fn slant(self, facing: f64) -> Option<Slant> {
        let run = self.right - self.left;
        let normal = Point::new(-run.y, run.x).direction() * facing;
        (run.y != 0.0).then(|| Slant { normal, offset: normal.dot(self.left) })
    }
}
