//! The choice of level: pages of small pictures, with the results so far.

use std::ops::Range;

use keyblit::{Align, Canvas, Color, Filter, IVec2, Image, Rect, Result, Vec2};

use super::board::{Board, Ground};
use super::collection::Collection;
use super::controls::Command;
use super::panels::{self, ACCENT, BAD, FAINT, GOOD, Hint, RAISED, SCREEN, TEXT, write};
use super::records::{Fewest, Records};

pub const HINTS: &[Hint] = &[
    Hint("Enter", "Play", Command::Confirm),
    Hint("P", "Previous page", Command::Previous),
    Hint("N", "Next page", Command::Next),
    Hint("L", "Back to the game", Command::Levels),
];

const COLUMNS: usize = 9;
const PAGE: usize = 4 * COLUMNS;
const CORNER: Vec2 = Vec2::new(15.0, 36.0);
const CARD: Vec2 = Vec2::new(98.0, 104.0);
const GAP: f32 = 6.0;
const PICTURE: Vec2 = Vec2::new(90.0, 72.0);

pub struct Picker {
    /// The index of the level under the cursor.
    pub chosen: usize,
    /// Of each level that can be played.
    fingerprints: Vec<Option<u64>>,
    solved: usize,
    /// Of the levels on this page.
    pictures: Vec<Image>,
}

impl Picker {
    pub fn new(collection: &Collection, records: &Records, chosen: usize) -> Result<Self> {
        let boards = collection.levels.iter().map(|level| level.board.as_ref().ok());
        let fingerprints: Vec<_> = boards.map(|board| board.map(Board::fingerprint)).collect();
        let solutions =
            fingerprints.iter().flatten().filter_map(|&level| records.solution(level, Fewest::Moves));
        let mut picker = Self { chosen, solved: solutions.count(), fingerprints, pictures: Vec::new() };
        picker.make_pictures(collection)?;
        Ok(picker)
    }

    fn page(&self) -> Range<usize> {
        let start = self.chosen / PAGE * PAGE;
        start..self.fingerprints.len().min(start + PAGE)
    }

    fn make_pictures(&mut self, collection: &Collection) -> Result {
        let boards = collection.levels[self.page()].iter().map(|level| level.board.as_ref());
        self.pictures =
            boards.map(|board| board.map_or(Ok(Image::default()), picture)).collect::<Result<_>>()?;
        Ok(())
    }

    pub fn steer(&mut self, command: Command, collection: &Collection) -> Result {
        let change = match command {
            Command::Move(direction) => direction.offset().dot(IVec2::new(1, COLUMNS as i32)) as isize,
            Command::Previous => -(PAGE as isize),
            Command::Next => PAGE as isize,
            _ => 0,
        };
        let page = self.page();
        self.chosen = self.chosen.saturating_add_signed(change).min(self.fingerprints.len() - 1);
        if page == self.page() { Ok(()) } else { self.make_pictures(collection) }
    }

    pub fn level_at(&self, point: Vec2) -> Option<usize> {
        self.page().find(|&index| card(index).contains(point))
    }

    pub fn draw(&self, canvas: &mut Canvas, collection: &Collection, records: &Records) {
        let count = self.fingerprints.len();
        let solved = ("Solved", format!("{}/{count}", self.solved), GOOD);
        let page = ("Page", format!("{}/{}", self.chosen / PAGE + 1, count.div_ceil(PAGE)), TEXT);
        panels::draw_header(canvas, &collection.name, &[solved, page]);

        let best = |index: usize, fewest| records.best(self.fingerprints[index]?, fewest);
        for (index, picture) in self.page().zip(&self.pictures) {
            let card = card(index);
            canvas.rect(card, RAISED);
            draw_picture(canvas, picture, card.position() + 4.0 + PICTURE / 2.0);
            let (mark, color) = match (self.fingerprints[index], best(index, Fewest::Moves)) {
                (None, _) => (" !", BAD),
                (_, Some(_)) => (" ✓", GOOD),
                _ => ("", FAINT),
            };
            let at = (card.center().x, card.bottom() - 23.0);
            write(canvas, format_args!("{}{mark}", index + 1), at, color, Align::Center);
            if index == self.chosen {
                canvas.rect(card.grown(2.0), ACCENT).stroke(2.0);
            }
        }

        let level = &collection.levels[self.chosen];
        let (title, color) = match &level.board {
            Ok(_) => (level.title.clone(), TEXT),
            Err(fault) => (fault.to_string(), BAD),
        };
        let results = match (best(self.chosen, Fewest::Moves), best(self.chosen, Fewest::Pushes)) {
            (Some(moves), Some(pushes)) if moves != pushes => format!("{moves}, or {pushes}"),
            (Some(score), _) => score.to_string(),
            _ => String::new(),
        };
        let room = SCREEN.width - 3.0 * CORNER.x - panels::width_of(&results);
        write(canvas, panels::shortened(&title, room), (CORNER.x, 484.0), color, Align::Left);
        write(canvas, results, (SCREEN.width - CORNER.x, 484.0), GOOD, Align::Right);
    }
}

fn card(index: usize) -> Rect {
    let place = Vec2::new((index % COLUMNS) as f32, (index % PAGE / COLUMNS) as f32);
    Rect::at(CORNER + place * (CARD + GAP), CARD)
}

/// One pixel a cell.
fn picture(board: &Board) -> Result<Image> {
    Image::from_fn(board.size().x as u32, board.size().y as u32, |x, y| {
        let cell = IVec2::new(x, y);
        match board.ground(cell) {
            _ if cell == board.player() => TEXT,
            Ground::Goal | Ground::Hole if board.has_box(cell) => GOOD,
            Ground::Goal | Ground::Hole => Color::hex(0x1fa0a6),
            Ground::Floor if board.has_box(cell) => Color::hex(0xea7a2e),
            Ground::Floor => panels::BACKDROP,
            Ground::Wall => Color::hex(0x6b7ba3),
            Ground::Outside => Color::TRANSPARENT,
        }
    })
}

fn draw_picture(canvas: &mut Canvas, picture: &Image, center: Vec2) {
    let scale = (PICTURE / picture.size()).min_element().min(9.0);
    let (scale, filter) =
        if scale < 1.0 { (scale, Filter::Smooth) } else { (scale.floor(), Filter::Nearest) };
    canvas.sprite(picture, center).centered().scale(scale).filter(filter);
}
