//! Messages for the person who runs the game. `eprintln!` panics if stderr is closed or full.

/// Writes a line to stderr. If that fails, there is nowhere left to say so.
macro_rules! say {
    ($($message:tt)*) => {{
        let line = format!("{}\n", format_args!($($message)*));
        _ = std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes());
    }};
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
