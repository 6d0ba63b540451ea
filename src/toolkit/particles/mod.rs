//! Particles.

mod draw;
mod particle;
mod turning;

use std::fmt;
use std::ops::Range;
use std::time::Duration;

use glam::{UVec2, Vec2};

use self::particle::Particle;
use self::turning::Turning;
use crate::art::Image;
use crate::art::pixels::Pixels;
use crate::base::{Color, Random, portable};
use crate::canvas::Blend;
use crate::game::Tick;

/// The most particles that one emitter keeps alive.
const MAX_PARTICLES: usize = 1_000_000;

/// Short enough for a life in microseconds to fit an `i32`.
const MAX_LIFE: Duration = Duration::from_secs(30 * 60);

/// The steps in which size and colour change over a life.
const STAGES: usize = 256;

/// An emitter and its live particles. The same seed and calls give the same particles, and they
/// take no numbers from the game's own random sequence.
///
/// Particles are squares of one pixel unless they are given sizes or an image. Speeds are per tick.
///
/// ```
/// use keyblit::{Canvas, Color, Key, Particles, Tick};
///
/// let sparks = Particles::new(7)
///     .with_speed(0.5..2.0)
///     .with_gravity((0.0, 0.05))
///     .with_sizes([3.0, 1.0])
///     .with_colors([Color::WHITE, Color::YELLOW, Color::RED.with_opacity(0.0)]);
///
/// fn update(sparks: &mut Particles, tick: &mut Tick) {
///     if tick.pressed(Key::Space) {
///         sparks.burst((160.0, 120.0), 50);
///     }
///     sparks.update(tick);
/// }
///
/// fn draw(sparks: &Particles, canvas: &mut Canvas) {
///     sparks.draw(canvas);
/// }
/// ```
#[doc(alias("emitter", "ParticleSystem"))]
#[derive(Clone)]
pub struct Particles {
    random: Random,
    speed: Range<f32>,
    direction: Range<f32>,
    /// In microseconds.
    life: Range<i32>,
    area: Vec2,
    gravity: Vec2,
    drag: f32,
    sizes: Box<[f32; STAGES]>,
    colors: Box<[Color; STAGES]>,
    frames: Vec<Image>,
    turning: Turning,
    blend: Blend,
    /// Oldest first.
    live: Vec<Particle>,
    /// How many of them were alive at the last update, and so have a step to be drawn along.
    moved: usize,
    /// The game time at the end of the last update.
    updated: Duration,
    /// The sum of the updates' deltas.
    clock: Duration,
    /// The part of a particle that `stream` has yet to emit.
    owed: f64,
}

impl Particles {
    /// An emitter of white particles that fly in all directions at a pixel per tick, for a second.
    pub fn new(seed: u64) -> Self {
        Self {
            random: Random::new(seed),
            speed: 1.0..1.0,
            direction: 0.0..std::f32::consts::TAU,
            life: 1_000_000..1_000_000,
            area: Vec2::ZERO,
            gravity: Vec2::ZERO,
            drag: 0.0,
            sizes: Box::new([1.0; STAGES]),
            colors: Box::new([Color::WHITE; STAGES]),
            frames: vec![Image::whole(Pixels::filled(UVec2::ONE, Color::WHITE))],
            turning: Turning::new(seed),
            blend: Blend::Normal,
            live: Vec::new(),
            moved: 0,
            updated: Duration::ZERO,
            clock: Duration::ZERO,
            owed: 0.0,
        }
    }

    /// The range of starting speeds, in pixels per tick. Here and below, an empty range means its start.
    #[must_use]
    pub fn with_speed(self, speed: Range<f32>) -> Self {
        Self { speed, ..self }
    }

    /// The range of starting directions, in radians clockwise from the right.
    #[must_use]
    pub fn with_direction(self, direction: Range<f32>) -> Self {
        Self { direction, ..self }
    }

    /// The range of how long particles live, up to half an hour.
    #[must_use]
    pub fn with_life(self, life: Range<Duration>) -> Self {
        Self { life: microseconds(life.start)..microseconds(life.end), ..self }
    }

    /// The size of the box, centred on the place of emission, in which particles start.
    #[must_use]
    pub fn with_area(self, size: impl Into<Vec2>) -> Self {
        Self { area: size.into(), ..self }
    }

    /// What is added to each velocity on every tick.
    #[must_use]
    pub fn with_gravity(self, gravity: impl Into<Vec2>) -> Self {
        Self { gravity: gravity.into(), ..self }
    }

    /// The part of each velocity, from 0 to 1, that is lost on every tick.
    #[must_use]
    pub fn with_drag(self, drag: f32) -> Self {
        Self { drag: drag.clamp(0.0, 1.0), ..self }
    }

    /// The sizes that a particle passes through, evenly spread from birth to death: the side of a
    /// square in pixels, or the scale of an image.
    #[must_use]
    pub fn with_sizes(self, sizes: impl IntoIterator<Item = f32>) -> Self {
        Self {
            sizes: stages(sizes, 1.0, |from, to, amount| from + (to - from) * amount),
            ..self
        }
    }

    /// The colours that a particle passes through, evenly spread from birth to death. They tint an image.
    #[must_use]
    pub fn with_colors(self, colors: impl IntoIterator<Item = Color>) -> Self {
        Self { colors: stages(colors, Color::WHITE, Color::lerp), ..self }
    }

    /// Draws each particle as this image, centred on it.
    #[must_use]
    pub fn with_image(self, image: Image) -> Self {
        Self { frames: vec![image], ..self }
    }

    /// Draws each particle as these images in turn, evenly spread from birth to death. With none, nothing is drawn.
    #[must_use]
    pub fn with_frames(mut self, frames: impl IntoIterator<Item = Image>) -> Self {
        self.turning.used(self.live.len());
        Self { frames: frames.into_iter().collect(), ..self }
    }

    /// Shows each of the frames for this long instead, in a loop that starts at a particle's birth.
    #[must_use]
    pub fn with_frame_time(mut self, time: Duration) -> Self {
        self.turning.used(self.live.len()).frame_time = Some(microseconds(time).max(1));
        self
    }

    /// The range of angles at which particles are born, in radians clockwise.
    #[must_use]
    pub fn with_rotation(mut self, radians: Range<f32>) -> Self {
        self.turning.used(self.live.len()).rotation = radians;
        self
    }

    /// The range of how fast particles turn, in radians clockwise per tick.
    #[must_use]
    pub fn with_spin(mut self, radians: Range<f32>) -> Self {
        self.turning.used(self.live.len()).spin = radians;
        self
    }

    /// Whether a particle also turns its right side the way that it flies, as a spark or a raindrop does.
    #[must_use]
    pub fn with_alignment(mut self, is_aligned: bool) -> Self {
        self.turning.used(self.live.len()).is_aligned = is_aligned;
        self
    }

    /// How particles combine with what is behind them. [`Blend::Add`] makes them glow.
    #[must_use]
    pub fn with_blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Aims the particles that are yet to come, as for the exhaust of a ship that turns.
    pub fn set_direction(&mut self, direction: Range<f32>) {
        self.direction = direction;
    }

    /// Emits `count` particles at once. None are born while a million are alive.
    pub fn burst(&mut self, at: impl Into<Vec2>, count: usize) {
        let (at, random) = (at.into(), &mut self.random);
        let count = count.min(MAX_PARTICLES - self.live.len());
        // Replays depend on these five numbers and their order.
        self.live.extend((0..count).map(|_| {
            let offset = Vec2::new(random.float(-0.5..0.5), random.float(-0.5..0.5));
            let direction = portable::from_angle(random.float(self.direction.clone()));
            let speed = random.float(self.speed.clone());
            let life = random.int(self.life.clone()).max(1);
            Particle {
                position: at + offset * self.area,
                velocity: direction * speed,
                left: life,
                stages_per_microsecond: (STAGES - 1) as f32 / life as f32,
            }
        }));
        self.turning.emit(count);
    }

    /// Emits one tick's share of a steady flow, so call it on every tick that the flow lasts.
    /// Fractions add up: 0.25 gives a particle on every fourth call.
    pub fn stream(&mut self, at: impl Into<Vec2>, per_tick: f32) {
        if per_tick > 0.0 {
            let due = self.owed + f64::from(per_tick).min(MAX_PARTICLES as f64);
            self.owed = due.fract();
            self.burst(at, due as usize);
        }
    }

    /// Ages and moves the particles by one tick: gravity, then drag, then the step.
    pub fn update(&mut self, tick: &Tick) {
        // A difference of sums, so that the nanoseconds left over are not lost.
        let before = self.clock.as_micros();
        self.clock += tick.delta();
        let elapsed = (self.clock.as_micros() - before) as i32;
        self.turning.update(&self.live, elapsed);
        let (gravity, kept) = (self.gravity, 1.0 - self.drag);
        self.live.retain_mut(|particle| {
            particle.velocity = (particle.velocity + gravity) * kept;
            particle.position += particle.velocity;
            particle.left -= elapsed;
            particle.left > 0
        });
        self.moved = self.live.len();
        self.updated = tick.time() + tick.delta();
    }

    /// How many particles are alive.
    pub fn len(&self) -> usize {
        self.live.len()
    }

    /// Whether no particle is alive.
    pub fn is_empty(&self) -> bool {
        self.live.is_empty()
    }

    /// Ends every particle.
    pub fn clear(&mut self) {
        self.live.clear();
        self.turning.poses.clear();
        self.moved = 0;
    }
}

impl fmt::Debug for Particles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Particles").field("len", &self.len()).finish_non_exhaustive()
    }
}

fn microseconds(time: Duration) -> i32 {
    time.min(MAX_LIFE).as_micros() as i32
}

/// The value at each stage of a life that passes through `keys`.
fn stages<T: Copy>(
    keys: impl IntoIterator<Item = T>,
    default: T,
    mix: fn(T, T, f32) -> T,
) -> Box<[T; STAGES]> {
    let keys: Vec<T> = keys.into_iter().collect();
    let Some(last) = keys.len().checked_sub(1) else { return Box::new([default; STAGES]) };
    Box::new(std::array::from_fn(|stage| {
        let (key, rest) = (stage * last / (STAGES - 1), stage * last % (STAGES - 1));
        mix(keys[key], keys[last.min(key + 1)], rest as f32 / (STAGES - 1) as f32)
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directions_have_the_same_bits_on_every_platform() {
        let mut particles = Particles::new(7);
        for (index, radians) in (0..20_000).map(|step| step as f32 * 0.37).enumerate() {
            particles.set_direction(radians..radians);
            particles.burst(Vec2::ZERO, 1);
            assert_eq!(particles.live[index].velocity, portable::from_angle(radians));
        }
    }
}
