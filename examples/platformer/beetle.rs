//! The enemy.

use keyblit::{Animation, Canvas, MapObject, Rect, Result, Tick, Vec2};

use crate::assets::{Assets, FEET};

pub struct Beetle {
    pub feet: Vec2,
    pub speed: f32,
    pub is_squashed: bool,
    pub animation: Animation,
    /// Its rectangle in Tiled, which it patrols.
    path: Rect,
}

impl Beetle {
    pub fn new(object: &MapObject, assets: &Assets) -> Result<Self> {
        let (path, speed) = (object.bounds(), object.properties().float("speed").unwrap_or(0.5));
        let animation = assets.sprites.animation("beetle")?;
        Ok(Self { feet: crate::feet_of(path), speed, is_squashed: false, animation, path })
    }

    pub fn touches(&self, rect: Rect) -> bool {
        !self.is_squashed && rect.overlaps((self.feet.x - 6.0, self.feet.y - 10.0, 12.0, 10.0))
    }

    pub fn update(&mut self, tick: &Tick) {
        if !(self.path.x + 8.0..self.path.right() - 8.0).contains(&(self.feet.x + self.speed)) {
            self.speed = -self.speed;
        }
        self.feet.x += if self.is_squashed { 0.0 } else { self.speed };
        self.animation.update(tick);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(self.animation.image(), self.feet).origin(FEET).flip_x(self.speed < 0.0);
    }
}
