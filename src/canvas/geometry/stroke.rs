//! Finds the outline of a stroke. Filled by the non-zero rule, it covers each point once, however the
//! stroke runs over itself.
//!
//! lyon's own strokes overlap, and the inside of a sharp join can spill past the join before it.

use super::outline::{Node, Outline};
use super::point::{Precise, turned};

/// A miter that would reach further than this many half widths from its corner is a bevel, as in SVG.
pub(super) const MITER_LIMIT: f64 = 4.0;

/// How many times a round join or cap may be halved.
const MAX_HALVINGS: u32 = 10;

/// How a stroke goes round a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Join {
    /// In a point. A corner that is sharper than 29 degrees gets a bevel.
    #[default]
    Miter,
    /// In an arc.
    Round,
    /// With its point cut off.
    Bevel,
}

/// How a stroke ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cap {
    /// Right at its last point.
    #[default]
    Butt,
    /// In a half circle around that point.
    Round,
    /// Half its width past that point.
    Square,
}

pub(super) struct Stroker<'a> {
    pub half_width: f64,
    pub join: Join,
    pub cap: Cap,
    pub outline: &'a mut Outline,
}

/// A straight stretch of the path.
#[derive(Clone, Copy)]
struct Leg {
    direction: Precise,
    length: f64,
}

impl Leg {
    fn between(from: Node, to: Node) -> Self {
        let length = (to.at - from.at).length();
        Self { direction: (to.at - from.at) / length, length }
    }
}

impl Stroker<'_> {
    /// Goes along the left side of each part, and back along the right. It gives up once it is too long.
    pub fn trace(&mut self, path: &Outline) {
        self.outline.start(path.tolerance);
        for (nodes, is_closed) in path.parts() {
            for is_backwards in [false, true] {
                if self.outline.is_too_long() {
                    return;
                }
                let count = nodes.len();
                let node = |index: usize| {
                    nodes[if is_backwards { count - 1 - index % count } else { index % count }]
                };
                if count == 1 {
                    self.add_cap(node(0).at, Precise::new(if is_backwards { -1.0 } else { 1.0 }, 0.0));
                } else if is_closed {
                    self.add_side((0..count + 2).map(node));
                    self.outline.end_part(true);
                } else {
                    self.add_side((0..count).map(node));
                    self.add_cap(
                        node(count - 1).at,
                        Leg::between(node(count - 2), node(count - 1)).direction,
                    );
                }
            }
            self.outline.end_part(true);
        }
    }

    /// Adds the left of the joins at all nodes but the first and the last.
    fn add_side(&mut self, mut nodes: impl Iterator<Item = Node>) {
        let (Some(first), Some(mut corner)) = (nodes.next(), nodes.next()) else { return };
        let mut before = Leg::between(first, corner);
        for next in nodes {
            let after = Leg::between(corner, next);
            self.add_join(corner, before, after);
            (corner, before) = (next, after);
            if self.outline.is_too_long() {
                return;
            }
        }
    }

    fn add_join(&mut self, corner: Node, before: Leg, after: Leg) {
        let (from, to) = (-turned(before.direction), -turned(after.direction));
        let (sine, cosine) = (from.cross(to), from.dot(to));
        // Where the two edges meet, in half widths from the corner.
        let miter = (from + to) / (1.0 + cosine);
        let reaches = |limit: f64| (1.0 + cosine) * limit * limit < 2.0;

        if sine < 0.0 {
            // The inside. Edges that are too short to meet go by way of the corner, which loses nothing.
            let room = before.length.min(after.length) / 2.0;
            match !reaches(MITER_LIMIT) && self.half_width * -sine / (1.0 + cosine) <= room {
                true => self.add(corner.at, [miter]),
                false => self.add(corner.at, [from, Precise::zero(), to]),
            }
        } else if !reaches(1.0 + self.outline.tolerance / self.half_width) {
            self.add(corner.at, [miter]);
        } else if corner.is_smooth || self.join == Join::Round {
            self.add_round(corner.at, [from, (before.direction - after.direction).normalize(), to]);
        } else if self.join == Join::Miter && !reaches(MITER_LIMIT) {
            self.add(corner.at, [miter]);
        } else {
            self.add(corner.at, [from, to]);
        }
    }

    fn add_cap(&mut self, end: Precise, ahead: Precise) {
        let right = turned(ahead);
        match self.cap {
            Cap::Butt => self.add(end, [-right, right]),
            Cap::Round => self.add_round(end, [-right, ahead, right]),
            Cap::Square => self.add(end, [ahead - right, ahead + right]),
        }
    }

    /// An arc through three directions from `center`.
    fn add_round(&mut self, center: Precise, [from, middle, to]: [Precise; 3]) {
        self.add(center, [from]);
        self.add_arc(center, from, middle, MAX_HALVINGS);
        self.add_arc(center, middle, to, MAX_HALVINGS);
    }

    /// Goes on along an arc of at most a quarter turn.
    fn add_arc(&mut self, center: Precise, from: Precise, to: Precise, halvings: u32) {
        let middle = (from + to) / 2.0;
        if halvings == 0 || self.half_width * (1.0 - middle.length()) <= self.outline.tolerance {
            return self.add(center, [to]);
        }
        self.add_arc(center, from, middle.normalize(), halvings - 1);
        self.add_arc(center, middle.normalize(), to, halvings - 1);
    }

    /// The offsets are in half widths.
    fn add<const COUNT: usize>(&mut self, center: Precise, offsets: [Precise; COUNT]) {
        for offset in offsets {
            self.outline.add(center + offset * self.half_width);
        }
    }
}
