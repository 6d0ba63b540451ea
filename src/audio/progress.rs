//! The fades, glides and pause of one play. The audio thread runs them by samples and the game by ticks,
//! so that the two agree on where a play is.

use super::glide::{Aim, Glide, SILENCE, amplitude, decibels};

/// All that the game has asked of a play so far. The audio thread sees only the latest copy, and acting on
/// one twice changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Wishes {
    /// 1 from the start, and 0 from a stop.
    pub life: Aim,
    pub curve: Curve,
    /// 0 for a pause, and otherwise 1.
    pub running: Aim,
    pub decibels: Aim,
    pub pitch: Aim,
    pub pan: Aim,
    /// What the play's place in the world multiplies its volume by, and adds to its pan.
    pub nearness: Aim,
    pub side: Aim,
    pub looping: bool,
    /// The play cannot be resumed, so a pause ends it.
    pub is_abandoned: bool,
}

/// What moves evenly in a fade.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Curve {
    Decibels,
    /// One sound that rises and another that falls then add up to the same loudness.
    Power,
}

impl Curve {
    fn amplitude(self, level: f64) -> f32 {
        match self {
            Self::Decibels => amplitude(SILENCE * (1.0 - level as f32)),
            Self::Power => (level as f32).max(0.0).sqrt(),
        }
    }

    fn level(self, amplitude: f32) -> f64 {
        f64::from(match self {
            Self::Decibels => 1.0 - decibels(amplitude) / SILENCE,
            Self::Power => amplitude * amplitude,
        })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Progress {
    wishes: Wishes,
    life: Glide,
    running: Glide,
    decibels: Glide,
    pitch: Glide,
    pan: Glide,
    nearness: Glide,
    side: Glide,
}

/// How a play moved on in a stretch of time.
pub(super) struct Step {
    /// The part of the time before a pause took hold.
    pub seconds: f64,
    pub pitch: f64,
}

impl Progress {
    pub fn new(wishes: Wishes) -> Self {
        let mut life = Glide::at(0.0);
        life.follow(wishes.life);
        Self {
            wishes,
            life,
            running: Glide::at(wishes.running.value),
            decibels: Glide::at(wishes.decibels.value),
            pitch: Glide::at(wishes.pitch.value),
            pan: Glide::at(wishes.pan.value),
            nearness: Glide::at(wishes.nearness.value),
            side: Glide::at(wishes.side.value),
        }
    }

    pub fn follow(&mut self, wishes: Wishes) {
        if wishes.curve != self.wishes.curve && self.life.value > 0.0 {
            // Never 0, or else rounding, which differs between platforms, could decide when a play ends.
            let level = wishes.curve.level(self.wishes.curve.amplitude(self.life.value));
            self.life.value = level.max(1e-12);
        }
        self.wishes = wishes;
        self.life.follow(wishes.life);
        self.running.follow(wishes.running);
        self.decibels.follow(wishes.decibels);
        self.pitch.follow(wishes.pitch);
        self.pan.follow(wishes.pan);
        self.nearness.follow(wishes.nearness);
        self.side.follow(wishes.side);
    }

    /// A pause holds still the sound and all that glides in it.
    pub fn advance(&mut self, seconds: f64) -> Step {
        let unpaused = seconds.min(self.running.seconds_to_zero());
        self.running.advance(seconds);
        for glide in [&mut self.life, &mut self.decibels, &mut self.pan, &mut self.nearness, &mut self.side] {
            glide.advance(unpaused);
        }
        Step { seconds: unpaused, pitch: self.pitch.advance(unpaused) }
    }

    pub fn is_looping(&self) -> bool {
        self.wishes.looping
    }

    /// Whether a stop has run its course.
    pub fn has_ended(&self) -> bool {
        let is_paused = self.running.seconds_to_zero() == 0.0;
        self.life.seconds_to_zero() == 0.0 || (self.wishes.is_abandoned && is_paused)
    }

    #[cfg(feature = "audio")]
    pub fn volume(&self) -> f32 {
        let fades =
            self.wishes.curve.amplitude(self.life.value) * Curve::Decibels.amplitude(self.running.value);
        fades * amplitude(self.decibels.value as f32) * self.nearness.value as f32
    }

    #[cfg(feature = "audio")]
    pub fn pan(&self) -> f32 {
        (self.pan.value + self.side.value) as f32
    }
}
