use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::replay::{Recorder, Replay};
use super::saved::Store;
use super::{Event, Saved};
use crate::gpu::Graphics;

/// What lies outside a game's plain state, and must answer in the middle of an update.
///
/// The host makes them, and each clone leads to the same ones. A tick has a clone for `paint`, `read`,
/// `load` and `save`. Host and game take turns, so nobody waits for a lock: just hold none while
/// the game updates.
#[derive(Clone)]
pub(crate) struct Devices {
    graphics: Arc<Mutex<Graphics>>,
    store: Arc<Mutex<Store>>,
    recorder: Arc<Mutex<Option<Recorder>>>,
    journal: Arc<Mutex<Option<Replay>>>,
}

impl Devices {
    /// A GPU that opens when pixels are first needed, saved data in memory, and no recorder.
    pub fn new() -> Self {
        Self {
            graphics: Arc::new(Mutex::new(Graphics::new())),
            store: Arc::default(),
            recorder: Arc::default(),
            journal: Arc::default(),
        }
    }

    pub fn graphics(&self) -> MutexGuard<'_, Graphics> {
        lock(&self.graphics)
    }

    pub fn store(&self) -> MutexGuard<'_, Store> {
        lock(&self.store)
    }

    pub fn recorder(&self) -> MutexGuard<'_, Option<Recorder>> {
        lock(&self.recorder)
    }

    /// The play so far, if the host keeps it in memory.
    pub fn journal(&self) -> MutexGuard<'_, Option<Replay>> {
        lock(&self.journal)
    }

    /// Tells the recorder and the journal of a tick that is about to run.
    pub fn record_tick(&self, tick: u64, events: &[Event]) {
        if let Some(recorder) = &mut *self.recorder() {
            recorder.add_tick(tick, events);
        }
        if let Some(journal) = &mut *self.journal() {
            journal.add_tick(tick, events);
        }
    }

    /// Tells them of saved data that the game has loaded for the first time.
    pub fn record_saved(&self, name: &str, saved: &Saved) {
        if let Some(recorder) = &mut *self.recorder() {
            recorder.add_saved(name, saved);
        }
        if let Some(journal) = &mut *self.journal() {
            journal.saved.insert(name.into(), saved.clone());
        }
    }
}

/// After a panic in its `draw`, a game still gets to save.
fn lock<T>(device: &Mutex<T>) -> MutexGuard<'_, T> {
    device.lock().unwrap_or_else(PoisonError::into_inner)
}
