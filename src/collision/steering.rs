//! Which way a box goes from where it touches things.
//!
//! Each face that is in the way offers a slide along it, and a slide is taken only if nothing that
//! the box touches blocks it. So the hidden faces at the seams of cells and slopes never count.

use super::geometry::Point;
use super::hit::Hit;
use super::obstacle::{Face, Obstacle};

/// A slope this much steeper than a limit is still within it, since shapes are drawn freehand.
const LENIENCE: f64 = 1.05;
/// The steepest ceiling that a walker slides under without losing speed in x, as rise over run.
const STEEPEST_CEILING: f64 = 1.0;
/// A pushed box is jammed by a wall that turns it aside by more than this, as sideways over onwards.
const STEEPEST_PUSH: f64 = 2.0;

/// How a motion is turned along a face.
#[derive(Clone, Copy)]
pub(super) enum Gait {
    /// It keeps the part that is along the face.
    Slide,
    /// It keeps up with what pushes it.
    Pushed,
    /// It keeps its speed in x along floors and ceilings, and its speed in y along walls.
    Walk { steepest: f64 },
}

impl Gait {
    pub fn is_floor(self, face: &Face) -> bool {
        matches!(self, Self::Walk { steepest } if face.looks_up() && is_within(face, steepest))
    }

    fn turn(self, motion: Point, face: &Face) -> Point {
        let along = Point::new(-face.normal.y, face.normal.x);
        let speed = motion.dot(along);
        match self {
            Self::Slide => along * speed,
            Self::Pushed if motion.dot(face.normal).abs() > speed.abs() * STEEPEST_PUSH * LENIENCE => {
                Point::ZERO
            }
            Self::Pushed => along * (motion.dot(motion) / speed),
            _ if self.is_floor(face) || !face.looks_up() && is_within(face, STEEPEST_CEILING) => {
                Point::new(motion.x, motion.x * along.y / along.x)
            }
            _ if along.y.abs() >= along.x.abs() => Point::new(motion.y * along.x / along.y, motion.y),
            // On a gentle slope that it may not stand on, its whole speed in y would fling it sideways.
            _ => along * (2.0 * motion.y * along.y),
        }
    }
}

fn is_within(face: &Face, slope: f64) -> bool {
    face.normal.x.abs() <= face.normal.y.abs() * slope * LENIENCE
}

#[derive(Clone, Copy)]
pub(super) struct Way {
    pub velocity: Point,
    /// What it slides along.
    pub guide: Option<Obstacle>,
    pub is_on_floor: bool,
}

/// All that a box touches at one place.
pub(super) struct Contacts {
    pub at: Point,
    pub obstacles: Vec<Obstacle>,
    /// The faces that are no more than their slack away.
    pub nearly_touched: Vec<Face>,
    /// See [`Obstacle::entry`].
    pub step: f64,
}

impl Contacts {
    pub fn blocking(&self, motion: Point) -> impl Iterator<Item = &Obstacle> {
        self.obstacles.iter().filter(move |obstacle| self.blocks(obstacle, motion))
    }

    fn blocks(&self, obstacle: &Obstacle, motion: Point) -> bool {
        obstacle.entry(self.at, motion, self.step).is_some()
    }

    fn is_free(&self, motion: Point) -> bool {
        self.blocking(motion).next().is_none()
    }

    /// The slides that are free, one for each direction.
    fn slides(&self, motion: Point, gait: Gait) -> Vec<Way> {
        let mut slides = Vec::<Way>::new();
        for obstacle in &self.obstacles {
            let is_in_the_way = self.blocks(obstacle, motion);
            for face in obstacle.touched_faces(self.at) {
                let is_on_floor = gait.is_floor(face);
                // A walker that is not rising follows a floor even where that falls away from it.
                let is_offered = is_in_the_way && (face.looks_up() || !obstacle.is_one_way())
                    || is_on_floor && motion.y >= 0.0;
                if !is_offered {
                    continue;
                }
                let velocity = gait.turn(motion, face);
                if velocity != Point::ZERO
                    && !slides.iter().any(|slide| are_alike(slide.velocity, velocity))
                    && obstacle.guides(self.at, velocity)
                    && self.is_free(velocity)
                {
                    slides.push(Way { velocity, guide: Some(*obstacle), is_on_floor });
                }
            }
        }
        slides
    }

    /// The way on, unless the box is stopped. `heading` is the direction of the last slide that it
    /// had no choice about, which this keeps up to date.
    pub fn steer(&self, motion: Point, gait: Gait, heading: &mut Point) -> Option<Way> {
        let slides = self.slides(motion, gait);
        match slides[..] {
            [] => self.is_free(motion).then_some(Way { velocity: motion, guide: None, is_on_floor: false }),
            [only] => {
                *heading = only.velocity.direction();
                Some(only)
            }
            // It is exactly on a corner. If it slid here, that is the mouth of an opening, so it turns in.
            _ => {
                let merit = |way: &Way| {
                    let guides = self.obstacles.iter().filter(|other| other.guides(self.at, way.velocity));
                    let is_turn = *heading == Point::ZERO || !are_alike(*heading, way.velocity);
                    (is_turn, guides.count(), way.is_on_floor, way.velocity.dot(motion), way.velocity.x.abs())
                };
                slides.into_iter().reduce(|best, way| if merit(&way) > merit(&best) { way } else { best })
            }
        }
    }

    /// Whether a box that only falls stays here.
    pub fn give_footing(&self, gait: Gait) -> bool {
        !self.is_free(Point::DOWN) && self.slides(Point::DOWN, gait).is_empty()
    }

    /// The surfaces that turn `motion` into `velocity`, which may be zero.
    pub fn hits(&self, motion: Point, velocity: Point) -> impl Iterator<Item = Hit> {
        let is_square_on = |obstacle: &Obstacle| obstacle.touched_faces(self.at).count() == 1;
        // A corner is touched as well where it is hidden behind two sides.
        let skips_corners = velocity == Point::ZERO && self.blocking(motion).any(is_square_on);
        let obstacles = self.blocking(motion).filter(move |obstacle| {
            obstacle.guides(self.at, velocity) && (!skips_corners || is_square_on(obstacle))
        });
        obstacles.flat_map(move |obstacle| {
            let faces = obstacle.touched_faces(self.at).filter(move |face| face.rate(velocity) == 0.0);
            faces.take(1).map(|face| obstacle.hit(self.at, face))
        })
    }
}

fn are_alike(a: Point, b: Point) -> bool {
    a.direction().dot(b.direction()) > 0.9999
}
