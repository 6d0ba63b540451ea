//! The explorer plays each game, with every kind of input.

use keyblit::testing::explore;
use keyblit::{Config, Game, Result, Tick};

use super::{ball, breakout, runner, sokoban, stars};

/// Enough for CI. `KEYBLIT_EXPLORE_TICKS` gives a longer search.
const TICKS: u64 = 10_000;

/// Returns the number of different screens that it saw.
pub fn play_at_random<G: Game>(config: Config, new: impl Fn(&mut Tick) -> Result<G> + Sync) -> Result<usize> {
    let ticks = std::env::var("KEYBLIT_EXPLORE_TICKS").map_or(Ok(TICKS), |ticks| ticks.parse())?;
    Ok(explore(config, new).run(ticks)?.places())
}

/// Each game sets its own size and tick rate as it starts.
fn config() -> Config {
    Config::new("keyblit", 640, 480)
}

#[test]
fn no_input_breaks_ball() -> Result {
    assert!(play_at_random(config(), ball::start)? > 1);
    Ok(())
}

#[test]
fn no_input_breaks_breakout() -> Result {
    assert!(play_at_random(config(), breakout::start)? > 1);
    Ok(())
}

#[test]
fn no_input_breaks_runner() -> Result {
    assert!(play_at_random(config(), runner::start)? > 1);
    Ok(())
}

#[test]
fn no_input_breaks_sokoban() -> Result {
    assert!(play_at_random(config(), sokoban::start)? > 1);
    Ok(())
}

#[test]
fn no_input_breaks_stars() -> Result {
    assert!(play_at_random(config(), stars::start)? > 1);
    Ok(())
}
