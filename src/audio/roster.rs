//! Which plays are in progress, and which of them each command reaches. The engine keeps a roster by the
//! device's clock, and the game keeps another by ticks.

use super::bus::Bus;
use super::command::{Action, BusSettings, Command, Listener, Settings};
use super::glide::QUICK;
use super::progress::{Curve, Wishes};
use super::sound::Sound;
use super::voice::{Performer, Voice};

/// The most sounds that play at once.
pub(super) const MAX_VOICES: usize = 128;

/// The most stopped sounds that fade out beside those.
const MAX_STOPPING: usize = 3 * MAX_VOICES;

#[derive(Clone)]
pub(super) struct Roster<P> {
    /// Oldest first. A sound that is fading out is still here, so that later calls reach it.
    pub voices: Vec<Voice<P>>,
    paused_buses: Vec<Bus>,
    listener: Listener,
}

impl<P> Default for Roster<P> {
    fn default() -> Self {
        Self {
            voices: Vec::new(),
            paused_buses: Vec::new(),
            listener: Listener::default(),
        }
    }
}

impl<P: Performer> Roster<P> {
    pub fn forget_ended(&mut self) {
        self.voices.retain_mut(Voice::check);
    }

    /// Gives the sound that the command started, if it did.
    pub fn obey<'a>(&mut self, command: &'a Command) -> Option<&'a Sound> {
        match command {
            Command::Sound { action: Action::Play, sound, settings } => {
                self.play(sound, settings, Curve::Decibels);
                return Some(sound);
            }
            Command::Sound { action: Action::Crossfade, sound, settings } => {
                return self.crossfade(sound, settings).then_some(sound);
            }
            Command::Sound { action, sound, settings } => self.change(*action, sound, settings),
            Command::Bus(bus, settings) => self.change_bus(*bus, settings),
            Command::Listener(listener) => self.listener = *listener,
            Command::StopAll => self.voices.retain_mut(|voice| voice.stop(QUICK, Curve::Decibels)),
            Command::MasterVolume(_) => {}
        }
        None
    }

    /// Ends a tick's commands: the performers hear of them, and new plays get theirs from `start`.
    pub fn hand_over(&mut self, mut start: impl FnMut(&Sound, Bus, Wishes) -> Option<P>) {
        self.voices.retain_mut(|voice| voice.hand_over(self.listener, &mut start));
    }

    fn play(&mut self, sound: &Sound, settings: &Settings, curve: Curve) {
        self.make_room(sound.max_voices, |voice| voice.sound == *sound && !voice.is_stopping());
        self.make_room(MAX_VOICES, |voice| !voice.is_stopping());
        self.make_room(MAX_STOPPING, Voice::is_stopping);
        let voice = self.voices.push_mut(Voice::new(sound, settings, curve));
        voice.set_bus_paused(self.paused_buses.contains(&voice.bus), QUICK);
    }

    /// Cuts off voices that `counts`, until there are fewer than `limit`.
    fn make_room(&mut self, limit: usize, counts: impl Fn(&Voice<P>) -> bool) {
        while self.voices.len() >= limit {
            let counted = || self.voices.iter().enumerate().filter(|(_, voice)| counts(voice));
            // The oldest effect gives way, so that a hail of them never ends the music.
            match counted().min_by_key(|(_, voice)| voice.is_looping()) {
                Some((oldest, _)) if counted().count() >= limit => {
                    self.voices.remove(oldest).stop(QUICK, Curve::Decibels);
                }
                _ => return,
            }
        }
    }

    /// Gives whether the sound had to be started.
    fn crossfade(&mut self, sound: &Sound, settings: &Settings) -> bool {
        let (fade, mut is_playing) = (settings.fade.unwrap_or(QUICK), false);
        self.voices.retain_mut(|voice| {
            if Some(voice.bus) != settings.bus {
                return true;
            }
            let is_wanted =
                voice.is_reached_by(sound, settings) && Some(voice.is_looping()) == settings.looping;
            if is_playing || !is_wanted || voice.is_abandoned() {
                return voice.stop(fade, Curve::Power);
            }
            voice.adjust(settings, fade.max(QUICK));
            voice.revive(fade);
            is_playing = true;
            true
        });
        if !is_playing {
            self.play(sound, settings, Curve::Power);
        }
        !is_playing
    }

    fn change(&mut self, action: Action, sound: &Sound, settings: &Settings) {
        let fade = settings.fade.unwrap_or(QUICK);
        self.voices.retain_mut(|voice| {
            if !voice.is_reached_by(sound, settings) {
                return true;
            }
            voice.adjust(settings, fade);
            action != Action::Stop || voice.stop(fade, Curve::Decibels)
        });
    }

    fn change_bus(&mut self, bus: Bus, settings: &BusSettings) {
        let fade = settings.fade.unwrap_or(QUICK);
        if let Some(paused) = settings.paused {
            self.paused_buses.retain(|other| *other != bus);
            self.paused_buses.extend(paused.then_some(bus));
        }
        self.voices.retain_mut(|voice| {
            if voice.bus != bus {
                return true;
            }
            // First, so that a stop and a resume in one call do not let a paused sound be heard.
            let goes_on = !settings.stops || voice.stop(fade, Curve::Decibels);
            if let Some(paused) = settings.paused {
                voice.set_bus_paused(paused, fade);
            }
            goes_on
        });
    }
}
