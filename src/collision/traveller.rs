//! One box on its way through a space: what it meets there, and its smallest moves.

use glam::Vec2;

use super::body::{Body, Kind};
use super::geometry::{Bounds, Path, Point, X, Y, slack_at};
use super::id::Id;
use super::obstacle::{Meeting, NOISE, Obstacle, Part};
use super::space::Space;
use super::steering::{Contacts, Gait};
use crate::art::Solidity;
use crate::base::Rect;

const MAX_SLIDES_TO_GROUND: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Traveller<'a> {
    space: &'a Space,
    id: Id,
    pub body: Body,
    pub gait: Gait,
    /// The platform that is pushing it, which is no obstacle meanwhile.
    pusher: Option<Id>,
    /// Boxes that are wholly above this are no obstacles.
    load_line: f64,
    start: Rect,
    size: Point,
    /// Its top left corner.
    pub at: Point,
}

impl<'a> Traveller<'a> {
    /// It is `None` if there is no such box, or that is too far out or too large to move.
    pub fn new(space: &'a Space, id: Id) -> Option<Self> {
        let placed = space.placed(id)?;
        let (start, body) = (placed.rect, placed.body);
        let (at, size) = (Point::from(start.position()), Point::from(start.size()));
        let gait = match body.kind {
            Kind::Walker => Gait::Walk { steepest: body.steepest.into() },
            Kind::Slider | Kind::Platform => Gait::Slide,
        };
        let can_move = at.can_start() && size.can_start();
        let size = Point::from_fn(|axis| size[axis].max(0.0));
        can_move.then_some(Self {
            space,
            id,
            body,
            gait,
            pusher: None,
            load_line: f64::MIN,
            start,
            size,
            at,
        })
    }

    pub fn pushed_by(self, platform: Id) -> Self {
        let gait = if self.is_walker() { self.gait } else { Gait::Pushed };
        Self { pusher: Some(platform), gait, ..self }
    }

    /// As if no box lay on it.
    pub fn unloaded(self) -> Self {
        Self { load_line: self.at.y + self.hover(), ..self }
    }

    pub fn is_walker(&self) -> bool {
        self.body.kind == Kind::Walker
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::at(self.at, self.size)
    }

    /// How far above the ground rounding may have left it.
    pub fn hover(&self) -> f64 {
        let slack = |axis: usize| slack_at(self.at[axis].abs() + self.size[axis]);
        2.0 * slack(Y) + 2.0 * slack(X)
    }

    /// A part as an obstacle, if it is one to this box. Groups are left to the caller.
    pub fn obstacle(&self, part: Part) -> Option<Obstacle> {
        let is_own = part.owner == self.id || Some(part.owner) == self.pusher;
        let is_load = part.cell.is_none() && part.piece.bounds.max.y <= self.load_line;
        let is_passed = is_own || is_load || part.piece.is_one_way && self.body.is_dropping;
        (!is_passed).then(|| Obstacle::new(part, self.size))
    }

    /// Another box as an obstacle, if it is one to this box.
    pub fn obstacle_of(&self, part: Part, body: Body) -> Option<Obstacle> {
        let stops = body.groups & self.body.stopped_by != 0 && body.solidity != Solidity::Passable;
        self.obstacle(part).filter(|_| stops)
    }

    fn for_obstacles_along(&self, motion: Point, mut visit: impl FnMut(Obstacle) -> Option<f64>) {
        let path = Path { start: self.bounds(), motion };
        self.space.for_parts_along(path, self.body.stopped_by, |part, is_passable| {
            if is_passable { None } else { visit(self.obstacle(part)?) }
        });
    }

    fn nearby(&self, mut keep: impl FnMut(Obstacle) -> Option<Obstacle>) -> Vec<Obstacle> {
        let mut found = Vec::new();
        self.for_obstacles_along(Point::ZERO, |obstacle| {
            found.extend(keep(obstacle));
            None
        });
        found
    }

    pub fn contacts(&self) -> Contacts {
        let at = self.at;
        let mut obstacles =
            self.nearby(|obstacle| obstacle.seen_from(at).filter(|seen| seen.depth(at) >= -1.0));
        obstacles.sort_by_key(|obstacle| obstacle.part.rank());
        let faces = obstacles.iter().flat_map(Obstacle::faces);
        let nearly_touched = faces.filter(|face| face.is_ahead_of(at)).copied().collect();
        obstacles.retain(|obstacle| obstacle.is_touched(at));
        Contacts { at, obstacles, nearly_touched, step: 0.0 }
    }

    /// Goes straight until something is in the way, and returns the part of the motion made if so.
    /// For `step`, see [`Obstacle::entry`].
    pub fn advance(&mut self, motion: Point, step: f64) -> Option<f64> {
        let mut first = None::<Meeting>;
        self.for_obstacles_along(motion, |obstacle| {
            let entry = obstacle.seen_from(self.at)?.entry(self.at, motion, step)?;
            if entry.time < first.map_or(1.0, |first| first.time) {
                first = Some(entry);
            }
            Some(entry.time)
        });
        self.at = match first {
            None => self.at + motion,
            Some(Meeting { time: 0.0, .. }) => self.at,
            Some(Meeting { time, face }) => face.snap(self.at + motion * time),
        };
        first.map(|first| first.time)
    }

    /// Goes down to ground that is at most `depth` below, if there is any, and says whose that is.
    pub fn find_ground(&mut self, depth: f64) -> Option<Id> {
        let (mut lower, mut way, mut left) = (*self, Point::DOWN, depth + self.hover());
        let mut footing = None;
        // The side of a step may lean, so the way down may be a slide.
        for _ in 0..MAX_SLIDES_TO_GROUND {
            left *= 1.0 - lower.advance(way * left, 0.0)?;
            let contacts = lower.contacts();
            let Some(onwards) = contacts.steer(Point::DOWN, self.gait, &mut Point::default()) else {
                footing = Some(contacts);
                break;
            };
            way = onwards.velocity;
        }
        let contacts = footing?;
        *self = lower;
        let middle = self.bounds().center();
        let remoteness = |obstacle: &Obstacle| {
            let part = obstacle.part;
            ((part.piece.bounds.nearest(middle).x - middle.x).abs(), part.cell.is_none())
        };
        let supports = contacts.blocking(Point::DOWN);
        let nearest =
            supports.reduce(|best, other| if remoteness(other) < remoteness(best) { other } else { best });
        nearest.map(|obstacle| obstacle.part.owner)
    }

    /// Its place in `f32`, and whether it is inside something solid there.
    ///
    /// Of the neighbouring `f32`s it takes one that is clear, or rounding would sink it into a slope bit by bit.
    pub fn finish(&self) -> (Rect, bool) {
        let nearby = self.nearby(Some);
        let is_above = |obstacle: &Obstacle| obstacle.touched_faces(self.at).any(|face| face.looks_up());
        let to_avoid =
            nearby.iter().filter(|near| !near.holds(self.at) && (!near.is_one_way() || is_above(near)));
        let depth =
            |corner: Vec2| to_avoid.clone().map(|near| near.depth(corner.into())).fold(NOISE, f64::max);

        let nearest = self.at.rounded();
        let other = Vec2::from([X, Y].map(|axis| match self.at[axis] - f64::from(nearest[axis]) {
            0.0 => nearest[axis],
            0.0.. => nearest[axis].next_up(),
            _ => nearest[axis].next_down(),
        }));
        let choices = [nearest, nearest.with_y(other.y), nearest.with_x(other.x), other];
        let best =
            choices.map(|corner| (corner, depth(corner))).into_iter().min_by(|a, b| a.1.total_cmp(&b.1));
        match best {
            Some((corner, ..=1.0)) => {
                let is_inside = nearby.iter().any(|near| !near.is_one_way() && near.holds(corner.into()));
                (Rect::at(corner, self.start.size()), is_inside)
            }
            // The gap is too tight to hold any `f32`, so the move is not made.
            _ => Self { at: self.start.position().into(), ..*self }.finish(),
        }
    }
}
