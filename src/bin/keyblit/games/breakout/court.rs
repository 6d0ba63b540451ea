//! The rules, with no input, sound or drawing. Speeds are in pixels a tick.

use std::collections::VecDeque;

use keyblit::{IVec2, Random, Rect, Vec2};

use super::ball::{Ball, SPIN};
use super::gifts::{CAPSULE_SPEED, Capsule, Gift, Powers};
use super::layout::{BALL_RADIUS, BAT_HEIGHT, Layout};
use super::wall::{Brick, Wall};

pub const BAT_WIDTH: f32 = 80.0;
pub const WIDE_BAT_WIDTH: f32 = 112.0;
pub const SHOT_SPEED: f32 = 9.0;
pub const HIT_SCORE: u32 = 10;
pub const LEVEL_SCORE: u32 = 500;
const GIFT_SCORE: u32 = 100;
const MAX_COMBO: u32 = 5;
const FIRST_LIVES: u32 = 3;
const MAX_LIVES: u32 = 6;
const MAX_BALLS: usize = 9;
const MAX_CAPSULES: usize = 2;
/// A ball's two copies differ from it in x speed by the first two of these that the bat could give too.
const SPLIT_PUSHES: [f32; 4] = [-2.5, 2.5, -5.0, 5.0];
/// How far left of the bat's centre a ball is served.
const SERVE_OFFSET: f32 = 8.0;
const SERVE_TICKS: u32 = 60;
const FUSE_TICKS: u64 = 6;
/// The chance of a gift grows by this with each hit since the last one, so that none is long in coming.
const GIFT_CHANCE: f32 = 0.06;
/// After this many returns that hit nothing, a laser falls to help with the last bricks.
const DROUGHT: u32 = 2;
const SHOT_SIZE: Vec2 = Vec2::new(2.0, 10.0);
const SHOT_INTERVAL: u64 = 24;

/// What happened in a tick, for the sounds and the effects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Border,
    Bat,
    Hit { brick: Brick, bounds: Rect, score: u32 },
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
    /// Never empty: when the last one falls, the next is served.
    pub balls: Vec<Ball>,
    /// The bat's centre.
    pub bat_x: f32,
    pub bat_width: f32,
    /// The ticks for which a new ball still hangs over the bat.
    pub serving: u32,
    /// The serves left, with the one in play.
    pub lives: u32,
    pub score: u32,
    /// Counts from 0.
    pub level: usize,
    /// Whether a ball has been lost on this level.
    pub has_missed: bool,
    pub powers: Powers,
    pub capsules: Vec<Capsule>,
    pub shots: Vec<Rect>,
    /// The bricks struck since a ball left the bat.
    pub combo: u32,
    /// The last tick's events.
    pub events: Vec<Event>,
    pub ticks: u64,
    /// The tick at which each lit cell blows up, the soonest first.
    fuses: VecDeque<(u64, IVec2)>,
    /// How often the bat has returned a ball since the serve.
    returns: u32,
    /// The returns since the last hit.
    empty_returns: u32,
    hits_since_gift: u32,
    drops_gifts: bool,
}

impl Court {
    pub fn new(size: Vec2) -> Self {
        let layout = Layout::new(size);
        let mut court = Self {
            layout,
            wall: Wall::new(layout.cells, 0),
            balls: Vec::new(),
            bat_x: layout.field.center().x,
            bat_width: BAT_WIDTH,
            serving: 0,
            lives: FIRST_LIVES,
            score: 0,
            level: 0,
            has_missed: false,
            powers: Powers::default(),
            capsules: Vec::new(),
            shots: Vec::new(),
            combo: 0,
            events: Vec::new(),
            ticks: 0,
            fuses: VecDeque::new(),
            returns: 0,
            empty_returns: 0,
            hits_since_gift: 0,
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

    pub fn bat_bounds(&self) -> Rect {
        Rect::new(self.bat_x - self.bat_width / 2.0, self.layout.bat_top, self.bat_width, BAT_HEIGHT)
    }

    /// The y speed of every ball, which rises with the level and the length of the rally.
    pub fn pace(&self) -> f32 {
        // A serve is gentle, and its first returns soon make up for that.
        let rally = 0.25 * self.returns.min(4) as f32 + 0.04 * self.returns as f32;
        let pace = (4.0 + 0.3 * self.level as f32 + rally).min(9.0);
        let slowed = if self.powers.has(Gift::Slow) { 0.65 } else { 1.0 };
        pace * slowed * (self.layout.size.y / 480.0).min(2.0)
    }

    /// Plays one tick, with the bat as near to `bat_x` as it can get.
    pub fn step(&mut self, bat_x: f32, random: &mut Random) {
        self.events.clear();
        if self.lives == 0 {
            return;
        }
        self.ticks += 1;
        self.move_bat(bat_x);
        self.move_balls(random);
        self.powers.wear();
        self.move_shots(random);
        self.move_capsules();
        self.burn_fuses(random);
        let pace = self.pace();
        self.balls.iter_mut().for_each(|ball| ball.velocity.y = pace.copysign(ball.velocity.y));

        if self.wall.remaining() == 0 {
            self.next_level();
        } else if self.balls.is_empty() {
            self.events.push(Event::Miss);
            (self.lives, self.has_missed) = (self.lives - 1, true);
            self.serve();
        }
    }

    pub fn nearest_brick_under(&self, rect: Rect) -> Option<IVec2> {
        let distance = |cell| self.layout.brick(cell).center().distance_squared(rect.center());
        let bricks = self.layout.cells_under(rect).filter(|&cell| self.wall.get(cell).is_some());
        bricks.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    }

    /// A ball has run into the brick in `cell`.
    pub fn strike(&mut self, cell: IVec2, random: &mut Random) {
        self.combo += 1;
        if self.powers.has(Gift::Fire) {
            self.fuses.push_back((self.ticks + FUSE_TICKS, cell));
        }
        self.hit(cell, random);
    }

    /// The bat has sent a ball back up.
    pub fn count_return(&mut self) {
        self.returns += 1;
        self.combo = 0;
        self.empty_returns += 1;
        if self.empty_returns > DROUGHT && self.drops_gifts && !self.powers.has(Gift::Laser) {
            self.empty_returns = 0;
            let center = Vec2::new(self.bat_x, self.layout.field.y);
            self.capsules.push(Capsule { gift: Gift::Laser, center });
        }
    }

    fn next_level(&mut self) {
        self.events.push(Event::Cleared);
        (self.level, self.has_missed) = (self.level + 1, false);
        self.score = self.score.saturating_add(LEVEL_SCORE);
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
        let center = Vec2::new(self.bat_x - SERVE_OFFSET, self.layout.wall.bottom() + 2.0 * BALL_RADIUS);
        self.balls = vec![Ball::new(center, Vec2::new(0.0, self.pace()))];
    }

    fn move_bat(&mut self, to: f32) {
        let bat = self.bat_bounds();
        let (mut left, mut right) = (self.layout.field.x, self.layout.field.right());
        let mut width = if self.powers.has(Gift::Wide) { WIDE_BAT_WIDTH } else { BAT_WIDTH };
        // A ball beside the bat is as solid to it as a border, and keeps it from growing.
        let beside = |ball: &Rect| ball.bottom() > bat.y && ball.y < bat.bottom();
        for ball in self.balls.iter().map(Ball::bounds).filter(beside) {
            width = self.bat_width;
            if ball.center().x < self.bat_x {
                left = left.max(ball.right().ceil().min(bat.x));
            } else {
                right = right.min(ball.x.floor().max(bat.right()));
            }
        }
        (self.bat_x, self.bat_width) = (to.max(left + width / 2.0).min(right - width / 2.0), width);
    }

    fn move_balls(&mut self, random: &mut Random) {
        let mut balls = std::mem::take(&mut self.balls);
        balls.retain_mut(|ball| {
            ball.leave_trail();
            match self.serving {
                0 => ball.fly(self, random),
                _ => ball.center.x = self.bat_x - SERVE_OFFSET,
            }
            ball.bounds().y < self.layout.size.y
        });
        self.balls = balls;
        self.serving = self.serving.saturating_sub(1);
    }

    fn hit(&mut self, cell: IVec2, random: &mut Random) {
        let Some(brick) = self.wall.hit(cell) else { return };
        let (bounds, score) = (self.layout.brick(cell), HIT_SCORE * self.combo.clamp(1, MAX_COMBO));
        self.events.push(Event::Hit { brick, bounds, score });
        self.empty_returns = 0;
        self.score = self.score.saturating_add(score);
        if brick == Brick::Bomb {
            self.fuses.push_back((self.ticks + FUSE_TICKS, cell));
        }
        self.hits_since_gift = self.hits_since_gift.saturating_add(1);
        let chance = GIFT_CHANCE * self.hits_since_gift as f32;
        if self.drops_gifts && self.capsules.len() < MAX_CAPSULES && random.chance(chance) {
            self.hits_since_gift = 0;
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
            let barrels = [bat.x + 6.0, bat.right() - 8.0];
            shots.extend(barrels.map(|x| Rect::at((x, bat.y - SHOT_SIZE.y), SHOT_SIZE)));
            self.events.push(Event::Shot);
        }
        self.shots = shots;
    }

    fn move_capsules(&mut self) {
        let mut capsules = std::mem::take(&mut self.capsules);
        capsules.retain_mut(|capsule| {
            capsule.center.y += CAPSULE_SPEED;
            let is_caught = capsule.bounds().overlaps(self.bat_bounds());
            if is_caught {
                self.receive(capsule.gift);
            }
            !is_caught && capsule.bounds().y < self.layout.size.y
        });
        self.capsules = capsules;
    }

    fn receive(&mut self, gift: Gift) {
        self.events.push(Event::Caught(gift));
        self.score = self.score.saturating_add(GIFT_SCORE);
        match gift {
            Gift::ExtraLife => self.lives = (self.lives + 1).min(MAX_LIVES),
            Gift::Split => self.split_balls(),
            power => self.powers.grant(power),
        }
    }

    /// The copies fly upwards, since three balls that fall together cannot all be caught.
    fn split_balls(&mut self) {
        for index in 0..self.balls.len() {
            let ball = self.balls[index];
            // Level with the bat or under it, a ball is as good as lost.
            if ball.bounds().bottom() <= self.layout.bat_top {
                let speeds = SPLIT_PUSHES.map(|push| ball.velocity.x + push).into_iter();
                for speed in speeds.filter(|speed| speed.abs() <= SPIN).take(2) {
                    self.balls.push(Ball { velocity: Vec2::new(speed, -ball.velocity.y.abs()), ..ball });
                }
            }
        }
        self.balls.truncate(MAX_BALLS);
    }
}
