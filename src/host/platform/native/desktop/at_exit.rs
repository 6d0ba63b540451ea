//! A last chance to save when the X server is lost.
//!
//! Xlib then calls C's `exit` from inside the event loop, and only unsafe code can tell it not to.
//! But `exit` drops the calling thread's thread-locals first.

use std::cell::Cell;

struct Hook(Box<dyn FnMut()>);

impl Drop for Hook {
    fn drop(&mut self) {
        (self.0)();
    }
}

thread_local! {
    static HOOK: Cell<Option<Hook>> = const { Cell::new(None) };
}

/// Has `act` run when this thread ends, or ends the program. Thread-locals that are first used
/// after this call are gone by then.
pub(super) fn at_exit(act: impl FnMut() + 'static) {
    HOOK.set(Some(Hook(Box::new(act))));
}
