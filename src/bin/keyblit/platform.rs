//! What the program does in a browser, where it has an address in place of a command line.

use keyblit::{Config, Error, Result};

use crate::games::{ball, breakout, menu, runner, sokoban, stars};

pub const IS_BROWSER: bool = cfg!(target_arch = "wasm32");

/// Plays what the address names, as in `?game=stars`. The tools are left out of the build.
pub fn play_in_browser() -> Result {
    let address = Config::new("keyblit", 1, 1).with_flag("game", "NAME", "The game to play").with_args();
    let run = match address.flag::<String>("game").as_deref() {
        None => menu::run,
        Some("breakout") => breakout::run,
        Some("sokoban") => sokoban::run,
        Some("stars") => stars::run,
        Some("ball") => ball::run,
        Some("runner") => runner::run,
        Some(other) => {
            return Err(Error::new(format!(
                "there is no game {other}; try breakout, sokoban, stars, ball or runner"
            )));
        }
    };
    run(vec!["keyblit".into()])
}
