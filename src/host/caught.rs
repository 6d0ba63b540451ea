//! Turns a game's panic into a value, without its message being printed.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static LOCATION: Cell<Option<String>> = const { Cell::new(None) };
}

#[derive(Clone, Debug)]
pub(crate) struct Panic {
    /// The file, line and column, unless the program has replaced the hook that notes them.
    pub location: Option<String>,
    pub message: String,
}

impl std::fmt::Display for Panic {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.location {
            Some(location) => write!(f, "{} ({location})", self.message),
            None => f.write_str(&self.message),
        }
    }
}

pub(crate) fn caught<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        // Other threads, and so other tests, print as before.
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match IS_CATCHING.get() {
            true => LOCATION.set(panic.location().map(ToString::to_string)),
            false => earlier(panic),
        }));
    });

    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    let location = LOCATION.take();
    result.map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        Panic {
            location,
            message: text.unwrap_or("a panic without a message").to_owned(),
        }
    })
}
