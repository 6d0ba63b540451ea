//! Shapes from Tiled's collision editor.

use keyblit::collision::{ALL, Shape, Space, Walls};
use keyblit::{Files, Tile, TileMap, Vec2};

/// A map of one cell of 16 pixels, whose tile has these attributes, shapes and properties.
fn space_of(attributes: &str, shapes: &str, properties: &str, tile: Tile) -> Space {
    let tmx = format!(
        r#"<map width="1" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="square" tilewidth="16" tileheight="16"><image source="square.png"/>
<tile id="0" {attributes}><properties>{properties}</properties><objectgroup>{shapes}</objectgroup></tile></tileset>
<layer name="walls" width="1" height="1"><data encoding="csv">1</data></layer></map>"#
    );
    let png = include_bytes!("../../data/tiled/made/art/square.png");
    let files = Files::embedded(&[("map.tmx", tmx.into_bytes().leak()), ("square.png", png)]);
    let mut map: TileMap = files.load("map.tmx").unwrap();
    map.set(0, (0, 0), tile);
    let mut space = Space::new();
    space.add_walls(Walls::new(&map, 0, Shape::of).unwrap());
    space
}

/// Whether the middle of each square of 4 pixels is solid.
fn picture(space: &Space) -> String {
    let is_solid =
        |x: u8, y: u8| !space.overlapping((f32::from(x) + 1.9, f32::from(y) + 1.9, 0.2, 0.2), ALL).is_empty();
    [0, 4, 8, 12]
        .map(|y| String::from_iter([0, 4, 8, 12].map(|x| if is_solid(x, y) { '#' } else { '.' })))
        .join(" ")
}

const HOOK: &str = r#"<object x="0" y="4"><polygon points="0,0 8,0 8,4 4,4 4,8 16,8 16,12 0,12"/></object>"#;

#[test]
fn a_concave_shape_flips_and_turns_with_its_tile() {
    let plain = Tile::new(0);
    for (tile, expected) in [
        (plain, ".... ##.. #... ####"),
        (plain.with_flip_x(true), ".... ..## ...# ####"),
        (plain.with_flip_y(true), "#### #... ##.. ...."),
        (plain.with_transpose(true), ".### .#.# ...# ...#"),
        (plain.with_transpose(true).with_flip_x(true), "###. #.#. #... #..."),
        (plain.with_transpose(true).with_flip_y(true), "...# ...# .#.# .###"),
    ] {
        assert_eq!(picture(&space_of("", HOOK, "", tile)), expected, "{tile:?}");

        let mut map = super::map_of(&["#"]);
        map.set(0, (0, 0), tile);
        let corners = [(0, 1), (2, 1), (2, 2), (1, 2), (1, 3), (4, 3), (4, 4), (0, 4)];
        let hook = Shape::polygon(corners.map(|corner| keyblit::IVec2::from(corner).as_vec2() / 4.0));
        let mut space = Space::new();
        space.add_walls(Walls::new(&map, 0, |_| hook.clone()).unwrap());
        assert_eq!(picture(&space), expected, "the game's own, {tile:?}");
    }
}

#[test]
fn every_kind_of_shape_and_mark_counts() {
    let not_solid = r#"<property name="solid" type="bool" value="false"/>"#;
    for (attributes, shapes, properties, expected) in [
        ("", "", "", ".... .... .... ...."),
        (r#"type="solid""#, r#"<object x="2" y="2"><point/></object>"#, "", "#### #### #### ####"),
        ("", HOOK, not_solid, ".... .... .... ...."),
        (
            "",
            r#"<object width="4" height="8"/><object x="8" y="12" width="8" height="4"/>"#,
            "",
            "#... #... .... ..##",
        ),
        ("", r#"<object x="8" width="12" height="4" rotation="90"/>"#, "", ".#.. .#.. .#.. ...."),
        ("", r#"<object width="16" height="16"><ellipse/></object>"#, "", ".##. #### #### .##."),
        ("", r#"<object y="4" width="16" height="8"><capsule/></object>"#, "", ".... #### #### ...."),
        ("", r#"<object><polyline points="0,0 14,14 14,0"/></object>"#, "", "#..# .#.# ..## ...#"),
    ] {
        assert_eq!(picture(&space_of(attributes, shapes, properties, Tile::new(0))), expected, "{shapes}");
    }
}

#[test]
fn a_tile_or_a_shape_may_be_one_way_and_may_reach_outside_its_cell() {
    for (of_tile, of_shape) in [(r#"type="one_way""#, ""), ("", r#"type="one_way""#)] {
        let plank = format!(r#"<object {of_shape} x="-40" y="-30" width="16" height="4"/>"#);
        let space = space_of(of_tile, &plank, "", Tile::new(0));
        let (above, below) = (Vec2::new(-35.0, -32.0), Vec2::new(-35.0, -24.0));
        assert_eq!(space.ray(above, below, ALL).unwrap().point, Vec2::new(-35.0, -30.0));
        assert_eq!(space.ray(below, above, ALL), None);
    }
}
