//! Carries out commands on kira, for a device or for a test.

use std::time::Duration;

use kira::backend::Backend;
use kira::sound::static_sound::{StaticSoundHandle, StaticSoundSettings};
use kira::sound::{PlaybackState, Region};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};

use super::Sound;
use super::command::{Action, Command, Settings};

/// The most sounds that play at once.
const MAX_VOICES: usize = 128;

/// Stopped sounds keep their place in kira while they fade out.
const KIRA_CAPACITY: usize = 8 * MAX_VOICES;

/// The shortest change that does not click.
const QUICK: Duration = Duration::from_millis(10);

pub(super) struct Engine<B: Backend> {
    pub manager: AudioManager<B>,
    /// Oldest first.
    voices: Vec<Voice>,
}

/// One play of a sound.
struct Voice {
    sound: Sound,
    tag: Option<u64>,
    looping: bool,
    paused: bool,
    pause_fade: Tween,
    handle: StaticSoundHandle,
}

impl<B: Backend> Engine<B> {
    pub fn new(backend_settings: B::Settings) -> Result<Self, B::Error> {
        let manager = AudioManager::new(AudioManagerSettings {
            capacities: Default::default(),
            main_track_builder: MainTrackBuilder::new().sound_capacity(KIRA_CAPACITY),
            internal_buffer_size: 128,
            backend_settings,
        })?;
        Ok(Self { manager, voices: Vec::new() })
    }

    /// Carries out the commands of one tick.
    pub fn run<'a>(&mut self, commands: impl IntoIterator<Item = &'a Command>) {
        self.voices.retain(|voice| voice.handle.state() != PlaybackState::Stopped);
        for command in commands {
            match command {
                Command::Sound { action: Action::Play, sound, settings } => self.play(sound, settings),
                Command::Sound { action, sound, settings } => self.change(*action, sound, settings),
                Command::StopAll => {
                    self.voices.drain(..).for_each(|mut voice| voice.handle.stop(tween(QUICK)));
                }
                Command::MasterVolume(volume) => {
                    let glide = if self.voices.is_empty() { Duration::ZERO } else { QUICK };
                    self.manager.main_track().set_volume(decibels(*volume), tween(glide));
                }
            }
        }
        self.voices.iter_mut().for_each(Voice::settle_pause);
    }

    fn play(&mut self, sound: &Sound, settings: &Settings) {
        if sound.samples.is_empty() {
            return;
        }
        if self.voices.len() == MAX_VOICES {
            // The oldest effect gives way, so that a hail of them never ends the music.
            let oldest = self.voices.iter().position(|voice| !voice.looping).unwrap_or(0);
            self.voices.remove(oldest).handle.stop(tween(QUICK));
        }
        let looping = settings.looping.unwrap_or(false);
        let start = StaticSoundSettings::new()
            .volume(decibels(settings.volume.unwrap_or(1.0)))
            .playback_rate(f64::from(settings.pitch.unwrap_or(1.0)))
            .panning(settings.pan.unwrap_or(0.0))
            .loop_region(loop_region(looping))
            .fade_in_tween(settings.fade.map(tween));
        match self.manager.play(sound.samples.to_data(start)) {
            Ok(handle) => self.voices.push(Voice {
                sound: sound.clone(),
                tag: settings.tag,
                looping,
                paused: settings.paused.unwrap_or(false),
                pause_fade: tween(Duration::ZERO),
                handle,
            }),
            Err(error) => log::debug!("a sound was left out: {error}"),
        }
    }

    fn change(&mut self, action: Action, sound: &Sound, settings: &Settings) {
        let glide = tween(settings.fade.unwrap_or(QUICK));
        self.voices.retain_mut(|voice| {
            if voice.sound != *sound || settings.tag.is_some_and(|tag| voice.tag != Some(tag)) {
                return true;
            }
            voice.adjust(settings, glide);
            if action == Action::Stop {
                voice.handle.stop(glide);
            }
            action != Action::Stop
        });
    }
}

impl Voice {
    fn adjust(&mut self, settings: &Settings, glide: Tween) {
        if let Some(volume) = settings.volume {
            self.handle.set_volume(decibels(volume), glide);
        }
        if let Some(pitch) = settings.pitch {
            self.handle.set_playback_rate(f64::from(pitch), glide);
        }
        if let Some(pan) = settings.pan {
            self.handle.set_panning(pan, glide);
        }
        if let Some(looping) = settings.looping {
            self.looping = looping;
            self.handle.set_loop_region(loop_region(looping));
        }
        if let Some(paused) = settings.paused {
            (self.paused, self.pause_fade) = (paused, glide);
        }
    }

    /// Of a pause and a resume that reach kira together the resume wins, whichever came last.
    /// So the wish is compared with the state on every tick.
    fn settle_pause(&mut self) {
        match (self.handle.state(), self.paused) {
            (PlaybackState::Playing | PlaybackState::Resuming, true) => self.handle.pause(self.pause_fade),
            (PlaybackState::Paused | PlaybackState::Pausing, false) => self.handle.resume(self.pause_fade),
            _ => {}
        }
    }
}

fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.log10()).max(Decibels::SILENCE.0))
}

fn tween(duration: Duration) -> Tween {
    Tween { duration, ..Tween::default() }
}

fn loop_region(looping: bool) -> Option<Region> {
    looping.then(|| Region::from(..))
}
