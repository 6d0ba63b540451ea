//! The lines around pieces, without the sides that they share.

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::geometry::{Point, X, Y};
use super::piece::{Piece, Slant};

/// Ends are rounded to one in this many of a pixel, so that those meant to meet do.
const FINENESS: f64 = 4096.0;

#[derive(Default)]
pub(super) struct Tracing {
    /// Lines that need no joining.
    loose: Vec<[Vec2; 2]>,
    /// By the axis that a side runs along, its place across that, and a place along it: how the count of
    /// sides changes there. Sides that face each other count against each other, and leave no entry.
    changes: FxHashMap<(usize, i64, i64), i32>,
}

impl Tracing {
    pub fn add(&mut self, piece: Piece) {
        if piece.is_one_way {
            return;
        }
        let (min, max) = (piece.bounds.min, piece.bounds.max);
        let at = |slant: Option<Slant>, x: f64, level: f64| {
            Point::new(x, slant.map_or(level, |slant| (slant.offset - slant.normal.x * x) / slant.normal.y))
        };
        let [top, bottom] = piece.slants;
        let corners = [
            at(top, min.x, min.y),
            at(top, max.x, min.y),
            at(bottom, max.x, max.y),
            at(bottom, min.x, max.y),
        ];
        let [a, b, c, d] = corners.map(|corner| [X, Y].map(|axis| (corner[axis] * FINENESS).round() as i64));
        // The sides of a piece that is only a line would cancel.
        if a == b || (a == d && b == c) {
            self.loose.push([point(a), point(c)]);
        } else {
            [[a, b], [b, c], [c, d], [d, a]].into_iter().for_each(|side| self.add_side(side));
        }
    }

    fn add_side(&mut self, [from, to]: [[i64; 2]; 2]) {
        let Some(axis) = [X, Y].into_iter().find(|&axis| from[1 - axis] == to[1 - axis]) else {
            return self.loose.push([point(from), point(to)]);
        };
        for (end, change) in [(from, 1), (to, -1)] {
            let key = (axis, end[1 - axis], end[axis]);
            let sum = self.changes.remove(&key).unwrap_or(0) + change;
            if sum != 0 {
                self.changes.insert(key, sum);
            }
        }
    }

    pub fn into_lines(self) -> Vec<[Vec2; 2]> {
        let (mut lines, mut changes) = (self.loose, Vec::from_iter(self.changes));
        changes.sort_unstable();
        let (mut count, mut start) = (0, Vec2::ZERO);
        for ((axis, across, along), change) in changes {
            let here = point(if axis == X { [along, across] } else { [across, along] });
            if count == 0 {
                start = here;
            }
            count += change;
            if count == 0 {
                lines.push([start, here]);
            }
        }
        lines
    }
}

fn point(fine: [i64; 2]) -> Vec2 {
    Point::from_fn(|axis| fine[axis] as f64 / FINENESS).rounded()
}
