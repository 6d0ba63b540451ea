//! Moving a box through a map.

use keyblit::{Color, Movement, Random, Rect, Solidity, Tile, TileInfo, TileMap, Vec2};

use super::{cells, plain};

/// Cells of 10 pixels: `#` is solid, `-` is one-way and `,` is decoration.
fn level(rows: &[&str]) -> TileMap {
    let tiles = vec![plain(10, 10, Color::RED); 3];
    let mut map = TileMap::new(tiles, rows[0].len() as u32, rows.len() as u32).unwrap();
    let layer = map.add_layer("walls");
    for (row, y) in rows.iter().zip(0..) {
        for (sign, x) in row.chars().zip(0..) {
            map.set(layer, (x, y), "#-,".find(sign).map(|index| Tile::new(index as u32)));
        }
    }
    map
}

fn solidity(tile: &TileInfo) -> Solidity {
    [Solidity::Solid, Solidity::OneWay, Solidity::Passable][tile.index() as usize]
}

/// The box's corner, and the initials of the sides that were stopped.
fn go(map: &TileMap, rect: (f32, f32, f32, f32), motion: (f32, f32)) -> (f32, f32, String) {
    let Movement { rect, hit_left, hit_right, hit_top, hit_bottom, .. } =
        map.move_box(0, rect, motion, solidity);
    let sides = [hit_left, hit_right, hit_top, hit_bottom].into_iter().zip("lrtb".chars());
    (rect.x, rect.y, sides.filter_map(|(hit, side)| hit.then_some(side)).collect())
}

const ROOM: [&str; 5] = ["#####", "#...#", "#.,.#", "#...#", "#####"];

#[test]
fn each_wall_stops_any_speed() {
    let (map, start) = (level(&ROOM), (22.0, 23.0, 6.0, 4.0));
    assert_eq!(go(&map, start, (-1e9, 0.0)), (10.0, 23.0, "l".into()));
    assert_eq!(go(&map, start, (f32::MAX, 0.0)), (34.0, 23.0, "r".into()));
    assert_eq!(go(&map, start, (0.0, -14.0)), (22.0, 10.0, "t".into()));
    assert_eq!(go(&map, start, (900.0, 700.0)), (34.0, 36.0, "rb".into()));
    assert_eq!(go(&map, start, (1.5, -2.0)), (23.5, 21.0, "".into()));
    assert_eq!(go(&map, (-1e6, 23.0, 6.0, 4.0), (2e6, 0.0)), (-6.0, 23.0, "r".into()));
}

#[test]
fn a_box_slides_over_the_joints_of_floors_and_walls() {
    let map = level(&ROOM);
    assert_eq!(go(&map, (10.0, 30.0, 10.0, 10.0), (15.0, 3.0)), (25.0, 30.0, "b".into()));
    assert_eq!(go(&map, (10.0, 10.0, 10.0, 10.0), (-3.0, 15.0)), (10.0, 25.0, "l".into()));
}

#[test]
fn the_way_is_a_straight_line() {
    // Going along x and then y, or the reverse, would miss the block.
    let map = level(&[".....", ".....", "..#..", ".....", "....."]);
    assert_eq!(go(&map, (0.0, 2.0, 4.0, 4.0), (40.0, 40.0)), (16.0, 42.0, "r".into()));
    assert_eq!(go(&map, (14.0, 0.0, 4.0, 4.0), (20.0, 20.0)), (34.0, 20.0, "".into()));
}

#[test]
fn nothing_slips_between_two_corners() {
    let map = level(&[".#", "#."]);
    assert_eq!(go(&map, (4.0, 4.0, 2.0, 2.0), (10.0, 10.0)), (8.0, 8.0, "rb".into()));
    assert_eq!(go(&map, (5.0, 5.0, 0.0, 0.0), (10.0, 10.0)), (10.0, 10.0, "rb".into()));
}

#[test]
fn a_one_way_tile_only_catches_a_landing() {
    let map = level(&["...", ".-.", "..."]);
    assert_eq!(go(&map, (12.0, 0.0, 6.0, 6.0), (0.0, 99.0)), (12.0, 4.0, "b".into()));
    assert_eq!(go(&map, (12.0, 22.0, 6.0, 6.0), (0.0, -20.0)), (12.0, 2.0, "".into()));
    assert_eq!(go(&map, (0.0, 12.0, 6.0, 6.0), (22.0, 0.0)), (22.0, 12.0, "".into()));
    assert_eq!(go(&map, (12.0, 5.0, 6.0, 6.0), (0.0, 9.0)), (12.0, 14.0, "".into()));
}

#[test]
fn a_box_in_a_wall_gets_out_and_a_layer_moves_its_walls() {
    let mut map = level(&ROOM);
    assert_eq!(go(&map, (2.0, 12.0, 6.0, 6.0), (12.0, 0.0)), (14.0, 12.0, "".into()));
    map.layers_mut()[0].set_offset((0.5, 0.0));
    assert_eq!(go(&map, (22.0, 12.0, 6.0, 6.0), (-99.0, 0.0)), (10.5, 12.0, "l".into()));
    assert_eq!(go(&map, (22.0, 12.0, 6.0, 6.0), (f32::NAN, 1.0)), (22.0, 12.0, "".into()));
}

#[test]
fn the_faintest_push_never_creeps_into_a_floor() {
    let map = level(&ROOM);
    let mut rect = Rect::new(12.0, 32.7, 5.0, 7.3);
    for _ in 0..10_000 {
        rect = map.move_box(0, rect, (0.0, 3e-6), solidity).rect;
    }
    assert!((39.999..=40.0).contains(&rect.bottom()), "{rect:?}");
}

#[test]
fn random_moves_never_end_in_a_wall_or_outside_a_closed_room() {
    let mut random = Random::new(6);
    // Far from the origin, where an `f32` is coarse.
    for first in [0, 9000] {
        let mut map = TileMap::new([plain(10, 10, Color::RED)], 10_000, 10_000).unwrap();
        map.add_layer("walls");
        for cell in cells(0..20, 0..20) {
            let is_wall = cell.min_element() == 0 || cell.max_element() == 19;
            let is_pillar = cell.max_element() > 4 && random.chance(0.1);
            map.set(0, cell + first, (is_wall || is_pillar).then(|| Tile::new(0)));
        }
        let walls: Vec<_> = map.cells(0).map(|(cell, _)| map.cell_rect(cell)).collect();
        let room = Rect::at(Vec2::splat(first as f32 * 10.0), (200.0, 200.0));
        let mut rect = Rect::at(room.position() + 12.0, (7.3, 11.9));
        let mut hits = 0;
        for _ in 0..3000 {
            let speed = *random.pick(&[0.01, 3.0, 40.0, 5000.0]).unwrap();
            let motion = (random.float(-speed..speed), random.float(-speed..speed));
            let moved = map.move_box(0, rect, motion, |_| Solidity::Solid);
            (rect, hits) = (moved.rect, hits + u32::from(moved.hit_bottom));
            assert!(
                room.contains(rect.center()) && !walls.iter().any(|wall| wall.overlaps(rect)),
                "{rect:?}"
            );
        }
        assert!(hits > 300);
    }
}
