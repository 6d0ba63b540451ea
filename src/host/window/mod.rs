//! A game in a window of winit's, which is a desktop's window or a page's canvas.

mod desktop;
mod fingers;
mod grab;
mod icon;
mod input;
mod keyboard;
mod labels;
mod live;
mod meter;
mod overlay;
mod pacer;
#[cfg(any(test, feature = "gamepad"))]
mod pads;
mod platform;
mod shell;
mod state;

#[allow(unused_imports, reason = "a build for browsers never names it")]
pub(super) use live::Director;
pub(super) use live::{Alone, Live};
pub(super) use shell::Shell;
