use keyblit::collision::{Body, Shape, Space, Walls};
use keyblit::world::{Level, Project};
use keyblit::{Color, IVec2, Image, LayerKind, MapLayer, Property, Rect, Solidity, Tile, TileInfo, Vec2};
use serde_json::{Value, json};

use super::*;
use crate::support::assert_fails;

fn placed(name: &str, x: i32, y: i32, depth: i32) -> Value {
    with(level(name, json!([])), json!({"worldX": x, "worldY": y, "worldDepth": depth}))
}

#[test]
fn levels_have_places_and_neighbours() -> Result {
    let project = open(&project([
        placed("Hub", 0, 0, 0),
        placed("East", 16, 4, 0),
        placed("Corner", -16, -8, 0),
        placed("Apart", 0, 9, 0),
        placed("Attic", 8, 0, 1),
        placed("AtticBeside", -16, 0, 1),
        placed("Roof", 0, 0, 2),
    ]))?;
    let (world, hub) = (project.world(), project.find_level("Hub")?);
    let neighbours: Vec<_> = world.neighbors(hub).map(|(way, level)| (way.into(), level.name())).collect();
    assert_eq!(neighbours, [((1, 0), "East"), ((-1, -1), "Corner"), ((0, 0), "Attic")]);
    assert_eq!((world.name(), world.bounds()), ("World", Rect::new(-16.0, -8.0, 48.0, 25.0)));
    let name_at = |x, y| world.level_at((x, y)).map(Level::name);
    assert_eq!(
        [name_at(15.9, 5.0), name_at(16.0, 5.0), name_at(1.0, 8.5)],
        [Some("Hub"), Some("East"), None]
    );
    assert!(world.levels_in((20.0, 10.0, 1.0, 1.0)).map(Level::index).eq([1]));
    assert_eq!(
        (hub.background_color(), hub.load()?.background_color()),
        (Color::hex(0x102030), Color::hex(0x102030))
    );
    assert_eq!(project.find_level("iid-Roof")?.depth(), 2);
    assert_fails(project.find_level("hub"), &["no level named \"hub\"", "\"Hub\", \"East\""]);
    Ok(())
}

#[test]
fn each_world_has_its_own_levels_and_linear_ones_lie_edge_to_edge() -> Result {
    let levels = [placed("A", -1, -1, 0), placed("B", -1, -1, 0)];
    let world = |name, layout| json!({"identifier": name, "worldLayout": layout, "levels": levels});
    let worlds = [world("Row", "LinearHorizontal"), world("Column", "LinearVertical")];
    let project = open(&with(project(json!([])), json!({"worldLayout": null, "worlds": worlds})))?;
    assert_eq!(project.worlds().len(), 2);
    assert_eq!(project.find_level("Row/B")?.bounds(), Rect::new(16.0, 0.0, 16.0, 8.0));
    assert_eq!(project.find_level("Column/B")?.bounds(), Rect::new(0.0, 8.0, 16.0, 8.0));
    assert_fails(project.find_level("B"), &["several worlds", "\"Row/B\", \"Column/B\""]);
    Ok(())
}

#[test]
fn int_grid_values_are_read_by_value_and_are_walls() -> Result {
    let auto_tiles = json!({"__tilesetDefUid": TILESET, "autoLayerTiles": [tile(0, 4, 3)]});
    let mut map = map_of([things(json!([])), with(walls([0, 0, 7, 0, 2, 0, 0, 0]), auto_tiles)])?;
    let listed: Vec<_> =
        map.layers().iter().map(|layer| (layer.name(), layer.class(), layer.visible())).collect();
    assert_eq!(
        listed,
        [("Walls tiles", "AutoLayer", true), ("Walls", "IntGrid", false), ("Things", "Entities", true)]
    );

    let walls = map.find_layer("Walls")?;
    assert_eq!([(2, 0), (0, 1), (1, 1), (-9, 0)].map(|cell| map.int_value(walls, cell)), [7, 2, 0, 0]);
    let ledge = map.tile_info(map.get(walls, (2, 0)).unwrap()).unwrap();
    assert_eq!((ledge.solidity(), ledge.properties().string("group")), (Solidity::OneWay, Some("soft")));
    assert_eq!(ledge.properties().get("color"), Some(&Property::Color(Color::hex(0x00ff00))));
    assert_eq!(ledge.properties().color("color"), Some(Color::hex(0x00ff00)));
    assert_eq!(map.move_box(walls, (1.0, 0.0, 2.0, 2.0), (0.0, 50.0), TileInfo::solidity).rect.y, 2.0);

    let solid = map.tilesets().iter().find(|set| set.name() == "Walls").and_then(|set| set.tile(2));
    map.set(walls, (3, 1), solid);
    assert_eq!(map.int_value(walls, (3, 1)), 2);
    Ok(())
}

#[test]
fn each_layer_has_its_own_grid_and_offset() -> Result {
    let fine = json!({"__gridSize": 2, "__pxTotalOffsetX": 1, "__pxTotalOffsetY": 1});
    let layers = [art(json!([])), with(walls([0, 0, 0, 0, 2, 0, 0, 0]), fine)];
    let map = first_map(&project([with(level("One", layers), json!({"pxWid": 15}))]))?;
    assert_eq!((map.bounds(), map.cell_size()), (Rect::new(0.0, 0.0, 15.0, 8.0), Vec2::splat(2.0)));
    assert_eq!(
        [0, 1].map(|layer| map.layer_cell_at(layer, (6.5, 4.5))),
        [IVec2::new(2, 1), IVec2::new(1, 1)]
    );
    assert_eq!(map.layer_cell_rect(0, (0, 1)), Rect::new(1.0, 3.0, 2.0, 2.0));

    let coarse = with(walls([0, 0, 0, 0, 2, 0, 0, 0]), json!({"__gridSize": 8}));
    let map = map_of([walls([0; 8]), coarse])?;
    assert_eq!(map.move_box(0, (5.0, 0.0, 1.0, 1.0), (0.0, 50.0), TileInfo::solidity).rect.y, 7.0);
    let mut space = Space::new();
    space.add_walls(Walls::new(&map, 0, Shape::of)?);
    let walker = space.add((5.0, 0.0, 1.0, 1.0), Body::WALKER);
    assert_eq!(space.move_box(walker, (0.0, 50.0)).rect.y, 7.0);
    Ok(())
}

#[test]
fn tiles_have_their_tags_and_data_and_a_stack_is_replaced_whole() -> Result {
    let mut map =
        map_of([art([tile(4, 0, 9), with(tile(4, 0, 10), json!({"f": 2})), tile(5, 1, 0), tile(7, 0, 1)])])?;
    let [solid, ice] = [9, 10].map(|id| map.tile_info(map.tilesets()[0].tile(id).unwrap()).unwrap());
    assert_eq!((solid.solidity(), solid.properties().bool("Ice")), (Solidity::Solid, Some(true)));
    assert_eq!((ice.class(), ice.properties().string("data")), ("Ice", Some("slippery")));

    assert_eq!(map.get(0, (1, 0)), Some(Tile::new(9)));
    assert!(map.stack(0, (1, 0)).eq([Tile::new(9), Tile::new(10).with_flip_y(true), Tile::new(0)]));
    map.set(0, (1, 0), Tile::new(9));
    assert!(map.stack(0, (1, 0)).eq([Tile::new(9)]));
    assert!(map.stack(0, (2, 0)).eq([Tile::new(1)]));
    Ok(())
}

#[test]
fn entities_have_every_type_of_field() -> Result {
    let rect = json!({"tilesetUid": TILESET, "x": 4, "y": 8, "w": 8, "h": 4});
    let fields = [
        field("int", "Int", -3),
        field("float", "Float", 1),
        field("bool", "Bool", true),
        field("text", "Multilines", "one\ntwo"),
        field("enum", "LocalEnum.Item", "Key"),
        field("color", "Color", "#FF8000"),
        field("file", "FilePath", "sounds\\door.wav"),
        field("point", "Point", json!({"cx": 3, "cy": 1})),
        field("tile", "Tile", rect.clone()),
        field("link", "EntityRef", json!({"entityIid": "e2", "levelIid": "iid-Two"})),
        field("list", "Array<Int>", json!([1, null])),
        field("unset", "String", Value::Null),
    ];
    let door = json!({
        "__identifier": "Door", "iid": "e1", "px": [8, 8], "__pivot": [0.5, 1], "width": 4, "height": 6,
        "__tags": ["locked"], "__tile": rect, "fieldInstances": fields,
    });
    let level =
        with(level("One", [things([door])]), json!({"fieldInstances": [field("dark", "Bool", true)]}));
    let project = open(&project([level]))?;
    let level = project.find_level("One")?;
    let map = level.load()?;
    assert_eq!((level.properties().bool("dark"), map.properties().bool("dark")), (Some(true), Some(true)));

    let door = map.objects().next().unwrap();
    assert_eq!((door.class(), door.iid(), door.id()), ("Door", "e1", 1));
    assert_eq!((door.position(), door.bounds()), (Vec2::new(8.0, 8.0), Rect::new(6.0, 2.0, 4.0, 6.0)));
    let source = Rect::new(4.0, 8.0, 8.0, 4.0);
    assert_eq!((door.image(), map.tilesets()[0].image()), (Some(&atlas().region(source)), Some(&atlas())));
    let expected = [
        ("bool", Property::Bool(true)),
        ("color", Property::Color(Color::hex(0xff8000))),
        ("enum", Property::String("Key".into())),
        ("file", Property::File("sounds/door.wav".into())),
        ("float", Property::Float(1.0)),
        ("int", Property::Int(-3)),
        ("link", Property::Entity { level: "iid-Two".into(), entity: "e2".into() }),
        ("list", Property::List(vec![Property::Int(1), Property::Null])),
        ("locked", Property::Bool(true)),
        ("point", Property::Point(IVec2::new(3, 1))),
        ("text", Property::String("one\ntwo".into())),
        ("tile", Property::Tile { tileset: 0, source }),
    ];
    assert_eq!(
        door.properties().iter().map(|(name, value)| (name, value.clone())).collect::<Vec<_>>(),
        expected
    );
    Ok(())
}

#[test]
fn the_shapes_of_old_versions_are_read() -> Result {
    let entity = json!({
        "__identifier": "Bat", "defUid": 20, "px": [0, 0], "__tile": {"tilesetUid": TILESET, "srcRect": [4, 0, 4, 4]},
    });
    let cells = json!({"intGridCsv": null, "intGrid": [{"coordId": 5, "v": 1}]});
    let level =
        with(level("One", [things([entity]), with(walls([0; 8]), cells)]), json!({"iid": null, "uid": 42}));
    let map = open(&project([level]))?.find_level("42")?.load()?;
    let bat = map.objects().next().unwrap();
    assert_eq!((bat.size(), bat.image()), (Vec2::new(6.0, 2.0), Some(&atlas().region((4.0, 0.0, 4.0, 4.0)))));
    assert_eq!(map.int_value(0, (1, 1)), 2);
    Ok(())
}

#[test]
fn external_levels_are_read_when_asked_for_with_paths_from_the_project() -> Result {
    let stub =
        |name| with(level(name, Value::Null), json!({"externalRelPath": format!("game/{name}.ldtkl")}));
    let own = with(
        level("One", [art([tile(0, 0, 5)])]),
        json!({"fieldInstances": [field("song", "FilePath", "a.ogg")]}),
    );
    let all = files(&[
        ("data/game.json", &text(&project([stub("One"), stub("Lost")]))),
        ("data/game/One.ldtkl", &text(&own)),
        ("data/atlas.png", &png(&atlas())),
    ]);
    let project: Project = all.load("data/game.json")?;
    drop(all);
    let map = project.find_level("One")?.load()?;
    assert_eq!(map.get(0, (0, 0)), Some(Tile::new(5)));
    assert_eq!(map.properties().get("song"), Some(&Property::File("data/a.ogg".into())));
    assert_fails(
        project.find_level("Lost")?.load(),
        &["data/game.json: line ", "cannot read data/game/Lost.ldtkl"],
    );
    Ok(())
}

#[test]
fn layers_have_the_same_indices_in_every_level() -> Result {
    let place = json!({"topLeftPx": [0, 0], "scale": [1, 1], "cropRect": [0, 0, 16, 8]});
    let painted =
        with(level("Painted", [walls([0; 8])]), json!({"bgRelPath": "atlas.png", "__bgPos": place}));
    for level in open(&project([painted, level("Bare", [walls([0; 8])])]))?.world().levels() {
        assert!(level.load()?.layers().iter().map(MapLayer::kind).eq([LayerKind::Image, LayerKind::Tiles]));
    }
    Ok(())
}

#[test]
fn an_image_may_be_missing_or_broken_unless_a_layer_shows_it() -> Result {
    let hidden = with(art([tile(0, 0, 9)]), json!({"visible": false}));
    let levels =
        [level("Hidden", [hidden]), level("Empty", [art(json!([]))]), level("Shown", [art([tile(0, 0, 9)])])];
    let cut = &png(&atlas())[..70];
    for (name, reason) in
        [("D:/art/lost.png", "cannot read D:/art/lost.png"), ("cut.png", "cut.png: cannot decode")]
    {
        let mut project = project(levels.clone());
        project["defs"]["tilesets"][0]["relPath"] = name.into();
        let project: Project =
            files(&[("game.ldtk", &text(&project)), ("cut.png", cut)]).load("game.ldtk")?;
        let map = project.find_level("Hidden")?.load()?;
        let info = map.tile_info(map.get(0, (0, 0)).unwrap()).unwrap();
        assert_eq!((info.class(), info.image()), ("Solid", &Image::default()));
        project.find_level("Empty")?.load()?;
        assert_fails(
            project.find_level("Shown")?.load(),
            &["game.ldtk: level \"Shown\": line ", "layer \"Art\"", reason],
        );
    }

    let mut icons = project([levels[2].clone()]);
    icons["defs"]["tilesets"][0]["relPath"] = Value::Null;
    assert_eq!(first_map(&icons)?.get(0, (0, 0)), Some(Tile::new(9)));
    Ok(())
}

#[test]
fn a_file_reads_alike_however_it_was_saved() -> Result {
    let clean = String::from_utf8(text(&project([level("One", [walls([0, 0, 7, 0, 2, 0, 0, 0])])])))?;
    let untidy = format!("\u{feff}\r\n{}\r\n\r\n", clean.replace('\n', "\r\n"));
    for variant in
        [untidy, clean.replace(" 4,", " 4.0,").replace(" 7,", " 7e0,"), clean.replace("IntGrid", "intgrid")]
    {
        let project: Project = files(&[("GAME.LDTK", variant.as_bytes())]).load("GAME.LDTK")?;
        assert_eq!(project.find_level("One")?.load()?.int_value(0, (2, 0)), 7);
    }
    Ok(())
}

#[test]
fn a_project_can_be_sent_to_a_loading_thread() {
    fn is_shareable<T: Send + Sync + Clone>() {}
    is_shareable::<Project>();
}
