//! Lets a run that is told to end by a signal finish its tick and save, before it dies by that signal.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
pub(super) use linux::Signals;

/// Elsewhere safe code cannot ask whether a signal is ignored or handled, so all are left alone.
#[cfg(not(target_os = "linux"))]
pub(super) enum Signals {}

#[cfg(not(target_os = "linux"))]
impl Signals {
    pub fn take() -> Option<Self> {
        None
    }

    pub fn has_come(&self) -> bool {
        match *self {}
    }

    pub fn note_last_tick(&mut self) {}
}
