//! What is kept between runs: best solutions, unfinished attempts, the level last played and the sound.
//!
//! Each line of the saved text is `KIND FINGERPRINT VALUE` or `sound off`. Other lines are kept as they are.

use std::collections::BTreeMap;

use keyblit::{Error, Result, Tick};

use super::attempt::{Attempt, Score, parse_moves};
use super::board::Board;
use super::collection::Collection;

const NAME: &str = "sokoban";
const VERSION: u32 = 1;

/// Players rank solutions in two ways, each breaking ties by the other.
#[derive(Clone, Copy)]
pub enum Fewest {
    Moves,
    Pushes,
}

impl Fewest {
    fn kind(self) -> &'static str {
        match self {
            Self::Moves => "moves",
            Self::Pushes => "pushes",
        }
    }

    fn rank(self, score: Score) -> (usize, usize) {
        match self {
            Self::Moves => (score.moves, score.pushes),
            Self::Pushes => (score.pushes, score.moves),
        }
    }
}

pub struct Records {
    values: BTreeMap<String, String>,
    /// Data from a later keyblit is neither read nor replaced.
    is_newer: bool,
}

impl Records {
    pub fn load(tick: &mut Tick) -> Self {
        let saved = tick.load(NAME);
        let is_newer = saved.as_ref().is_some_and(|saved| saved.version() > VERSION);
        let text = saved.as_ref().filter(|_| !is_newer).map(|saved| saved.text()).unwrap_or_default();
        let pairs = text.lines().map(|line| line.rsplit_once(' ').unwrap_or((line, "")));
        Self {
            values: pairs.map(|(key, value)| (key.to_owned(), value.to_owned())).collect(),
            is_newer,
        }
    }

    pub fn save(&self, tick: &mut Tick) -> Result {
        if self.is_newer {
            return Err(Error::new("the saved results are from a newer keyblit"));
        }
        let text: String = self.values.iter().map(|(key, value)| format!("{key} {value}\n")).collect();
        tick.save(NAME, VERSION, text)
    }

    /// Whether this is the player's first visit.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn is_muted(&self) -> bool {
        self.values.get("sound").is_some_and(|value| value == "off")
    }

    pub fn set_muted(&mut self, is_muted: bool) {
        self.values.insert("sound".to_owned(), if is_muted { "off" } else { "on" }.to_owned());
    }

    /// The best solution, in LURD, of the level with this fingerprint.
    pub fn solution(&self, level: u64, fewest: Fewest) -> Option<&str> {
        self.values.get(&key(fewest.kind(), level)).map(String::as_str)
    }

    pub fn best(&self, level: u64, fewest: Fewest) -> Option<Score> {
        let lurd = self.solution(level, fewest)?;
        Some(Score {
            moves: lurd.len(),
            pushes: lurd.bytes().filter(u8::is_ascii_uppercase).count(),
        })
    }

    /// Keeps a solution if it is the best in either way, and tells whether it was.
    pub fn add_solution(&mut self, level: u64, attempt: &Attempt) -> bool {
        let mut is_best = false;
        for fewest in [Fewest::Moves, Fewest::Pushes] {
            if self.best(level, fewest).is_none_or(|best| fewest.rank(attempt.score()) < fewest.rank(best)) {
                self.values.insert(key(fewest.kind(), level), attempt.lurd());
                is_best = true;
            }
        }
        is_best
    }

    /// Keeps `attempt` if it is under way, and forgets the level's unfinished one if not.
    pub fn set_unfinished(&mut self, level: u64, attempt: &Attempt) {
        if attempt.is_solved() || attempt.score().moves == 0 {
            self.values.remove(&key("unfinished", level));
        } else {
            self.values.insert(key("unfinished", level), attempt.lurd());
        }
    }

    /// The level as the player left it.
    pub fn resume(&self, board: &Board) -> Attempt {
        let mut attempt = Attempt::new(board.clone());
        if let Some(lurd) = self.values.get(&key("unfinished", board.fingerprint()))
            && parse_moves(lurd).and_then(|moves| attempt.follow(&moves)).is_err()
        {
            attempt.restart();
        }
        attempt
    }

    pub fn set_last_level(&mut self, collection: &Collection, index: usize) {
        self.values.insert(last_level_key(collection), (index + 1).to_string());
    }

    /// The index of the level last played, or else of the first.
    pub fn last_level(&self, collection: &Collection) -> usize {
        let number =
            self.values.get(&last_level_key(collection)).and_then(|number| number.parse::<usize>().ok());
        let last =
            number.and_then(|number| number.checked_sub(1)).filter(|&last| collection.board(last).is_ok());
        last.or(collection.playable().next().map(|(first, _)| first)).unwrap_or(0)
    }
}

fn key(kind: &str, fingerprint: u64) -> String {
    format!("{kind} {fingerprint:016x}")
}

/// A collection is known by its first board, since files get renamed.
fn last_level_key(collection: &Collection) -> String {
    key("last", collection.playable().next().map_or(0, |(_, board)| board.fingerprint()))
}
