//! Keeps a replayed tick from changing the window or hiding the pointer.

use crate::game::Tick;

/// What the game wants of the pointer, which it gets only while the player has the controls.
pub(super) struct Pointer {
    is_visible: bool,
    /// Whether the window does as the game wants.
    is_granted: bool,
}

impl Pointer {
    pub fn new() -> Self {
        Self { is_visible: true, is_granted: true }
    }

    /// Rewrites what the last ticks have asked of the window. Those that were not the player's
    /// own only set its title: going back must not resize it.
    pub fn filter(&mut self, tick: &mut Tick, is_players: bool) {
        self.is_visible = tick.requests.pointer_visible.unwrap_or(self.is_visible);
        if !is_players {
            tick.requests.title = std::mem::take(&mut tick.requests).title;
        }
        if std::mem::replace(&mut self.is_granted, is_players) != is_players {
            tick.requests.pointer_visible = Some(self.is_visible || !is_players);
        }
    }
}
