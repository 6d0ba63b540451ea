use std::time::Duration;

use super::command::{Action, Command, Settings};
use super::control::within;
use super::{Sound, SoundControl, Speaker};

/// Collects a tick's commands and hands them on when it ends. Nothing flows back to the game, so
/// a replay is the same with any device or with none.
#[derive(Default)]
pub(crate) struct Mixer {
    pending: Vec<Command>,
    time: Duration,
    skipping: bool,
    /// The commands of finished ticks, each with the time at which its tick began.
    history: Option<Vec<(Duration, Command)>>,
}

impl Mixer {
    /// Remembers every command that is pending or yet to come, for a test to ask about.
    pub fn keep_history(&mut self) {
        self.history.get_or_insert_default();
    }

    /// While a replay is run through at full speed, sounds that would end by themselves are left
    /// out. Loops, stops and volumes still count, so the music is right afterwards.
    pub fn set_skipping(&mut self, skipping: bool) {
        self.skipping = skipping;
    }

    pub fn end_tick(&mut self, delta: Duration, speaker: Option<&mut Speaker>) {
        if self.skipping {
            self.pending.retain(|command| match command {
                Command::Sound { action: Action::Play, settings, .. } => settings.looping == Some(true),
                _ => true,
            });
        }
        if let Some(speaker) = speaker {
            speaker.run(&self.pending, if self.skipping { Duration::ZERO } else { delta });
        }
        match &mut self.history {
            Some(history) => history.extend(self.pending.drain(..).map(|command| (self.time, command))),
            None => self.pending.clear(),
        }
        self.time += delta;
    }

    pub fn ask(&mut self, action: Action, sound: &Sound) -> SoundControl<'_> {
        let command = Command::Sound { action, sound: sound.clone(), settings: Settings::default() };
        match self.pending.push_mut(command) {
            Command::Sound { settings, .. } => SoundControl(settings),
            _ => unreachable!("a sound's command was just pushed"),
        }
    }

    pub fn stop_all(&mut self) {
        self.pending.push(Command::StopAll);
    }

    pub fn set_volume(&mut self, volume: f32) {
        self.pending.extend(within(volume, 0.0, 1.0).map(Command::MasterVolume));
    }

    /// The remembered and pending commands, oldest first, each with its time.
    pub fn commands(&self) -> impl Iterator<Item = (Duration, &Command)> {
        let past = self.history.iter().flatten().map(|(time, command)| (*time, command));
        past.chain(self.pending.iter().map(|command| (self.time, command)))
    }

    /// All that a device would have played up to now.
    #[cfg(feature = "audio")]
    pub fn mix(&self, sample_rate: u32) -> Vec<[f32; 2]> {
        super::offline::mix(self.commands(), self.time, sample_rate)
    }
}

impl std::fmt::Debug for Mixer {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Mixer").field("pending", &self.pending).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skipping_leaves_out_only_what_would_end_by_itself() {
        let (mut mixer, sound) = (Mixer::default(), Sound::from_samples(8000, [0.5]).unwrap());
        mixer.keep_history();
        for skipping in [true, false] {
            mixer.set_skipping(skipping);
            mixer.ask(Action::Play, &sound);
            mixer.ask(Action::Play, &sound).looping(true);
            mixer.ask(Action::Stop, &sound);
            mixer.end_tick(Duration::from_secs(1), None);
        }
        let seconds: Vec<u64> = mixer.commands().map(|(time, _)| time.as_secs()).collect();
        assert_eq!(seconds, [0, 0, 1, 1, 1]);
    }
}
