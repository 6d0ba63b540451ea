use glam::Vec2;

use super::geometry::{Bounds, Path, Point};
use super::hit::Hit;
use super::obstacle::{Face, NOISE, Obstacle, Part};
use super::space::Space;

impl Space {
    /// The first thing in one of `groups` that the line from `from` to `to` meets.
    ///
    /// It meets boxes of any solidity, but not those that it starts in, so a shooter does not hit
    /// itself. It meets what is one-way only from above. If it starts in a wall, it meets that at once.
    ///
    /// ```
    /// use keyblit::collision::{ALL, Body, Space};
    /// use keyblit::Vec2;
    ///
    /// let mut space = Space::new();
    /// let target = space.add((50.0, 0.0, 16.0, 16.0), Body::SLIDER);
    /// let hit = space.ray((0.0, 8.0), (200.0, 8.0), ALL).unwrap();
    /// assert_eq!((hit.id, hit.point, hit.normal), (target, Vec2::new(50.0, 8.0), Vec2::NEG_X));
    /// ```
    pub fn ray(&self, from: impl Into<Vec2>, to: impl Into<Vec2>, groups: u32) -> Option<Hit> {
        let from = Point::from(from.into());
        let motion = Point::from(to.into()) - from;
        if !from.can_start() || !motion.is_finite() {
            return None;
        }
        let mut best = None;
        self.for_parts_along(Path { start: Bounds::at(from, Point::ZERO), motion }, groups, |part, _| {
            let crossing = Crossing::of(part, from, motion)?;
            // At the seam of two cells, the one that is not met on a corner has the surface's normal.
            let rank = ((crossing.time * motion.length()) as f32, crossing.is_on_corner, part.rank());
            if best.is_none_or(|(best, _)| rank < best) {
                best = Some((rank, crossing.hit));
            }
            Some(crossing.time)
        });
        best.map(|(_, hit)| hit)
    }
}

struct Crossing {
    time: f64,
    is_on_corner: bool,
    hit: Hit,
}

impl Crossing {
    fn of(part: Part, from: Point, motion: Point) -> Option<Self> {
        let obstacle = Obstacle::exact(part, Point::ZERO);
        let (mut entry, mut exit) = (f64::NEG_INFINITY, 1.0_f64);
        for face in obstacle.faces() {
            let (gap, rate) = (face.gap(from), face.rate(motion));
            if rate < 0.0 {
                entry = entry.max(gap / -rate);
            } else if rate > 0.0 {
                // A ray that bounces starts on the surface, give or take rounding.
                if face.is_clear_of(from) {
                    return None;
                }
                exit = exit.min((face.slack * NOISE - gap) / rate);
            } else if gap > 0.0 || gap == 0.0 && !holds_its_edge(face) {
                return None;
            }
        }
        if entry > exit {
            return None;
        }
        let is_met_at = |face: &&Face, point: Point, slacks: f64| {
            face.rate(motion) < 0.0 && face.gap(point) >= -face.slack * slacks
        };
        if !obstacle.faces().iter().any(|face| is_met_at(&face, from, 1.0)) {
            let is_wall = part.cell.is_some() && !obstacle.is_one_way();
            return is_wall.then(|| Self { time: 0.0, is_on_corner: true, hit: part.hit(from, Point::ZERO) });
        }
        let point = from + motion * entry;
        let mut faces = obstacle.faces().iter().filter(|face| is_met_at(face, point, 0.01));
        let face = faces.find(|face| face.looks_up() || !obstacle.is_one_way())?;
        let hit = part.hit(if entry > 0.0 { face.snap(point) } else { from }, face.normal);
        Some(Self { time: entry.max(0.0), is_on_corner: faces.next().is_some(), hit })
    }
}

/// As in a `Rect`, the top and left edges belong to a piece, and the others do not.
fn holds_its_edge(face: &Face) -> bool {
    face.looks_up() || face.normal.x == -1.0
}
