//! The sound effects of both modes.

use keyblit::{Result, Sound};

use super::attempt::Attempt;
use super::board::Step;
use crate::games::arcade::sound;

pub struct Sounds {
    pub step: Sound,
    pub push: Sound,
    pub bump: Sound,
    pub undo: Sound,
    pub goal: Sound,
    pub solved: Sound,
}

impl Sounds {
    pub fn load() -> Result<Self> {
        Ok(Self {
            step: sound!("sokoban/step.wav")?,
            push: sound!("sokoban/push.wav")?,
            bump: sound!("sokoban/bump.wav")?,
            undo: sound!("sokoban/undo.wav")?,
            goal: sound!("sokoban/goal.wav")?,
            solved: sound!("sokoban/solved.wav")?,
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
