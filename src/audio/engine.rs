//! Carries out commands on kira, for a device or for a test.

use std::time::Duration;

use kira::sound::Region;
use kira::sound::static_sound::{StaticSoundHandle, StaticSoundSettings};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};

use super::Sound;
use super::command::{Action, Command, Settings};
use super::fader::{Faded, Fader};
use super::output::Output;

/// The most sounds that play at once.
const MAX_VOICES: usize = 128;

/// The most stopped sounds that fade out beside those.
const MAX_STOPPING: usize = 3 * MAX_VOICES;

/// Sounds that were cut off also keep their place in kira for a moment.
const KIRA_CAPACITY: usize = 8 * MAX_VOICES;

/// The shortest change that does not click.
const QUICK: Duration = Duration::from_millis(10);

pub(super) struct Engine {
    manager: AudioManager<Output>,
    /// Oldest first. A sound that is fading out is still here, so that later calls reach it.
    voices: Vec<Voice>,
}

/// One play of a sound.
struct Voice {
    sound: Sound,
    tag: Option<u64>,
    looping: bool,
    handle: StaticSoundHandle,
    fader: Fader,
}

impl Engine {
    pub fn new(sample_rate: u32) -> (Self, Output) {
        let Ok(mut manager) = AudioManager::<Output>::new(AudioManagerSettings {
            capacities: Default::default(),
            main_track_builder: MainTrackBuilder::new().sound_capacity(KIRA_CAPACITY),
            internal_buffer_size: 128,
            backend_settings: sample_rate,
        });
        let output = manager.backend_mut().clone();
        (Self { manager, voices: Vec::new() }, output)
    }

    /// Carries out the commands of one tick.
    pub fn run<'a>(&mut self, commands: impl IntoIterator<Item = &'a Command>) {
        self.voices.retain(|voice| !voice.fader.has_ended());
        for command in commands {
            match command {
                Command::Sound { action: Action::Play, sound, settings } => self.play(sound, settings),
                Command::Sound { action, sound, settings } => self.change(*action, sound, settings),
                Command::StopAll => self.voices.drain(..).for_each(|mut voice| voice.fader.abandon(QUICK)),
                Command::MasterVolume(volume) => {
                    let glide = if self.voices.is_empty() { Duration::ZERO } else { QUICK };
                    self.manager.main_track().set_volume(decibels(*volume), tween(glide));
                }
            }
        }
    }

    fn play(&mut self, sound: &Sound, settings: &Settings) {
        if sound.samples.is_empty() {
            return;
        }
        self.make_room(MAX_VOICES, |voice| !voice.fader.is_stopping());
        self.make_room(MAX_STOPPING, |voice| voice.fader.is_stopping());
        let looping = settings.looping.unwrap_or(false);
        let start = StaticSoundSettings::new()
            .volume(decibels(settings.volume.unwrap_or(1.0)))
            .playback_rate(f64::from(settings.pitch.unwrap_or(1.0)))
            .panning(settings.pan.unwrap_or(0.0))
            .loop_region(loop_region(looping));
        let paused = settings.paused.unwrap_or(false);
        match self.manager.play(Faded { sound: sound.samples.to_data(start), fade_in: settings.fade, paused })
        {
            Ok((handle, fader)) => {
                self.voices.push(Voice { sound: sound.clone(), tag: settings.tag, looping, handle, fader });
            }
            Err(error) => log::debug!("a sound was left out: {error}"),
        }
    }

    /// Cuts off one of the voices that `counts`, if there are `limit` of them.
    fn make_room(&mut self, limit: usize, counts: fn(&Voice) -> bool) {
        let counted = || self.voices.iter().enumerate().filter(|(_, voice)| counts(voice));
        // The oldest effect gives way, so that a hail of them never ends the music.
        if counted().count() >= limit
            && let Some((oldest, _)) = counted().min_by_key(|(_, voice)| voice.looping)
        {
            self.voices.remove(oldest).fader.abandon(QUICK);
        }
    }

    fn change(&mut self, action: Action, sound: &Sound, settings: &Settings) {
        let fade = settings.fade.unwrap_or(QUICK);
        self.voices.retain_mut(|voice| {
            if voice.sound != *sound || settings.tag.is_some_and(|tag| voice.tag != Some(tag)) {
                return true;
            }
            voice.adjust(settings, fade);
            match action {
                Action::Stop if fade <= QUICK => {
                    voice.fader.abandon(fade);
                    return false;
                }
                // A paused sound has nothing to fade out, and a later resume must not bring it back.
                Action::Stop if voice.fader.is_paused() => voice.fader.abandon(fade),
                Action::Stop => voice.fader.stop(fade),
                Action::Play | Action::Adjust => {}
            }
            true
        });
    }
}

impl Voice {
    fn adjust(&mut self, settings: &Settings, fade: Duration) {
        let glide = tween(fade);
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
            self.fader.set_paused(paused, fade);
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
