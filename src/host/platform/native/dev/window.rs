//! Keeps the window where the developer has put it, across rewinds and rebuilds.

use glam::{IVec2, UVec2};
use winit::dpi::{PhysicalPosition, PhysicalSize};

use super::deck::AnyGame;
use super::place::Geometry;
use crate::game::Tick;
use crate::host::window::{Live, Shell};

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

/// Moves a window that has just opened to where the last build's was.
pub(super) fn restore(shell: &mut Shell, old: Geometry, wanted_size: UVec2) {
    if old.is_fullscreen {
        return;
    }
    if let Some(position) = old.position {
        shell.window.set_outer_position(PhysicalPosition::new(position.x, position.y));
    }
    if old.wanted_size == wanted_size
        && let Some(granted) = shell.window.request_inner_size(PhysicalSize::new(old.size.x, old.size.y))
    {
        shell.resized(granted);
    }
}

/// Takes in a move or a resize.
pub(super) fn follow(live: &Live<AnyGame>, geometry: &mut Geometry) {
    let (window, size) = (&live.shell.window, live.presentation().window_size);
    geometry.is_fullscreen = window.fullscreen().is_some();
    if !geometry.is_fullscreen && !live.shell.is_hidden() {
        geometry.size = size;
        geometry.position = window.outer_position().ok().map(|position| IVec2::new(position.x, position.y));
    }
}
