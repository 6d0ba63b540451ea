//! One go at a level: its moves so far, and those that were undone.

use std::fmt;

use keyblit::{Error, Result};

use super::board::{Board, Direction, Step};
use super::runs;

/// The longest move list that is read from text.
const MAX_MOVES: usize = 10_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// Every step, the pushes too.
    pub moves: usize,
    pub pushes: usize,
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} moves, {} pushes", self.moves, self.pushes)
    }
}

#[derive(Clone, Debug)]
pub struct Attempt {
    board: Board,
    /// The first `score.moves` steps have been made. The rest can be redone.
    history: Vec<Step>,
    score: Score,
}

impl Attempt {
    pub fn new(board: Board) -> Self {
        Self { board, history: Vec::new(), score: Score::default() }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn score(&self) -> Score {
        self.score
    }

    /// A level that starts with every box on a goal asks for them to be moved and brought back.
    pub fn is_solved(&self) -> bool {
        self.board.loose_boxes() == 0 && self.score.pushes > 0
    }

    pub fn last_step(&self) -> Option<Step> {
        self.history[..self.score.moves].last().copied()
    }

    /// Makes a move if it is legal. The undone moves are kept if it is the first of them.
    pub fn step(&mut self, direction: Direction) -> Option<Step> {
        let step = self.board.step(direction)?;
        if self.history.get(self.score.moves) != Some(&step) {
            self.history.truncate(self.score.moves);
            self.history.push(step);
        }
        self.score.moves += 1;
        self.score.pushes += usize::from(step.pushed);
        Some(step)
    }

    pub fn undo(&mut self) -> Option<Step> {
        let step = self.last_step()?;
        self.board.unstep(step);
        self.score.moves -= 1;
        self.score.pushes -= usize::from(step.pushed);
        Some(step)
    }

    pub fn redo(&mut self) -> Option<Step> {
        self.step(self.history.get(self.score.moves)?.direction)
    }

    /// Undoes everything, so a restart by mistake loses nothing.
    pub fn restart(&mut self) {
        while self.undo().is_some() {}
    }

    /// Makes the moves, up to the first that is illegal.
    pub fn follow(&mut self, moves: &[Direction]) -> Result {
        for (number, &direction) in (1..).zip(moves) {
            if self.step(direction).is_none() {
                let (letter, at) = (direction.letter(), self.board.player() + 1);
                let place = format!("column {}, row {}", at.x, at.y);
                return Err(Error::new(format!("move {number} ({letter}) is blocked, from {place}")));
            }
        }
        Ok(())
    }

    /// The moves made, with capitals for pushes.
    pub fn lurd(&self) -> String {
        let letter = |step: &Step| match step.direction.letter() {
            letter if step.pushed => letter.to_ascii_uppercase(),
            letter => letter,
        };
        self.history[..self.score.moves].iter().map(letter).collect()
    }
}

/// Reads LURD notation. The board decides what is a push, so letter case is ignored.
pub fn parse_moves(text: &str) -> Result<Vec<Direction>> {
    let text: String = text.split_whitespace().collect();
    let direction = |letter| {
        Direction::from_letter(letter)
            .ok_or_else(|| Error::new(format!("{letter:?} is none of l, u, r and d")))
    };
    runs::expand(&text, MAX_MOVES)?.chars().map(direction).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(rows: &str, moves: &str) -> Attempt {
        let mut attempt = Attempt::new(Board::parse(rows).unwrap());
        attempt.follow(&parse_moves(moves).unwrap()).unwrap();
        attempt
    }

    #[test]
    fn a_restart_can_be_redone() {
        let mut attempt = after("#@-$-.#", "R 2r");
        assert_eq!((attempt.lurd().as_str(), attempt.is_solved()), ("rRR", true));
        attempt.restart();
        assert_eq!(attempt.board(), &Board::parse("#@-$-.#").unwrap());
        assert_eq!((attempt.score(), attempt.undo()), (Score::default(), None));
        while attempt.redo().is_some() {}
        assert_eq!(attempt.score(), Score { moves: 3, pushes: 2 });
    }

    #[test]
    fn only_a_different_move_forgets_the_undone_ones() {
        let mut attempt = after("#-@-$-.#", "rrr");
        attempt.restart();
        assert_eq!(attempt.step(Direction::Up), None);
        attempt.step(Direction::Right);
        assert!(attempt.redo().is_some());
        attempt.step(Direction::Left);
        assert_eq!((attempt.redo(), attempt.lurd().as_str()), (None, "rRl"));
    }

    #[test]
    fn a_level_that_starts_in_order_needs_a_push() {
        let rows = "#----#\n#@*--#";
        assert!(!after(rows, "ud").is_solved());
        assert!(after(rows, "RurrdL").is_solved());
    }

    #[test]
    fn bad_moves_are_named() {
        let blocked = after("#@$.#", "").follow(&parse_moves("rr").unwrap()).unwrap_err();
        assert_eq!(blocked.to_string(), "move 2 (r) is blocked, from column 3, row 1");
        assert_eq!(parse_moves("lux").unwrap_err().to_string(), "'x' is none of l, u, r and d");
    }
}
