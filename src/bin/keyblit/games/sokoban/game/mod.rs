//! The game: which screen is up, what each command does there, and when results are saved.

mod mouse;
mod screens;

use std::time::Duration;

use keyblit::{Canvas, Event, Game, Particles, Result, Sound, Tick, Vec2};

use super::attempt::{Attempt, parse_moves};
use super::collection::Collection;
use super::controls::{Command, Controls};
use super::help;
use super::panels::{ACCENT, Footer, GOOD, Hint, SCREEN, TEXT};
use super::picker::{self, Picker};
use super::records::{Fewest, Records};
use super::sounds::Sounds;
use super::stage::{STEP_TICKS, Stage};
use crate::games::arcade::touch::Fingers;

/// Long enough that a slow tap is one step, since one step too many can lose a level.
const REPEAT_DELAY_TICKS: u32 = 14;
const NOTICE_TICKS: u32 = 180;

const HINTS: &[Hint] = &[
    Hint("Z", "Undo", Command::Undo),
    Hint("Y", "Redo", Command::Redo),
    Hint("R", "Restart", Command::Restart),
    Hint("P", "Previous", Command::Previous),
    Hint("N", "Next", Command::Next),
    Hint("L", "Levels", Command::Levels),
    Hint("H", "Help", Command::Help),
];

const TOUCH_HINTS: &[Hint] = &[
    Hint("", "Undo", Command::Undo),
    Hint("", "Redo", Command::Redo),
    Hint("", "Restart", Command::Restart),
    Hint("", "Levels", Command::Levels),
    Hint("", "Zoom -", Command::ZoomOut),
    Hint("", "Zoom +", Command::ZoomIn),
    Hint("", "Sound", Command::Mute),
    Hint("", "Leave", Command::Back),
];

pub enum Screen {
    Level,
    Picker(Picker),
    Help,
}

pub struct Notice {
    pub text: String,
    ticks_left: u32,
}

pub struct Sokoban {
    pub(super) collection: Collection,
    pub(super) records: Records,
    /// The level on the stage, and its fingerprint.
    pub(super) index: usize,
    fingerprint: u64,
    pub(super) stage: Stage,
    pub(super) screen: Screen,
    pub(super) notice: Option<Notice>,
    pub(super) sounds: Sounds,
    controls: Controls,
    fingers: Fingers,
    /// Where the mouse is, from when it moves until a key is used.
    pointer: Option<Vec2>,
    last_pointer: Vec2,
    /// Wheel movement that has not yet added up to a line.
    wheel: f32,
    /// While the level is solved: whether that beat an earlier result.
    beat_best: Option<bool>,
    confetti: Particles,
}

impl Sokoban {
    /// Starts with `chosen`, a level's index and an attempt at it, or else where the player left off.
    pub fn new(tick: &mut Tick, collection: Collection, chosen: Option<(usize, Attempt)>) -> Result<Self> {
        let records = Records::load(tick);
        let index = chosen.as_ref().map_or_else(|| records.last_level(&collection), |&(index, _)| index);
        let board = collection.board(index)?;
        let given = chosen.map(|(_, attempt)| attempt).filter(|attempt| attempt.score().moves > 0);
        let attempt = given.unwrap_or_else(|| records.resume(board));
        let mut game = Self {
            index,
            fingerprint: board.fingerprint(),
            // A solution from the command line is shown, but is not the player's result.
            beat_best: attempt.is_solved().then_some(false),
            stage: Stage::new(attempt)?,
            screen: Screen::Level,
            notice: None,
            sounds: Sounds::load()?,
            controls: Controls::new(REPEAT_DELAY_TICKS, STEP_TICKS),
            fingers: Fingers::new(tick),
            pointer: None,
            last_pointer: tick.pointer(),
            wheel: 0.0,
            confetti: confetti(),
            collection,
            records,
        };
        match game.collection.faults().count() {
            0 => {}
            count => game.tell(format!("Levels that cannot be played: {count}. The list (L) says why.")),
        }
        Ok(game)
    }

    fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), ticks_left: NOTICE_TICKS });
    }

    fn footer(&self) -> Footer {
        let hints = match self.screen {
            Screen::Level => self.fingers.choose(TOUCH_HINTS, HINTS),
            Screen::Picker(_) => picker::HINTS,
            Screen::Help => help::HINTS,
        };
        Footer { hints, is_touched: self.fingers.in_use }
    }

    fn play(&self, tick: &mut Tick, sound: Option<&Sound>) {
        if let Some(sound) = sound.filter(|_| !self.records.is_muted()) {
            tick.play(sound);
        }
    }

    fn obey(&mut self, tick: &mut Tick, command: Command) -> Result {
        match (&mut self.screen, command) {
            (_, Command::Mute) => {
                self.records.set_muted(!self.records.is_muted());
                self.tell(if self.records.is_muted() { "Sound off" } else { "Sound on" });
            }
            (Screen::Level, _) => return self.obey_in_level(tick, command),
            (Screen::Picker(picker), Command::Confirm) => {
                let chosen = picker.chosen;
                self.open(tick, chosen)?;
            }
            (_, Command::Back | Command::Undo | Command::Levels | Command::Help | Command::Confirm) => {
                self.controls.forget_moves();
                self.screen = Screen::Level;
            }
            (Screen::Picker(picker), _) => picker.steer(command, &self.collection)?,
            (Screen::Help, _) => {}
        }
        Ok(())
    }

    fn obey_in_level(&mut self, tick: &mut Tick, command: Command) -> Result {
        let mut sound = None;
        match command {
            Command::Move(direction) => sound = self.stage.step(direction, &self.sounds).cloned(),
            Command::Undo => sound = self.stage.undo(&self.sounds).cloned(),
            Command::Redo => sound = self.stage.redo(&self.sounds).cloned(),
            Command::Restart => self.stage.restart(),
            Command::Previous => {
                let previous = self.collection.playable().rfind(|&(index, _)| index < self.index);
                self.open(tick, previous.map_or(self.index, |(index, _)| index))?;
            }
            Command::Next | Command::Confirm
                if command == Command::Next || self.stage.attempt.is_solved() =>
            {
                match self.next_level() {
                    Some(next) => self.open(tick, next)?,
                    None if command == Command::Confirm => self.obey_in_level(tick, Command::Levels)?,
                    None => self.tell("This is the last level"),
                }
            }
            Command::Levels => {
                self.screen = Screen::Picker(Picker::new(&self.collection, &self.records, self.index)?)
            }
            Command::ShowBest => self.show_best(),
            Command::ZoomIn => self.stage.view.zoom_in(self.stage.attempt.board())?,
            Command::ZoomOut => self.stage.view.zoom_out(self.stage.attempt.board())?,
            Command::Help => self.screen = Screen::Help,
            Command::Back => tick.quit(),
            Command::Next | Command::Confirm | Command::Mute => {}
        }
        self.play(tick, sound.as_ref());
        self.note_outcome(tick);
        Ok(())
    }

    fn show_best(&mut self) {
        let is_under_way = self.stage.attempt.score().moves > 0 && !self.stage.attempt.is_solved();
        match self.records.solution(self.fingerprint, Fewest::Moves).map(parse_moves) {
            Some(Ok(_)) if is_under_way => self.tell("Your best would replace these moves. Press R first."),
            Some(Ok(moves)) => self.stage.demonstrate(moves),
            _ => self.tell("You have not solved this level yet"),
        }
    }

    fn next_level(&self) -> Option<usize> {
        self.collection.playable().map(|(index, _)| index).find(|&index| index > self.index)
    }

    /// Puts the level at `index` on the stage, as the player left it. A faulty one is not opened.
    fn open(&mut self, tick: &mut Tick, index: usize) -> Result {
        let Ok(board) = self.collection.board(index) else { return Ok(()) };
        self.screen = Screen::Level;
        self.controls.forget_moves();
        if index != self.index {
            self.records.set_unfinished(self.fingerprint, &self.stage.attempt);
            self.stage = Stage::new(self.records.resume(board))?;
            (self.index, self.fingerprint) = (index, board.fingerprint());
            (self.beat_best, self.notice, self.confetti) = (None, None, confetti());
            self.save_or_tell(tick);
        }
        Ok(())
    }

    /// Records and celebrates a level that has just been solved.
    fn note_outcome(&mut self, tick: &mut Tick) {
        if !self.stage.attempt.is_solved() {
            self.beat_best = None;
        } else if self.beat_best.is_none() {
            let had_solved = self.records.solution(self.fingerprint, Fewest::Moves).is_some();
            let is_best = self.records.add_solution(self.fingerprint, &self.stage.attempt);
            (self.beat_best, self.notice) = (Some(had_solved && is_best), None);
            self.confetti.burst(self.stage.player_on_screen(SCREEN.size()), 90);
            self.save_or_tell(tick);
        }
    }

    fn save(&mut self, tick: &mut Tick) -> Result {
        let solved_next = self.next_level().filter(|_| self.stage.attempt.is_solved());
        self.records.set_last_level(&self.collection, solved_next.unwrap_or(self.index));
        self.records.set_unfinished(self.fingerprint, &self.stage.attempt);
        self.records.save(tick).map_err(|error| error.context("Not saved"))
    }

    /// The game goes on, even if its results cannot be kept.
    fn save_or_tell(&mut self, tick: &mut Tick) {
        if let Err(error) = self.save(tick) {
            self.tell(error.to_string());
        }
    }
}

fn confetti() -> Particles {
    Particles::new(1)
        .with_speed(2.0..8.0)
        .with_life(Duration::from_millis(500)..Duration::from_millis(1300))
        .with_gravity((0.0, 0.15))
        .with_drag(0.03)
        .with_sizes([8.0, 6.0, 0.0])
        .with_colors([TEXT, ACCENT, GOOD])
}

impl Game for Sokoban {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.notice.take_if(|notice| {
            notice.ticks_left -= 1;
            notice.ticks_left == 0
        });
        if matches!(self.screen, Screen::Level) {
            let sound = self.stage.advance(&self.sounds);
            self.play(tick, sound);
            self.note_outcome(tick);
        }
        if tick.events().contains(&Event::SaveFailed) {
            self.tell("Your results could not be written to the disk");
        }
        self.confetti.update(tick);
        self.follow_mouse(tick)?;
        // Afterwards, so that a first touch presses what the player saw.
        self.fingers.update(tick, &[]);
        if tick.touches().iter().any(|touch| touch.released()) {
            self.pointer = None;
        }
        for command in self.controls.update(tick) {
            self.pointer = None;
            self.obey(tick, command)?;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.draw_screen(canvas);
    }

    fn exit(&mut self, tick: &mut Tick) -> Result {
        if let Err(error) = self.save(tick) {
            crate::print::message(error);
        }
        Ok(())
    }
}
