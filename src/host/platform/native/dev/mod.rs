//! The host of a game that `keyblit dev` has started: a window with a timeline.
//!
//! Nothing of a game is ever copied. To go back, it is made anew and its input is played again.
//! The command may kill this program at any moment, so the play and the bookmark are always on the disk.

mod bookmark;
mod command;
mod deck;
mod export;
mod input;
mod layout;
mod link;
mod mode;
mod paint;
mod pointer;
#[cfg(test)]
mod tests;
mod timeline;
mod transport;
mod view;
mod window;

use std::path::{Path, PathBuf};

use self::deck::{AnyGame, Maker};
use self::timeline::Timeline;
use super::desktop;
use crate::base::{Error, Result};
use crate::game::{Game, Tick};
use crate::host::Config;

/// Whether this build holds the timeline. `keyblit dev --release` sets the variable. A debug build must
/// not even look at it, or Cargo would build it again whenever the variable changes.
#[cfg(debug_assertions)]
pub(super) const IS_BUILT: bool = true;
#[cfg(not(debug_assertions))]
pub(super) const IS_BUILT: bool = option_env!("KEYBLIT_BUILD_TIMELINE").is_some();

/// The folder for the play and the bookmark, if `keyblit dev` has started this program for a window.
pub(super) fn folder(config: &Config) -> Option<PathBuf> {
    link::folder().filter(|_| !config.is_headless())
}

pub(super) fn run<G: Game>(
    config: Config,
    folder: &Path,
    mut new: impl FnMut(&mut Tick) -> Result<G>,
) -> Result {
    let make = Box::new(move |tick: &mut Tick| new(tick).map(|game| Box::new(game) as AnyGame));
    run_boxed(config, folder, Maker { make, can_repeat: true })
}

/// For a game that can be made only once. To go back, it has the command start the whole program again.
pub(super) fn run_once<G: Game>(
    config: Config,
    folder: &Path,
    new: impl FnOnce(&mut Tick) -> Result<G>,
) -> Result {
    let mut new = Some(new);
    let make = Box::new(move |tick: &mut Tick| {
        let new = new.take().ok_or_else(|| Error::new("this game can be made only once"))?;
        new(tick).map(|game| Box::new(game) as AnyGame)
    });
    run_boxed(config, folder, Maker { make, can_repeat: false })
}

/// Not generic, so that the timeline is compiled once with the library, and optimised as that is.
fn run_boxed(config: Config, folder: &Path, maker: Maker) -> Result {
    desktop::drive(Timeline::new(config, folder, maker)?, Timeline::open_window)
}
