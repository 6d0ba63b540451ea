use std::fmt;

/// The error of a line that was right as far as it went.
#[derive(Debug)]
pub(super) struct RanOut(pub String);

impl fmt::Display for RanOut {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for RanOut {}
