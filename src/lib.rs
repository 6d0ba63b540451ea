//! A pixel-exact, immediate-mode 2D renderer and game loop.

// The layers, lowest first. Each imports only from those before it.
mod base;

mod art;

mod formats;

mod canvas;

mod gpu;

mod audio;

mod game;

mod toolkit;

mod host;

pub mod testing;

pub use art::*;
pub use audio::*;
pub use base::*;
pub use canvas::*;
pub use game::*;
pub use glam::{IVec2, Vec2};
pub use host::*;
pub use toolkit::*;
