//! Runs a game without a window, a speaker or a clock.

use super::rush::rush;
use crate::base::Result;
use crate::game::{Devices, Game, Tick};
use crate::host::{Config, Play, Start};

pub(super) fn run<G: Game>(config: Config, new: impl FnOnce(&mut Tick) -> Result<G>) -> Result {
    let start = Start::new(&config, &Devices::new(), false)?;
    let mut play = Play::new(start.construct(new)?, &config)?;
    rush(&mut play)?;
    play.finish(None)
}
