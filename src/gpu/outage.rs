//! A GPU or a window that does not work now, and may in a moment.

use std::fmt;
use std::time::Duration;

use crate::base::Error;

/// A failure that is worth trying again, as while the system resets the GPU.
#[derive(Debug)]
pub(crate) struct Outage(String);

impl Outage {
    /// The time between two attempts.
    pub const PAUSE: Duration = Duration::from_millis(200);

    /// The attempts before giving up, which makes 8 seconds. A reset takes two or three.
    pub const ATTEMPTS: u32 = 40;

    /// From this many failed attempts on, another adapter is welcome.
    pub(super) const ATTEMPTS_ON_ONE_ADAPTER: u32 = Self::ATTEMPTS / 2;

    pub(super) fn error(cause: impl fmt::Display) -> Error {
        Self(cause.to_string()).into()
    }

    pub fn caused(error: &Error) -> bool {
        error.downcast_ref::<Self>().is_some()
    }
}

impl fmt::Display for Outage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Outage {}
