//! The level being played: its attempt, set in motion and drawn.

use std::collections::{HashSet, VecDeque};

use keyblit::{Canvas, Color, IVec2, Result, Shadow, Sound, Vec2};

use super::attempt::Attempt;
use super::board::{Direction, Step};
use super::panels::{ACCENT, BOARD_AREA, TEXT};
use super::sounds::Sounds;
use super::view::View;
use super::{route, tiles};

/// How long a step takes on the screen. A held key repeats at this rate, so that walking is smooth.
pub const STEP_TICKS: u32 = 6;
/// How long a step takes on a route given by the mouse.
const ROUTE_STEP_TICKS: u32 = 3;
/// A longer route hurries, by one more step at a time for each of this many still to go.
const HURRY: usize = 40;
/// Below this size of cell, in pixels, the player is hard to find and gets a ring.
pub const SMALL_SIDE: u32 = 8;

/// A step that the rules have made already, and that the picture is catching up with.
#[derive(Clone, Copy)]
struct Slide {
    step: Step,
    /// From where the player was to where the player is.
    motion: Vec2,
    ticks: u32,
    elapsed: u32,
}

pub struct Stage {
    pub attempt: Attempt,
    pub view: View,
    /// The box that the next click sends somewhere.
    pub selected: Option<IVec2>,
    live_cells: HashSet<IVec2>,
    facing: Direction,
    slide: Option<Slide>,
    route: VecDeque<Direction>,
    is_route_leisurely: bool,
}

impl Stage {
    pub fn new(attempt: Attempt) -> Result<Self> {
        Ok(Self {
            view: View::fitting(attempt.board())?,
            selected: None,
            live_cells: route::live_cells(attempt.board()),
            facing: Direction::Down,
            slide: None,
            route: VecDeque::new(),
            is_route_leisurely: false,
            attempt,
        })
    }

    /// Moves the picture on by a tick, and takes the route's next step when that is due.
    pub fn advance<'a>(&mut self, sounds: &'a Sounds) -> Option<&'a Sound> {
        let slide = self.slide.map(|slide| Slide { elapsed: slide.elapsed + 1, ..slide });
        self.slide = slide.filter(|slide| slide.elapsed < slide.ticks);
        if self.slide.is_some() {
            return None;
        }
        let (steps, ticks) = match self.is_route_leisurely {
            true => (1, STEP_TICKS),
            false => (1 + self.route.len() / HURRY, ROUTE_STEP_TICKS),
        };
        let mut sound = None;
        for _ in 0..steps {
            let Some(direction) = self.route.pop_front().filter(|_| !self.attempt.is_solved()) else { break };
            sound = self.attempt.step(direction).map(|step| self.show_step(step, ticks, sounds));
        }
        sound
    }

    pub fn step<'a>(&mut self, direction: Direction, sounds: &'a Sounds) -> Option<&'a Sound> {
        self.interrupt();
        if self.attempt.is_solved() {
            return None;
        }
        let has_turned = std::mem::replace(&mut self.facing, direction) != direction;
        match self.attempt.step(direction) {
            Some(step) => Some(self.show_step(step, STEP_TICKS, sounds)),
            None => has_turned.then_some(&sounds.bump),
        }
    }

    pub fn undo<'a>(&mut self, sounds: &'a Sounds) -> Option<&'a Sound> {
        self.interrupt();
        let step = self.attempt.undo()?;
        self.start_slide(step, -step.direction.offset(), STEP_TICKS);
        Some(&sounds.undo)
    }

    pub fn redo<'a>(&mut self, sounds: &'a Sounds) -> Option<&'a Sound> {
        self.interrupt();
        let step = self.attempt.redo()?;
        Some(self.show_step(step, STEP_TICKS, sounds))
    }

    pub fn restart(&mut self) {
        self.interrupt();
        self.attempt.restart();
        (self.slide, self.facing) = (None, Direction::Down);
    }

    /// Plays `moves` from the start, slowly enough to follow.
    pub fn demonstrate(&mut self, moves: Vec<Direction>) {
        self.restart();
        (self.route, self.is_route_leisurely) = (moves.into(), true);
    }

    /// Picks a box, sends the picked one to `cell`, or walks there. False if there is no way.
    pub fn click(&mut self, cell: IVec2) -> bool {
        let selected = self.selected;
        self.interrupt();
        let board = self.attempt.board();
        if self.attempt.is_solved() || !board.ground(cell).carries_box() {
            return true;
        }
        if board.has_box(cell) {
            self.selected = (selected != Some(cell)).then_some(cell);
            return true;
        }
        let route =
            selected.map_or_else(|| route::walk(board, cell), |start| route::push(board, start, cell));
        let Some(route) = route else { return false };
        (self.route, self.is_route_leisurely) = (route.into(), false);
        true
    }

    fn interrupt(&mut self) {
        self.route.clear();
        self.selected = None;
    }

    fn show_step<'a>(&mut self, step: Step, ticks: u32, sounds: &'a Sounds) -> &'a Sound {
        self.start_slide(step, step.direction.offset(), ticks);
        sounds.of_step(step, &self.attempt)
    }

    fn start_slide(&mut self, step: Step, motion: IVec2, ticks: u32) {
        self.facing = step.direction;
        self.slide = Some(Slide { step, motion: motion.as_vec2(), ticks, elapsed: 0 });
    }

    /// Whether a box at `cell` can never reach a goal.
    fn is_dead(&self, cell: IVec2) -> bool {
        !self.live_cells.contains(&cell)
    }

    pub fn has_just_lost_a_box(&self) -> bool {
        let pushed = self.attempt.last_step().filter(|step| step.pushed);
        pushed.is_some_and(|step| self.is_dead(self.attempt.board().player() + step.direction.offset()))
    }

    /// How far, in cells, the picture is behind the rules, `fraction` of the way through this tick.
    fn lag(&self, fraction: f32) -> Vec2 {
        let lag =
            |slide: Slide| slide.motion * ((slide.elapsed as f32 + fraction) / slide.ticks as f32 - 1.0);
        self.slide.map_or(Vec2::ZERO, lag)
    }

    fn shown_player(&self, fraction: f32) -> Vec2 {
        self.attempt.board().player().as_vec2() + self.lag(fraction)
    }

    pub fn cell_at(&self, point: Vec2) -> Option<IVec2> {
        self.view.cell_at(point, self.shown_player(1.0))
    }

    pub fn player_on_screen(&self, screen_size: Vec2) -> Vec2 {
        let player = self.shown_player(1.0);
        self.view.camera(player).to_screen(self.view.cell_rect(player).center(), screen_size)
    }

    /// `pointer` is where the mouse is, if it is in use.
    pub fn draw(&self, canvas: &mut Canvas, pointer: Option<Vec2>) {
        let player = self.shown_player(canvas.fraction());
        let hovered = pointer.and_then(|point| self.cell_at(point));
        let hovered = hovered.filter(|&cell| self.attempt.board().ground(cell).carries_box());
        canvas.with_clip(BOARD_AREA.grown(4.0), |canvas| {
            canvas.with_camera(self.view.camera(player), |canvas| {
                canvas.map(&self.view.map, Vec2::ZERO);
                self.draw_boxes(canvas);
                self.draw_player(canvas, player);
                for (cell, color) in [(hovered, TEXT.with_opacity(0.5)), (self.selected, TEXT)] {
                    if let Some(cell) = cell.filter(|_| !self.attempt.is_solved()) {
                        canvas.rect(self.view.cell_rect(cell.as_vec2()), color).stroke(1.0);
                    }
                }
            });
        });
    }

    fn draw_boxes(&self, canvas: &mut Canvas) {
        let board = self.attempt.board();
        // Whether pushed or taken back, the box in motion is the one that the player faces.
        let push = self.slide.filter(|slide| slide.step.pushed);
        let moving = push.map(|slide| board.player() + slide.step.direction.offset());
        for cell in board.boxes() {
            let lag = if moving == Some(cell) { self.lag(canvas.fraction()) } else { Vec2::ZERO };
            let shown = cell.as_vec2() + lag;
            let tile = match shown.round().as_ivec2() {
                under if board.ground(under).wants_box() => tiles::DELIVERED_BOX,
                under if self.is_dead(under) => tiles::STUCK_BOX,
                _ => tiles::LOOSE_BOX,
            };
            canvas.sprite(&self.view.tiles[tile], self.view.cell_rect(shown).position());
        }
    }

    fn draw_player(&self, canvas: &mut Canvas, at: Vec2) {
        let tile = match self.slide {
            Some(slide) => tiles::worker(self.facing, slide.step.pushed, 1 + self.attempt.score().moves % 2),
            None if self.attempt.is_solved() => tiles::CHEERING,
            None => tiles::worker(self.facing, false, 0),
        };
        let rect = self.view.cell_rect(at);
        let shadow = Shadow::offset(1.0, 0.0).with_color(Color::BLACK).with_opacity(0.25);
        canvas.sprite(&self.view.tiles[tile], rect.position()).shadow(shadow);
        if self.view.side < SMALL_SIDE {
            canvas.circle(rect.center(), 10.0, ACCENT).stroke(2.0);
        }
    }
}
