//! The rules, with no input, sound or drawing. Speeds are in pixels a tick.

use std::collections::VecDeque;

use keyblit::{IVec2, Random, Rect, Vec2};

use super::gifts::{Capsule, Gift, Powers};
use super::layout::{BALL_RADIUS, BAT_HEIGHT, Layout};
use super::wall::{Brick, Wall};

pub const BAT_WIDTH: f32 = 80.0;
pub const WIDE_BAT_WIDTH: f32 = 112.0;
pub const SHOT_SIZE: Vec2 = Vec2::new(2.0, 10.0);
const FIRST_BALLS: u32 = 3;
const MAX_BALLS: u32 = 6;
/// The ball's x speed off the very end of the bat.
const SPIN: f32 = 8.0;
/// How far left of the bat's centre a ball is served.
const SERVE_OFFSET: f32 = 8.0;
const SERVE_TICKS: u32 = 60;
/// The ball moves in steps no longer than this, far less than the thinnest thing that it can hit.
const MAX_STEP: f32 = 2.0;
const FUSE_TICKS: u64 = 6;
const GIFT_CHANCE: f32 = 0.14;
/// After this many returns that hit nothing, a laser falls to help with the last bricks.
const DROUGHT: u32 = 2;
const SHOT_SPEED: f32 = 9.0;
const SHOT_INTERVAL: u64 = 24;
const CAPSULE_SPEED: f32 = 2.0;

/// What happened in a tick, for the sounds and the effects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Border,
    Bat,
    Hit(Brick, Rect),
    Blast(Vec2),
    Shot,
    Caught(Gift),
    Miss,
    Cleared,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Court {
    pub layout: Layout,
    pub wall: Wall,
    /// The ball's centre.
    pub ball: Vec2,
    pub velocity: Vec2,
    /// The bat's centre.
    pub bat_x: f32,
    pub bat_width: f32,
    /// The ticks for which a new ball still hangs over the bat.
    pub serving: u32,
    /// The balls left, with the one in play.
    pub balls: u32,
    pub score: u32,
    /// Counts from 0.
    pub level: usize,
    pub powers: Powers,
    pub capsules: Vec<Capsule>,
    pub shots: Vec<Rect>,
    /// The bricks hit since the ball left the bat.
    pub combo: u32,
    /// The last tick's events.
    pub events: Vec<Event>,
    pub ticks: u64,
    /// The tick at which each lit cell blows up, the soonest first.
    fuses: VecDeque<(u64, IVec2)>,
    /// How often the bat has returned this ball.
    returns: u32,
    empty_returns: u32,
    drops_gifts: bool,
}

impl Court {
    pub fn new(size: Vec2) -> Self {
        let layout = Layout::new(size);
        let mut court = Self {
            layout,
            wall: Wall::new(layout.cells, 0),
            ball: Vec2::ZERO,
            velocity: Vec2::ZERO,
            bat_x: layout.field.center().x,
            bat_width: BAT_WIDTH,
            serving: 0,
            balls: FIRST_BALLS,
            score: 0,
            level: 0,
            powers: Powers::default(),
            capsules: Vec::new(),
            shots: Vec::new(),
            combo: 0,
            events: Vec::new(),
            ticks: 0,
            fuses: VecDeque::new(),
            returns: 0,
            empty_returns: 0,
            drops_gifts: true,
        };
        court.serve();
        court
    }

    /// A court for the intro: no gifts, and no wait for the first ball.
    pub fn demonstration(size: Vec2) -> Self {
        Self { drops_gifts: false, serving: 0, ..Self::new(size) }
    }

    /// Lays the court out again if `size` is new, and says if it was. The ball is served afresh, at no cost.
    pub fn resize(&mut self, size: Vec2) -> bool {
        let layout = Layout::new(size);
        let is_new = layout != self.layout;
        if is_new {
            self.layout = layout;
            self.wall = self.wall.resized(layout.cells, self.level);
            self.bat_x = layout.field.center().x;
            self.fuses.clear();
            self.serve();
        }
        is_new
    }

    pub fn ball_bounds(&self) -> Rect {
        Rect::at(self.ball, Vec2::ZERO).grown(BALL_RADIUS)
    }

    pub fn bat_bounds(&self) -> Rect {
        Rect::new(self.bat_x - self.bat_width / 2.0, self.layout.bat_top, self.bat_width, BAT_HEIGHT)
    }

    /// Plays one tick, with the bat as near to `bat_x` as it can get.
    pub fn step(&mut self, bat_x: f32, random: &mut Random) {
        self.events.clear();
        if self.balls == 0 {
            return;
        }
        self.ticks += 1;
        self.move_bat(bat_x);
        if self.serving > 0 {
            self.serving -= 1;
            self.ball.x = self.bat_x - SERVE_OFFSET;
        } else {
            self.move_ball(random);
        }
        self.powers.wear();
        self.move_shots(random);
        self.move_capsules();
        self.burn_fuses(random);
        self.velocity.y = self.pace().copysign(self.velocity.y);

        if self.wall.remaining() == 0 {
            self.next_level();
        } else if self.ball_bounds().y >= self.layout.size.y {
            self.events.push(Event::Miss);
            self.balls -= 1;
            self.serve();
        }
    }

    fn next_level(&mut self) {
        self.events.push(Event::Cleared);
        self.level += 1;
        self.score = self.score.saturating_add(500);
        self.wall = Wall::new(self.layout.cells, self.level);
        self.fuses.clear();
        self.serve();
        self.serving *= 2;
    }

    fn serve(&mut self) {
        self.powers = Powers::default();
        self.capsules.clear();
        self.shots.clear();
        (self.combo, self.returns, self.empty_returns) = (0, 0, 0);
        (self.serving, self.bat_width) = (SERVE_TICKS, BAT_WIDTH);
        self.ball = Vec2::new(self.bat_x - SERVE_OFFSET, self.layout.wall.bottom() + 2.0 * BALL_RADIUS);
        self.velocity = Vec2::new(0.0, self.pace());
    }

    /// The ball's y speed, which rises with the level and the length of the rally.
    fn pace(&self) -> f32 {
        let pace = (4.0 + 0.3 * self.level as f32 + 0.08 * self.returns as f32).min(9.0);
        let slowed = if self.powers.has(Gift::Slow) { 0.65 } else { 1.0 };
        pace * slowed * (self.layout.size.y / 480.0).min(2.0)
    }

    fn move_bat(&mut self, to: f32) {
        let (ball, bat) = (self.ball_bounds(), self.bat_bounds());
        let (mut left, mut right) = (self.layout.field.x, self.layout.field.right());
        // A ball beside the bat is as solid to it as a border.
        if ball.bottom() <= bat.y || ball.y >= bat.bottom() {
            self.bat_width = if self.powers.has(Gift::Wide) { WIDE_BAT_WIDTH } else { BAT_WIDTH };
        } else if self.ball.x < self.bat_x {
            left = ball.right().ceil().min(bat.x);
        } else {
            right = ball.x.floor().max(bat.right());
        }
        self.bat_x = to.max(left + self.bat_width / 2.0).min(right - self.bat_width / 2.0);
    }

    fn move_ball(&mut self, random: &mut Random) {
        // The bat may speed the ball up in the middle of a tick, so each step is measured afresh.
        let mut time_left = 1.0_f32;
        while time_left > 0.0 {
            let time = time_left.min(MAX_STEP / self.velocity.abs().max_element());
            time_left -= time;
            for axis in [Vec2::X, Vec2::Y] {
                self.slide_ball(axis, time, random);
            }
        }
    }

    /// Moves the ball along one axis, unless that would put it inside something: then it bounces.
    fn slide_ball(&mut self, axis: Vec2, time: f32, random: &mut Random) {
        let to = self.ball + self.velocity * axis * time;
        let (ball, field) = (Rect::at(to, Vec2::ZERO).grown(BALL_RADIUS), self.layout.field);
        if ball.overlaps(self.bat_bounds()) {
            return self.bounce_off_bat();
        }
        if ball.x < field.x || ball.right() > field.right() || ball.y < field.y {
            self.events.push(Event::Border);
        } else if let Some(cell) = self.nearest_brick_under(ball) {
            self.combo += 1;
            if self.powers.has(Gift::Fire) {
                self.fuses.push_back((self.ticks + FUSE_TICKS, cell));
            }
            self.hit(cell, random);
        } else {
            self.ball = to;
            return;
        }
        self.velocity *= 1.0 - 2.0 * axis;
    }

    fn nearest_brick_under(&self, rect: Rect) -> Option<IVec2> {
        let distance = |cell| self.layout.brick(cell).center().distance_squared(rect.center());
        let bricks = self.layout.cells_under(rect).filter(|&cell| self.wall.get(cell).is_some());
        bricks.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    }

    fn bounce_off_bat(&mut self) {
        self.events.push(Event::Bat);
        self.velocity.x = SPIN * (self.ball.x - self.bat_x) / (self.bat_width / 2.0);
        // The lower half of the bat's end only knocks the ball aside.
        if self.velocity.y < 0.0 || self.ball.y > self.bat_bounds().center().y {
            return;
        }
        self.returns += 1;
        self.velocity.y = -self.pace();
        self.combo = 0;
        self.empty_returns += 1;
        if self.empty_returns > DROUGHT && self.drops_gifts && !self.powers.has(Gift::Laser) {
            self.empty_returns = 0;
            let center = Vec2::new(self.bat_x, self.layout.field.y);
            self.capsules.push(Capsule { gift: Gift::Laser, center });
        }
    }

    fn hit(&mut self, cell: IVec2, random: &mut Random) {
        let Some(brick) = self.wall.hit(cell) else { return };
        let bounds = self.layout.brick(cell);
        self.events.push(Event::Hit(brick, bounds));
        self.empty_returns = 0;
        self.score = self.score.saturating_add(10 * self.combo.clamp(1, 5));
        if brick == Brick::Bomb {
            self.fuses.push_back((self.ticks + FUSE_TICKS, cell));
        }
        if self.drops_gifts && self.capsules.len() < 2 && random.chance(GIFT_CHANCE) {
            let gift = random.pick(&Gift::DROPS);
            self.capsules.extend(gift.map(|&gift| Capsule { gift, center: bounds.center() }));
        }
    }

    fn burn_fuses(&mut self, random: &mut Random) {
        while let Some((_, cell)) = self.fuses.pop_front_if(|(due, _)| *due <= self.ticks) {
            let bounds = self.layout.brick(cell);
            self.events.push(Event::Blast(bounds.center()));
            for neighbor in self.layout.cells_under(bounds.grown(1.0)) {
                self.hit(neighbor, random);
            }
        }
    }

    fn move_shots(&mut self, random: &mut Random) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| {
            shot.y -= SHOT_SPEED;
            let target = self.nearest_brick_under(*shot);
            if let Some(cell) = target {
                self.hit(cell, random);
            }
            target.is_none() && shot.y > self.layout.field.y
        });
        if self.powers.has(Gift::Laser) && self.ticks.is_multiple_of(SHOT_INTERVAL) {
            let bat = self.bat_bounds();
            shots.extend(
                [bat.x + 6.0, bat.right() - 8.0].map(|x| Rect::at((x, bat.y - SHOT_SIZE.y), SHOT_SIZE)),
            );
            self.events.push(Event::Shot);
        }
        self.shots = shots;
    }

    fn move_capsules(&mut self) {
        let bat = self.bat_bounds();
        self.capsules.retain_mut(|capsule| {
            capsule.center.y += CAPSULE_SPEED;
            if !capsule.bounds().overlaps(bat) {
                return capsule.bounds().y < self.layout.size.y;
            }
            self.events.push(Event::Caught(capsule.gift));
            self.score = self.score.saturating_add(100);
            self.powers.grant(capsule.gift);
            if capsule.gift == Gift::ExtraBall {
                self.balls = (self.balls + 1).min(MAX_BALLS);
            }
            false
        });
    }
}
