//! The harness's twin of `--check`.

use std::path::Path;

use super::Harness;
use crate::base::Result;
use crate::game::{Game, Tick};
use crate::host::Config;
use crate::host::check::{Take, check};

impl<G: Game> Harness<G> {
    /// Plays a replay twice, and fails unless both plays draw the same on every tick. The error names
    /// the first tick that differs, and the source line that drew the difference. That catches a read of
    /// the clock, or the order of a `HashMap`.
    ///
    /// It fails too if the game panics, returns an error, or quits before the replay ends. It needs a GPU
    /// only if the game reads a surface. It takes over a second, by which the second play lags.
    ///
    /// ```no_run
    /// # use keyblit::{Config, Game, Result, Tick, testing::Harness};
    /// # fn test<G: Game>(config: Config, new: fn(&mut Tick) -> Result<G>) -> Result {
    /// Harness::check(config, new, "tests/replays/level-1.replay")
    /// # }
    /// ```
    pub fn check(config: Config, new: impl Fn(&mut Tick) -> Result<G>, replay: impl AsRef<Path>) -> Result {
        play_twice(config, new, replay.as_ref(), None)
    }

    /// Like [`check`](Self::check), and also compares each tick's drawing with the fingerprints in a file,
    /// which another build or another machine may have written. Running the test with `KEYBLIT_BLESS=1`
    /// writes the file. A missing one is a failure.
    pub fn check_fingerprints(
        config: Config,
        new: impl Fn(&mut Tick) -> Result<G>,
        replay: impl AsRef<Path>,
        fingerprints: impl AsRef<Path>,
    ) -> Result {
        play_twice(config, new, replay.as_ref(), Some(fingerprints.as_ref()))
    }
}

fn play_twice<G: Game>(
    mut config: Config,
    new: impl Fn(&mut Tick) -> Result<G>,
    replay: &Path,
    fingerprints: Option<&Path>,
) -> Result {
    config.flags.replay = Some(replay.to_owned());
    let start = |has_gpu| Take::start(&config, has_gpu, &new).map(|mut take| move || take.next_tick());
    check(start, fingerprints).map(drop)
}
