//! The classic game: flat colours on a surface, of which each step repaints only what it changed.

use keyblit::{Canvas, Color, Game, IVec2, Image, Rect, Result, Surface, Tick, Vec2};

use super::attempt::Attempt;
use super::board::{Board, Ground};
use super::collection::{Collection, Level};
use super::controls::{Command, Controls};
use super::sounds::Sounds;
use crate::games::arcade::image;

pub const WIDTH: u32 = 640;
pub const HEIGHT: u32 = 480;
const SCREEN: Rect = Rect::new(0.0, 0.0, WIDTH as f32, HEIGHT as f32);
const CELL: f32 = 20.0;
/// The screen's cell at which the board starts.
const CORNER: IVec2 = IVec2::new(10, 7);
/// 100 ms, at 60 ticks a second.
const STEP_TICKS: u32 = 6;

const SKY: Color = Color::rgb(128, 255, 255);
const BRICK: Color = Color::rgb(255, 128, 0);
const WIN: &str = "You Win!!!";
const WIN_AT: Vec2 = Vec2::new(320.0, 240.0);

const LEVEL: &str = "\
###########
#         #
#    .    #
#         #
#  $ @    #
#         #
#         #
#         #
#         #
#         #
###########";

pub fn collection() -> Collection {
    let level = Level {
        title: "Classic".to_owned(),
        board: Board::parse(LEVEL).map(Board::with_holes),
    };
    Collection { name: "Classic".to_owned(), levels: vec![level] }
}

pub struct Classic {
    attempt: Attempt,
    controls: Controls,
    screen: Surface,
    box_image: Image,
    sounds: Sounds,
}

impl Classic {
    pub fn new(tick: &mut Tick, attempt: Attempt) -> Result<Self> {
        let game = Self {
            attempt,
            controls: Controls::new(STEP_TICKS, STEP_TICKS),
            screen: Surface::new(WIDTH, HEIGHT)?,
            box_image: image!("sokoban/box.bmp")?,
            sounds: Sounds::load()?,
        };
        game.repaint(tick, SCREEN);
        Ok(game)
    }

    fn repaint(&self, tick: &mut Tick, dirty: Rect) {
        tick.paint(&self.screen, |canvas| canvas.with_clip(dirty, |canvas| self.paint(canvas, dirty)));
    }

    /// Paints all that reaches into `area`.
    fn paint(&self, canvas: &mut Canvas, area: Rect) {
        let board = self.attempt.board();
        canvas.rect(area, SKY);
        for cell in board.cells().filter(|&cell| cell_rect(cell).overlaps(area)) {
            let color = match board.ground(cell) {
                Ground::Outside => SKY,
                Ground::Wall => BRICK,
                Ground::Floor => Color::RED,
                Ground::Goal | Ground::Hole => Color::BLACK,
            };
            canvas.rect(cell_rect(cell), color);
            if board.has_box(cell) {
                canvas.sprite(&self.box_image, cell_rect(cell).position());
            }
        }
        canvas.circle(cell_rect(board.player()).center(), CELL / 2.0, Color::YELLOW);
        if self.attempt.is_solved() {
            canvas.rect(win_rect(), Color::BLACK);
            canvas.text(WIN, WIN_AT).color(Color::BLUE);
        }
    }
}

fn cell_rect(cell: IVec2) -> Rect {
    Rect::at((cell + CORNER).as_vec2() * CELL, Vec2::splat(CELL))
}

/// A circle of radius 10 is 21 pixels across, so it spills into the cells to the right and below.
fn player_rect(cell: IVec2) -> Rect {
    Rect::at(cell_rect(cell).position(), Vec2::splat(CELL + 1.0))
}

fn win_rect() -> Rect {
    Rect::at(WIN_AT, keyblit::Font::default().measure(WIN))
}

impl Game for Classic {
    fn update(&mut self, tick: &mut Tick) -> Result {
        if tick.surfaces_lost() {
            self.repaint(tick, SCREEN);
        }
        for command in self.controls.update(tick) {
            match command {
                Command::Move(direction) if !self.attempt.is_solved() => {
                    let from = self.attempt.board().player();
                    let Some(step) = self.attempt.step(direction) else { continue };
                    tick.play(self.sounds.of_step(step, &self.attempt));
                    self.repaint(tick, player_rect(from));
                    self.repaint(tick, player_rect(from + direction.offset()));
                    if step.pushed {
                        self.repaint(tick, cell_rect(from + 2 * direction.offset()));
                    }
                    if self.attempt.is_solved() {
                        self.repaint(tick, win_rect());
                    }
                }
                Command::Restart => {
                    self.attempt.restart();
                    self.repaint(tick, SCREEN);
                }
                Command::Back => tick.quit(),
                _ => {}
            }
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.surface(&self.screen, Vec2::ZERO);
    }
}

#[cfg(test)]
mod tests {
    use keyblit::testing::{Harness, render};
    use keyblit::{Config, Key, Random};

    use super::*;

    const ARROWS: [Key; 4] = [Key::Left, Key::Up, Key::Right, Key::Down];

    fn config() -> Config {
        Config::new("Classic", WIDTH, HEIGHT)
    }

    fn start(tick: &mut Tick) -> Result<Classic> {
        Classic::new(tick, Attempt::new(collection().board(0)?.clone()))
    }

    #[track_caller]
    fn assert_equals_a_full_redraw(harness: &mut Harness<Classic>) {
        let whole = render(WIDTH, HEIGHT, |canvas| harness.game().paint(canvas, SCREEN)).unwrap();
        assert!(harness.picture() == whole, "after {}", harness.game().attempt.lurd());
    }

    #[test]
    fn the_first_frame_is_allegros_with_our_box() {
        let mut harness = Harness::new(config(), start).unwrap();
        let mut expected = Image::load("tests/data/sokoban/allegro-start.png").unwrap();
        for (x, y) in (0..20).flat_map(|y| (0..20).map(move |x| (x, y))) {
            expected.set_pixel((13 * 20 + x, 11 * 20 + y), harness.game().box_image.pixel((x, y)).unwrap());
        }
        assert!(harness.picture() == expected);
    }

    #[test]
    fn the_replay_wins() {
        let mut harness = Harness::replay(config(), start, "tests/replays/sokoban-classic.replay").unwrap();
        assert_eq!(harness.game().attempt.lurd(), "ullldRRdrUU");
        assert_equals_a_full_redraw(&mut harness);
        let picture = harness.picture();
        let colors = [(319, 245), (320, 240), (320, 241)].map(|at| picture.pixel(at).unwrap());
        assert_eq!(colors, [Color::RED, Color::BLACK, Color::BLUE]);
        harness.assert_golden("tests/golden/sokoban/classic-won.png");
    }

    #[test]
    fn dirty_rectangles_equal_a_full_redraw() {
        let mut harness = Harness::new(config(), start).unwrap();
        let mut random = Random::new(7);
        let mut pushes = 0;
        for round in 1..=40 {
            for _ in 0..12 {
                harness.tap(*random.pick(&ARROWS).unwrap()).step(1);
            }
            assert_equals_a_full_redraw(&mut harness);
            if round % 8 == 0 {
                pushes += harness.game().attempt.score().pushes;
                harness.tap(Key::R).step(1);
            }
        }
        assert!(pushes >= 5, "the walk pushed only {pushes} times");
    }

    #[test]
    fn a_step_repaints_nothing_else_until_the_surface_is_lost() {
        let mut harness = Harness::new(config(), start).unwrap();
        let screen = harness.game().screen.clone();
        harness.tick().paint(&screen, |canvas| canvas.clear(Color::MAGENTA));
        harness.tap(Key::Right).step(1);
        let rgba = harness.picture().to_rgba();
        assert_eq!(rgba.chunks(4).filter(|&pixel| pixel != [255, 0, 255, 255]).count(), 41 * 21);
        harness.lose_device();
        harness.step(2);
        assert_equals_a_full_redraw(&mut harness);
    }

    #[test]
    fn a_held_arrow_steps_every_100_ms_and_stops_at_the_hole() {
        let mut harness = Harness::new(config(), start).unwrap();
        harness.hold(Key::Down).step(12);
        assert_eq!(harness.game().attempt.lurd(), "dd");
        harness.step(1);
        assert_eq!(harness.game().attempt.lurd(), "ddd");
        harness.release(Key::Down).hold(Key::Up).step(120);
        assert_eq!(harness.game().attempt.board().player() + CORNER, IVec2::new(15, 10));
    }
}
