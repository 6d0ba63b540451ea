//! What takes the GPU's place while a game is played only to see what it does.

use crate::base::{Error, Result};
use crate::canvas::sketch::Sketch;

pub(crate) struct StandIn {
    /// It takes all painting.
    pub sketch: Sketch,
    /// Whether the game has asked for pixels, which only a GPU has.
    pub was_read: bool,
}

impl StandIn {
    pub fn new() -> Self {
        Self { sketch: Sketch::new(), was_read: false }
    }

    pub(super) fn refuse_read<T>(&mut self) -> Result<T> {
        self.was_read = true;
        Err(Error::new("a surface cannot be read without a GPU"))
    }
}
