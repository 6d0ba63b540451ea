use std::time::Duration;

use keyblit::testing::{FrameStats, Harness, render};
use keyblit::{Camera, Canvas, Color, Config, Game, Image, Random, Rect, Tick, Tile, Vec2};
use serde_json::{Value, json};

use super::*;

/// With a margin of 4 pixels around a level of 16x8.
fn picture(draw: impl FnOnce(&mut Canvas)) -> Image {
    let camera = Camera::at((8.0, 4.0));
    render(24, 16, |canvas| canvas.with_camera(camera, draw)).unwrap()
}

fn drawn(map: &TileMap) -> Image {
    picture(|canvas| _ = canvas.map(map, (0.0, 0.0)))
}

/// Sprites, cropped to the level.
fn by_hand(draw: impl FnOnce(&mut Canvas)) -> Image {
    picture(|canvas| canvas.with_clip((0.0, 0.0, 16.0, 8.0), draw))
}

#[test]
fn any_list_of_tiles_is_drawn_in_its_order_and_cropped() -> Result {
    let (atlas, mut random) = (atlas(), Random::new(15));
    let (mut maps, mut lists) = (Vec::new(), Vec::new());
    for _ in 0..96 {
        let (side, grid) = (*random.pick(&[4, 4, 4, 8, 2]).unwrap(), 4);
        let (off_grid, faded) = (*random.pick(&[0.0, 0.1, 0.5]).unwrap(), *random.pick(&[0.0, 0.3]).unwrap());
        let offset = *random.pick(&[0, 0, 3, -2]).unwrap();
        let (mut tiles, mut sprites) = (Vec::new(), Vec::new());
        for _ in 0..*random.pick(&[3, 20, 60, 400]).unwrap() {
            let mut coordinate = |cells| {
                random.int(-1..cells + 1) * grid + i32::from(random.chance(off_grid)) * random.int(1..4)
            };
            let (x, y) = (coordinate(4), coordinate(2));
            let source = [random.int(0..32 / side) * side, random.int(0..16 / side) * side];
            let (flips, alpha) = (random.int(0..4), if random.chance(faded) { 0.5 } else { 1.0 });
            tiles.push(json!({"px": [x, y], "src": source, "f": flips, "a": alpha}));
            let flipped = Vec2::new((flips & 1) as f32, (flips >> 1) as f32);
            let at = Vec2::new((x + offset) as f32, y as f32) + flipped * (grid - side) as f32;
            sprites.push((
                Rect::new(source[0] as f32, source[1] as f32, side as f32, side as f32),
                at,
                flipped,
                alpha,
            ));
        }
        let mut project = project([level("One", [with(art(tiles), json!({"__pxTotalOffsetX": offset}))])]);
        project["defs"]["tilesets"][0]["tileGridSize"] = side.into();
        maps.push(first_map(&project)?);
        lists.push(sprites);
    }

    // All in one picture, each with room around it.
    let corner = |index: usize| Vec2::new((index % 8 * 32 + 8) as f32, (index / 8 * 24 + 8) as f32);
    let actual = render(256, 288, |canvas| {
        maps.iter().enumerate().for_each(|(index, map)| _ = canvas.map(map, corner(index)));
    })?;
    let expected = render(256, 288, |canvas| {
        for (index, sprites) in lists.iter().enumerate() {
            canvas.with_clip(Rect::at(corner(index), (16.0, 8.0)), |canvas| {
                for &(source, at, flipped, alpha) in sprites {
                    let sprite = canvas.sprite(&atlas, corner(index) + at).source(source).opacity(alpha);
                    sprite.flip_x(flipped.x > 0.0).flip_y(flipped.y > 0.0);
                }
            });
        }
    })?;
    for (index, map) in maps.iter().enumerate() {
        let room = Rect::at(corner(index) - 8.0, (32.0, 24.0));
        assert_eq!(actual.region(room), expected.region(room), "level {index}");
        assert_eq!(map.art_bounds(), map.bounds());
    }
    Ok(())
}

#[test]
fn padding_spacing_and_the_image_s_edge_cut_the_tiles() -> Result {
    // Columns start at 1, 8, 15, 22 and 29, and the last has 3 of its 4 pixels.
    let tiles = json!([{"px": [0, 0], "src": [8, 8]}, {"px": [4, 0], "src": [29, 1], "f": 1}, {"px": [8, 0], "src": [10, 2]}]);
    let mut project = project([level("One", [art(tiles)])]);
    project["defs"]["tilesets"][0] =
        with(project["defs"]["tilesets"][0].take(), json!({"padding": 1, "spacing": 3}));
    let (map, atlas) = (first_map(&project)?, atlas());
    assert_eq!([0, 1].map(|x| map.get(0, (x, 0)).unwrap().index()), [6, 4]);
    let expected = by_hand(|canvas| {
        canvas.sprite(&atlas, (0.0, 0.0)).source((8.0, 8.0, 4.0, 4.0));
        canvas.sprite(&atlas, (5.0, 0.0)).source((29.0, 1.0, 3.0, 4.0)).flip_x(true);
        canvas.sprite(&atlas, (8.0, 0.0)).source((10.0, 2.0, 4.0, 4.0));
    });
    assert_eq!(drawn(&map), expected);
    Ok(())
}

#[test]
fn the_real_image_counts_and_not_its_stated_size() -> Result {
    let mut project = project([level("One", [art([tile(0, 0, 9), json!({"px": [4, 0], "src": [40, 0]})])])]);
    project["defs"]["tilesets"][0]["pxWid"] = 64.into();
    let (map, atlas) = (first_map(&project)?, atlas());
    assert_eq!(
        drawn(&map),
        by_hand(|canvas| _ = canvas.sprite(&atlas, (0.0, 0.0)).source((4.0, 4.0, 4.0, 4.0)))
    );
    Ok(())
}

#[test]
fn a_pivot_places_a_tile_of_another_size() -> Result {
    let mut project = project([level("One", [art([json!({"px": [4, 4], "src": [0, 0]})])])]);
    project["defs"]["tilesets"][0]["tileGridSize"] = 8.into();
    project["defs"]["layers"][0] =
        with(project["defs"]["layers"][0].take(), json!({"tilePivotX": 0.5, "tilePivotY": 1}));
    let (mut map, atlas) = (first_map(&project)?, atlas());
    let expected = |x| by_hand(|canvas| _ = canvas.sprite(&atlas, (x, 0.0)).source((0.0, 0.0, 8.0, 8.0)));
    assert_eq!(drawn(&map), expected(2.0));
    map.set(0, (1, 1), None);
    map.set(0, (2, 1), Tile::new(0));
    assert_eq!(drawn(&map), expected(6.0));
    Ok(())
}

#[test]
fn a_changed_cell_loses_its_stack_and_an_animation_stays_in_its_map() -> Result {
    let stacks =
        [tile(0, 0, 1), tile(0, 0, 2), tile(1, 1, 3), with(tile(8, 4, 4), json!({"a": 0.5})), tile(8, 4, 5)];
    let project = open(&project([level("One", [art(stacks)])]))?;
    let (mut map, untouched) = (project.find_level("One")?.load()?, project.find_level("One")?.load()?);
    let before = drawn(&untouched);
    map.set(0, (0, 0), None);
    map.set(0, (2, 1), Tile::new(6));
    map.set_animation(6, [(7, Duration::from_secs(1))])?;
    assert_eq!(drawn(&map), drawn(&map_of([art([tile(8, 4, 7)])])?));
    assert_eq!(drawn(&untouched), before);
    Ok(())
}

#[test]
fn int_grid_colours_show_when_asked_for() -> Result {
    let mut map = map_of([walls([0, 2, 0, 0, 0, 0, 0, 0])])?;
    assert_eq!(drawn(&map), by_hand(|_| {}));
    map.layers_mut()[0].set_visible(true);
    assert_eq!(drawn(&map), by_hand(|canvas| _ = canvas.rect((4.0, 0.0, 4.0, 4.0), Color::hex(0xff0000))));
    Ok(())
}

#[test]
fn a_background_is_cropped_scaled_or_repeated() -> Result {
    let small = atlas().region((0.0, 0.0, 6.0, 5.0));
    let background = |file: &str, mode: &str, place: Value| -> Result<Image> {
        let members = json!({"bgRelPath": file, "bgPos": mode, "__bgPos": place});
        let project = text(&project([with(level("One", json!([])), members)]));
        let project: Project =
            files(&[("game.ldtk", &project), ("small.png", &png(&small))]).load("game.ldtk")?;
        Ok(drawn(&project.find_level("One")?.load()?))
    };
    let cover = json!({"topLeftPx": [0, 0], "scale": [4, 2], "cropRect": [1.25, 0.5, 4, 4]});
    let expected = by_hand(|canvas| _ = canvas.sprite(&small, (-5.0, -1.0)).size((24.0, 10.0)));
    assert_eq!(background("small.png", "CoverDirty", cover)?, expected);

    let unscaled = json!({"topLeftPx": [0, 0], "scale": [1, 1], "cropRect": [8, 4, 16, 8]});
    let expected = by_hand(|canvas| _ = canvas.sprite(&atlas(), (-8.0, -4.0)));
    assert_eq!(background("atlas.png", "Unscaled", unscaled)?, expected);

    let repeated = json!({"topLeftPx": [5, 1], "scale": [1, 1], "cropRect": [0, 0, 6, 5]});
    let expected = by_hand(|canvas| {
        for (x, y) in [-1.0, 5.0, 11.0].into_iter().flat_map(|x| [-4.0, 1.0, 6.0].map(|y| (x, y))) {
            canvas.sprite(&small, (x, y));
        }
    });
    assert_eq!(background("small.png", "Repeat", repeated)?, expected);
    assert_eq!(background("lost.png", "Cover", Value::Null)?, by_hand(|_| {}));
    Ok(())
}

#[test]
fn parallax_is_about_the_level_s_middle_or_scales_about_the_view_s() -> Result {
    let atlas = atlas();
    // The view's middle is at (12, 8) in the level.
    for (scales, expected) in [(false, Rect::new(6.0, 2.0, 4.0, 4.0)), (true, Rect::new(8.0, 4.0, 2.0, 2.0))]
    {
        let mut project = project([level("One", [art([tile(4, 0, 0)])])]);
        let parallax = json!({"parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": scales});
        project["defs"]["layers"][0] = with(project["defs"]["layers"][0].take(), parallax);
        let map = first_map(&project)?;
        let by_hand = picture(|canvas| {
            canvas
                .sprite(&atlas, expected.position() - 4.0)
                .source((0.0, 0.0, 4.0, 4.0))
                .size(expected.size());
        });
        assert_eq!(picture(|canvas| _ = canvas.map(&map, (-4.0, -4.0))), by_hand);
    }
    Ok(())
}

struct Shown(Vec<TileMap>);

impl Game for Shown {
    fn update(&mut self, _tick: &mut Tick) -> Result {
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0.iter().for_each(|map| _ = canvas.map(map, (0.0, 0.0)));
    }
}

fn cost(project: &Value) -> Result<FrameStats> {
    let maps = open(project)?.world().levels().iter().map(|level| level.load()).collect::<Result<_>>()?;
    Harness::new(Config::new("Levels", 160, 160), |_| Ok(Shown(maps)))?.draw()
}

#[test]
fn stacks_on_the_grid_cost_a_quad_a_storey_on_every_grid_size() -> Result {
    let filled = |side: i32, uid: u32| {
        let cells = (0..160 / side).flat_map(|y| (0..160 / side).map(move |x| [x * side, y * side]));
        let stack = |px| [1.0, 1.0, 0.5].map(|alpha| json!({"px": px, "src": [0, 0], "a": alpha}));
        let grid =
            json!({"__gridSize": side, "__cWid": 160 / side, "__cHei": 160 / side, "__tilesetDefUid": uid});
        with(art(cells.flat_map(stack).collect::<Vec<_>>()), grid)
    };
    let mut project = project([with(
        level("One", [filled(4, TILESET), filled(10, 2)]),
        json!({"pxWid": 160, "pxHei": 160}),
    )]);
    let coarse = with(project["defs"]["tilesets"][0].clone(), json!({"uid": 2, "tileGridSize": 10}));
    project["defs"]["tilesets"].as_array_mut().unwrap().push(coarse);
    assert_eq!(cost(&project)?.quads, 6);
    Ok(())
}

#[test]
fn a_further_level_uploads_only_its_cells() -> Result {
    let uploaded = |count| {
        Ok::<_, keyblit::Error>(
            cost(&project(vec![level("One", [art([tile(0, 0, 1)])]); count]))?.uploaded_bytes,
        )
    };
    assert_eq!(uploaded(5)? - uploaded(1)?, 4 * (4 * 2 * 4));
    Ok(())
}
