use std::ops::Range;
use std::time::Duration;

use glam::Vec2;

use super::bus::Bus;
use super::command::{BusSettings, Settings};
use super::limits::CUTOFFS;

/// The settings of a sound that is being played, adjusted or stopped. They take effect when the
/// tick ends. A number outside its range counts as the nearest end, and NaN as not given.
///
/// ```
/// # use keyblit::{Sound, Tick};
/// # use std::time::Duration;
/// fn start_rain(tick: &mut Tick, rain: &Sound) {
///     tick.play(rain).looping(true).volume(0.6).fade(Duration::from_secs(1));
/// }
/// ```
#[derive(Debug)]
pub struct SoundControl<'a>(pub(super) &'a mut Settings);

impl SoundControl<'_> {
    /// Multiplies the samples, by 0 to 16. A voice starts at 1.
    pub fn volume(self, volume: f32) -> Self {
        self.0.volume = within(volume, 0.0, 16.0);
        self
    }

    /// Multiplies the speed, by 1/16 to 16: 2 is an octave up and half as long. A voice starts at 1.
    pub fn pitch(self, pitch: f32) -> Self {
        self.0.pitch = within(pitch, 1.0 / 16.0, 16.0);
        self
    }

    /// A [`pitch`](Self::pitch) somewhere in the range, so that a repeated effect does not tire the ear.
    /// It takes nothing from [`Tick::random`](crate::Tick::random), so adding it leaves replays as they were.
    pub fn random_pitch(self, range: Range<f32>) -> Self {
        let pitch = range.start + self.0.luck * (range.end - range.start);
        self.pitch(pitch)
    }

    /// From -1, the left speaker alone, to 1, the right, at equal power. A voice starts at 0.
    pub fn pan(self, pan: f32) -> Self {
        self.0.pan = within(pan, -1.0, 1.0);
        self
    }

    /// Places the sound in the world. It is quieter the further it is from the
    /// [listener](crate::Tick::set_listener), and is panned to its side.
    #[doc(alias = "position", alias = "spatial")]
    pub fn at(self, position: impl Into<Vec2>) -> Self {
        self.0.position = Some(position.into()).filter(|position| !position.is_nan());
        self
    }

    /// Whether the sound repeats, without a gap, until it is stopped. [`Sound::with_loop`](crate::Sound::with_loop)
    /// chooses the part that does.
    pub fn looping(self, looping: bool) -> Self {
        self.0.looping = Some(looping);
        self
    }

    /// Whether the sound waits in silence, keeping its place.
    pub fn paused(self, paused: bool) -> Self {
        self.0.paused = Some(paused);
        self
    }

    /// How long a voice fades in, an adjustment ramps or a stop fades out. Without it a voice
    /// starts at once, and the others take 10 ms so that they do not click.
    pub fn fade(self, duration: Duration) -> Self {
        self.0.fade = Some(duration);
        self
    }

    /// Tells voices of one sound apart, such as the engines of two cars: an adjustment or a stop
    /// with a tag reaches only the voices that were given the same one.
    pub fn tag(self, tag: u64) -> Self {
        self.0.tag = Some(tag);
        self
    }

    /// The bus that a voice goes to, and stays on. An adjustment or a stop with a bus reaches only the
    /// voices on that one.
    pub fn bus(self, bus: Bus) -> Self {
        self.0.bus = Some(bus);
        self
    }
}

/// The settings of a [`Bus`]. They take effect when the tick ends, and hold for later voices too.
/// A number outside its range counts as the nearest end, and NaN as not given.
///
/// ```
/// # use keyblit::{Bus, Tick};
/// fn show_pause(tick: &mut Tick, paused: bool) {
///     tick.bus(Bus::EFFECTS).paused(paused);
///     tick.bus(Bus::MUSIC).low_pass(paused.then_some(700.0));
/// }
/// ```
#[derive(Debug)]
pub struct BusControl<'a>(pub(super) &'a mut BusSettings);

impl BusControl<'_> {
    /// Multiplies the volume of its sounds, by 0 to 1. It starts at 1.
    pub fn volume(self, volume: f32) -> Self {
        self.0.volume = within(volume, 0.0, 1.0);
        self
    }

    /// Whether its sounds wait in silence, keeping their places. Sounds that are started meanwhile wait too.
    pub fn paused(self, paused: bool) -> Self {
        self.0.paused = Some(paused);
        self
    }

    /// Muffles its sounds above a frequency, from 20 to 20,000 Hz. `None` takes the filter away.
    #[doc(alias = "filter", alias = "muffle")]
    pub fn low_pass(self, hertz: impl Into<Option<f32>>) -> Self {
        self.0.cutoff = within(hertz.into().unwrap_or(CUTOFFS.end), CUTOFFS.start, CUTOFFS.end);
        self
    }

    /// Ends the sounds that are on it now.
    pub fn stop(self) -> Self {
        self.0.stops = true;
        self
    }

    /// How long these changes take. Without it they take 10 ms, so that they do not click.
    pub fn fade(self, duration: Duration) -> Self {
        self.0.fade = Some(duration);
        self
    }
}

pub(super) fn within(value: f32, min: f32, max: f32) -> Option<f32> {
    (!value.is_nan()).then(|| value.clamp(min, max))
}
