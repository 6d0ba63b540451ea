//! The art, at any size of cell.

use keyblit::{Color, IVec2, Image, Result, Tile, TileMap};

use super::board::{Board, Direction, Ground};
use crate::games::arcade::image;

/// The side of a tile as it was drawn, in pixels.
pub const ART_SIDE: u32 = 16;

// Where each kind of tile starts in the sheet, which scripts/art/sokoban.py makes.
const WALLS: u32 = 0;
const FLOORS: u32 = 16;
const GOALS: u32 = 32;
const WALKING: usize = 48;
const PUSHING: usize = 60;
pub const LOOSE_BOX: usize = 72;
pub const DELIVERED_BOX: usize = 73;
pub const STUCK_BOX: usize = 74;
pub const CHEERING: usize = 75;

/// `stride` is 0 for standing, and 1 or 2 for either foot forward.
pub fn worker(facing: Direction, pushing: bool, stride: usize) -> usize {
    (if pushing { PUSHING } else { WALKING }) + 3 * facing as usize + stride
}

/// The tiles, with sides of `side` pixels.
pub fn load(side: u32) -> Result<Vec<Image>> {
    let sheet = image!("sokoban/tiles.png")?;
    let sheet = if side == ART_SIDE { sheet } else { resampled(&sheet, side)? };
    sheet.split(side, side)
}

/// Each new pixel is the mean of the area that it covers. Unlike sampling, this keeps every mortar
/// line at sizes that are no multiple of the art's, and a goal's colour on a cell of two pixels.
fn resampled(sheet: &Image, side: u32) -> Result<Image> {
    // In units of which an old pixel has `side`, and a new one `ART_SIDE`.
    let overlaps = |new: i32| {
        let (start, end) = (new as u32 * ART_SIDE, (new as u32 + 1) * ART_SIDE);
        (start / side..end.div_ceil(side))
            .map(move |old| (old, end.min((old + 1) * side) - start.max(old * side)))
    };
    let (rgba, width) = (sheet.to_rgba(), sheet.width());
    Image::from_fn(width / ART_SIDE * side, sheet.height() / ART_SIDE * side, |x, y| {
        let (mut sums, mut alpha) = ([0; 3], 0);
        for (old_y, height) in overlaps(y) {
            for (old_x, breadth) in overlaps(x) {
                let old = &rgba[4 * (old_y * width + old_x) as usize..];
                let weight = breadth * height * u32::from(old[3]);
                sums = [0, 1, 2].map(|channel| sums[channel] + weight * u32::from(old[channel]));
                alpha += weight;
            }
        }
        let [r, g, b] = sums.map(|sum| (sum / alpha.max(1)) as u8);
        Color::rgba(r, g, b, (alpha / (ART_SIDE * ART_SIDE)) as u8)
    })
}

/// The walls, floor and goals of `board`.
pub fn map(board: &Board, tiles: Vec<Image>) -> Result<TileMap> {
    let mut map = TileMap::new(tiles, board.size().x as u32, board.size().y as u32)?;
    let layer = map.add_layer("ground");
    for cell in board.cells() {
        map.set(layer, cell, ground_tile(board, cell).map(Tile::new));
    }
    Ok(map)
}

fn ground_tile(board: &Board, cell: IVec2) -> Option<u32> {
    let is_wall = |offset| board.ground(cell + offset) == Ground::Wall;
    let bits = |flags: [bool; 4]| flags.into_iter().rfold(0, |bits, flag| 2 * bits + u32::from(flag));
    let is_light = cell.element_sum() % 2 == 0;
    let shade = || bits([is_light, is_wall(IVec2::NEG_X), is_wall(IVec2::NEG_Y), is_wall(IVec2::NEG_ONE)]);
    match board.ground(cell) {
        Ground::Outside => None,
        Ground::Wall => Some(WALLS + bits(Direction::ALL.map(|direction| !is_wall(direction.offset())))),
        Ground::Floor => Some(FLOORS + shade()),
        Ground::Goal | Ground::Hole => Some(GOALS + shade()),
    }
}
