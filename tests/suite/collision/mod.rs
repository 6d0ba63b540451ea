//! Boxes among maps and other boxes.

mod outlines;
mod platforms;
mod properties;
mod queries;
mod sliding;
mod slopes;
#[cfg(feature = "tiled")]
mod tiled;

use keyblit::collision::{Id, Moved, Shape, Space, Walls};
use keyblit::{Color, Image, Rect, Tile, TileInfo, TileMap, Vec2};

const GRAVITY: f32 = 0.25;

/// `/` and `\` are floors at 45 degrees, and `F` and `7` such ceilings. `ab` rises gently and `cd` falls.
/// `|` is steep. `-` is a plank and `s` stairs, which are both one-way.
fn tile_of(sign: char) -> Option<Tile> {
    let tile = |index| Some(Tile::new(index));
    match sign {
        '\\' => tile_of('/').map(|tile| tile.with_flip_x(true)),
        '7' => tile_of('/').map(|tile| tile.with_flip_y(true)),
        'F' => tile_of('\\').map(|tile| tile.with_flip_y(true)),
        'c' => tile_of('b').map(|tile| tile.with_flip_x(true)),
        'd' => tile_of('a').map(|tile| tile.with_flip_x(true)),
        _ => tile("#/ab|-s".find(sign)? as u32),
    }
}

fn shape_of(tile: &TileInfo) -> Shape {
    match tile.index() {
        0 => Shape::SOLID,
        1 => Shape::slope(0.0, 1.0),
        2 => Shape::slope(0.0, 0.5),
        3 => Shape::slope(0.5, 1.0),
        4 => Shape::polygon([(0.75, 1.0), (1.0, 0.0), (1.0, 1.0)]),
        5 => Shape::ONE_WAY,
        _ => Shape::slope(0.0, 1.0).one_way(),
    }
}

/// Cells of 16 pixels, on layer 0.
fn map_of(rows: &[impl AsRef<str>]) -> TileMap {
    let tiles = vec![Image::new(16, 16, Color::RED).unwrap(); 7];
    let mut map = TileMap::new(tiles, rows[0].as_ref().len() as u32, rows.len() as u32).unwrap();
    let layer = map.add_layer("walls");
    for (row, y) in rows.iter().zip(0..) {
        for (sign, x) in row.as_ref().chars().zip(0..) {
            map.set(layer, (x, y), tile_of(sign));
        }
    }
    map
}

fn walls_of(rows: &[&str]) -> Walls {
    Walls::new(&map_of(rows), 0, shape_of).unwrap()
}

fn level(rows: &[&str]) -> (Space, Id) {
    let mut space = Space::new();
    let walls = space.add_walls(walls_of(rows));
    (space, walls)
}

/// The initials of the sides that were held back.
fn sides(moved: &Moved) -> String {
    let sides = [moved.hit_left, moved.hit_right, moved.hit_top, moved.hit_bottom];
    sides.into_iter().zip("lrtb".chars()).filter_map(|(is_hit, side)| is_hit.then_some(side)).collect()
}

#[track_caller]
fn assert_at(rect: Rect, corner: (f32, f32)) {
    assert!(rect.position().distance(Vec2::from(corner)) < 0.002, "{rect:?} is not at {corner:?}");
}
