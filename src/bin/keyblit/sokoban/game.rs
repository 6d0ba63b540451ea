//! The game: which screen is up, what each command does there, and when results are saved.

use std::time::Duration;

use keyblit::{Canvas, Color, Event, Game, MouseButton, Particles, Result, Sound, Tick, Vec2};

use super::attempt::{Attempt, parse_moves};
use super::collection::Collection;
use super::controls::{Command, Controls};
use super::help;
use super::panels::{self, ACCENT, BAD, BOARD_AREA, FAINT, GOOD, Hint, SCREEN, TEXT};
use super::picker::{self, Picker};
use super::records::{Fewest, Records};
use super::sounds::Sounds;
use super::stage::{SMALL_SIDE, STEP_TICKS, Stage};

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
        tick.set_size(panels::WIDTH, panels::HEIGHT)?;
        tick.set_tick_rate(60);
        tick.set_title(super::TITLE);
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
            sounds: Sounds::new()?,
            controls: Controls::new(REPEAT_DELAY_TICKS, STEP_TICKS),
            pointer: None,
            last_pointer: tick.pointer(),
            wheel: 0.0,
            confetti: confetti(),
            collection,
            records,
        };
        for fault in game.collection.faults() {
            eprintln!("{}: {fault}", game.collection.name);
        }
        match game.collection.faults().count() {
            0 => {}
            count => game.tell(format!("Levels that cannot be played: {count}. The list (L) says why.")),
        }
        Ok(game)
    }

    fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), ticks_left: NOTICE_TICKS });
    }

    fn hints(&self) -> &'static [Hint] {
        match self.screen {
            Screen::Level => HINTS,
            Screen::Picker(_) => picker::HINTS,
            Screen::Help => help::HINTS,
        }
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

    fn follow_mouse(&mut self, tick: &mut Tick) -> Result {
        let point = tick.pointer();
        if std::mem::replace(&mut self.last_pointer, point) != point {
            self.pointer = Some(point);
            if let Screen::Picker(picker) = &mut self.screen {
                picker.chosen = picker.level_at(point).unwrap_or(picker.chosen);
            }
        }

        self.wheel += tick.wheel().y;
        if self.wheel.abs() >= 1.0 {
            let is_away = std::mem::take(&mut self.wheel) > 0.0;
            let [away, towards] = match self.screen {
                Screen::Picker(_) => [Command::Previous, Command::Next],
                _ => [Command::ZoomIn, Command::ZoomOut],
            };
            self.obey(tick, if is_away { away } else { towards })?;
        }

        let is_dropped = tick.released(MouseButton::Left)
            && self.stage.selected.is_some_and(|selected| self.stage.cell_at(point) != Some(selected));
        if tick.pressed(MouseButton::Left) {
            self.click(tick, point)?;
        } else if is_dropped && matches!(self.screen, Screen::Level) {
            self.click_board(tick, point);
        }
        Ok(())
    }

    fn click(&mut self, tick: &mut Tick, point: Vec2) -> Result {
        if let Some(command) = panels::hint_at(self.hints(), point) {
            return self.obey(tick, command);
        }
        match &self.screen {
            Screen::Picker(picker) => picker.level_at(point).map_or(Ok(()), |index| self.open(tick, index)),
            Screen::Level if !self.stage.attempt.is_solved() => {
                self.click_board(tick, point);
                Ok(())
            }
            _ if BOARD_AREA.contains(point) => self.obey(tick, Command::Confirm),
            _ => Ok(()),
        }
    }

    fn click_board(&mut self, tick: &mut Tick, point: Vec2) {
        if self.stage.cell_at(point).is_some_and(|cell| !self.stage.click(cell)) {
            self.play(tick, Some(&self.sounds.bump));
            self.notice = Some(Notice { text: "No way there".to_owned(), ticks_left: NOTICE_TICKS / 3 });
        }
    }

    fn draw_level(&self, canvas: &mut Canvas) {
        self.stage.draw(canvas, self.pointer);
        self.confetti.draw(canvas);
        let score = self.stage.attempt.score();
        let mut figures =
            vec![("Moves", score.moves.to_string(), TEXT), ("Pushes", score.pushes.to_string(), TEXT)];
        let best = |fewest| self.records.best(self.fingerprint, fewest);
        if let (Some(by_moves), Some(by_pushes)) = (best(Fewest::Moves), best(Fewest::Pushes)) {
            figures.push(("Best", format!("{}/{}", by_moves.moves, by_pushes.pushes), GOOD));
        }
        let levels = &self.collection.levels;
        let (number, title) = ((self.index + 1).to_string(), &levels[self.index].title);
        // Many collections begin each title with the level's number.
        let rest = title.strip_prefix(&number).filter(|rest| rest.is_empty() || rest.starts_with(' '));
        let title = format!("{number}/{}  {}", levels.len(), rest.unwrap_or(title).trim_start());
        panels::draw_header(canvas, &title, &figures);
    }

    /// The most pressing thing that there is to say.
    fn message(&self) -> Option<(String, Color)> {
        let attempt = &self.stage.attempt;
        let is_untouched = attempt.score().moves == 0;
        let (text, color) = match (&self.notice, self.beat_best) {
            (Some(notice), _) => (notice.text.as_str(), ACCENT),
            _ if !matches!(self.screen, Screen::Level) => return None,
            (_, Some(beat_best)) => {
                let praise = if beat_best { "A new best!" } else { "Solved!" };
                return Some((format!("{praise}  {}.  Press Enter to go on.", attempt.score()), GOOD));
            }
            _ if self.stage.has_just_lost_a_box() => {
                ("That box can never reach a goal. Press Z to undo.", BAD)
            }
            _ if is_untouched && self.stage.view.side < SMALL_SIDE => ("Press + to zoom in", FAINT),
            _ if is_untouched && self.index == 0 && self.records.is_empty() => {
                ("Push every box onto a goal, with the arrow keys or the mouse", FAINT)
            }
            _ => return None,
        };
        Some((text.to_owned(), color))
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
        for command in self.controls.update(tick) {
            self.pointer = None;
            self.obey(tick, command)?;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(panels::BACKDROP);
        match &self.screen {
            Screen::Level => self.draw_level(canvas),
            Screen::Picker(picker) => picker.draw(canvas, &self.collection, &self.records),
            Screen::Help => help::draw(canvas),
        }
        panels::draw_footer(canvas, self.hints(), self.pointer);
        if let Some((text, color)) = self.message() {
            let player = self.stage.player_on_screen(SCREEN.size());
            panels::draw_notice(canvas, &text, color, matches!(self.screen, Screen::Level).then_some(player));
        }
    }

    fn exit(&mut self, tick: &mut Tick) -> Result {
        if let Err(error) = self.save(tick) {
            eprintln!("{error}");
        }
        Ok(())
    }
}
