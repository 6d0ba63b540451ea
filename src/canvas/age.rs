//! How long something that the renderer keeps has gone unused.

use std::time::Duration;

/// A time in the renderer's life. Draw lists alone would be a poor clock, since a fast machine
/// gets through thousands in a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment {
    /// The number of the draw list.
    pub list: u64,
    /// The game time that has passed.
    pub time: Duration,
}

impl Moment {
    /// Whether at least this many lists and also this much game time lie between `earlier` and this.
    pub fn is_past(self, earlier: Self, lists: u64, time: Duration) -> bool {
        self.list - earlier.list >= lists && self.time - earlier.time >= time
    }
}
