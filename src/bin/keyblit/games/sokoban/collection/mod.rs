//! Level collections, as people publish them.

mod slc;
#[cfg(test)]
mod tests;
mod text;
mod titles;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use keyblit::{Error, Result};

use super::board::{Board, MAX_SIDE};
use super::runs;

/// The levels that come with the game, each followed by a solution.
pub const BUILT_IN: &str = include_str!("../../../../../../assets/sokoban/levels.sok");

const MAX_FILE_BYTES: u64 = 16 << 20;
const MAX_LEVELS: usize = 100_000;
/// Run lengths let a few bytes stand for a whole board, so the file's size does not bound this.
const MAX_TOTAL_CELLS: usize = 16_000_000;
/// Twice the largest board, which leaves room for margins and the ends of rows.
const MAX_LEVEL_MARKS: usize = 2 * MAX_SIDE * MAX_SIDE;

/// A level as a reader found it, before its board is checked.
struct Entry {
    /// Where it starts in the file, from 1.
    line: usize,
    title: String,
    rows: String,
}

#[derive(Debug)]
pub struct Level {
    /// Empty if the file gives none.
    pub title: String,
    /// A faulty level keeps its place, so that the others keep their published numbers.
    pub board: Result<Board>,
}

/// At least one level, of which at least one can be played.
#[derive(Debug)]
pub struct Collection {
    pub name: String,
    pub levels: Vec<Level>,
}

impl Collection {
    pub fn built_in() -> Result<Self> {
        Self::from_bytes("Warehouse", BUILT_IN.as_bytes())
    }

    pub fn load(path: &Path) -> Result<Self> {
        let read = || {
            let mut bytes = Vec::new();
            File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
            if bytes.len() as u64 > MAX_FILE_BYTES {
                return Err(Error::new(format!(
                    "the file is over the limit of {} MiB",
                    MAX_FILE_BYTES >> 20
                )));
            }
            Self::from_bytes(&path.file_stem().unwrap_or_default().to_string_lossy(), &bytes)
        };
        read().map_err(|error| error.context(path.display()))
    }

    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let entries = if slc::is_slc(&text) { slc::read(bytes)? } else { text::read(&text)? };

        let mut levels = Vec::new();
        let mut total_cells = 0;
        for (number, entry) in (1..).zip(entries) {
            let rows = runs::expand(&entry.rows, MAX_LEVEL_MARKS);
            let marks = rows.as_ref().map_or(MAX_LEVEL_MARKS, String::len);
            let board = rows.and_then(|rows| Board::parse(&rows.replace('|', "\n")));
            total_cells +=
                marks.max(board.as_ref().map_or(0, |board| board.size().element_product() as usize));
            if total_cells > MAX_TOTAL_CELLS {
                let limit = format!("the limit of {MAX_TOTAL_CELLS} cells in all");
                return Err(Error::new(format!("level {number} passes {limit}; split the file")));
            }
            let board = board.map_err(|error| error.context(format!("level {number}, line {}", entry.line)));
            levels.push(Level { title: one_line(&entry.title), board });
        }

        let collection = Self { name: one_line(name), levels };
        if collection.playable().next().is_none() {
            let faults: Vec<_> = collection.faults().take(10).map(Error::to_string).collect();
            return Err(Error::new(match faults.is_empty() {
                true => "there are no Sokoban levels in it; give an XSB, .sok or .slc file".to_owned(),
                false => format!("no level can be played:\n{}", faults.join("\n")),
            }));
        }
        Ok(collection)
    }

    /// The sound levels' indices, from 0, and boards.
    pub fn playable(&self) -> impl DoubleEndedIterator<Item = (usize, &Board)> {
        self.levels.iter().enumerate().filter_map(|(index, level)| Some((index, level.board.as_ref().ok()?)))
    }

    pub fn faults(&self) -> impl Iterator<Item = &Error> {
        self.levels.iter().filter_map(|level| level.board.as_ref().err())
    }

    /// The board of the level at `index`, from 0.
    pub fn board(&self, index: usize) -> Result<&Board> {
        let Some(level) = self.levels.get(index) else {
            return Err(Error::new(format!(
                "there is no level {}; the last is {}",
                index + 1,
                self.levels.len()
            )));
        };
        level.board.as_ref().map_err(Error::new)
    }
}

fn check_level_count(count: usize) -> Result {
    if count > MAX_LEVELS {
        return Err(Error::new(format!("it has more than the limit of {MAX_LEVELS} levels; split the file")));
    }
    Ok(())
}

/// Titles are printed, and must neither break a line nor command the terminal.
fn one_line(text: &str) -> String {
    let words = text.split(|mark: char| mark.is_whitespace() || mark.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
