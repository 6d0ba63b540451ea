//! Carries out commands on kira, for a device or for a test.

use std::time::Duration;

use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Capacities, Decibels, Tween};

use super::output::Output;
use super::player::{Cue, Remote};
use super::strip::StripHandle;
use crate::audio::bus::Bus;
use crate::audio::command::Command;
use crate::audio::glide::{QUICK, decibels};
use crate::audio::roster::{MAX_VOICES, Roster};

/// Sounds that are fading out, or were cut off a moment ago, also have a place in kira.
const SOUNDS_PER_TRACK: usize = 8 * MAX_VOICES;

const MAX_BUSES: usize = 128;

pub struct Engine {
    tracks: Tracks,
    plays: Roster<Remote>,
}

/// A track of kira's for each bus that has been named.
struct Tracks {
    manager: AudioManager<Output>,
    buses: Vec<(Bus, TrackHandle, StripHandle)>,
    has_warned: bool,
}

impl Engine {
    pub fn new(sample_rate: u32) -> (Self, Output) {
        let Ok(mut manager) = AudioManager::<Output>::new(AudioManagerSettings {
            capacities: Capacities { sub_track_capacity: MAX_BUSES, ..Capacities::default() },
            main_track_builder: Default::default(),
            internal_buffer_size: 128,
            backend_settings: sample_rate,
        });
        let output = manager.backend_mut().clone();
        let tracks = Tracks { manager, buses: Vec::new(), has_warned: false };
        (Self { tracks, plays: Roster::default() }, output)
    }

    /// Carries out the commands of one tick.
    pub fn run<'a>(&mut self, commands: impl IntoIterator<Item = &'a Command>) {
        self.plays.forget_ended();
        for command in commands {
            match command {
                Command::MasterVolume(volume) => {
                    let tween = Tween { duration: self.shortest_fade(None), ..Tween::default() };
                    self.tracks.manager.main_track().set_volume(Decibels(decibels(*volume)), tween);
                }
                Command::Bus(bus, settings) => {
                    let fade = settings.fade.unwrap_or_else(|| self.shortest_fade(Some(*bus)));
                    if let Some((_, strip)) = self.tracks.of(*bus) {
                        strip.adjust(settings, fade);
                    }
                }
                _ => {}
            }
            self.plays.obey(command);
        }
        self.plays.hand_over(|sound, bus, wishes| {
            let (track, _) = self.tracks.of(bus).filter(|_| sound.recording.length > 0)?;
            let played = track.play(Cue { sound: sound.clone(), wishes });
            played.inspect_err(|error| log::debug!("a sound was left out: {error}")).ok()
        });
    }

    /// A change cannot click where nothing is heard yet.
    fn shortest_fade(&self, bus: Option<Bus>) -> Duration {
        let mut heard = self.plays.voices.iter().filter(|voice| voice.performer.is_some());
        if heard.any(|voice| bus.is_none_or(|bus| voice.bus == bus)) { QUICK } else { Duration::ZERO }
    }
}

impl Tracks {
    fn of(&mut self, bus: Bus) -> Option<(&mut TrackHandle, &mut StripHandle)> {
        let known = self.buses.iter().position(|(other, ..)| *other == bus);
        let index = known.or_else(|| self.add(bus))?;
        let (_, track, strip) = &mut self.buses[index];
        Some((track, strip))
    }

    fn add(&mut self, bus: Bus) -> Option<usize> {
        if self.buses.len() == MAX_BUSES {
            if !std::mem::replace(&mut self.has_warned, true) {
                log::warn!("{bus:?} is silent, because a game can have only {MAX_BUSES} buses");
            }
            return None;
        }
        let (strip, effect) = StripHandle::new();
        let builder = TrackBuilder::new().sound_capacity(SOUNDS_PER_TRACK).with_built_effect(effect);
        self.buses.push((bus, self.manager.add_sub_track(builder).ok()?, strip));
        Some(self.buses.len() - 1)
    }
}
