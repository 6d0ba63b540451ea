use std::error::Error as StdError;
use std::fmt;

use super::platform;

/// The result of anything that can fail: loading, saving, and a game's `update`.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// A failure, with a message for the person who runs the game.
///
/// `?` turns any standard error into one, and one into a `Box<dyn std::error::Error>`.
/// Returned from `main`, it prints as its message.
pub struct Error {
    message: String,
    source: Option<Box<dyn StdError + Send + Sync>>,
}

impl Error {
    /// An error that says `message`.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), source: None }.noted()
    }

    /// This error, with `context` and a colon before its message.
    #[must_use]
    pub fn context(self, context: impl fmt::Display) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }.noted()
    }

    /// This error, with a further line after its message.
    pub(crate) fn with_note(self, note: impl fmt::Display) -> Self {
        Self { message: format!("{}\n{note}", self.message), ..self }.noted()
    }

    /// This error without the middle of a long message. A name quoted from a file can be of any length.
    pub(crate) fn shortened(mut self) -> Self {
        const BYTES_AT_EACH_END: usize = 300;
        let message = &self.message;
        if message.len() > 3 * BYTES_AT_EACH_END {
            let start = &message[..message.floor_char_boundary(BYTES_AT_EACH_END)];
            let end = &message[message.floor_char_boundary(message.len() - BYTES_AT_EACH_END)..];
            self.message = format!("{start} … {end}");
        }
        self
    }

    /// The error that this one was made from, if it is an `E`.
    pub fn downcast_ref<E: StdError + 'static>(&self) -> Option<&E> {
        self.source.as_ref()?.downcast_ref()
    }

    /// A page has no stderr. If `main` fails before the game runs, it shows the last error that was made.
    fn noted(self) -> Self {
        platform::note_error(&self.message);
        self
    }
}

impl<E: StdError + Send + Sync + 'static> From<E> for Error {
    fn from(error: E) -> Self {
        let mut message = error.to_string();
        for cause in std::iter::successors(error.source(), |&cause| cause.source()) {
            // Some errors quote their cause and some leave that to the caller.
            let cause = cause.to_string();
            if !message.contains(&cause) {
                message = format!("{message}: {cause}");
            }
        }
        Self { message, source: Some(Box::new(error)) }.noted()
    }
}

impl From<Error> for Box<dyn StdError + Send + Sync> {
    fn from(error: Error) -> Self {
        error.message.into()
    }
}

impl From<Error> for Box<dyn StdError> {
    fn from(error: Error) -> Self {
        error.message.into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Adds the place or the attempted action to a failure.
pub(crate) trait Context<T> {
    fn context<C: fmt::Display>(self, context: impl FnOnce() -> C) -> Result<T>;
}

impl<T, E: Into<Error>> Context<T> for Result<T, E> {
    fn context<C: fmt::Display>(self, context: impl FnOnce() -> C) -> Result<T> {
        self.map_err(|error| error.into().context(context()))
    }
}

/// Returns an error with a formatted message.
macro_rules! bail {
    ($($message:tt)*) => {
        return Err($crate::base::Error::new(format_args!($($message)*)))
    };
}
pub(crate) use bail;
