//! The fox. Lengths are in pixels and times in ticks.

use keyblit::{Animation, Canvas, Color, Key, PadButton, Rect, Result, Solidity, Stick, Tick, TileMap, Vec2};

use crate::assets::{Assets, FEET};
use crate::{DOWN, feet_of};

const LEFT: (Key, Key, PadButton) = (Key::Left, Key::A, PadButton::Left);
const RIGHT: (Key, Key, PadButton) = (Key::Right, Key::D, PadButton::Right);
const JUMP: (Key, Key, Key, PadButton) = (Key::Space, Key::Up, Key::W, PadButton::South);

const SIZE: Vec2 = Vec2::new(10.0, 15.0);
const RUN_SPEED: f32 = 1.8;
const ACCELERATION: f32 = 0.22;
const JUMP_SPEED: f32 = 5.2;
const FALL_SPEED: f32 = 5.0;
const GRAVITY: f32 = 0.25;

/// A jump still works this long after leaving a ledge, and may be asked for this long before landing.
const GRACE: u32 = 6;

#[derive(Default)]
pub struct Hero {
    pub feet: Vec2,
    pub last_feet: Vec2,
    pub velocity: Vec2,
    pub on_ground: bool,
    /// While this counts down the hero is stunned.
    pub hurt: u32,
    faces_left: bool,
    can_jump: u32,
    wants_jump: u32,
    /// Whether letting go of the button ends the rise, as it does not after a bounce.
    is_jumping: bool,
    animation: Animation,
}

impl Hero {
    pub fn new(feet: Vec2, assets: &Assets) -> Result<Self> {
        let animation = assets.sprites.animation("idle")?;
        Ok(Self { feet, last_feet: feet, on_ground: true, animation, ..Self::default() })
    }

    pub fn bounds(&self) -> Rect {
        Rect::at(self.feet - SIZE * Vec2::new(0.5, 1.0), SIZE)
    }

    pub fn steer(&mut self, tick: &mut Tick, assets: &Assets) {
        let push = (tick.axis(LEFT, RIGHT) + tick.stick(Stick::Left).x).clamp(-1.0, 1.0);
        self.velocity.x += (push * RUN_SPEED - self.velocity.x).clamp(-ACCELERATION, ACCELERATION);
        self.faces_left = push < 0.0 || (push == 0.0 && self.faces_left);

        self.can_jump = if self.on_ground { GRACE } else { self.can_jump.saturating_sub(1) };
        self.wants_jump = if tick.pressed(JUMP) { GRACE } else { self.wants_jump.saturating_sub(1) };
        if self.can_jump > 0 && self.wants_jump > 0 {
            self.launch(JUMP_SPEED);
            self.is_jumping = true;
            tick.play(&assets.jump);
        }
        if self.is_jumping && !tick.held(JUMP) {
            self.velocity.y = self.velocity.y.max(-2.0);
        }
    }

    pub fn launch(&mut self, speed: f32) {
        self.velocity.y = -speed;
        (self.on_ground, self.is_jumping, self.can_jump, self.wants_jump) = (false, false, 0, 0);
    }

    pub fn travel(&mut self, tick: &Tick, map: &TileMap, ground: usize) {
        self.velocity.y = (self.velocity.y + GRAVITY).min(FALL_SPEED);
        let moved = map.move_box(ground, self.bounds(), self.velocity, |tile| match tile.solidity() {
            Solidity::OneWay if tick.held(DOWN) => Solidity::Passable,
            other => other,
        });
        self.feet = feet_of(moved.rect);
        self.feet.x = self.feet.x.clamp(8.0, map.bounds().right() - 8.0);
        self.on_ground = moved.hit_bottom;
        if moved.hit_top || moved.hit_bottom {
            self.velocity.y = 0.0;
        }
    }

    pub fn animate(&mut self, tick: &Tick, assets: &Assets, is_home: bool) -> Result {
        let pose = match self.on_ground {
            true if is_home => "cheer",
            true if self.velocity.x == 0.0 => "idle",
            true => "run",
            false if self.velocity.y < 0.0 => "jump",
            false => "fall",
        };
        if pose != self.animation.name() {
            self.animation = assets.sprites.animation(pose)?;
        }
        self.animation.update(tick);
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas, fraction: f32) {
        canvas
            .sprite(self.animation.image(), self.last_feet.lerp(self.feet, fraction))
            .origin(FEET)
            .flip_x(self.faces_left)
            .fill(Color::WHITE, (self.hurt / 4 % 2) as f32);
    }
}
