//! What a game can read from Tiled's files.

use std::path::Path;

use keyblit::{Color, IVec2, LayerKind, ObjectShape, Property, Rect, Solidity, Tile, TileMap, Vec2};

use super::{load, tmx};

fn in_both_syntaxes(check: impl Fn(&TileMap)) {
    for name in ["features.tmx", "features.tmj"] {
        println!("{name}");
        check(&TileMap::load(Path::new("tests/data/tiled").join(name)).unwrap());
    }
}

#[test]
fn properties_keep_their_types() {
    in_both_syntaxes(|map| {
        let properties = map.properties();
        assert_eq!((map.class(), map.background_color()), ("cave", Color::rgba(16, 32, 48, 128)));
        assert_eq!((properties.bool("dark"), properties.int("depth")), (Some(true), Some(-3)));
        assert_eq!((properties.float("gravity"), properties.float("depth")), (Some(0.25), Some(-3.0)));
        assert_eq!((properties.string("sign"), properties.int("sign")), (Some("Fish & chips\ncafé"), None));
        assert_eq!(properties.get("exit"), Some(&Property::Object(2)));
        assert_eq!(properties.get("glow"), Some(&Property::Color(Color::rgba(255, 128, 0, 64))));
        assert_eq!(properties.get("music"), Some(&Property::File("tests/data/tiled/sounds/cave.ogg".into())));
        let gems = Property::List(vec![Property::String("gem".into())]);
        assert_eq!(properties.get("loot"), Some(&Property::List(vec![Property::Int(5), gems])));
        let Some(Property::Class { class, members }) = properties.get("wind") else { panic!("no wind") };
        assert_eq!(
            (&**class, members.bool("gusty"), members.float("speed")),
            ("Wind", Some(false), Some(1.5))
        );
    });
}

#[test]
fn layers_are_listed_after_their_groups() {
    in_both_syntaxes(|map| {
        let layers: Vec<_> =
            map.layers().iter().map(|it| (it.name(), it.kind(), it.parent(), it.visible())).collect();
        let expected = [
            ("world", LayerKind::Group, None, true),
            ("ground", LayerKind::Tiles, Some(0), true),
            ("things", LayerKind::Objects, None, false),
        ];
        assert_eq!(layers, expected);
        let ground = &map.layers()[1];
        assert_eq!((ground.class(), ground.tint(), ground.opacity()), ("floor", Color::RED, 1.0));
        assert_eq!((ground.offset(), ground.parallax()), (Vec2::new(0.0, 3.0), Vec2::new(0.5, 1.0)));
    });
}

#[test]
fn tiles_have_classes_shapes_and_ids_with_gaps() {
    in_both_syntaxes(|map| {
        let info = |x, y| map.tile_info(map.get(1, (x, y)).unwrap()).unwrap();
        assert_eq!(map.get(1, (1, 1)), Some(Tile::new(1).with_flip_x(true)));
        let solidities = [0, 1, 2].map(|x| info(x, 1).solidity());
        assert_eq!(solidities, [Solidity::Solid, Solidity::OneWay, Solidity::Passable]);
        let [slope] = info(0, 1).shapes() else { panic!("one shape") };
        assert_eq!(slope.bounds(), Rect::new(0.0, 0.0, 16.0, 16.0));

        let [blocks, props] = map.tilesets() else { panic!("two tilesets") };
        assert_eq!((blocks.class(), props.name(), props.tile(8)), ("terrain", "props", None));
        assert_eq!((props.tile(7), props.tile(40)), (map.get(1, (2, 0)), map.get(1, (3, 0))));
        assert_eq!(*info(2, 0).image(), info(3, 0).image().region((16.0, 4.0, 8.0, 4.0)));
    });
}

#[test]
fn objects_have_shapes_and_inherit_from_their_tiles() {
    in_both_syntaxes(|map| {
        let [block, door, ellipse, capsule, point, line, text] = map.layers()[2].objects() else { panic!() };
        assert_eq!((block.name(), block.class(), block.opacity()), ("crate", "solid", 0.5));
        assert_eq!(
            (block.properties().int("hardness"), block.properties().string("sound")),
            (Some(9), Some("thud"))
        );
        assert_eq!(
            (block.shape(), block.bounds()),
            (&ObjectShape::Tile(Tile::new(0)), Rect::new(8.0, 16.0, 32.0, 24.0))
        );
        assert_eq!((door.id(), door.class(), door.shape()), (2, "exit", &ObjectShape::Rectangle));
        assert!(door.bounds().center().abs_diff_eq(Vec2::new(8.0, 24.0), 1e-4));
        assert_eq!((ellipse.shape(), ellipse.size()), (&ObjectShape::Ellipse, Vec2::new(3.0, 4.0)));
        assert_eq!((capsule.shape(), capsule.visible()), (&ObjectShape::Capsule, false));
        assert_eq!((point.shape(), point.position()), (&ObjectShape::Point, Vec2::new(1.5, 2.0)));
        let points = [Vec2::ZERO, Vec2::new(-4.0, 2.5), Vec2::new(6.0, 1.0)];
        assert_eq!(
            (line.shape(), line.bounds()),
            (&ObjectShape::Polyline(points.into()), Rect::new(6.0, 10.0, 10.0, 2.5))
        );
        assert_eq!(text.shape(), &ObjectShape::Text("a < b".into()));
    });
}

#[test]
fn a_template_gives_defaults_and_shares_the_maps_tileset() {
    let map = r#"<map width="1" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="50" source="set.tsx"/>
        <objectgroup><object template="things\bat.tx" x="4" y="20" width="9">
        <properties><property name="speed" type="int" value="3"/></properties></object></objectgroup></map>"#;
    let template = r#"<template><tileset firstgid="1" source="../set.tsx"/>
        <object name="bat" type="enemy" gid="3" width="5" height="6"><properties>
        <property name="speed" type="int" value="1"/><property name="cry" type="file" value="eek.wav"/>
        </properties></object></template>"#;
    let tileset = r#"<tileset tilewidth="16" tileheight="16"><image source="square.png"/></tileset>"#;
    let map = load(&[("map.tmx", map), ("things/bat.tx", template), ("set.tsx", tileset)]).unwrap();
    let bat = map.objects().next().unwrap();
    assert_eq!((bat.name(), bat.class(), bat.bounds()), ("bat", "enemy", Rect::new(4.0, 14.0, 9.0, 6.0)));
    assert_eq!((bat.shape(), map.tilesets().len()), (&ObjectShape::Tile(Tile::new(2)), 1));
    let properties: Vec<_> = bat.properties().iter().collect();
    assert_eq!(properties, [("cry", &Property::File("things/eek.wav".into())), ("speed", &Property::Int(3))]);
}

#[test]
fn objects_follow_an_isometric_or_oblique_map() {
    let object = r#"<objectgroup><object x="16" y="0" width="16" height="16"/></objectgroup>"#;
    for attributes in [r#"orientation="isometric""#, r#"orientation="oblique" skewx="4" skewy="-2""#] {
        let map = load(&[("map.tmx", &tmx(attributes, object))]).unwrap();
        assert_eq!(map.objects().next().unwrap().bounds(), map.cell_rect((1, 0)), "{attributes}");
    }
}

#[test]
fn an_infinite_map_grows_when_a_cell_is_set() {
    let layer =
        r#"<layer><data encoding="csv"><chunk x="-17" y="0" width="2" height="1">1,2</chunk></data></layer>"#;
    let mut map = load(&[("map.tmx", &tmx(r#"infinite="1""#, layer))]).unwrap();
    assert_eq!(
        (map.get(0, (-16, 0)), map.bounds()),
        (Some(Tile::new(1)), Rect::new(-512.0, 0.0, 512.0, 256.0))
    );
    map.set(0, (5, -1), Tile::new(0));
    assert_eq!(map.size_in_cells(), IVec2::new(48, 32));
}

#[test]
fn json_from_before_tiled_1_2_is_read() {
    let map = r#"{"width": 1, "height": 1, "tilewidth": 16, "tileheight": 16, "properties": {"title": "Old"},
        "layers": [{"type": "imagelayer", "x": 3, "y": 4, "image": "square.png"}],
        "tilesets": [{"firstgid": 1, "image": "square.png", "tilewidth": 16, "tileheight": 16,
            "tileproperties": {"2": {"cost": 7}}, "tiles": {"2": {"type": "swamp"}}}]}"#;
    let map = load(&[("map.json", map)]).unwrap();
    let swamp = map.tile_info(Tile::new(2)).unwrap();
    assert_eq!((swamp.class(), swamp.properties().int("cost")), ("swamp", Some(7)));
    assert_eq!(
        (map.properties().string("title"), map.layers()[0].offset()),
        (Some("Old"), Vec2::new(3.0, 4.0))
    );
}

#[test]
fn json_from_other_programs_is_read() {
    let map = r#"{"type": "Map", "width": 1.0, "height": 1, "tilewidth": 16, "tileheight": 16,
        "properties": [{"name": "lives", "type": "Int", "value": 3.0}],
        "layers": [{"type": "TileLayer ", "width": 1, "height": 1, "data": [5.0]},
            {"type": "objectgroup", "objects": [{"polyline": [{"x": "1", "y": "2.5"}]}]}],
        "tilesets": [{"firstgid": 1, "image": "square.png", "tilewidth": 16, "tileheight": 16}]}"#;
    let map = load(&[("map.json", map)]).unwrap();
    assert_eq!((map.get(0, (0, 0)), map.properties().int("lives")), (Some(Tile::new(4)), Some(3)));
    assert_eq!(map.objects().next().unwrap().shape(), &ObjectShape::Polyline([Vec2::new(1.0, 2.5)].into()));
}

#[test]
fn a_whole_number_may_be_spelt_as_any_number() {
    let layer = r#"<layer width="2.00" height="1e0"><data encoding="csv">3.000,0.5e1</data></layer>"#;
    let map = load(&[("map.tmx", &tmx("", layer))]).unwrap();
    assert_eq!([0, 1].map(|x| map.get(0, (x, 0))), [2, 4].map(|index| Some(Tile::new(index))));
    assert!(load(&[("map.tmx", &tmx("", &layer.replace("3.000", "3.5")))]).is_err());
}

#[test]
fn json_gives_no_types_for_the_members_of_a_class() {
    let map = r##"{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "properties": [{"name": "door",
        "type": "class", "value": {"glow": "#ff00ff00", "sound": "creak.wav", "target": 7, "speed": 2}}]}"##;
    let map = load(&[("map.json", map)]).unwrap();
    let Some(Property::Class { members, .. }) = map.properties().get("door") else { panic!("no door") };
    assert_eq!((members.string("glow"), members.string("sound")), (Some("#ff00ff00"), Some("creak.wav")));
    assert_eq!((members.int("target"), members.float("speed")), (Some(7), Some(2.0)));
}

#[test]
fn a_layer_deep_in_groups_is_read_on_a_small_stack() {
    let cells = format!("{}5", "1, ".repeat(999));
    let layer = format!(r#"{{"type": "tilelayer", "data": [{cells}], "width": 1000, "height": 1}}"#);
    let json = format!(
        r#"{{"layers": [{}{layer}{}], "width": 1000, "height": 1, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{{"firstgid": 1, "image": "square.png", "tilewidth": 16, "tileheight": 16}}]}}"#,
        r#"{"layers": ["#.repeat(30),
        r#"], "type": "group"}"#.repeat(30)
    );
    let layer = format!(r#"<layer width="1000" height="1"><data encoding="csv">{cells}</data></layer>"#);
    let xml = tmx("", &format!("{}{layer}{}", "<group>".repeat(62), "</group>".repeat(62)));
    for (text, depth) in [(json, 30), (xml, 62)] {
        let thread = std::thread::Builder::new().stack_size(512 << 10);
        let map = thread.spawn(move || load(&[("map", &text)]).unwrap()).unwrap().join().unwrap();
        assert_eq!(
            (map.get(depth, (999, 0)), map.layers()[depth].parent()),
            (Some(Tile::new(4)), Some(depth - 1))
        );
    }
}

#[test]
fn brackets_in_a_json_string_are_not_nesting() {
    let art = format!("\\\"{}", "[{".repeat(70));
    let map = format!(r#"{{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "class": {art:?}}}"#);
    assert_eq!(load(&[("map.json", &map)]).unwrap().class(), art);
}

#[test]
fn files_as_people_save_them_load_like_clean_ones() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("mes décors")).unwrap();
    std::fs::copy("tests/data/tiled/made/art/square.png", folder.path().join("mes décors/Carré.JPG"))
        .unwrap();
    let describe = |map: TileMap| {
        let (tiles, objects): (Vec<_>, Vec<_>) = (map.cells(1).collect(), map.objects().collect());
        format!("{map:?} {tiles:?} {objects:?} {:?}", map.properties().string("sign"))
    };
    let images = [
        ("made/art/square.png", r"mes décors\Carré.JPG"),
        (r"made\/art\/square.png", r"mes décors\\Carré.JPG"),
    ];
    for (name, (old, new)) in ["features.tmx", "features.tmj"].into_iter().zip(images) {
        let clean = Path::new("tests/data/tiled").join(name);
        let text = std::fs::read_to_string(&clean).unwrap().replace(old, new).replace('\n', "\r\n");
        let path = folder.path().join("NIVEAU 1.TXT");
        std::fs::write(&path, format!("\u{feff}\r\n{text}\r\n\r\n")).unwrap();
        assert_eq!(describe(TileMap::load(path).unwrap()), describe(TileMap::load(clean).unwrap()));
    }
}
