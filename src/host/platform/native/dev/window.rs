//! Keeps the window where the developer has put it, across rewinds and rebuilds.

use glam::{IVec2, UVec2};
use winit::dpi::{PhysicalPosition, PhysicalSize};

use super::bookmark::Geometry;
use super::deck::AnyGame;
use crate::host::window::{Live, Shell};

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
