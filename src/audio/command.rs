//! What a game asks of the mixer, as plain data.

#![cfg_attr(not(feature = "audio"), expect(dead_code, reason = "only the engine reads the settings"))]

use std::time::Duration;

use super::Sound;

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Sound { action: Action, sound: Sound, settings: Settings },
    StopAll,
    MasterVolume(f32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Play,
    Adjust,
    Stop,
}

/// `None` means the default for a new play, and no change for one in progress.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Settings {
    pub volume: Option<f32>,
    pub pitch: Option<f32>,
    pub pan: Option<f32>,
    pub looping: Option<bool>,
    pub paused: Option<bool>,
    pub fade: Option<Duration>,
    pub tag: Option<u64>,
}
