//! The hosts of a program on Linux, Windows or macOS.

mod desktop;
mod headless;
mod progress;
mod rush;

use crate::base::Result;
use crate::game::{Game, Tick};
use crate::host::{Config, play};

pub(in crate::host) fn run<G: Game>(config: Config, new: impl FnOnce(&mut Tick) -> Result<G>) -> Result {
    play::check_outputs(&config.flags)?;
    if config.is_headless() { headless::run(config, new) } else { desktop::run(config, new) }
}
