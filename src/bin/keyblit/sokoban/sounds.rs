//! The sound effects of both modes.

use keyblit::{Result, Sound};

use super::attempt::Attempt;
use super::board::Step;

pub struct Sounds {
    pub step: Sound,
    pub push: Sound,
    pub bump: Sound,
    pub undo: Sound,
    pub goal: Sound,
    pub solved: Sound,
}

macro_rules! sound {
    ($file:literal) => {
        Sound::from_bytes(include_bytes!(concat!("../../../../assets/sokoban/", $file)))?
    };
}

impl Sounds {
    pub fn new() -> Result<Self> {
        Ok(Self {
            step: sound!("step.wav"),
            push: sound!("push.wav"),
            bump: sound!("bump.wav"),
            undo: sound!("undo.wav"),
            goal: sound!("goal.wav"),
            solved: sound!("solved.wav"),
        })
    }

    /// The sound of `step`, which was the last of `attempt`.
    pub fn of_step(&self, step: Step, attempt: &Attempt) -> &Sound {
        let board = attempt.board();
        match step.pushed {
            false => &self.step,
            true if attempt.is_solved() => &self.solved,
            true if board.ground(board.player() + step.direction.offset()).wants_box() => &self.goal,
            true => &self.push,
        }
    }
}
