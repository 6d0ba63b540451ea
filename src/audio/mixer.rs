use std::time::Duration;

use glam::Vec2;

use super::bus::Bus;
use super::command::{Action, BusSettings, Command, Listener, Settings};
use super::control::{BusControl, SoundControl, within};
#[cfg(feature = "audio")]
use super::platform::Speaker;
use super::playhead::Playhead;
use super::roster::Roster;
#[cfg(not(feature = "audio"))]
use super::silence::Speaker;
use super::sound::Sound;
use crate::base::Random;

/// Collects a tick's commands and hands them on when it ends. Nothing flows back from a device, so
/// a replay is the same with any device or with none.
pub(crate) struct Mixer {
    pending: Vec<Command>,
    /// The plays in progress, by the game's clock.
    plays: Roster<Playhead>,
    time: Duration,
    skipping: bool,
    /// Apart from the game's, so that sounds cannot change a play.
    random: Random,
    /// The size of the picture that the listener is in the middle of, until the game places it.
    picture: Option<Vec2>,
    history: Option<History>,
}

/// What happened in finished ticks.
#[derive(Default)]
struct History {
    /// Each with the time at which its tick began.
    #[cfg(feature = "audio")]
    commands: Vec<(Duration, Command)>,
    started: Vec<Sound>,
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            pending: Vec::new(),
            plays: Roster::default(),
            time: Duration::ZERO,
            skipping: false,
            random: Random::new(0),
            picture: Some(Vec2::ZERO),
            history: None,
        }
    }
}

impl Mixer {
    /// Remembers every command that is pending or yet to come, for a test to ask about.
    pub fn keep_history(&mut self) {
        self.history.get_or_insert_default();
    }

    /// While a replay is run through at full speed, sounds that would end by themselves are not
    /// heard. Loops, stops and volumes still count, so the music is right afterwards.
    pub fn set_skipping(&mut self, skipping: bool) {
        self.skipping = skipping;
    }

    pub fn end_tick(&mut self, delta: Duration, picture: Vec2, speaker: Option<&mut Speaker>) {
        if self.picture.is_some_and(|size| size != picture) {
            self.set_listener(picture / 2.0, picture.length());
            self.picture = Some(picture);
        }
        self.follow_plays(delta);
        if self.skipping {
            self.pending.retain(|command| match command {
                Command::Sound { action: Action::Play, settings, .. } => settings.looping == Some(true),
                _ => true,
            });
        }
        if let Some(speaker) = speaker {
            speaker.run(&self.pending, if self.skipping { Duration::ZERO } else { delta });
        }
        #[cfg(feature = "audio")]
        if let Some(history) = &mut self.history {
            history.commands.extend(self.pending.drain(..).map(|command| (self.time, command)));
        }
        self.pending.clear();
        self.time += delta;
    }

    fn follow_plays(&mut self, delta: Duration) {
        for command in &self.pending {
            if let (Some(sound), Some(history)) = (self.plays.obey(command), &mut self.history) {
                history.started.push(sound.clone());
            }
        }
        self.plays.hand_over(|sound, _, wishes| Some(Playhead::new(sound, wishes)));
        for playhead in self.plays.voices.iter_mut().filter_map(|voice| voice.performer.as_mut()) {
            playhead.advance(delta);
        }
        self.plays.forget_ended();
    }

    pub fn ask(&mut self, action: Action, sound: &Sound) -> SoundControl<'_> {
        let settings = Settings { luck: self.random.float(0.0..1.0), ..Settings::default() };
        match self.pending.push_mut(Command::Sound { action, sound: sound.clone(), settings }) {
            Command::Sound { settings, .. } => SoundControl(settings),
            _ => unreachable!("a sound's command was just pushed"),
        }
    }

    pub fn bus(&mut self, bus: Bus) -> BusControl<'_> {
        match self.pending.push_mut(Command::Bus(bus, BusSettings::default())) {
            Command::Bus(_, settings) => BusControl(settings),
            _ => unreachable!("a bus's command was just pushed"),
        }
    }

    pub fn stop_all(&mut self) {
        self.pending.push(Command::StopAll);
    }

    pub fn set_volume(&mut self, volume: f32) {
        self.pending.extend(within(volume, 0.0, 1.0).map(Command::MasterVolume));
    }

    pub fn set_listener(&mut self, position: Vec2, range: f32) {
        if let Some(range) = within(range, f32::MIN_POSITIVE, f32::MAX).filter(|_| !position.is_nan()) {
            self.pending.push(Command::Listener(Listener { position, range }));
            self.picture = None;
        }
    }

    /// The sounds that the remembered and pending commands start, oldest first.
    pub fn started(&self) -> Vec<Sound> {
        let mut plays = self.plays.clone();
        let pending = self.pending.iter().filter_map(|command| plays.obey(command));
        self.history.iter().flat_map(|history| &history.started).chain(pending).cloned().collect()
    }

    /// All that a device would have played up to now.
    #[cfg(feature = "audio")]
    pub fn mix(&self, sample_rate: u32) -> Vec<[f32; 2]> {
        let commands = self.history.iter().flat_map(|history| &history.commands);
        super::engine::mix(commands.map(|(time, command)| (*time, command)), self.time, sample_rate)
    }
}

#[cfg(feature = "sound-timing")]
impl Mixer {
    /// How many ticks a play at a pitch of 1 is in progress for.
    pub fn length(sound: &Sound, tick_rate: u32) -> u64 {
        let time = sound.duration().saturating_sub(super::playhead::HEAD_START);
        (time * tick_rate).as_nanos().div_ceil(1_000_000_000) as u64
    }

    /// The position in ticks of the newest play of `sound`, among those with the tag if there is one.
    pub fn position(&self, sound: &Sound, tag: Option<u64>, tick_rate: u32) -> Option<u64> {
        let wanted = Settings { tag, ..Settings::default() };
        let is_asked = |asked: Action| {
            self.pending.iter().any(|command| {
                matches!(command, Command::Sound { action, sound: it, settings }
                    if *action == asked && it == sound && (tag.is_none() || settings.tag == tag))
            })
        };
        if is_asked(Action::Play) {
            return Some(0);
        }
        let newest = self.plays.voices.iter().rfind(|voice| voice.is_reached_by(sound, &wanted));
        let position =
            newest.and_then(|voice| Some((voice.performer.as_ref()?.position * tick_rate).as_secs()));
        position.or_else(|| is_asked(Action::Crossfade).then_some(0))
    }
}

impl std::fmt::Debug for Mixer {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Mixer").field("pending", &self.pending).finish_non_exhaustive()
    }
}

#[cfg(test)]
#[cfg(feature = "audio")]
mod tests {
    use super::*;

    #[test]
    fn skipping_leaves_out_only_what_would_end_by_itself_and_the_game_cannot_tell() {
        let mut mixer = Mixer::default();
        let [effect, music] = [0.25, 0.5].map(|level| Sound::from_samples(1000, [level; 5000]).unwrap());
        mixer.keep_history();
        mixer.set_skipping(true);
        mixer.ask(Action::Play, &effect);
        mixer.ask(Action::Play, &music).looping(true);
        mixer.end_tick(Duration::from_secs(1), Vec2::ONE, None);
        assert_eq!(mixer.mix(1000), [[0.5; 2]; 1000]);
        assert_eq!(mixer.position(&effect, None, 60), Some(60));
    }
}
