//! Maps made in code, without drawing them.

use std::time::Duration;

use keyblit::{Color, IVec2, Orientation, Rect, Stagger, Tile, TileMap, Vec2};

use super::{cells, orientations, plain};

fn map(columns: u32, rows: u32) -> TileMap {
    let mut map = TileMap::new(plain(64, 12, Color::RED).split(16, 12).unwrap(), columns, rows).unwrap();
    map.add_layer("ground");
    map
}

#[test]
fn cells_are_set_and_emptied_and_clones_keep_theirs() {
    let mut map = map(300, 300);
    let turned = Tile::new(3).with_transpose(true).with_flip_x(true);
    map.set(0, (299, 256), turned);
    map.set(0, (0, 0), Tile::new(0));
    let before = map.clone();
    map.set(0, (0, 0), None);
    assert_eq!(map.cells(0).collect::<Vec<_>>(), [(IVec2::new(299, 256), turned)]);
    assert_eq!(before.get(0, (0, 0)), Some(Tile::new(0)));
    assert_eq!(map.tile_info(turned).unwrap().index(), 3);
}

#[test]
fn what_the_map_lacks_is_harmless() {
    let mut map = map(4, 4);
    for cell in [(-1, 0), (4, 0), (0, 4), (i32::MAX, i32::MIN)] {
        map.set(0, cell, Tile::new(0));
        assert_eq!(map.get(0, cell), None);
    }
    map.set(1, (0, 0), Tile::new(0));
    map.set(0, (0, 0), Tile::new(4));
    map.set(0, (0, 0), Tile::new(u32::MAX));
    assert_eq!(map.cells(0).count() + map.cells(1).count(), 0);
}

#[test]
fn mistakes_are_named() {
    let mut map = map(4, 4);
    let error = map.find_layer("Ground").unwrap_err();
    assert_eq!(error.to_string(), r#"the map has no layer named "Ground", only ["ground"]"#);
    let error = map.set_animation(0, [(4, Duration::from_secs(1))]).unwrap_err();
    assert_eq!(error.to_string(), "the map has 4 tiles, so none has the index 4");
    let error = map.with_grid(Orientation::Isometric, 0, 8).unwrap_err();
    assert_eq!(error.to_string(), "a cell's sides must be from 1 to 16384 pixels, not 0x8");
    let error = TileMap::new([plain(8, 8, Color::RED)], u32::MAX, 1).unwrap_err();
    assert_eq!(error.to_string(), "4294967295x1 cells is more than the limit of 1048576 a side");
    assert!(TileMap::new([], 1, 1).is_err());
}

#[test]
fn an_orthogonal_cell_holds_its_left_and_top_edges() {
    let map = map(4, 4).with_grid(Orientation::Orthogonal, 41, 7).unwrap();
    for step in -3000..3000 {
        let corner = (step as f32 * 41.0, step as f32 * 7.0);
        assert_eq!(map.cell_at(corner), IVec2::splat(step));
        assert_eq!(map.cell_at((corner.0 - 0.25, corner.1 - 0.25)), IVec2::splat(step - 1));
    }
}

#[test]
fn a_cell_holds_its_own_center_in_every_orientation() {
    for orientation in orientations() {
        let map = map(5, 4).with_grid(orientation, 16, 12).unwrap();
        for cell in cells(-3..8, -3..8) {
            assert_eq!(map.cell_at(map.cell_rect(cell).center()), cell, "{orientation:?}");
        }
    }
}

#[test]
fn the_bounds_are_the_rectangle_around_all_cells() {
    for orientation in orientations() {
        for size in cells(1..5, 1..5) {
            let map = map(size.x as u32, size.y as u32).with_grid(orientation, 16, 12).unwrap();
            let rects: Vec<_> = cells(0..size.x, 0..size.y).map(|cell| map.cell_rect(cell)).collect();
            let start = rects.iter().map(|rect| rect.position()).reduce(Vec2::min).unwrap();
            let end = rects.iter().map(|rect| rect.position() + rect.size()).reduce(Vec2::max).unwrap();
            assert_eq!(map.bounds(), Rect::at(start, end - start), "{orientation:?} {size}");
        }
    }
}

#[test]
fn points_fall_on_the_right_side_of_slanted_edges() {
    let hexagons = Orientation::Hexagonal { stagger: Stagger::OddRows, side: 6 };
    let map = map(5, 4).with_grid(hexagons, 16, 12).unwrap();
    // Row 1 starts at y = 9, and its first cell's top runs from (8, 12) up to (16, 9).
    assert_eq!(map.cell_rect((0, 1)), Rect::new(8.0, 9.0, 16.0, 12.0));
    assert_eq!(map.cell_at((12.0, 10.4)), IVec2::new(0, 0));
    assert_eq!(map.cell_at((12.0, 10.6)), IVec2::new(0, 1));
    assert_eq!(map.bounds(), Rect::new(0.0, 0.0, 88.0, 39.0));

    let map = map.with_grid(Orientation::Isometric, 16, 8).unwrap();
    assert_eq!(map.cell_rect((0, 0)), Rect::new(24.0, 0.0, 16.0, 8.0));
    assert_eq!(map.cell_at((36.0, 5.9)), IVec2::new(0, 0));
    assert_eq!(map.cell_at((36.0, 6.1)), IVec2::new(1, 0));
    assert_eq!(map.bounds(), Rect::new(0.0, 0.0, 72.0, 36.0));
}

#[test]
fn art_bounds_hold_tall_tiles_and_moved_layers() {
    let mut map = map(4, 4).with_grid(Orientation::Orthogonal, 8, 8).unwrap();
    assert_eq!(map.art_bounds(), Rect::new(0.0, 0.0, 32.0, 32.0));
    map.set(0, (3, 0), Tile::new(0));
    map.layers_mut()[0].set_offset((-1.0, 2.0));
    assert_eq!(map.art_bounds(), Rect::new(-1.0, -2.0, 40.0, 36.0));
}
