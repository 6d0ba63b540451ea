//! Runs a game. The core is a `Session`, and a `Play` of it. The hosts around it are in `platform`.

mod caught;
pub(crate) mod check;
mod config;
mod flags;
#[cfg(feature = "gif")]
mod gif;
mod platform;
mod play;
mod rehearsal;
mod session;
mod signals;
pub(crate) mod stats;
mod window;

pub(crate) use caught::{Panic, caught};
pub use config::Config;
pub(crate) use platform::run_rewindable;
use play::Play;
pub(crate) use rehearsal::Studio;
pub(crate) use session::{Session, Start};

use crate::base::Result;
use crate::game::{Game, Tick};

/// Runs a game until it quits, in a window or, with `--headless`, without one.
///
/// `new` makes the game. Its [`Tick`] has the seed and the saved data, so that a replay can stand
/// in for both. A program can open a window only once, and only from its main thread.
///
/// On Linux, SIGINT, SIGTERM and SIGHUP let the tick finish and [`Game::exit`] run, and then end
/// the program: see [`Config::with_signals`].
///
/// ```
/// use keyblit::{Canvas, Color, Config, Game, Tick};
///
/// struct Sky;
///
/// impl Game for Sky {
///     fn update(&mut self, _tick: &mut Tick) -> keyblit::Result {
///         Ok(())
///     }
///
///     fn draw(&self, canvas: &mut Canvas) {
///         canvas.clear(Color::BLUE);
///     }
/// }
///
/// let config = Config::new("Sky", 320, 240).with_args();
/// # let config = config.with_args_from(["sky", "--headless", "--ticks", "3"]);
/// keyblit::run(config, |_| Ok(Sky))?;
/// # Ok::<(), keyblit::Error>(())
/// ```
pub fn run<G: Game>(config: Config, new: impl FnOnce(&mut Tick) -> Result<G>) -> Result {
    platform::run(config, new)
}
