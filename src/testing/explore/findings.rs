//! Turns a search into files, and into a result or an error.

use std::path::{Path, PathBuf};

use super::fault::{Fault, Stage};
use super::search::Search;
use super::shrink::shrink;
use crate::base::files::shown;
use crate::base::{Error, Result, bail};
use crate::game::{Game, Replay};

const MAX_NAME_CHARS: usize = 40;

/// What an [`explore`](super::explore) has found that met no fault and reached all of its goals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exploration {
    ticks: u64,
    places: usize,
    replays: Vec<(String, PathBuf)>,
}

impl Exploration {
    /// The ticks that were played, with the replayed ones.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The number of different places that were found.
    pub fn places(&self) -> usize {
        self.places
    }

    /// The file of the shortest play that reached a goal. It ends with the tick that does.
    pub fn replay(&self, goal: &str) -> Result<&Path> {
        match self.replays.iter().find(|(name, _)| name == goal) {
            Some((_, path)) => Ok(path),
            None => bail!("no goal is named \"{goal}\""),
        }
    }
}

/// Cargo marks its `target` folder, and tests run from within that.
pub(super) fn default_folder() -> PathBuf {
    let program = std::env::current_exe().unwrap_or_default();
    let target = program.ancestors().find(|folder| folder.join(".rustc_info.json").exists());
    target.unwrap_or(Path::new("target")).join("explore")
}

pub(super) fn conclude<G: Game>(search: Search<G>, folder: &Path) -> Result<Exploration> {
    let Search { subject, ticks, ticks_at_latest_place, .. } = search;
    let write = |name: &str, play: Replay| {
        write(folder, name, &Replay { seed: Some(subject.config.fixed_seed()), ..play })
    };
    // A folder that cannot be written must not hide what was found.
    let whereabouts = |name: &str, play: Replay| match write(name, play) {
        Ok(path) => format!("is in {}", shown(&path)),
        Err(error) => format!("is lost: {error}"),
    };

    if let Some((fault, route)) = search.fault {
        if fault.stage() == Stage::Start {
            bail!("{}", fault.describe(0));
        }
        let shrunk = match fault {
            Fault::Strayed => Some((Fault::Strayed, route.to_replay())),
            _ => shrink(subject, fault.clone(), route.to_replay(), search.budget),
        };
        let doubt =
            "\nIt did not happen again, so the game does not replay; `Harness::check` finds the cause.";
        let doubt = if shrunk.is_some() { "" } else { doubt };
        let (fault, play) = shrunk.unwrap_or_else(|| (fault, route.to_replay()));
        bail!(
            "{}\nThe play that shows it {}{doubt}",
            fault.describe(play.length),
            whereabouts(fault.name(), play)
        );
    }

    let (mut replays, mut missed) = (Vec::new(), Vec::new());
    for (goal, route) in subject.goals.iter().zip(search.goals) {
        match route {
            Some(route) => replays.push((goal.name.clone(), write(&goal.name, route.to_replay())?)),
            None => missed.push(format!("\"{}\"", goal.name)),
        }
    }
    let places = search.archive.places;
    if missed.is_empty() {
        return Ok(Exploration { ticks, places: places.len(), replays });
    }

    let mut error = Error::new(format_args!("no play reached {} in {ticks} ticks", missed.join(" or ")));
    if let Some(farthest) = places.iter().max_by_key(|place| place.route.length) {
        let (count, length) = (places.len(), farthest.route.length);
        error = error.with_note(format_args!(
            "Places found: {count}, the last of them after {ticks_at_latest_place} ticks. The play to the \
             farthest takes {length} ticks, and {}",
            whereabouts("farthest", farthest.route.to_replay())
        ));
    }
    for (name, path) in replays {
        error = error.with_note(format_args!("The play that reached \"{name}\" is in {}", shown(&path)));
    }
    Err(error)
}

/// The name ends with a checksum of the play, so that tests that run at once keep their own files.
fn write(folder: &Path, name: &str, play: &Replay) -> Result<PathBuf> {
    let plain = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' };
    let name: String = name.chars().map(plain).take(MAX_NAME_CHARS).collect();
    let checksum = crc32fast::hash(format!("{:?}", (play.seed, play.length, &play.events)).as_bytes());
    let path = folder.join(format!("{name}-{checksum:08x}.replay").trim_start_matches('-'));
    play.save(&path).map(|()| path)
}
