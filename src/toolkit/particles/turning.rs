//! What only particles that turn or animate need, kept apart so that the others do not pay for it.

use std::ops::Range;

use super::particle::Particle;
use crate::base::Random;

/// Mixed into the seed, so that these numbers are not those of the emitter's other sequence.
const OTHER_SEQUENCE: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone)]
pub(super) struct Turning {
    random: Random,
    pub rotation: Range<f32>,
    pub spin: Range<f32>,
    pub is_aligned: bool,
    /// In microseconds. Without it, the frames are spread over a life.
    pub frame_time: Option<i32>,
    /// Whether any of these settings was made. If so, there is a pose for each live particle.
    is_used: bool,
    pub poses: Vec<Pose>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Pose {
    pub angle: f32,
    pub spin: f32,
    /// In microseconds.
    pub age: i32,
}

impl Turning {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Random::new(seed ^ OTHER_SEQUENCE),
            rotation: 0.0..0.0,
            spin: 0.0..0.0,
            is_aligned: false,
            frame_time: None,
            is_used: false,
            poses: Vec::new(),
        }
    }

    /// Puts it to use, in an emitter with this many particles.
    pub fn used(&mut self, live: usize) -> &mut Self {
        self.is_used = true;
        self.poses.resize(live, Pose::default());
        self
    }

    pub fn emit(&mut self, count: usize) {
        if self.is_used {
            // Replays depend on these two numbers and their order.
            self.poses.extend((0..count).map(|_| Pose {
                angle: self.random.float(self.rotation.clone()),
                spin: self.random.float(self.spin.clone()),
                age: 0,
            }));
        }
    }

    /// To be called before the particles themselves age by `elapsed` microseconds.
    pub fn update(&mut self, live: &[Particle], elapsed: i32) {
        let mut live = live.iter();
        self.poses.retain_mut(|pose| {
            pose.angle += pose.spin;
            pose.age += elapsed;
            live.next().is_some_and(|particle| particle.left > elapsed)
        });
    }

    /// Which of `count` frames a particle shows.
    pub fn frame(&self, pose: &Pose, particle: &Particle, count: usize) -> usize {
        match self.frame_time {
            Some(time) => (pose.age / time) as usize % count,
            None => (pose.age as u64 * count as u64 / (pose.age + particle.left) as u64) as usize,
        }
    }
}
