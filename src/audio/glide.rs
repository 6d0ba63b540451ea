//! Numbers that move evenly to where a game wants them.

use std::time::Duration;

/// The shortest change that does not click.
pub(super) const QUICK: Duration = Duration::from_millis(10);

/// The level that counts as silence, in decibels.
pub(super) const SILENCE: f32 = -60.0;

/// A value that was asked for, and how long it may take to get there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Aim {
    pub value: f32,
    pub fade: Duration,
}

impl Aim {
    pub fn new(value: f32) -> Self {
        Self { value, fade: Duration::ZERO }
    }

    /// Asking again can only hurry a change, so that a game may ask on every tick.
    pub fn ask(&mut self, value: f32, fade: Duration) {
        *self = Self {
            value,
            fade: if value == self.value { fade.min(self.fade) } else { fade },
        };
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Glide {
    pub value: f64,
    target: f64,
    seconds_left: f64,
}

impl Glide {
    pub fn at(value: f32) -> Self {
        Self { value: value.into(), target: value.into(), seconds_left: 0.0 }
    }

    /// Following the same aim twice changes nothing.
    pub fn follow(&mut self, aim: Aim) {
        let (target, seconds) = (f64::from(aim.value), aim.fade.as_secs_f64());
        if target != self.target || seconds < self.seconds_left {
            (self.target, self.seconds_left) = (target, seconds);
            self.advance(0.0);
        }
    }

    /// Gives the mean value over that time.
    pub fn advance(&mut self, seconds: f64) -> f64 {
        let (start, moving) = (self.value, seconds.min(self.seconds_left));
        self.value = if seconds < self.seconds_left {
            start + (self.target - start) * (seconds / self.seconds_left)
        } else {
            self.target
        };
        self.seconds_left -= moving;
        if moving == 0.0 { self.value } else { self.value + (start - self.value) / 2.0 * (moving / seconds) }
    }

    /// How long it has until it comes to rest at 0, which is for ever if it is bound elsewhere.
    pub fn seconds_to_zero(&self) -> f64 {
        match (self.target, self.value) {
            (0.0, 0.0) => 0.0,
            (0.0, _) => self.seconds_left,
            _ => f64::INFINITY,
        }
    }
}

pub(super) fn decibels(amplitude: f32) -> f32 {
    (20.0 * amplitude.log10()).max(SILENCE)
}

pub(super) fn amplitude(decibels: f32) -> f32 {
    if decibels <= SILENCE { 0.0 } else { 10_f32.powf(decibels / 20.0) }
}
