//! Says when memory that has been too large for a while should be given back.

/// Long enough that a game whose frames vary does not have it made anew again and again.
const PATIENCE_LISTS: u32 = 120;

#[derive(Default)]
pub(super) struct Slack {
    lists: u32,
}

impl Slack {
    /// Call it once for each draw list. It is true once, when the slack has lasted.
    pub fn has_lasted(&mut self, is_too_large: bool) -> bool {
        self.lists = if is_too_large { self.lists % PATIENCE_LISTS + 1 } else { 0 };
        self.lists == PATIENCE_LISTS
    }
}
