//! A piece grown by the size of a box, so that the box can be moved as a point: its top left corner.
//!
//! The obstacle is what lies behind all of its faces. A point that is behind each by more than the
//! face's slack is inside, and no move gets there. One nearer to a face touches that face.

use glam::IVec2;

use super::geometry::{Bounds, Point, X, Y, slack_at};
use super::hit::Hit;
use super::id::Id;
use super::piece::Piece;

/// A gap of less than this part of the slack is the rounding of an `f64`, and so is none.
pub(super) const NOISE: f64 = 1e-6;

/// A piece, in its place in a space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub owner: Id,
    pub cell: Option<IVec2>,
    pub piece: Piece,
}

impl Part {
    /// Settles ties in a way that does not depend on how parts were found.
    pub fn rank(&self) -> (Id, Option<(i32, i32)>) {
        (self.owner, self.cell.map(|cell| (cell.y, cell.x)))
    }

    pub fn hit(&self, point: Point, normal: Point) -> Hit {
        Hit {
            id: self.owner,
            cell: self.cell,
            point: point.rounded(),
            normal: normal.rounded(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Face {
    pub normal: Point,
    offset: f64,
    pub slack: f64,
}

impl Face {
    /// How far a point is in front.
    pub fn gap(&self, at: Point) -> f64 {
        self.normal.dot(at) - self.offset
    }

    /// How fast a motion widens the gap. Along the face it is exactly 0.
    pub fn rate(&self, motion: Point) -> f64 {
        let (x, y) = (self.normal.x * motion.x, self.normal.y * motion.y);
        if (x + y).abs() <= 1e-12 * x.abs() { 0.0 } else { x + y }
    }

    pub fn is_ahead_of(&self, at: Point) -> bool {
        self.gap(at) > self.slack * NOISE
    }

    /// Whether a point is in front, or behind by no more than the slack.
    pub fn is_clear_of(&self, at: Point) -> bool {
        self.gap(at) >= -self.slack
    }

    pub fn looks_up(&self) -> bool {
        self.normal.y < 0.0
    }

    /// Puts a point that has just reached a level or upright face exactly on it.
    pub fn snap(&self, mut at: Point) -> Point {
        for axis in [X, Y] {
            if self.normal[1 - axis] == 0.0 {
                at[axis] = self.offset * self.normal[axis] + 0.0;
            }
        }
        at
    }
}

/// When a motion meets a face, as a part of that motion.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub time: f64,
    pub face: Face,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    pub part: Part,
    size: Point,
    faces: [Face; 6],
    count: usize,
}

impl Obstacle {
    /// For a box of `size`. One thinner than the slack is thickened, or it would slip between cells.
    pub fn new(part: Part, size: Point) -> Self {
        let corner = part.piece.bounds.min;
        Self::exact(part, Point::from_fn(|axis| size[axis].max(4.0 * slack_at(corner[axis]))))
    }

    pub fn exact(part: Part, size: Point) -> Self {
        let Bounds { min, max } = part.piece.bounds;
        let slack = Point::from_fn(|axis| slack_at(min[axis].abs() + size[axis]));
        let slants = part.piece.slants.into_iter().flatten().map(|slant| Face {
            normal: slant.normal,
            offset: slant.offset - slant.normal.x.min(0.0) * size.x - slant.normal.y.min(0.0) * size.y,
            slack: slant.normal.x.abs() * slack.x + slant.normal.y.abs() * slack.y,
        });
        let sides = [
            Face { normal: Point::new(0.0, -1.0), offset: size.y - min.y, slack: slack.y },
            Face { normal: Point::new(-1.0, 0.0), offset: size.x - min.x, slack: slack.x },
            Face { normal: Point::new(1.0, 0.0), offset: max.x, slack: slack_at(max.x) },
            Face { normal: Point::new(0.0, 1.0), offset: max.y, slack: slack_at(max.y) },
        ];
        let mut obstacle = Self { part, size, faces: [Face::default(); 6], count: 0 };
        for face in slants.chain(sides) {
            obstacle.faces[obstacle.count] = face;
            obstacle.count += 1;
        }
        obstacle
    }

    /// The slanted ones come first.
    pub fn faces(&self) -> &[Face] {
        &self.faces[..self.count]
    }

    pub fn is_one_way(&self) -> bool {
        self.part.piece.is_one_way
    }

    pub fn holds(&self, at: Point) -> bool {
        !self.faces().iter().any(|face| face.is_clear_of(at))
    }

    /// How far in a point is, in slacks: 0 or less is outside, and more than 1 is inside.
    pub fn depth(&self, at: Point) -> f64 {
        self.faces().iter().map(|face| -face.gap(at) / face.slack).fold(f64::INFINITY, f64::min)
    }

    /// What is left of this for a box that may be inside. A box that is less than half in goes no
    /// deeper, so that it does not fall through a floor that it was put into. A deeper one is let out.
    pub fn seen_from(mut self, at: Point) -> Option<Self> {
        if !self.holds(at) {
            return Some(self);
        }
        let (size, is_one_way) = (self.size, self.is_one_way());
        let face = self.faces[..self.count].iter_mut().min_by(|a, b| b.gap(at).total_cmp(&a.gap(at)))?;
        let half = (face.normal.x.abs() * size.x + face.normal.y.abs() * size.y) / 2.0;
        let is_shallow = -face.gap(at) <= half.max(8.0 * face.slack);
        face.offset = face.normal.dot(at);
        (is_shallow && !is_one_way).then_some(self)
    }

    pub fn is_touched(&self, at: Point) -> bool {
        !self.faces().iter().any(|face| face.is_ahead_of(at))
    }

    /// The faces that a touching point is on: two at a corner.
    pub fn touched_faces(&self, at: Point) -> impl Iterator<Item = &Face> {
        self.faces().iter().filter(move |face| face.is_clear_of(at))
    }

    /// When a point that is not inside would go in, which may be after the motion's end.
    /// What is one-way stops it from above, and from the side within `step` of the top.
    pub fn entry(&self, at: Point, motion: Point, step: f64) -> Option<Meeting> {
        let mut entry = Meeting { time: 0.0, face: Face::default() };
        for &face in self.faces().iter().filter(|face| face.is_ahead_of(at)) {
            let rate = face.rate(motion);
            if rate >= 0.0 {
                return None;
            }
            let time = face.gap(at) / -rate;
            if time > entry.time {
                entry = Meeting { time, face };
            }
        }
        let there = at + motion * entry.time;
        let is_grazed = self.touched_faces(there).any(|face| face.rate(motion) >= 0.0);
        let is_top = |face: &Face| face.looks_up() && face.gap(there) >= step * face.normal.y - face.slack;
        (!is_grazed && (!self.is_one_way() || self.faces().iter().any(is_top))).then_some(entry)
    }

    /// Whether a touching point that moves so stays in touch.
    pub fn guides(&self, at: Point, motion: Point) -> bool {
        self.touched_faces(at).all(|face| face.rate(motion) <= 0.0)
    }

    /// When a point that slides along this comes to its end.
    pub fn exit(&self, at: Point, motion: Point) -> Option<Meeting> {
        let ahead = self.faces().iter().filter(|face| face.rate(motion) > 0.0);
        let exits = ahead.map(|&face| Meeting { time: -face.gap(at) / face.rate(motion), face });
        exits.min_by(|a, b| a.time.total_cmp(&b.time))
    }

    /// Where a box that is on `face` touches the piece: at a corner, or in the middle of what they share.
    pub fn hit(&self, at: Point, face: &Face) -> Hit {
        let (body, piece) = (Bounds::at(at, self.size), self.part.piece.bounds);
        let (min, max) = (piece.nearest(body.min), piece.nearest(body.max));
        let mut point = Point::from_fn(|axis| match face.normal[axis] {
            0.0 => (min[axis] + max[axis]) / 2.0,
            0.0.. => min[axis],
            _ => max[axis],
        });
        // Where the piece is slanted, only its tip reaches a level or upright face.
        for slant in self.part.piece.slants.into_iter().flatten() {
            let (gap, axis) = (slant.normal.dot(point) - slant.offset, usize::from(face.normal.y == 0.0));
            if gap > face.slack {
                point[axis] -= gap / slant.normal[axis];
            }
        }
        self.part.hit(point, face.normal)
    }
}
