//! A whole move: straight stretches, each up to the next thing that the box meets or leaves.

use glam::Vec2;

use super::geometry::{Point, X, Y};
use super::hit::Moved;
use super::id::Id;
use super::obstacle::Obstacle;
use super::space::Space;
use super::steering::Contacts;
use super::traveller::Traveller;

/// A move ends after this many stretches, of which a slide takes one per cell.
const MAX_STRETCHES: usize = 1 << 16;
/// A hit is new unless it is among this many before it.
const RECENT_HITS: usize = 16;

impl Space {
    /// Moves a box by `motion`, against the walls and the other boxes together.
    ///
    /// It goes straight until something is in the way, slides along that as its [`Body`](super::Body)
    /// does, and goes on straight where that ends, even into an opening of exactly its own size. No speed
    /// takes it through anything. It moves no other box: [`move_platform`](Self::move_platform) does.
    ///
    /// ```
    /// use keyblit::collision::{Body, Space};
    ///
    /// let mut space = Space::new();
    /// let floor = space.add((0.0, 100.0, 200.0, 8.0), Body::PLATFORM);
    /// let hero = space.add((10.0, 0.0, 8.0, 12.0), Body::WALKER);
    /// let moved = space.move_box(hero, (3.0, 500.0));
    /// assert_eq!((moved.rect.x, moved.rect.bottom(), moved.ground), (13.0, 100.0, Some(floor)));
    /// ```
    pub fn move_box(&mut self, id: Id, motion: impl Into<Vec2>) -> Moved {
        let (Some(traveller), Some(placed)) = (Traveller::new(self, id), self.placed(id)) else {
            return Moved { rect: self.rect(id), ..Moved::default() };
        };
        let motion = Some(Point::from(motion.into())).filter(|motion| motion.is_finite());
        let mut heading = placed.heading.into();
        let moved = traveller.travel(motion.unwrap_or_default(), &mut heading);
        self.change(id, |placed| {
            placed.rect = moved.rect;
            placed.heading = if moved.hits.is_empty() { Vec2::ZERO } else { heading.rounded() };
        });
        moved
    }
}

impl Traveller<'_> {
    pub fn travel(mut self, motion: Point, heading: &mut Point) -> Moved {
        let seeks_ground = self.is_walker() && motion.y >= 0.0;
        let step = f64::from(self.body.step);
        let mut moved = Moved::default();
        let mut is_on_ground = seeks_ground && self.find_ground(0.0).is_some();
        let mut time_left = if motion == Point::ZERO { 0.0 } else { 1.0_f64 };

        for stretch in 0..MAX_STRETCHES {
            if time_left <= 0.0 {
                break;
            }
            let mut contacts = self.contacts();
            if stretch == 0 && self.close_gaps(&contacts, motion) {
                continue;
            }
            is_on_ground = is_on_ground || seeks_ground && contacts.give_footing(self.gait);
            contacts.step = if is_on_ground { step } else { 0.0 };
            let way = contacts.steer(motion, self.gait, heading);
            let is_on_floor = way.is_some_and(|way| way.is_on_floor);

            if is_on_ground && !is_on_floor && motion.x != 0.0 {
                if self.find_ground(step).is_some() && self.at != contacts.at {
                    continue;
                }
                if self.step_up(&contacts, motion) {
                    time_left -= (self.at.x - contacts.at.x) / motion.x;
                    continue;
                }
            }

            note(&mut moved, &contacts, motion, way.map_or(Point::ZERO, |way| way.velocity));
            let Some(way) = way else { break };
            is_on_ground = seeks_ground && is_on_floor;
            let exit = way.guide.and_then(|guide| guide.exit(self.at, way.velocity));
            let exit = exit.filter(|exit| exit.time < time_left);
            let duration = exit.map_or(time_left, |exit| exit.time);
            let stop = self.advance(way.velocity * duration, if is_on_floor { contacts.step } else { 0.0 });
            time_left -= duration * stop.unwrap_or(1.0);
            match (stop, exit) {
                (Some(0.0), _) => break,
                (None, Some(exit)) => self.at = exit.face.snap(self.at),
                _ => {}
            }
        }

        if self.is_walker() {
            moved.ground =
                seeks_ground.then(|| self.find_ground(if is_on_ground { step } else { 0.0 })).flatten();
            moved.hit_bottom = moved.ground.is_some();
        }
        (moved.rect, moved.is_inside) = self.finish();
        moved
    }

    /// Goes up to the walls that it presses against and only rounding keeps it from, or a fast move
    /// along one would be past an opening before it touched.
    fn close_gaps(&mut self, contacts: &Contacts, motion: Point) -> bool {
        for face in contacts.nearly_touched.iter().filter(|face| face.rate(motion) < 0.0) {
            if face.normal.x * face.normal.y == 0.0 && face.is_ahead_of(self.at) {
                self.advance(face.snap(self.at) - self.at, 0.0);
            }
        }
        self.at != contacts.at
    }

    /// Climbs on to what is in a walker's way, if that is low enough and it can walk on from there.
    fn step_up(&mut self, contacts: &Contacts, motion: Point) -> bool {
        let onwards = Point::new(motion.x.signum(), 0.0);
        let height = |obstacle: &Obstacle| {
            let floors = obstacle.faces().iter().filter(|face| self.gait.is_floor(face));
            floors.map(|face| face.gap(self.at) / face.normal.y).fold(f64::INFINITY, f64::min)
        };
        let rise = contacts.blocking(onwards).map(height).fold(0.0, f64::max);
        let mut higher = *self;
        if rise == 0.0
            || rise > contacts.step + self.hover()
            || higher.advance(Point::DOWN * -rise, 0.0).is_some()
        {
            return false;
        }
        // A side that leans back leaves a little way to its top.
        let faces =
            contacts.blocking(onwards).filter(|obstacle| height(obstacle) == rise).flat_map(Obstacle::faces);
        let ahead = faces.filter(|face| face.is_ahead_of(higher.at) && face.rate(onwards) < 0.0);
        let run = ahead.map(|face| face.gap(higher.at) / -face.rate(onwards)).fold(0.0, f64::max);
        higher.advance(onwards * run.min(contacts.step), 0.0);

        let way = higher.contacts().steer(onwards, self.gait, &mut Point::default());
        let Some(way) = way.filter(|way| way.is_on_floor) else { return false };
        // The very corner is no footing.
        higher.advance(way.velocity * self.hover(), 0.0);
        *self = higher;
        true
    }
}

/// Records what turned `motion` into `velocity`.
fn note(moved: &mut Moved, contacts: &Contacts, motion: Point, velocity: Point) {
    let [in_x, in_y] = [X, Y].map(|axis| velocity[axis] / motion[axis] < 1.0 - 1e-9);
    moved.hit_left |= in_x && motion.x < 0.0;
    moved.hit_right |= in_x && motion.x > 0.0;
    moved.hit_top |= in_y && motion.y < 0.0;
    moved.hit_bottom |= in_y && motion.y > 0.0;
    for hit in contacts.hits(motion, velocity) {
        let mut recent = moved.hits.iter().rev().take(RECENT_HITS);
        if !recent.any(|old| (old.id, old.cell, old.normal) == (hit.id, hit.cell, hit.normal)) {
            moved.hits.push(hit);
        }
    }
}
