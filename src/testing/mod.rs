//! Tests for games, without a window.
//!
//! A [`Harness`] steps a game, feeds it input or a replay, and compares its picture with a golden
//! PNG. [`render`] draws one picture without a game. Both draw through the GPU or a software driver
//! such as Mesa's, and fail, never skip, if there is none.
//!
//! [`explore`] plays a game by itself, in search of faults and goals. [`Harness::check`] finds where a
//! game stops replaying. Those two need no GPU.

mod check;
mod devices;
mod explore;
mod golden;
mod harness;
mod sound;

pub use explore::{Exploration, Explorer, explore};
pub use golden::Golden;
pub use harness::Harness;

use crate::art::Image;
use crate::base::Result;
use crate::canvas::Canvas;
use crate::gpu::{Graphics, Offscreen};
pub use crate::host::stats::FrameStats;

/// Draws one picture on a transparent background.
///
/// ```
/// use keyblit::{Color, testing};
///
/// let picture = testing::render(4, 4, |canvas| {
///     canvas.rect((1.0, 1.0, 2.0, 2.0), Color::RED);
/// })?;
/// assert_eq!(picture.pixel((2, 2)), Some(Color::RED));
/// assert_eq!(picture.pixel((3, 3)), Some(Color::TRANSPARENT));
/// # Ok::<(), keyblit::Error>(())
/// ```
pub fn render(width: u32, height: u32, draw: impl FnOnce(&mut Canvas)) -> Result<Image> {
    Offscreen::new().render(width, height, draw)
}

/// Panics, saying where and by how much, unless `picture` equals the [`Golden`] or the PNG at a path.
#[track_caller]
pub fn assert_golden(picture: &Image, golden: impl Into<Golden>) {
    golden.into().assert(picture);
}

/// The adapter that would draw, with its back end and limits, as lines for a person to read.
pub fn adapter_info() -> Result<String> {
    Graphics::new().info()
}
