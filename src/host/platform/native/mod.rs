//! The hosts of a program on Linux, Windows or macOS.

mod crash;
mod desktop;
mod dev;
mod headless;
mod progress;
mod rush;
mod twins;

use crate::base::files::shown;
use crate::base::output::Output;
use crate::base::{Context, Result, bail};
use crate::game::{Game, Tick};
use crate::host::Config;
use crate::host::flags::Flags;

pub(crate) fn run<G: Game>(config: Config, new: impl FnOnce(&mut Tick) -> Result<G>) -> Result {
    check_outputs(&config.flags)?;
    if config.flags.check {
        return twins::run(&config, new);
    }
    if dev::IS_BUILT
        && let Some(folder) = dev::folder(&config)
    {
        return dev::run_once(config, &folder, new);
    }
    if config.is_headless() { headless::run(config, new) } else { desktop::run(config, new) }
}

/// The same for a game that the timeline can make again.
pub(crate) fn run_rewindable<G: Game>(config: Config, new: impl FnMut(&mut Tick) -> Result<G>) -> Result {
    if dev::IS_BUILT
        && let Some(folder) = dev::folder(&config)
    {
        check_outputs(&config.flags)?;
        return dev::run(config, &folder, new);
    }
    run(config, new)
}

/// Refuses a file that cannot be written before the play, rather than after it.
fn check_outputs(flags: &Flags) -> Result {
    if flags.gif.is_some() && !cfg!(feature = "gif") {
        bail!("--gif needs keyblit's `gif` feature, which this game was built without");
    }
    for path in [&flags.screenshot, &flags.gif].into_iter().flatten() {
        let advice = "give a file in a folder that exists and that you can write to";
        Output::check(path).context(|| format!("cannot write {} ({advice})", shown(path)))?;
    }
    Ok(())
}
