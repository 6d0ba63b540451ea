//! Sokoban: push every box onto a goal.

mod attempt;
mod board;
mod classic;
mod collection;
mod controls;
mod game;
mod help;
mod panels;
mod picker;
mod records;
mod route;
mod runs;
mod sounds;
mod stage;
#[cfg(test)]
mod tests;
mod tiles;
mod view;

use std::ffi::OsString;
use std::path::PathBuf;

use keyblit::{Config, Error, Game, Result, Scaling, Tick};

use crate::games::arcade::Stage;
use crate::print;
use attempt::{Attempt, parse_moves};
use classic::Classic;
use collection::Collection;
use game::Sokoban;

const STAGE: Stage = Stage {
    scaling: Scaling::Fit,
    ..Stage::new("Sokoban", panels::WIDTH, panels::HEIGHT)
};

/// The game with its own levels, for the menu.
pub fn start(tick: &mut Tick) -> Result<impl Game + use<>> {
    STAGE.enter(tick)?;
    Sokoban::new(tick, Collection::built_in()?, None)
}

/// `keyblit sokoban`.
pub fn run(args: Vec<OsString>) -> Result {
    let config = config().with_args_from(args);
    let is_classic = config.switch("classic");
    let level = config.flag::<usize>("level").map(|number| {
        number.checked_sub(1).unwrap_or_else(|| config.exit_with_usage("--level counts from 1"))
    });
    let moves = config.flag::<String>("moves").map(|text| {
        parse_moves(&text).unwrap_or_else(|error| config.exit_with_usage(error.context("--moves")))
    });
    let file = config.flag::<PathBuf>("levels");
    let collection = match &file {
        Some(_) if is_classic => config.exit_with_usage("--classic has its own level, so leave out --levels"),
        Some(path) => Collection::load(path)?,
        None if is_classic => classic::collection(),
        None => Collection::built_in()?,
    };
    let place = file.map(|path| format!("{}: ", path.display())).unwrap_or_default();
    for fault in collection.faults() {
        print::message(format_args!("{place}{fault}"));
    }
    if config.switch("list") {
        return list(&collection).try_for_each(print::line);
    }

    let index = level.unwrap_or(0);
    let is_chosen = level.is_some() || moves.is_some() || is_classic;
    let board = is_chosen.then(|| collection.board(index)).transpose();
    let mut attempt =
        board.map_err(|error| Error::new(format!("{place}{error}")))?.cloned().map(Attempt::new);
    let mut verdict = Ok(());
    if let (Some(attempt), Some(moves)) = (&mut attempt, moves) {
        verdict = attempt.follow(&moves);
        if config.is_headless() {
            verdict = report(attempt, verdict);
        } else if verdict.is_err() {
            return verdict;
        }
    }

    // A headless run goes ahead after a failed verdict, so that a screenshot can show where it stopped.
    match attempt {
        Some(attempt) if is_classic => {
            let config = config.with_size(classic::WIDTH, classic::HEIGHT);
            keyblit::run(config, |tick| Classic::new(tick, attempt))?;
        }
        _ => keyblit::run(config, |tick| {
            Sokoban::new(tick, collection, attempt.map(|attempt| (index, attempt)))
        })?,
    }
    verdict
}

fn config() -> Config {
    STAGE
        .config()
        .with_about("Push every box onto a goal. Press H in the game for the controls.")
        .with_switch("classic", "Play the one-level game of flat colours")
        .with_flag("levels", "FILE", "Play an XSB, .sok or .slc collection")
        .with_flag("level", "N", "Start at this level, counting from 1")
        .with_switch("list", "Print one line for each level, and exit")
        .with_flag(
            "moves",
            "LURD",
            "Make these moves first; with --headless, say whether they solve the level",
        )
}

fn list(collection: &Collection) -> impl Iterator<Item = String> {
    collection.playable().map(|(index, board)| {
        let size = format!("{}x{}", board.size().x, board.size().y);
        let boxes = board.boxes().count();
        let noun = if boxes == 1 { "box" } else { "boxes" };
        let line =
            format!("{:<4} {size:>7} {boxes:>4} {noun:<5}  {}", index + 1, collection.levels[index].title);
        line.trim_end().to_owned()
    })
}

/// Prints whether the moves solved the level, and returns the reason if they did not.
fn report(attempt: &Attempt, followed: Result) -> Result {
    let verdict = followed.and_then(|()| match attempt.board().loose_boxes() {
        _ if attempt.is_solved() => Ok(()),
        0 => Err(Error::new("this level starts with every box on a goal, and needs at least one push")),
        loose => Err(Error::new(format!("boxes not on a goal: {loose}"))),
    });
    match verdict {
        Ok(()) => print::line(format_args!("solved: {}", attempt.score()))?,
        Err(_) => print::line("not solved")?,
    }
    verdict
}
