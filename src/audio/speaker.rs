//! The audio device. It opens at the first sound, so that a silent program never touches it, and on
//! a thread of its own, so that no frame waits for it.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use super::command::{Action, Command};
use super::engine::Engine;

/// The commands of each tick in turn.
type Ticks = Receiver<Vec<Command>>;

pub(super) struct Speaker {
    serve: fn(Ticks),
    /// Before the first sound, the master volume is all that a command can change.
    volume: f32,
    thread: Option<(Sender<Vec<Command>>, JoinHandle<()>)>,
}

impl Speaker {
    pub fn new() -> Self {
        Self { serve: serve_default_device, volume: 1.0, thread: None }
    }

    /// Carries out the commands of one tick.
    pub fn run(&mut self, commands: &[Command]) {
        let plays = |command: &Command| matches!(command, Command::Sound { action: Action::Play, .. });
        if self.thread.is_none() && commands.iter().any(plays) {
            let ((sender, ticks), serve) = (mpsc::channel(), self.serve);
            self.thread = Some((sender, thread::spawn(move || serve(ticks))));
            self.run(&[Command::MasterVolume(self.volume)]);
        }
        if let Some((sender, _)) = &self.thread {
            // Without a device the thread has ended, and the game plays on in silence.
            _ = sender.send(commands.to_vec());
            return;
        }
        for command in commands {
            if let Command::MasterVolume(volume) = command {
                self.volume = *volume;
            }
        }
    }
}

/// The program must not exit while the thread is inside the system's audio library.
impl Drop for Speaker {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            // A panic there has been printed already.
            _ = thread.join();
        }
    }
}

fn serve_default_device(ticks: Ticks) {
    match Engine::<kira::DefaultBackend>::new(Default::default()) {
        Ok(mut engine) => ticks.iter().for_each(|commands| engine.run(&commands)),
        Err(error) => log::warn!("no sound: cannot open the audio device: {error}"),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::OnceLock;

    use super::*;
    use crate::audio::Sound;

    #[test]
    fn the_first_play_opens_the_device_at_the_volume_set_before() {
        static SERVED: OnceLock<Vec<Command>> = OnceLock::new();
        let sound = Sound::from_samples(8000, [0.5]).unwrap();
        let ask = |action| Command::Sound { action, sound: sound.clone(), settings: Default::default() };
        let mut speaker = Speaker::new();
        speaker.serve = |ticks| SERVED.set(ticks.iter().flatten().collect()).unwrap();

        speaker.run(&[Command::MasterVolume(0.5), ask(Action::Stop), Command::StopAll]);
        assert!(speaker.thread.is_none());
        speaker.run(&[ask(Action::Play)]);
        speaker.run(&[Command::StopAll]);
        drop(speaker);
        let served = SERVED.get().unwrap();
        assert!(
            matches!(served[..], [Command::MasterVolume(0.5), Command::Sound { .. }, Command::StopAll]),
            "{served:?}"
        );
    }
}
