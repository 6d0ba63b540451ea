//! A steady stream of fire, falling snow, and a burst of sparks at each click.

use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use keyblit::{Blend, Canvas, Color, Config, Game, Image, MouseButton, Particles, Result, Tick, Vec2};

const UP: f32 = -FRAC_PI_2;
const DOWN: f32 = FRAC_PI_2;

struct Campfire {
    fire: Particles,
    snow: Particles,
    sparks: Particles,
}

impl Campfire {
    fn new(tick: &mut Tick) -> Result<Self> {
        let glow = Image::from_fn(15, 15, |x, y| {
            Color::WHITE.with_opacity(1.0 - Vec2::new(x as f32, y as f32).distance(Vec2::splat(7.0)) / 7.5)
        })?;
        let fire = Particles::new(1)
            .with_image(glow)
            .with_blend(Blend::Add)
            .with_area((22.0, 4.0))
            .with_direction(UP - 0.3..UP + 0.3)
            .with_speed(0.3..1.1)
            .with_life(Duration::from_millis(500)..Duration::from_millis(1200))
            .with_sizes([0.8, 1.2, 0.2])
            .with_colors([0x6b3f24, 0xa8432b, 0x4a1238].map(Color::hex));
        let flake =
            Image::from_fn(5, 5, |x, y| if x == 2 || y == 2 { Color::WHITE } else { Color::TRANSPARENT })?;
        let snow = Particles::new(2)
            .with_image(flake)
            .with_spin(-0.05..0.05)
            .with_area((400.0, 0.0))
            .with_direction(DOWN - 0.3..DOWN)
            .with_speed(0.5..0.9)
            .with_life(Duration::from_secs(7)..Duration::from_secs(7))
            .with_colors([Color::hex(0x6b7ba3)]);
        // Seeded from the game, these differ from run to run, and still replay.
        let mut sparks = Particles::new(tick.random().bits().into())
            .with_speed(0.5..3.5)
            .with_gravity((0.0, 0.04))
            .with_drag(0.04)
            .with_life(Duration::from_millis(400)..Duration::from_millis(1400))
            .with_image(Image::new(4, 1, Color::WHITE)?)
            .with_alignment(true)
            .with_sizes([2.0, 0.6])
            .with_colors([Color::WHITE, Color::hex(0x55dcc8), Color::hex(0x3572e0).with_opacity(0.0)]);
        sparks.burst((240.0, 60.0), 150);
        Ok(Self { fire, snow, sparks })
    }
}

impl Game for Campfire {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.fire.stream((160.0, 158.0), 2.5);
        self.snow.stream((140.0, 0.0), 0.2);
        if tick.pressed(MouseButton::Left) {
            self.sparks.burst(tick.pointer(), 150);
        }
        for particles in [&mut self.fire, &mut self.snow, &mut self.sparks] {
            particles.update(tick);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x0d0b1e));
        self.snow.draw(canvas);
        canvas.rect((0.0, 164.0, 320.0, 16.0), Color::hex(0x454c78));
        canvas.rect((144.0, 160.0, 32.0, 5.0), Color::hex(0x6b4038));
        self.fire.draw(canvas);
        self.sparks.draw(canvas);
        canvas.text("Click for sparks", (6.0, 4.0));
    }
}

fn main() -> Result {
    keyblit::run(Config::new("Particles", 320, 180).with_args(), Campfire::new)
}
