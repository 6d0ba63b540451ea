//! Lets `keyblit dev` rewind a game without closing its window.
//!
//! The manual's `dev.md` describes the command and its timeline.

use crate::base::Result;
use crate::game::{Game, Tick};
use crate::host::{self, Config};

/// [`keyblit::run`](crate::run) for a game that can be made more than once.
///
/// The timeline of `keyblit dev` goes back by calling `new` again and replaying the input. `run` can call
/// its `new` only once, so there the whole program starts again, with a new window.
///
/// Unless `keyblit dev` has started the program, it does just what `run` does. An ordinary release
/// build and a build for browsers hold none of the timeline, so the call can stay in a shipped game.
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
/// keyblit::dev::run(config, |_| Ok(Sky))?;
/// # Ok::<(), keyblit::Error>(())
/// ```
pub fn run<G: Game>(config: Config, new: impl FnMut(&mut Tick) -> Result<G>) -> Result {
    host::run_rewindable(config, new)
}
