//! Boxes that nothing stops, and that push and carry the others.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;

use super::body::{ALL, Kind};
use super::geometry::{Bounds, Point, X, Y};
use super::id::Id;
use super::obstacle::Part;
use super::piece::Piece;
use super::space::Space;
use super::traveller::Traveller;

/// A diagonal move is made as stairs of a pixel each, or of more if that would take more than this many.
const MAX_STAIRS: f64 = 256.0;

/// A walker and what it stands on, with where they both were along the axis of a move.
struct Ride {
    rider: (Id, f32),
    carrier: (Id, f32),
}

impl Space {
    /// Moves a box by the whole of `motion`, whatever is in the way, and returns the boxes that it
    /// crushed, in the order of their ids.
    ///
    /// It carries the walkers that stand on it, and pushes the walkers and sliders that it meets. Those
    /// carry and push others in turn, and are stopped as usual. One that cannot get out of the way is
    /// crushed: it stays where it was stopped. A one-way platform only lifts, and crushes nothing.
    ///
    /// ```
    /// use keyblit::collision::{Body, Space};
    ///
    /// let mut space = Space::new();
    /// space.add((0.0, 0.0, 200.0, 10.0), Body::PLATFORM);
    /// let lift = space.add((0.0, 100.0, 32.0, 8.0), Body::PLATFORM);
    /// let hero = space.add((10.0, 88.0, 8.0, 12.0), Body::WALKER);
    /// assert_eq!(space.move_platform(lift, (5.0, -20.0)), []);
    /// assert_eq!((space.rect(hero).x, space.rect(hero).y), (15.0, 68.0));
    /// assert_eq!(space.move_platform(lift, (0.0, -60.0)), [hero]);
    /// ```
    pub fn move_platform(&mut self, id: Id, motion: impl Into<Vec2>) -> Vec<Id> {
        let motion = Point::from(motion.into());
        let Some(start) = Traveller::new(self, id).map(|platform| platform.at).filter(|_| motion.is_finite())
        else {
            return Vec::new();
        };
        let mut crushed = BTreeSet::new();
        let stairs = motion.x.abs().min(motion.y.abs()).ceil().clamp(1.0, MAX_STAIRS);
        for stair in 1..=stairs as u32 {
            let target = (start + motion * (f64::from(stair) / stairs)).rounded();
            for axis in [Y, X] {
                crushed.extend(self.shove(id, axis, target[axis]));
            }
        }
        crushed.extend(self.caught_by(id, Bounds::of(self.rect(id))));
        crushed.into_iter().collect()
    }

    /// Moves a platform along one axis, and returns those that it overtook.
    fn shove(&mut self, id: Id, axis: usize, target: f32) -> Vec<Id> {
        let mut rect = self.rect(id);
        let (before, distance) = (Bounds::of(rect), f64::from(target) - f64::from(rect.position()[axis]));
        if distance == 0.0 {
            return Vec::new();
        }
        let direction = Point::along(axis, distance.signum());
        let pushes = self.plan_pushes(id, direction, distance.abs());
        let pushed: BTreeSet<_> = pushes.iter().map(|&(pushed, _)| pushed).collect();
        // Rising is all pushing.
        let rides =
            if direction.y < 0.0 { Vec::new() } else { self.find_rides(id, &pushed, axis, direction) };

        *[&mut rect.x, &mut rect.y][axis] = target;
        self.set_rect(id, rect);
        let carriers: BTreeSet<_> = rides.iter().map(|ride| ride.carrier.0).filter(|_| axis == X).collect();
        for &(other, length) in pushes.iter().rev() {
            if carriers.contains(&other) {
                self.lift_load(other, direction * length, id);
            }
            self.shift(other, direction * length, Some(id));
        }
        for Ride { rider, carrier } in rides {
            let progress =
                |(id, start): (Id, f32)| f64::from(self.rect(id).position()[axis]) - f64::from(start);
            let lag = (progress(carrier) - progress(rider)) * distance.signum();
            if lag > 0.0 {
                if carriers.contains(&rider.0) {
                    self.lift_load(rider.0, direction * lag, id);
                }
                self.shift(rider.0, direction * lag, None);
            }
        }

        let mut overtaken = self.caught_by(id, before.union(Bounds::of(rect)));
        overtaken.retain(|other| pushed.contains(other));
        overtaken
    }

    fn shift(&mut self, id: Id, motion: Point, pusher: Option<Id>) {
        if let Some(traveller) = Traveller::new(self, id) {
            let traveller = pusher.map_or(traveller, |pusher| traveller.pushed_by(pusher));
            self.set_rect(id, traveller.travel(motion, &mut Point::default()).rect);
        }
    }

    /// Raises what lies on a box by as much as `motion` will take that box uphill, or the load would jam it.
    fn lift_load(&mut self, id: Id, motion: Point, platform: Id) {
        let Some(traveller) = Traveller::new(self, id) else { return };
        let end = traveller.pushed_by(platform).unloaded().travel(motion, &mut Point::default()).rect;
        let (up, rise) = (Point::along(Y, -1.0), traveller.at.y - f64::from(end.y));
        if rise > 0.0 {
            for (load, length) in self.plan_pushes(id, up, rise).into_iter().rev() {
                self.shift(load, up * length, Some(id));
            }
        }
    }

    /// The walkers and sliders near an area.
    fn movables_in(&self, area: Bounds) -> impl Iterator<Item = (Id, Traveller<'_>)> {
        let movables =
            self.boxes_in(area.padded(), ALL).filter(|(_, placed)| placed.body.kind != Kind::Platform);
        movables.filter_map(|(id, _)| Some((id, Traveller::new(self, id)?)))
    }

    /// Those that would be inside a platform if it filled `area`.
    fn caught_by(&self, id: Id, area: Bounds) -> Vec<Id> {
        let Some(placed) = self.placed(id).filter(|placed| placed.rect.has_area()) else { return Vec::new() };
        let part = placed.part(id);
        let part = Part { piece: Piece { bounds: area, ..part.piece }, ..part };
        let is_caught = |other: &Traveller| {
            other.obstacle_of(part, placed.body).is_some_and(|it| !it.is_one_way() && it.holds(other.at))
        };
        self.movables_in(area).filter(|(_, other)| is_caught(other)).map(|(id, _)| id).collect()
    }

    /// How far each box must go to make way for a platform and for the boxes between, nearest first.
    fn plan_pushes(&self, platform: Id, direction: Point, length: f64) -> Vec<(Id, f64)> {
        // Taking them in order along the way means that all of a box's pushers come before it.
        let turn_of = |bounds: Bounds| (bounds.center().dot(direction) * 4096.0) as i64;
        let mut waiting = BTreeMap::from([((i64::MIN, platform), length)]);
        let mut pushes = Vec::new();
        while let Some(((turn, id), length)) = waiting.pop_first() {
            let Some(pusher) = self.placed(id).filter(|pusher| pusher.rect.has_area()) else { continue };
            if id != platform {
                pushes.push((id, length));
            }
            let part = pusher.part(id);
            for (other_id, other) in self.movables_in(part.piece.bounds.swept(direction * length)) {
                let Some(obstacle) = other.obstacle_of(part, pusher.body) else { continue };
                let entry =
                    obstacle.seen_from(other.at).and_then(|it| it.entry(other.at, direction * -length, 0.0));
                let front = obstacle.faces().iter().find(|face| face.normal == direction);
                let its_turn = turn_of(other.bounds());
                if let (Some(entry), Some(front)) = (entry, front)
                    && entry.time < 1.0
                    && its_turn > turn
                    && other_id != platform
                {
                    let needed = to_next_f32(other.at.dot(direction), length - front.gap(other.at));
                    let longest = waiting.entry((its_turn, other_id)).or_insert(needed);
                    *longest = longest.max(needed);
                }
            }
        }
        pushes
    }

    /// Those that stand on a platform or on what it pushes, and so on upwards. Of each layer the foremost
    /// comes first, so that it is not in the way of the next.
    fn find_rides(&self, platform: Id, pushed: &BTreeSet<Id>, axis: usize, direction: Point) -> Vec<Ride> {
        let start = |id: Id| (id, self.rect(id).position()[axis]);
        let mut known = pushed.clone();
        known.insert(platform);
        let (mut rides, mut carriers) = (Vec::new(), Vec::from_iter(known.clone()));
        while !carriers.is_empty() {
            let mut layer = Vec::new();
            for &carrier in &carriers {
                let bounds = Bounds::of(self.rect(carrier));
                let top = Bounds { max: Point::new(bounds.max.x, bounds.min.y), ..bounds };
                for (id, mut other) in self.movables_in(top) {
                    if id != platform && other.is_walker() && other.find_ground(0.0) == Some(carrier) {
                        layer.push((
                            other.at.dot(direction),
                            Ride { rider: start(id), carrier: start(carrier) },
                        ));
                    }
                }
            }
            layer.sort_by(|a, b| b.0.total_cmp(&a.0));
            carriers = layer.iter().map(|(_, ride)| ride.rider.0).filter(|&id| known.insert(id)).collect();
            rides.extend(layer.into_iter().map(|(_, ride)| ride));
        }
        rides
    }
}

/// A length made just long enough to end on an `f32`, or a long row of boxes would add up their roundings.
fn to_next_f32(start: f64, length: f64) -> f64 {
    let end = (start + length).min(f32::MAX.into());
    let rounded = end as f32;
    f64::from(if f64::from(rounded) < end { rounded.next_up() } else { rounded }) - start
}
