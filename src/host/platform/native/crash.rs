//! Writes the play so far beside the game's saved data, if the game panics or fails.

use std::fs::{self, File};
use std::io::{self, Cursor};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use crate::base::files::shown;
use crate::base::output::Output;
use crate::base::{Result, say};
use crate::game::replay::spool::Spool;
use crate::game::{Devices, Replay};

/// Past this many events, which take under a megabyte, they move to a nameless file.
const MAX_EVENTS_IN_MEMORY: usize = 1 << 14;

const NAME: &str = "crash.replay";
const EARLIER_NAME: &str = "crash-before.replay";

/// It reads the devices' journal, and does nothing while there is none.
pub(super) struct CrashReplay {
    devices: Devices,
    folder: PathBuf,
    /// The length of the replay that the play starts with. A crash within that is in a file already.
    replayed_ticks: u64,
    /// `None` while the play is short. An error means that its start is lost.
    spool: Mutex<Option<io::Result<Spool<File>>>>,
}

impl CrashReplay {
    pub fn new(devices: &Devices, folder: PathBuf, replayed_ticks: u64) -> Arc<Self> {
        Arc::new(Self {
            devices: devices.clone(),
            folder,
            replayed_ticks,
            spool: Mutex::default(),
        })
    }

    /// Runs `play`, and tells of the replay after a panic's message, or in the error.
    pub fn watch(self: &Arc<Self>, play: impl FnOnce() -> Result) -> Result {
        if cfg!(panic = "abort") {
            // Nothing is dropped then, and no panic can be caught, so any is the end.
            let (crash, earlier) = (Arc::downgrade(self), std::panic::take_hook());
            std::panic::set_hook(Box::new(move |panic| {
                earlier(panic);
                crash.upgrade().inspect(|crash| crash.write_and_say());
            }));
        }
        let _guard = OnPanic(self);
        play().map_err(|error| match self.write() {
            Some(note) => error.with_note(note),
            None => error,
        })
    }

    /// Call it between ticks.
    pub fn make_room(&self) {
        let mut journal = self.devices.journal();
        let Some(latest) = journal.as_mut().filter(|latest| latest.events.len() >= MAX_EVENTS_IN_MEMORY)
        else {
            return;
        };
        let mut kept = self.spool.lock().unwrap_or_else(PoisonError::into_inner);
        // The temporary folder comes second, since it is often in memory itself.
        let open = || {
            tempfile::tempfile_in(self.folder.parent().unwrap_or(&self.folder))
                .or_else(|_| tempfile::tempfile())
        };
        let spool = kept.take().unwrap_or_else(|| open().map(Spool::new));
        *kept = Some(spool.and_then(|mut spool| spool.take_events(latest).map(|()| spool)));
        latest.events.clear();
    }

    fn write_and_say(&self) {
        self.write().inspect(|note| say!("{note}"));
    }

    /// Returns what to tell the player, unless there was no new play.
    fn write(&self) -> Option<String> {
        let mut latest = self.devices.journal().take()?;
        if self.replayed_ticks > 0 && latest.length <= self.replayed_ticks {
            return None;
        }
        let path = shown(&self.folder.join(NAME));
        Some(match self.write_file(&mut latest) {
            Ok(()) => format!(
                "The play so far is in {path}. Run the game with --replay and that file to see it again."
            ),
            Err(error) => format!("The play so far cannot be written to {path}: {error}"),
        })
    }

    fn write_file(&self, latest: &mut Replay) -> io::Result<()> {
        let spool = self.spool.lock().unwrap_or_else(PoisonError::into_inner).take().transpose()?;
        let path = self.folder.join(NAME);
        fs::create_dir_all(&self.folder)?;
        let mut output = Output::create(&path)?;
        match spool {
            Some(mut spool) => spool.write_replay(latest, &mut output)?,
            None => Spool::new(Cursor::new(Vec::new())).write_replay(latest, &mut output)?,
        }
        // A player's next try often fails at once, and must not cost the play that tells why.
        _ = fs::rename(&path, self.folder.join(EARLIER_NAME));
        output.publish()
    }
}

struct OnPanic<'a>(&'a CrashReplay);

impl Drop for OnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.write_and_say();
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::base::Error;
    use crate::game::{Event, Saved, TouchPhase};

    #[test]
    fn hours_of_play_leave_little_in_memory_and_all_in_the_file() {
        let (root, devices) = (tempfile::tempdir().unwrap(), Devices::new());
        let crash = CrashReplay::new(&devices, root.path().join("game"), 0);
        let mut whole = Replay { seed: Some(9), resumed: 3, ..Replay::default() };
        *devices.journal() = Some(whole.clone());
        for tick in 0..2 * 60 * 60 * 60 {
            let at = Vec2::new(tick as f32 / 7.0, 3.0);
            let event = if tick == 5 { Event::Touch(0, TouchPhase::Down, at) } else { Event::Pointer(at) };
            let events = &[event][..usize::from(tick % 5 == 0)];
            devices.record_tick(tick, events);
            whole.add_tick(tick, events);
            crash.make_room();
        }
        assert!(devices.journal().as_ref().unwrap().events.capacity() <= MAX_EVENTS_IN_MEMORY);
        // On Windows a temporary file has a name until it is closed.
        assert_eq!(fs::read_dir(&root).unwrap().count(), usize::from(cfg!(windows)));
        devices.record_saved("late", &Saved::new(1, b"a\nb"));
        whole.saved.insert("late".into(), Saved::new(1, b"a\nb"));

        let error = crash.watch(|| Err(Error::new("it broke"))).unwrap_err().to_string();
        assert!(error.starts_with("it broke\nThe play so far is in ") && error.contains(NAME), "{error}");
        assert!(Replay::load(&root.path().join("game").join(NAME)).unwrap() == whole);
        assert_eq!(fs::read_dir(&root).unwrap().count(), 1);
    }
}
