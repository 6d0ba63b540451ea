//! The fox. Lengths are in pixels and times in ticks.

use keyblit::collision::{Body, Id, Space};
use keyblit::{Animation, Canvas, Key, Rect, Result, SpriteSheet, Tick, Vec2};

const RUN_SPEED: f32 = 1.75;
const JUMP_SPEED: f32 = 5.25;
const FALL_SPEED: f32 = 5.0;
const GRAVITY: f32 = 0.25;
/// The point of a frame that stands on the ground.
const FEET: Vec2 = Vec2::new(16.0, 31.0);

pub struct Hero {
    pub body: Id,
    /// The walls or the lift that it stands on.
    pub ground: Option<Id>,
    /// Where it came into its level, and comes back after a fall.
    pub last_start: Rect,
    velocity: Vec2,
    faces_left: bool,
    sprites: SpriteSheet,
    animation: Animation,
}

impl Hero {
    pub fn new(start: Rect, space: &mut Space) -> Result<Self> {
        let files = keyblit::embed!("../platformer/assets", ["sprites.json", "sprites.png"]);
        let sprites: SpriteSheet = files.load("sprites.json")?;
        Ok(Self {
            body: space.add(start, Body::WALKER),
            ground: None,
            last_start: start,
            velocity: Vec2::ZERO,
            faces_left: false,
            animation: sprites.animation("idle")?,
            sprites,
        })
    }

    pub fn update(&mut self, tick: &Tick, space: &mut Space, world: Rect) -> Result {
        let rect = space.rect(self.body);
        let push = tick.axis(Key::Left, Key::Right);
        self.faces_left = push < 0.0 || (push == 0.0 && self.faces_left);
        self.velocity.x = (push * RUN_SPEED).clamp(world.x - rect.x, world.right() - rect.right());
        self.velocity.y = match self.ground {
            Some(_) if tick.pressed([Key::Space, Key::Up]) => -JUMP_SPEED,
            _ => (self.velocity.y + GRAVITY).min(FALL_SPEED),
        };

        space.set_body(self.body, Body::WALKER.with_dropping(tick.held(Key::Down)));
        let moved = space.move_box(self.body, self.velocity);
        self.ground = moved.ground;
        if moved.hit_top || moved.hit_bottom {
            self.velocity.y = 0.0;
        }
        if moved.rect.y > world.bottom() {
            space.set_rect(self.body, self.last_start);
        }
        self.animate(tick)
    }

    fn animate(&mut self, tick: &Tick) -> Result {
        let pose = match self.ground {
            Some(_) if self.velocity.x == 0.0 => "idle",
            Some(_) => "run",
            None if self.velocity.y < 0.0 => "jump",
            None => "fall",
        };
        if pose != self.animation.name() {
            self.animation = self.sprites.animation(pose)?;
        }
        self.animation.update(tick);
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas, space: &Space) {
        let rect = space.rect(self.body);
        canvas
            .sprite(self.animation.image(), (rect.center().x, rect.bottom()))
            .origin(FEET)
            .flip_x(self.faces_left);
    }
}
