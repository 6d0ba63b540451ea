//! Drawing maps made in code.

use std::time::Duration;

use keyblit::testing::{Harness, assert_golden, render};
use keyblit::{
    Camera, Canvas, Color, Config, Filter, Game, IVec2, Image, Orientation, Tick, Tile, TileMap, Vec2,
};

use super::{cells, orientations, plain};

const AT: Vec2 = Vec2::ZERO;

fn filled(mut map: TileMap, tile: impl Fn(i32, i32) -> Tile) -> TileMap {
    let layer = map.add_layer("ground");
    for cell in cells(0..map.size_in_cells().x, 0..map.size_in_cells().y) {
        map.set(layer, cell, tile(cell.x, cell.y));
    }
    map
}

fn pixels(picture: &Image) -> impl Iterator<Item = Color> {
    cells(0..picture.width() as i32, 0..picture.height() as i32).map(|at| picture.pixel(at).unwrap())
}

/// An image in which no two pixels are alike.
fn numbered(width: u32, height: u32, blue: u8) -> Image {
    Image::from_fn(width, height, |x, y| Color::rgb(x as u8 * 12, y as u8 * 12, blue)).unwrap()
}

/// One tile of another size makes a layer draw tile by tile. This puts one, unseen, in the last cell.
fn tile_by_tile(map: &TileMap, misfit: u32) -> TileMap {
    let mut map = map.clone();
    map.set(0, map.size_in_cells() - 1, Tile::new(misfit));
    map
}

#[test]
fn tiles_have_no_seams_at_any_zoom() {
    let is_inside = |at: i32| (1..17).contains(&at);
    let sheet =
        Image::from_fn(18, 18, |x, y| if is_inside(x) && is_inside(y) { Color::GREEN } else { Color::RED });
    let tiles =
        [sheet.unwrap().region((1.0, 1.0, 16.0, 16.0)), plain(1, 1, Color::RED), plain(16, 16, Color::RED)];
    let map = filled(TileMap::new(tiles, 300, 300).unwrap(), |_, _| Tile::new(0));
    for map in [&tile_by_tile(&map, 1), &map] {
        for (zoom, filter) in
            [1.939, 1.199, 0.3].into_iter().flat_map(|z| [(z, Filter::Nearest), (z, Filter::Smooth)])
        {
            for (pan, snap, turn) in
                [(0.37, true, 0.0), (0.5, false, 0.0), (0.81, false, 0.0), (0.2, true, 0.4)]
            {
                // Four blocks of cells meet in the middle.
                let camera =
                    Camera::at(Vec2::splat(4096.0 + pan)).with_zoom(zoom).with_snap(snap).with_rotation(turn);
                let picture = render(96, 96, |canvas| {
                    canvas.clear(Color::BLUE);
                    canvas.with_camera(camera, |canvas| _ = canvas.map(map, AT).filter(filter));
                });
                assert_eq!(
                    pixels(&picture.unwrap()).find(|&it| it != Color::GREEN),
                    None,
                    "{camera:?} {filter:?}"
                );
            }
        }
    }
}

#[test]
fn diamonds_have_no_seams_at_any_zoom() {
    let is_inside = |x: i32, y: i32| (2 * x - 15).abs() + 2 * (2 * y - 7).abs() < 16;
    let diamond =
        Image::from_fn(16, 8, |x, y| if is_inside(x, y) { Color::GREEN } else { Color::TRANSPARENT });
    let map =
        TileMap::new([diamond.unwrap()], 90, 90).unwrap().with_grid(Orientation::Isometric, 16, 8).unwrap();
    let map = filled(map, |_, _| Tile::new(0));
    for zoom in [1.0, 3.0, 1.939, 1.199, 0.3] {
        let camera = Camera::at(map.bounds().center() + 0.37).with_zoom(zoom);
        let picture = render(96, 96, |canvas| canvas.with_camera(camera, |canvas| _ = canvas.map(&map, AT)));
        assert_eq!(pixels(&picture.unwrap()).filter(|&it| it != Color::GREEN).count(), 0, "{zoom}");
    }
}

#[test]
fn flips_transpose_first_then_mirror() {
    let art = numbered(4, 4, 0);
    let facing =
        |n: i32| Tile::new(0).with_flip_x(n & 1 != 0).with_flip_y(n & 2 != 0).with_transpose(n & 4 != 0);
    let map = filled(TileMap::new([art.clone(), Image::default()], 9, 1).unwrap(), |x, _| facing(x));
    let expected = Image::from_fn(32, 4, |x, y| {
        let (tile, x) = (facing(x / 4), x % 4);
        let (x, y) = (if tile.flip_x() { 3 - x } else { x }, if tile.flip_y() { 3 - y } else { y });
        art.pixel(if tile.transpose() { (y, x) } else { (x, y) }).unwrap()
    });
    for map in [&tile_by_tile(&map, 1), &map] {
        assert_eq!(render(32, 4, |canvas| _ = canvas.map(map, AT)).unwrap(), *expected.as_ref().unwrap());
    }
}

#[test]
fn a_layer_looks_the_same_whichever_way_it_is_drawn() {
    let key = numbered(8, 8, 0).with_color_key(Color::rgb(12, 12, 0));
    let tiles = [key, numbered(8, 8, 100), numbered(8, 8, 200), Image::default()];
    let map = filled(TileMap::new(tiles, 40, 40).unwrap(), |x, y| Tile::new((x + y * y) as u32 % 3));
    for zoom in [1.0, 3.0] {
        let camera = Camera::at((20.3, 11.6)).with_zoom(zoom);
        let draw = |map| {
            render(64, 64, |canvas| canvas.with_camera(camera, |canvas| _ = canvas.map(map, (0.5, -0.7))))
        };
        let slow = tile_by_tile(&map, 3);
        assert_eq!(draw(&map).unwrap(), draw(&slow).unwrap(), "{zoom}");
    }
}

#[test]
fn every_orientation_paints_from_back_to_front_across_blocks() {
    let tiles = [numbered(20, 20, 0), numbered(16, 12, 100), numbered(6, 20, 200)];
    for orientation in orientations() {
        let map = TileMap::new(tiles.clone(), 270, 270).unwrap().with_grid(orientation, 16, 12).unwrap();
        let map = filled(map, |x, y| Tile::new((x * 7 + y * y) as u32 % 3));
        let corner = map.cell_rect((256, 256)).center().floor() - Vec2::new(48.0, 32.0);
        let picture = render(96, 64, |canvas| _ = canvas.map(&map, -corner));

        // Oblique rows are painted in turn, and each tile stands on its leaning cell's corner.
        let skew = if let Orientation::Oblique { skew } = orientation { Some(skew) } else { None };
        let mut places: Vec<_> = cells(240..270, 240..270).map(|cell| (cell, map.cell_rect(cell))).collect();
        places
            .sort_by_key(|(cell, rect)| (if skew.is_some() { cell.y } else { rect.y as i32 }, rect.x as i32));
        let expected = render(96, 64, |canvas| {
            for (cell, rect) in places {
                let tile = &tiles[map.get(0, cell).unwrap().index() as usize];
                let foot = Vec2::new(rect.x, rect.bottom() - skew.map_or(0, |skew| skew.y) as f32);
                canvas.sprite(tile, foot - tile.size().with_x(0.0) - corner);
            }
        });
        assert_eq!(picture.unwrap(), expected.unwrap(), "{orientation:?}");
    }
}

#[test]
fn cells_fill_the_bounds_in_every_orientation() {
    let gallery = render(384, 192, |canvas| {
        canvas.clear(Color::BLACK);
        for (orientation, place) in orientations().into_iter().zip(cells(0..4, 0..3)) {
            // Each tile is the shape that `cell_at` gives a cell, or a plain box if cells lean.
            let grid = |tiles: Vec<Image>| {
                TileMap::new(tiles, 4, 4).unwrap().with_grid(orientation, 16, 12).unwrap()
            };
            let probe = grid(vec![plain(1, 1, Color::RED)]);
            let corner = probe.cell_rect((0, 0)).position();
            let is_inside = |x: i32, y: i32| {
                matches!(orientation, Orientation::Oblique { .. })
                    || probe.cell_at(corner + Vec2::new(x as f32, y as f32) + 0.5) == IVec2::ZERO
            };
            let tile = |color| {
                Image::from_fn(16, 12, |x, y| if is_inside(x, y) { color } else { Color::TRANSPARENT })
            };
            let tiles =
                [Color::RED, Color::GREEN, Color::BLUE, Color::YELLOW].map(|color| tile(color).unwrap());
            let map = filled(grid(tiles.into()), |x, y| Tile::new((x % 2 + y % 2 * 2) as u32));
            let at = (place * IVec2::new(96, 64) + 4).as_vec2() - map.bounds().position();
            canvas.rect(map.bounds().moved(at), Color::GRAY);
            canvas.map(&map, at);
        }
    });
    assert_golden(&gallery.unwrap(), "tests/golden/maps/orientations.png");
}

#[test]
fn animated_tiles_change_once_a_duration_is_exceeded() {
    let tiles = [Color::WHITE, Color::RED, Color::BLUE].map(|color| plain(2, 2, color));
    let mut map = filled(TileMap::new(tiles.into_iter().chain([Image::default()]), 3, 1).unwrap(), |x, _| {
        Tile::new(x as u32)
    });
    map.set_animation(0, [(2, Duration::from_millis(100)), (1, Duration::from_millis(50))]).unwrap();
    let times = [0, 100, 101, 150, 151, 3_600_120];
    for map in [&tile_by_tile(&map, 3), &map] {
        let picture = render(4, 12, |canvas| {
            for (millis, row) in times.into_iter().zip(0_u8..) {
                canvas.map(map, (0.0, f32::from(row) * 2.0)).time(Duration::from_millis(millis));
            }
        });
        let column = |x| [0, 2, 4, 6, 8, 10].map(|y| picture.as_ref().unwrap().pixel((x, y)).unwrap());
        assert_eq!(column(0), [Color::BLUE, Color::BLUE, Color::RED, Color::RED, Color::BLUE, Color::RED]);
        assert_eq!(column(2), [Color::RED; 6]);
    }
}

#[test]
fn layers_have_their_own_offset_tint_opacity_and_parallax() {
    let mut map = TileMap::new([plain(1, 1, Color::WHITE)], 16, 1).unwrap();
    for name in ["moved", "tinted", "far", "hidden"] {
        let layer = map.add_layer(name);
        map.set(layer, (4, 0), Tile::new(0));
    }
    let [moved, tinted, far, hidden] = map.layers_mut() else { unreachable!() };
    moved.set_offset((1.0, 0.0));
    tinted.set_tint(Color::RED);
    tinted.set_opacity(0.2);
    far.set_parallax((0.5, 1.0));
    hidden.set_visible(false);
    let row = |draw: &dyn Fn(&mut Canvas)| {
        let picture = render(8, 1, |canvas| {
            canvas.clear(Color::BLACK);
            canvas.with_camera(Camera::at((6.0, 0.5)), draw);
        });
        pixels(&picture.unwrap()).skip(2).take(4).collect::<Vec<_>>()
    };
    // The view starts at x = 2, and the far layer lags half of the way to its middle.
    let (dim, white, black) = (Color::rgb(51, 0, 0), Color::WHITE, Color::BLACK);
    assert_eq!(row(&|canvas| _ = canvas.map(&map, AT)), [dim, white, black, white]);
    assert_eq!(row(&|canvas| _ = canvas.map(&map, AT).layers(1..=9)), [dim, black, black, white]);
    assert_eq!(
        row(&|canvas| _ = canvas.map(&map, AT).layers(2..=2).parallax(false)),
        [white, black, black, black]
    );
    assert_eq!(row(&|canvas| _ = canvas.map(&map, AT).layers(usize::MAX..)), [black; 4]);
}

#[test]
fn a_draw_sees_the_map_as_it_was_at_the_call() {
    let mut map =
        filled(TileMap::new([plain(1, 1, Color::RED), plain(1, 1, Color::BLUE)], 1, 1).unwrap(), |_, _| {
            Tile::new(0)
        });
    let picture = render(2, 1, move |canvas| {
        canvas.map(&map, AT);
        map.set(0, (0, 0), Tile::new(1));
        canvas.map(&map, (1.0, 0.0));
    });
    assert_eq!(pixels(&picture.unwrap()).collect::<Vec<_>>(), [Color::RED, Color::BLUE]);
}

struct Viewer(TileMap, Camera);

impl Game for Viewer {
    fn update(&mut self, _: &mut Tick) -> keyblit::Result {
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.with_camera(self.1, |canvas| _ = canvas.map(&self.0, AT));
    }
}

fn view(map: TileMap, camera: Camera) -> Harness<Viewer> {
    Harness::new(Config::new("Map", 160, 120), |_| Ok(Viewer(map, camera))).unwrap()
}

#[test]
fn a_changed_cell_or_frame_uploads_about_that_much() {
    let tiles = [Color::RED, Color::BLUE, Color::GREEN].map(|color| plain(16, 16, color));
    let mut map = filled(TileMap::new(tiles, 256, 256).unwrap(), |_, _| Tile::new(0));
    map.set_animation(2, [(0, Duration::from_secs(1)), (1, Duration::from_secs(1))]).unwrap();
    let mut game = view(map, Camera::at((80.0, 60.0)));
    assert!(game.draw().unwrap().uploaded_bytes >= 256 * 256 * 4);
    assert_eq!(game.step(1).draw().unwrap().uploaded_bytes, 0);
    game.game_mut().0.set(0, (1, 0), Tile::new(1));
    assert_eq!(game.draw().unwrap().uploaded_bytes, 4);
    assert_eq!(game.step(70).draw().unwrap().uploaded_bytes, 16 * 16 * 4);
    assert_eq!(game.picture().pixel((16, 0)), Some(Color::BLUE));
}

#[test]
fn the_work_of_a_frame_does_not_grow_with_the_map() {
    for orientation in orientations() {
        let quads = [100, 250].map(|side| {
            let map = TileMap::new([plain(16, 12, Color::RED)], side, side).unwrap();
            let map = filled(map.with_grid(orientation, 16, 12).unwrap(), |_, _| Tile::new(0));
            let camera = Camera::at(map.cell_rect((50, 50)).center());
            view(map, camera).draw().unwrap().quads
        });
        assert!(quads[0] == quads[1] && (1..300).contains(&quads[0]), "{orientation:?} {quads:?}");
    }
}

#[test]
fn a_grid_layer_is_a_quad_a_block_however_far_away() {
    let map =
        filled(TileMap::new([plain(16, 16, Color::RED), Image::default()], 512, 512).unwrap(), |_, _| {
            Tile::new(0)
        });
    let mut map = tile_by_tile(&map, 1);
    map.set(0, (511, 511), None);
    let stats = view(map, Camera::at((4096.0, 4096.0)).with_zoom(0.01)).draw().unwrap();
    assert_eq!((stats.quads, stats.draw_calls), (4, 1));
}

#[test]
fn the_far_corners_of_a_vast_sparse_map_are_drawn() {
    let last = (1 << 20) - 1;
    for orientation in [Orientation::Orthogonal, Orientation::Isometric] {
        let map = TileMap::new([plain(8, 8, Color::RED)], 1 << 20, 1 << 20).unwrap();
        let mut map = map.with_grid(orientation, 8, 8).unwrap();
        let layer = map.add_layer("ground");
        map.set(layer, (0, 0), Tile::new(0));
        map.set(layer, (last, last), Tile::new(0));
        let (near, whole) = (map.cell_rect((last, last)).center(), map.bounds().center());
        let mut game = view(map, Camera::at(near));
        assert_eq!(pixels(&game.picture()).filter(|&it| it == Color::RED).count(), 64, "{orientation:?}");
        game.game_mut().1 = Camera::at(whole).with_zoom(1e-5);
        assert!(game.draw().unwrap().quads <= 2);
    }
}

#[test]
fn tiles_beyond_the_first_sheet_are_drawn_as_blocks_too() {
    // A sheet holds 1,024 tiles of this size, and a map has at most 16 sheets.
    let color = |index: u32| Color::rgb(index as u8, (index >> 8) as u8, 255);
    let used = [0, 1023, 1024, 3071, 16_383, 16_384];
    let unused = plain(64, 64, Color::RED);
    let tile = |index| if used.contains(&index) { plain(64, 64, color(index)) } else { unused.clone() };
    let map = TileMap::new((0..=16_384).map(tile), 40, 30).unwrap();
    let mut game = view(filled(map, |x, _| Tile::new(used[x as usize % 5])), Camera::at((0.0, 0.0)));
    // Far away, a quad for each of four sheets. Near, the few tiles in view.
    for (zoom, quads) in [(1.0 / 16.0, 4), (0.5, 20)] {
        game.game_mut().1 = Camera::at(Vec2::new(80.0, 60.0) / zoom).with_zoom(zoom);
        assert_eq!(game.draw().unwrap().quads, quads);
        let expected = Image::from_fn(160, 120, |x, _| color(used[(x as f32 / 64.0 / zoom) as usize % 5]));
        assert_eq!(game.picture(), expected.unwrap());
    }
    game.game_mut().1 = Camera::at((1280.0, 960.0)).with_zoom(1.0 / 16.0);
    game.game_mut().0.set(0, (0, 0), Tile::new(16_384));
    assert_eq!(game.draw().unwrap().quads, 40 * 30);
    assert_eq!(game.picture().pixel((0, 0)), Some(color(16_384)));
}

#[test]
fn a_sparse_layer_seen_from_near_draws_only_its_filled_stretches() {
    let art = Image::from_fn(8, 8, |x, y| Color::rgb(30 * x as u8, 30 * y as u8, 255)).unwrap();
    let mut sparse =
        filled(TileMap::new([art, plain(8, 8, Color::TRANSPARENT)], 64, 64).unwrap(), |_, _| Tile::new(1));
    for cell in [(1, 1), (2, 1), (4, 1), (0, 2), (3, 3)] {
        sparse.set(0, cell, Tile::new(0).with_flip_x(cell.0 == 2));
    }
    let dense = sparse.clone();
    for (cell, _) in dense.cells(0).filter(|(_, tile)| tile.index() == 1) {
        sparse.set(0, cell, None);
    }
    for (zoom, quads) in [(2.0, 4), (2.5, 4), (2.3, 1), (1.0, 1)] {
        let camera = Camera::at((25.3, 17.6)).with_zoom(zoom);
        let mut game = view(sparse.clone(), camera);
        assert_eq!(game.draw().unwrap().quads, quads, "at zoom {zoom}");
        assert_eq!(game.picture(), view(dense.clone(), camera).picture(), "at zoom {zoom}");
    }
}
