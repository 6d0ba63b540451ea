//! The line of the game that made each draw.
//!
//! A draw call only stores a pointer. While tracing is on, that becomes part of the batch's state, so it
//! goes wherever sorting and layers take the records. The short ways never look at it: no traced batch
//! is open to them.

use std::panic::Location;

/// A place in a game's source.
pub(crate) type Caller = &'static Location<'static>;

#[derive(Clone, Copy, Default)]
pub(super) struct Callers {
    /// Of the latest draw call.
    pub latest: Option<Caller>,
    /// Of the helper that is drawing. It stands for all calls that the helper makes.
    pub helper: Option<Caller>,
    pub is_tracing: bool,
}

impl Callers {
    /// What a batch that opens now is marked with.
    #[inline]
    pub fn traced(&self) -> Option<Caller> {
        self.helper.or(self.latest).filter(|_| self.is_tracing)
    }
}
