//! A test that plays the game by itself.
//!
//! `search` plans trials from the places in its `archive`, `trial` plays one with the input of `hands`,
//! and `shrink` shortens one that failed. The method is Go-Explore's: first return, then explore.

mod archive;
mod crew;
mod fault;
mod findings;
mod hands;
mod route;
mod search;
mod shrink;
mod subject;
mod trial;

use std::fmt;
use std::hash::{BuildHasher, Hash};
use std::num::NonZero;
use std::path::{Path, PathBuf};

pub use findings::Exploration;
use rustc_hash::FxBuildHasher;

use self::search::Search;
use self::subject::{Condition, Subject};
use crate::base::Result;
use crate::controls::Inputs;
use crate::game::{Game, Input, Tick};
use crate::host::Config;

/// Plays a game with random input, in search of panics, errors, broken rules and goals.
///
/// It keeps the shortest play to each [`place`](Explorer::place), goes back to the rarely seen ones, and
/// plays on from there. To go back it calls `new` and replays, so the game needs no `Clone`. It needs a
/// GPU only if the game reads a surface.
///
/// ```
/// use keyblit::{Canvas, Config, Game, Key, Tick, testing};
///
/// struct Walker(i32);
///
/// impl Game for Walker {
///     fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
///         self.0 = (self.0 + tick.axis(Key::Left, Key::Right) as i32).max(0);
///         Ok(())
///     }
///
///     fn draw(&self, _: &mut Canvas) {}
/// }
///
/// let found = testing::explore(Config::new("Walker", 64, 64), |_| Ok(Walker(0)))
///     .inputs([Key::Left, Key::Right])
///     .place(|walker| walker.0 / 10)
///     .always("right of the wall", |walker| walker.0 >= 0)
///     .reaches("the exit", |walker| walker.0 == 200)
/// #   .folder(std::env::temp_dir())
///     .run(20_000)?;
/// println!("the way out is in {}", found.replay("the exit")?.display());
/// # std::fs::remove_file(found.replay("the exit")?)?;
/// # Ok::<(), keyblit::Error>(())
/// ```
#[doc(alias = "fuzz")]
pub fn explore<'a, G: Game>(
    config: Config,
    new: impl Fn(&mut Tick) -> Result<G> + Sync + 'a,
) -> Explorer<'a, G> {
    Explorer {
        seed: config.fixed_seed(),
        subject: Subject {
            config,
            new: Box::new(new),
            inputs: None,
            place: None,
            rules: Vec::new(),
            goals: Vec::new(),
        },
        threads: None,
        folder: None,
        stops_at_goals: false,
    }
}

/// The options of [`explore`]. Only [`run`](Self::run) is needed.
#[must_use = "nothing is explored until `run`"]
pub struct Explorer<'a, G> {
    subject: Subject<'a, G>,
    seed: u64,
    threads: Option<usize>,
    folder: Option<PathBuf>,
    stops_at_goals: bool,
}

impl<'a, G: Game> Explorer<'a, G> {
    /// Presses only these keys or buttons, and those of further calls. With a mouse button the pointer
    /// moves too. By default there is every kind of input.
    pub fn inputs(mut self, inputs: impl Inputs) -> Self {
        let known = self.subject.inputs.get_or_insert_default();
        for input in inputs.into_inputs().into_iter().map(Input::actual) {
            if !known.contains(&input) {
                known.push(input);
            }
        }
        self
    }

    /// What counts as somewhere new, such as the room, the hero's cell and the keys in hand. Aim at hundreds
    /// or thousands of values. By default it is the set of source lines that draw a frame.
    pub fn place<P: Hash>(mut self, place: impl Fn(&G) -> P + Sync + 'a) -> Self {
        self.subject.place = Some(Box::new(move |game| FxBuildHasher.hash_one(place(game))));
        self
    }

    /// A rule that must hold at the start and after every tick.
    pub fn always(mut self, name: &str, rule: impl Fn(&G) -> bool + Sync + 'a) -> Self {
        self.subject.rules.push(Condition { name: name.into(), holds: Box::new(rule) });
        self
    }

    /// A goal that some play must reach. [`Exploration::replay`] has the shortest that does.
    pub fn reaches(mut self, name: &str, goal: impl Fn(&G) -> bool + Sync + 'a) -> Self {
        self.subject.goals.push(Condition { name: name.into(), holds: Box::new(goal) });
        self
    }

    /// Ends as soon as every goal is reached. By default the rest of the budget goes to faults and to
    /// shorter plays.
    pub fn stop_at_goals(self) -> Self {
        Self { stops_at_goals: true, ..self }
    }

    /// The seed of the input. The default is the game's, which is 0 unless the [`Config`] has one.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many threads play, from 1 to 256. The default is one per core. The result does not depend on it.
    pub fn threads(self, count: usize) -> Self {
        Self { threads: Some(count), ..self }
    }

    /// Where replays are written. The default is `explore` in cargo's `target` folder.
    pub fn folder(self, path: impl AsRef<Path>) -> Self {
        Self { folder: Some(path.as_ref().to_owned()), ..self }
    }

    /// Plays at most this many ticks, counting those that are replayed to go back to a place.
    ///
    /// The first panic, error or broken rule is shrunk to a short replay, which takes further ticks, and
    /// the error names that file. A goal that was not reached is an error too.
    pub fn run(self, ticks: u64) -> Result<Exploration> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let mut search = Search::new(&self.subject, self.seed, ticks, self.stops_at_goals);
        search.run(self.threads.unwrap_or_else(cores));
        findings::conclude(search, &self.folder.unwrap_or_else(findings::default_folder))
    }
}

impl<G> fmt::Debug for Explorer<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Explorer").field("seed", &self.seed).finish_non_exhaustive()
    }
}
