use std::time::Duration;

use super::command::Settings;

/// The settings of a sound that is being played, adjusted or stopped. They take effect when the
/// tick ends. A number outside its range counts as the nearest end, and NaN as not given.
///
/// ```
/// # use keyblit::{Sound, Tick};
/// # use std::time::Duration;
/// fn change_music(tick: &mut Tick, old: &Sound, new: &Sound) {
///     let second = Duration::from_secs(1);
///     tick.stop(old).fade(second);
///     tick.play(new).looping(true).volume(0.6).fade(second);
/// }
/// ```
#[derive(Debug)]
pub struct SoundControl<'a>(pub(super) &'a mut Settings);

impl SoundControl<'_> {
    /// Multiplies the samples, by 0 to 16. A play starts at 1.
    pub fn volume(self, volume: f32) -> Self {
        self.0.volume = within(volume, 0.0, 16.0);
        self
    }

    /// Multiplies the speed, by 1/16 to 16: 2 is an octave up and half as long. A play starts at 1.
    pub fn pitch(self, pitch: f32) -> Self {
        self.0.pitch = within(pitch, 1.0 / 16.0, 16.0);
        self
    }

    /// From -1, the left speaker alone, to 1, the right, at equal power. A play starts at 0.
    pub fn pan(self, pan: f32) -> Self {
        self.0.pan = within(pan, -1.0, 1.0);
        self
    }

    /// Whether the sound repeats, without a gap, until it is stopped.
    pub fn looping(self, looping: bool) -> Self {
        self.0.looping = Some(looping);
        self
    }

    /// Whether the sound waits in silence, keeping its place.
    pub fn paused(self, paused: bool) -> Self {
        self.0.paused = Some(paused);
        self
    }

    /// How long a play fades in, an adjustment glides or a stop fades out. Without it a play
    /// starts at once, and the others take 10 ms so that they do not click.
    pub fn fade(self, duration: Duration) -> Self {
        self.0.fade = Some(duration);
        self
    }

    /// Tells plays of one sound apart, such as the engines of two cars: an adjustment or a stop
    /// with a tag reaches only the plays that were given the same one.
    pub fn tag(self, tag: u64) -> Self {
        self.0.tag = Some(tag);
        self
    }
}

pub(super) fn within(value: f32, min: f32, max: f32) -> Option<f32> {
    (!value.is_nan()).then(|| value.clamp(min, max))
}
