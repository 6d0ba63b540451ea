//! The rules: a ship, the rocks that it dodges and the gems that it collects.

use std::time::Duration;

use keyblit::{Animation, Image, Playback, Random, Result, Sprite, Tick, Vec2};

use crate::games::arcade::image;

pub const SIZE: Vec2 = Vec2::new(320.0, 240.0);
pub const SHIELDS: u32 = 3;
/// In pixels a tick.
const SHIP_SPEED: f32 = 2.2;
const SHIP_START: Vec2 = Vec2::new(40.0, 112.0);
/// After a crash, rocks pass through the ship for this many ticks.
const GRACE_TICKS: u32 = 100;
const GEM_INTERVAL: u32 = 150;
/// A gem is worth this times its place in a row of gems with none missed, up to the longest that counts.
const GEM_SCORE: u32 = 100;
const MAX_STREAK: u32 = 5;
/// The rocks reach their full speed and number after this many ticks.
const RAMP_TICKS: f32 = 7200.0;

/// What the ship touched in a tick, and where that was.
#[derive(Default)]
pub struct Contacts {
    pub rock: Option<Vec2>,
    pub gem: Option<Vec2>,
}

pub struct Space {
    pub ship: Sprite,
    pub rocks: Vec<Sprite>,
    pub gems: Vec<Sprite>,
    /// The ship flies while it has any.
    pub shields: u32,
    pub grace: u32,
    pub score: u32,
    /// The gems collected since one was missed.
    streak: u32,
    /// Since the launch.
    ticks: u32,
    next_rock: u32,
    /// The frames of each size of rock, the smallest first.
    rock_frames: [Vec<Image>; 3],
    gem_frames: Vec<Image>,
}

impl Space {
    /// Rocks, with no ship among them yet.
    pub fn new() -> Result<Self> {
        Ok(Self {
            ship: Sprite::new(image!("stars/ship.png")?, SHIP_START),
            rocks: Vec::new(),
            gems: Vec::new(),
            shields: 0,
            grace: 0,
            score: 0,
            streak: 0,
            ticks: 0,
            next_rock: 0,
            rock_frames: [
                image!("stars/rock-small.png")?.split(18, 18)?,
                image!("stars/rock-medium.png")?.split(30, 30)?,
                image!("stars/rock-large.png")?.split(48, 48)?,
            ],
            gem_frames: image!("stars/gem.png")?.split(13, 15)?,
        })
    }

    pub fn launch(&mut self) {
        (self.ship.position, self.ship.velocity) = (SHIP_START, Vec2::ZERO);
        (self.shields, self.grace, self.score, self.ticks) = (SHIELDS, GRACE_TICKS, 0, 0);
        self.streak = 0;
        self.gems.clear();
    }

    pub fn last_gem_score(&self) -> u32 {
        GEM_SCORE * self.streak
    }

    /// Plays one tick, with the ship steered in `direction`.
    pub fn step(&mut self, tick: &mut Tick, direction: Vec2) -> Contacts {
        self.spawn(tick.random());
        let gems = self.gems.len();
        for sprites in [&mut self.rocks, &mut self.gems] {
            sprites.iter_mut().for_each(|sprite| sprite.update(tick));
            sprites.retain(|sprite| sprite.bounds().right() > 0.0);
        }
        if self.gems.len() < gems {
            self.streak = 0;
        }
        if self.shields == 0 {
            return Contacts::default();
        }
        self.ticks += 1;
        self.score += u32::from(self.ticks.is_multiple_of(6));
        self.grace = self.grace.saturating_sub(1);

        let ship = &mut self.ship;
        let velocity = ship.velocity.lerp(direction.clamp_length_max(1.0) * SHIP_SPEED, 0.3);
        ship.velocity = velocity.clamp(-ship.position, SIZE - ship.bounds().size() - ship.position);
        ship.update(tick);

        let gem = take_touched(&mut self.gems, &self.ship);
        let rock = if self.grace == 0 { take_touched(&mut self.rocks, &self.ship) } else { None };
        if gem.is_some() {
            self.streak = (self.streak + 1).min(MAX_STREAK);
            self.score += self.last_gem_score();
        }
        if rock.is_some() {
            (self.shields, self.grace) = (self.shields - 1, GRACE_TICKS);
        }
        Contacts { rock, gem }
    }

    fn spawn(&mut self, random: &mut Random) {
        let danger = if self.shields > 0 { (self.ticks as f32 / RAMP_TICKS).min(1.0) } else { 0.0 };
        if self.next_rock == 0 {
            self.next_rock = (random.float(22.0..38.0) * (1.0 - 0.7 * danger)) as u32;
            self.rocks.push(self.new_rock(random, danger));
        }
        self.next_rock -= 1;
        if self.shields > 0 && self.ticks.is_multiple_of(GEM_INTERVAL) {
            let at = (SIZE.x, random.float(24.0..SIZE.y - 32.0));
            self.gems
                .push(Sprite::new(Animation::new(self.gem_frames.clone()), at).with_velocity((-1.25, 0.0)));
        }
    }

    fn new_rock(&self, random: &mut Random, danger: f32) -> Sprite {
        let size = [0, 0, 0, 1, 1, 2][random.int(0..6) as usize];
        let frames = &self.rock_frames[size];
        // Big rocks drift and tumble more slowly.
        let delay = Duration::from_millis(random.int(40..90) as u64 + 35 * size as u64);
        let playback = if random.chance(0.5) { Playback::Forward } else { Playback::Reverse };
        let speed = random.float(1.3..2.1) * (1.0 - 0.22 * size as f32) * (1.0 + 1.2 * danger);
        let y = random.float(0.0..SIZE.y) - frames[0].size().y / 2.0;
        let animation = Animation::new(frames.clone()).with_frame_time(delay).with_playback(playback);
        Sprite::new(animation, (SIZE.x, y)).with_velocity((-speed, random.float(-0.25..0.25)))
    }
}

/// Removes a sprite that has a pixel in common with the ship, and gives its centre.
fn take_touched(sprites: &mut Vec<Sprite>, ship: &Sprite) -> Option<Vec2> {
    let index = sprites.iter().position(|sprite| sprite.overlaps_pixels(ship))?;
    Some(sprites.remove(index).bounds().center())
}
