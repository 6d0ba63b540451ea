//! Messages for the person who runs the game. `eprintln!` panics if stderr is closed or full.

/// Writes a line to stderr, or to a browser's console.
macro_rules! say {
    ($($message:tt)*) => {
        $crate::base::platform::say(&format!($($message)*))
    };
}
pub(crate) use say;

/// A warning that must not go unseen: to the program's logger if that takes warnings, else to stderr.
macro_rules! warn_aloud {
    ($($message:tt)*) => {
        if log::log_enabled!(log::Level::Warn) {
            log::warn!($($message)*);
        } else {
            $crate::base::say!("warning: {}", format_args!($($message)*));
        }
    };
}
pub(crate) use warn_aloud;
