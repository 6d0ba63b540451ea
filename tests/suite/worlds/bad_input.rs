use keyblit::testing::render;
use keyblit::{Random, Solidity};
use serde_json::{Value, json};

use super::*;
use crate::support::{assert_fails, damage, with_other_numbers};

fn of_everything() -> Value {
    let entity = json!({
        "__identifier": "Door", "px": [8, 8], "__pivot": [0.5, 1], "width": 4, "height": 6,
        "__tile": {"tilesetUid": TILESET, "x": 4, "y": 8, "w": 8, "h": 4},
        "fieldInstances": [field("to", "Array<Point>", json!([{"cx": 3, "cy": 1}])), field("keys", "Int", 2)],
    });
    let tiles = [tile(0, 0, 1), with(tile(0, 0, 2), json!({"a": 0.5, "f": 1})), tile(13, 5, 9)];
    let background = json!({
        "bgRelPath": "atlas.png", "__bgPos": {"topLeftPx": [0, 0], "scale": [0.5, 0.5], "cropRect": [0, 0, 32, 16]},
    });
    let layers = [things([entity]), art(tiles), walls([0, 0, 7, 0, 2, 0, 0, 0])];
    let mut project = project([with(level("One", layers), background)]);
    let parallax = json!({"parallaxFactorX": 0.5, "parallaxScaling": true, "tilePivotX": 0});
    project["defs"]["layers"][0] = with(project["defs"]["layers"][0].take(), parallax);
    project
}

fn load_text(bytes: &[u8]) -> Result<Vec<TileMap>> {
    let project: Project = files(&[("game.ldtk", bytes)]).load("game.ldtk")?;
    project.world().levels().iter().map(|level| level.load()).collect()
}

#[test]
fn an_inconsistent_project_names_its_file_place_and_cause() {
    let layer = |index, member| format!("/levels/0/layerInstances/{index}/{member}");
    for (pointer, value, anchor, reason) in [
        (
            layer(2, "intGridCsv"),
            json!([1, 2]),
            "\"__identifier\": \"Walls\"",
            "has 2 values, but 4x2 cells take 8",
        ),
        (layer(2, "__cHei"), json!(1), "\"__identifier\": \"Walls\"", "more values than its 4 cells"),
        (layer(2, "__cWid"), json!(2_000_000), "\"__identifier\": \"Walls\"", "limit of 1048576 a side"),
        (layer(1, "__gridSize"), json!(0), "\"__identifier\": \"Art\"", "from 1 to 16384 pixels"),
        (layer(1, "__type"), json!("Mesh"), "\"__identifier\": \"Art\"", "one of Tiles, AutoLayer"),
        (layer(1, "layerDefUid"), json!(99), "\"__identifier\": \"Art\"", "no layer with the uid 99"),
        (layer(1, "__tilesetDefUid"), json!(99), "\"__identifier\": \"Art\"", "no tileset with the uid 99"),
        (layer(1, "gridTiles/2/src/0"), json!(32), "\"__identifier\": \"Art\"", "tile 2 is taken from 32,4"),
        (layer(1, "gridTiles/2/px/0"), json!(1.75), "1.75", "expected a whole number"),
        (layer(1, "gridTiles"), json!("none"), "\"none\"", "expected a sequence"),
        (layer(0, "entityInstances/0/fieldInstances/1/__value"), json!("2"), "\"keys\"", "not a valid Int"),
        (layer(0, "entityInstances/0/width"), json!(-4), "\"Door\"", "negative"),
        ("/levels/0/layerInstances".into(), Value::Null, "\"One\"", "neither `layerInstances` nor"),
        ("/levels/0/pxWid".into(), json!(-1), "\"One\"", "-1x8 pixels"),
        ("/levels/0/__bgColor".into(), json!("red"), "\"One\"", "not a colour"),
        ("/levels/0/bgRelPath".into(), json!("lost.png"), "\"One\"", "cannot read lost.png"),
        ("/defs/tilesets/0/tileGridSize".into(), json!(0), "\"Atlas\"", "`tileGridSize` is 0"),
        (
            "/defs/layers/2/uid".into(),
            json!(ART),
            "\"identifier\": \"Things\"",
            "another layer has the uid 10",
        ),
    ] {
        let mut project = of_everything();
        *project.pointer_mut(&pointer).unwrap() = value;
        let text = String::from_utf8(text(&project)).unwrap();
        let line = 1 + text.lines().position(|line| line.contains(anchor)).unwrap();
        assert_fails(load_text(text.as_bytes()), &["game.ldtk: ", &format!("line {line}, column "), reason]);
    }
}

#[test]
fn other_files_are_told_what_they_are() {
    let whole = text(&of_everything());
    assert_fails(load_text(&whole[..whole.len() / 2]), &["game.ldtk: line ", "the file is cut short"]);
    assert_fails(load_text(b" \n"), &["game.ldtk: the file is empty"]);
    assert_fails(load_text(b"\xff\xfe{\0"), &["not UTF-8"]);
    assert_fails(load_text(b"<map/>"), &["not JSON"]);
    assert_fails(load_text(&text(&level("One", json!([])))), &["loaded through its project"]);
    assert_fails(
        files(&[("game.ldtk", &whole)]).load::<TileMap>("game.ldtk"),
        &["load it as a `world::Project`"],
    );
}

#[test]
fn a_project_past_a_limit_is_refused() {
    let vast = with(art(json!([])), json!({"__cWid": 8192, "__cHei": 8192}));
    assert!(map_of(vec![vast.clone(); 2]).is_ok());
    assert_fails(map_of(vec![vast; 3]), &["line ", "layer \"Art\"", "limit of 134217728"]);

    let valid = String::from_utf8(text(&of_everything())).unwrap();
    let keys_as = |value: String| {
        load_text(valid.replace("\"__value\": 2", &format!("\"__value\": {value}")).as_bytes())
    };
    assert_fails(
        keys_as(format!("{}{}", "[".repeat(100_000), "]".repeat(100_000))),
        &["line ", "limit of 64 deep"],
    );
    assert_fails(
        keys_as(format!("{{\"gridTiles\": [{}0]}}", "0,".repeat(2_000_000))),
        &["line ", "limit of 2000000 values"],
    );
    let tiles = valid.replace("\"gridTiles\": [", &format!("\"gridTiles\": [{}", "{},".repeat(1 << 22)));
    assert_fails(load_text(tiles.as_bytes()), &["line ", "limit of 4194304 tiles"]);
}

/// The start of a PNG, which is enough to measure it.
fn header_of_png(side: u32) -> Vec<u8> {
    let mut bytes = png(&atlas());
    bytes[16..24].copy_from_slice(&[side.to_be_bytes(); 2].concat());
    let checksum = crc32fast::hash(&bytes[12..29]);
    bytes[29..33].copy_from_slice(&checksum.to_be_bytes());
    bytes
}

#[test]
fn images_and_tiles_are_counted_before_they_are_decoded() {
    let load = |side, tile_side: u32, uid| {
        let mut project =
            project([level("One", [with(art([tile(0, 0, 0)]), json!({"__tilesetDefUid": uid}))])]);
        let large =
            json!({"identifier": "Large", "uid": 2, "relPath": "large.png", "tileGridSize": tile_side});
        let large = with(project["defs"]["tilesets"][0].clone(), large);
        project["defs"]["tilesets"].as_array_mut().unwrap().push(large);
        let project: Project = files(&[("game.ldtk", &text(&project)), ("large.png", &header_of_png(side))])
            .load("game.ldtk")?;
        project.find_level("One")?.load()
    };
    assert_fails(
        load(16_384, 16, 2),
        &["game.ldtk: line ", "tileset \"Large\"", "limit of 268435456 pixels"],
    );
    assert_fails(load(2048, 1, 2), &["tileset \"Large\"", "4194304 tiles", "limit of 1048576"]);
    assert_fails(load(2, 16_384, 2), &["tileset \"Large\"", "limit of 268435456 pixels"]);
    assert!(load(2048, 1, TILESET).is_ok());
}

#[test]
fn damaged_projects_load_or_give_an_error() {
    let valid = serde_json::to_vec(&of_everything()).unwrap();
    let (mut maps, mut refused) = (Vec::new(), 0);
    for seed in 0..3000 {
        let harm = if seed % 3 == 0 { damage } else { with_other_numbers };
        match load_text(&harm(&valid, &mut Random::new(seed))) {
            Ok(loaded) => maps.extend(loaded),
            Err(error) => {
                assert!(error.to_string().starts_with("game.ldtk: "), "seed {seed}: {error}");
                refused += 1;
            }
        }
    }
    assert!(maps.len() > 100 && refused > 100, "{} loaded and {refused} were refused", maps.len());
    for map in &mut maps {
        assert!(map.art_bounds().size().is_finite());
        map.move_box(1, (1.0, 1.0, 2.0, 2.0), (90.0, 70.0), |_| Solidity::Solid);
        map.set(2, (0, 0), map.stack(2, (3, 1)).last());
    }
    for maps in maps.chunks(100) {
        render(32, 32, |canvas| maps.iter().for_each(|map| _ = canvas.map(map, (0.0, 0.0)))).unwrap();
    }
}
