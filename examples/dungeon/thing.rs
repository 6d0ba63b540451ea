//! Whatever stands on the floor. Lengths are in pixels and times in ticks.

use keyblit::collision::{Body, Id, Space};
use keyblit::motion::{Interpolated, Timer};
use keyblit::{Animation, Canvas, Color, Rect, Result, Tick, Vec2};

use crate::assets::Assets;

/// The collision groups: what stops feet, what stops shots and bats too, and the foes.
pub const LOW: u32 = 1;
pub const TALL: u32 = 2;
const FOES: u32 = 4;

/// Its reach and its colour.
type Light = Option<(f32, Color)>;

pub struct Thing {
    /// Its name is the thing's class, as in the level.
    pub animation: Animation,
    pub body: Id,
    pub feet: Interpolated<Vec2>,
    pub facing: Vec2,
    /// Only foes have one.
    pub chase_speed: Option<f32>,
    pub health: i32,
    pub flash: Timer,
    /// What a blow or a dash adds to its walk.
    pub push: Vec2,
    pub light: Light,
}

impl Thing {
    pub fn new(class: &str, feet: Vec2, light: Light, assets: &Assets, space: &mut Space) -> Result<Self> {
        let (chase_speed, health, body) = match class {
            "Hero" => (None, 5, Body::SLIDER.with_groups(0).with_stopped_by(LOW)),
            "Skeleton" => (Some(0.7), 2, Body::SLIDER.with_groups(FOES)),
            "Slime" => (Some(0.4), 3, Body::SLIDER.with_groups(FOES)),
            "Bat" => (Some(1.0), 1, Body::SLIDER.with_groups(FOES).with_stopped_by(TALL)),
            _ => (None, 1, Body::SENSOR.with_groups(0)),
        };
        Ok(Self {
            animation: assets.sprites.animation(class)?,
            body: space.add(Rect::at(feet, Vec2::ZERO).grown(4.0), body),
            feet: Interpolated::new(feet),
            facing: Vec2::X,
            chase_speed,
            health,
            flash: Timer::default(),
            push: Vec2::ZERO,
            light,
        })
    }

    pub fn walk(&mut self, tick: &Tick, space: &mut Space, velocity: Vec2) {
        self.feet.set(tick, space.move_box(self.body, velocity + self.push).rect.center());
        self.facing = velocity.normalize_or(self.facing);
        self.push *= 0.8;
    }

    pub fn draw(&self, canvas: &mut Canvas, feet: Vec2) {
        let (image, blink) = (self.animation.image(), (self.flash.remaining() / 4 % 2) as f32);
        let origin = Vec2::new(image.size().x / 2.0, image.size().y - 4.0);
        canvas.ellipse(feet + Vec2::Y * 3.0, (0.8 * origin.x, 2.5), Color::BLACK.with_opacity(0.35));
        canvas.sprite(image, feet).origin(origin).flip_x(self.facing.x < 0.0).fill(Color::WHITE, blink);
    }
}
