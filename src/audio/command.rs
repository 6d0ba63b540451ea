//! What a game asks of the mixer, as plain data.

#![cfg_attr(not(feature = "audio"), expect(dead_code, reason = "only the engine reads some settings"))]

use std::time::Duration;

use glam::Vec2;

use super::bus::Bus;
use super::sound::Sound;

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Sound { action: Action, sound: Sound, settings: Settings },
    Bus(Bus, BusSettings),
    Listener(Listener),
    StopAll,
    MasterVolume(f32),
}

impl Command {
    /// Whether it can make a silent game heard.
    pub fn may_start_a_sound(&self) -> bool {
        matches!(self, Self::Sound { action: Action::Play | Action::Crossfade, .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Play,
    Crossfade,
    Adjust,
    Stop,
}

/// `None` means the default for a new play, and no change for one in progress.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Settings {
    pub volume: Option<f32>,
    pub pitch: Option<f32>,
    pub pan: Option<f32>,
    pub position: Option<Vec2>,
    pub looping: Option<bool>,
    pub paused: Option<bool>,
    pub fade: Option<Duration>,
    pub tag: Option<u64>,
    pub bus: Option<Bus>,
    /// A random number from 0 to 1, for a random pitch.
    pub luck: f32,
}

/// `None` means no change.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BusSettings {
    pub volume: Option<f32>,
    /// In hertz.
    pub cutoff: Option<f32>,
    pub paused: Option<bool>,
    pub stops: bool,
    pub fade: Option<Duration>,
}

/// Where placed sounds are heard from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Listener {
    pub position: Vec2,
    /// The distance at which a sound is silent.
    pub range: f32,
}

impl Listener {
    /// The volume and the pan of a sound at `position`.
    pub fn hear(self, position: Vec2) -> (f32, f32) {
        let offset = (position - self.position) / self.range;
        let distance = offset.length();
        if distance.is_nan() { (0.0, 0.0) } else { ((1.0 - distance).max(0.0), offset.x.clamp(-1.0, 1.0)) }
    }
}
