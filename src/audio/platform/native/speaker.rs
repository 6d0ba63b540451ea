//! Keeps a game's sound on the audio device. That opens at the first sound, so that a silent program
//! never touches it, and on a thread of its own, so that no frame waits for it.

use std::mem::discriminant;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::device::{Device, USUAL_SAMPLE_RATE};
use crate::audio::command::{BusSettings, Command};
use crate::audio::engine::{Engine, Output};

/// The least game time between two attempts to open a device.
const RETRY: Duration = Duration::from_millis(500);

/// A tick's commands and its length.
type TickSounds = (Vec<Command>, Duration);

pub(crate) struct Speaker {
    serve: fn(Receiver<TickSounds>),
    /// What was set before the first sound: at most one command for each bus, the listener and the volume.
    early: Vec<Command>,
    thread: Option<(Sender<TickSounds>, JoinHandle<()>)>,
    /// Whether the last tick was of no length.
    is_held: bool,
}

impl Speaker {
    pub fn new() -> Self {
        Self {
            serve: serve_default_device,
            early: Vec::new(),
            thread: None,
            is_held: true,
        }
    }

    /// Carries out the commands of one tick, which lasts for `delta`. One of no length is skipped or
    /// paused: it holds every sound where it is, until a tick with a length.
    pub fn run(&mut self, commands: &[Command], delta: Duration) {
        let was_held = std::mem::replace(&mut self.is_held, delta.is_zero());
        if was_held && self.is_held && commands.is_empty() {
            return;
        }
        if self.thread.is_none() && commands.iter().any(Command::may_start_a_sound) {
            let ((sender, ticks), serve) = (mpsc::channel(), self.serve);
            self.thread = Some((sender, thread::spawn(move || serve(ticks))));
            let early = std::mem::take(&mut self.early);
            self.run(&early, Duration::ZERO);
            self.is_held = delta.is_zero();
        }
        if let Some((sender, _)) = &self.thread {
            // If the thread has panicked, the game plays on in silence.
            _ = sender.send((commands.to_vec(), delta));
            return;
        }
        commands.iter().for_each(|command| self.remember(command));
    }

    fn remember(&mut self, command: &Command) {
        match *command {
            Command::Sound { .. } | Command::StopAll => {}
            Command::Listener(_) | Command::MasterVolume(_) => {
                self.early.retain(|earlier| discriminant(earlier) != discriminant(command));
                self.early.push(command.clone());
            }
            Command::Bus(bus, new) => {
                let same_bus = |earlier: &mut Command| matches!(earlier, Command::Bus(it, _) if *it == bus);
                let old = match self.early.extract_if(.., same_bus).next() {
                    Some(Command::Bus(_, old)) => old,
                    _ => BusSettings::default(),
                };
                let (volume, cutoff) = (new.volume.or(old.volume), new.cutoff.or(old.cutoff));
                let both = BusSettings { volume, cutoff, paused: new.paused.or(old.paused), ..old };
                self.early.push(Command::Bus(bus, both));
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

fn serve_default_device(ticks: Receiver<TickSounds>) {
    let (mut engine, output) = Engine::new(USUAL_SAMPLE_RATE);
    let mut connection = Connection { output, device: None, until_retry: Duration::ZERO, has_warned: false };
    let mut is_held = true;
    loop {
        let tick = ticks.try_recv().or_else(|error| {
            // Opening can be slow, so it waits until no tick does.
            if error == TryRecvError::Empty && !is_held {
                connection.mend();
            }
            ticks.recv()
        });
        let Ok((commands, delta)) = tick else { return };
        let was_held = std::mem::replace(&mut is_held, delta.is_zero());
        if is_held {
            // Without a device, nothing moves the sounds on.
            (connection.device, connection.until_retry) = (None, Duration::ZERO);
        } else if was_held {
            // This tick's sounds must not go by unheard.
            connection.mend();
        }
        engine.run(&commands);
        connection.pass(delta);
    }
}

/// The device, or the wait for one.
struct Connection {
    output: Output,
    device: Option<Device>,
    until_retry: Duration,
    /// Whether the present silence has been logged.
    has_warned: bool,
}

impl Connection {
    /// Without a device the sounds go on unheard, so that it returns to the music and not to old effects.
    fn pass(&mut self, delta: Duration) {
        self.until_retry = self.until_retry.saturating_sub(delta);
        if self.device.as_ref().is_none_or(|device| device.loss().is_some()) {
            self.output.skip(delta);
        }
    }

    fn mend(&mut self) {
        if let Some(loss) = self.device.as_ref().and_then(Device::loss) {
            log::warn!("no sound for now: the audio device was lost: {loss}");
            (self.device, self.has_warned) = (None, true);
        }
        if self.device.is_some() || !self.until_retry.is_zero() {
            return;
        }
        self.until_retry = RETRY;
        let opened = Device::open(&self.output);
        match (&opened, self.has_warned) {
            (Ok(_), true) => log::warn!("the sound is back"),
            (Err(error), false) => log::warn!("no sound for now: cannot open the audio device: {error}"),
            _ => {}
        }
        self.has_warned = opened.is_err();
        self.device = opened.ok();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::OnceLock;

    use super::*;
    use crate::audio::{Action, Bus, Sound};

    #[test]
    fn the_first_play_opens_the_device_at_the_volume_set_before() {
        static SERVED: OnceLock<Vec<Command>> = OnceLock::new();
        let sound = Sound::from_samples(8000, [0.5]).unwrap();
        let ask = |action| Command::Sound { action, sound: sound.clone(), settings: Default::default() };
        let mut speaker = Speaker::new();
        speaker.serve =
            |ticks| SERVED.set(ticks.iter().flat_map(|(commands, _)| commands).collect()).unwrap();

        speaker.run(&[Command::MasterVolume(0.5), ask(Action::Stop), Command::StopAll], Duration::ZERO);
        assert!(speaker.thread.is_none());
        speaker.run(&[ask(Action::Play)], Duration::ZERO);
        speaker.run(&[Command::StopAll], Duration::ZERO);
        drop(speaker);
        let served = SERVED.get().unwrap();
        assert!(
            matches!(served[..], [Command::MasterVolume(0.5), Command::Sound { .. }, Command::StopAll]),
            "{served:?}"
        );
    }

    #[test]
    fn a_silent_game_keeps_one_command_for_each_thing_that_it_sets() {
        let mut speaker = Speaker::new();
        let paused = BusSettings { paused: Some(true), ..Default::default() };
        speaker.run(&[Command::Bus(Bus::MUSIC, paused)], Duration::ZERO);
        for volume in [0.1, 0.2] {
            let quiet = BusSettings { volume: Some(volume), ..Default::default() };
            speaker.run(&[Command::Bus(Bus::MUSIC, quiet), Command::MasterVolume(volume)], Duration::ZERO);
        }
        let [Command::Bus(Bus::MUSIC, music), Command::MasterVolume(0.2)] = speaker.early[..] else {
            panic!("{:?}", speaker.early)
        };
        assert_eq!((music.volume, music.paused), (Some(0.2), Some(true)));
    }
}
