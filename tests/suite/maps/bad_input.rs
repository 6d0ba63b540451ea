//! Tiled's files when they are cut, inconsistent or past the limits.

use std::path::Path;

use keyblit::testing::render;
use keyblit::{Files, Random, Solidity, Tile, TileMap};

use super::{load, tmx};
use crate::support::assert_fails;

#[track_caller]
fn assert_refused(files: &[(&str, &str)], message: &str) {
    let error = load(files).unwrap_err().to_string();
    assert!(error.starts_with(files[0].0) && error.contains(message), "{error}");
}

fn layer(data: &str) -> String {
    tmx("", &format!(r#"<layer name="ground" width="2" height="1">{data}</layer>"#))
}

#[test]
fn a_missing_image_is_traced_from_the_map() {
    let map = tmx(
        "",
        r#"<tileset firstgid="9" source="sets/trees.tsj"/><objectgroup><object gid="9"/></objectgroup>"#,
    );
    let tileset = "{\"tilewidth\": 8, \"tileheight\": 8,\n \"tiles\": [{\"id\": 0, \"image\": \"oak.png\"}]}";
    assert_eq!(
        load(&[("map.tmx", &map), ("sets/trees.tsj", tileset)]).unwrap_err().to_string(),
        "map.tmx: line 3, column 1, tileset: sets/trees.tsj: line 2, column 12, image: \
         cannot read sets/oak.png: it is not among the embedded files"
    );
    assert_refused(&[("map.tmx", &map)], "line 3, column 1, tileset: cannot read sets/trees.tsj");
}

#[test]
fn other_files_are_told_from_maps() {
    for (text, message) in [
        (" \n", "the file is empty"),
        ("1,2,3", "neither XML nor JSON, so it is not a Tiled map: it begins with '1'"),
        ("<tileset/>", "it holds a tileset, not a Tiled map"),
        (r#"{"type": "template"}"#, "it holds a template, not a Tiled map"),
        ("<map>\n<layer>", "line 2, column 1, layer: the file is cut short"),
        ("{\n\"width\": [1,", "cut short: EOF while parsing a value at line 2"),
        ("{}", "map: `width` is missing"),
        (r#"{"layers": 3}"#, "it must have a list of each layer, not 3"),
        (r#"{"layers": [{"type": "tiles"}]}"#, r#"`type` is "tiles", but must be one of tilelayer,"#),
        (&tmx(r#"orientation="round""#, ""), r#"`orientation` is "round", but must be one of orthogonal,"#),
        (&tmx(r#"orientation="oblique" skewx="16" skewy="16""#, ""), "flattens 16x16 cells into a line"),
        (&tmx("", r#"<group opacity="NaN"/>"#), r#"line 3, column 1, group: `opacity` is "NaN""#),
        (
            &tmx("", r#"<properties><property name="n" type="int" value="x"/></properties>"#),
            "not a valid int",
        ),
    ] {
        assert_refused(&[("map", text)], message);
    }
}

#[test]
fn inconsistent_cells_are_named() {
    for (data, message) in [
        (r#"<data encoding="csv">1</data>"#, "its data ends in row 0, before 2x1 cells are filled"),
        (r#"<data encoding="csv">1,2,3</data>"#, "its data has more than 2x1 cells"),
        (r#"<data encoding="csv">1,-2</data>"#, r#"row 0: "-2" is not a tile's number"#),
        (
            r#"<data encoding="csv">1,9</data>"#,
            r#"cell 1, 0: the tileset "square" has 8 tiles, and none with the id 8"#,
        ),
        (r#"<data encoding="base64">AQAAAA==</data>"#, "its data ends in row 0"),
        (r#"<data encoding="base64">?</data>"#, "its data is not base64"),
        (
            r#"<data encoding="base64" compression="zlib">AQAAAA==</data>"#,
            "row 0: its data cannot be decompressed",
        ),
        (r#"<data encoding="base64" compression="zstd">AQAAAA==</data>"#, "its data is not zstd"),
        // A thousand zeros.
        (
            r#"<data encoding="base64" compression="zlib">eJxjYBgFo2AUDHcAAAPoAAE=</data>"#,
            "its data has more than 2x1",
        ),
    ] {
        assert_refused(
            &[("map.tmx", &layer(data))],
            &format!(r#"line 3, column 1, layer "ground": {message}"#),
        );
    }
}

#[test]
fn limits_are_kept() {
    let huge_layer = r#"<layer width="8192" height="8192"><data encoding="csv">never read</data></layer>"#;
    let far_chunk =
        r#"<layer><data><chunk x="2147483647" y="0" width="1" height="1">1</chunk></data></layer>"#;
    let deep_json = format!("{}{{}}{}", r#"{"layers": ["#.repeat(50_000), "]}".repeat(50_000));
    let deep_list = format!(r#"{{"properties": {{"a": {}{}}}}}"#, "[".repeat(50_000), "]".repeat(50_000));
    let tiny_tiles =
        r#"<tileset firstgid="9" tilewidth="1" tileheight="1"><image source="square.png"/></tileset>"#;
    for (text, message) in [
        (tmx("", &huge_layer.repeat(3)), "201326592 cells, which is more than the limit of 134217728"),
        (tmx("", &huge_layer.replacen("8192", "1", 1).repeat(1025)), "the room of 134348800 cells"),
        (tmx("", far_chunk), "further than the limit of 1048576 cells"),
        (tmx("", &"<group>".repeat(50_000)), "nested more than the limit of 64 deep"),
        (deep_json, "nested more than the limit of 64 deep"),
        (deep_list, "nested more than the limit of 64 deep"),
        (tmx("", &tiny_tiles.repeat(512)), "past the limit of 1048576"),
        (tmx("", "").replacen("16", "16385", 1), "must be from 1 to 16384 pixels"),
    ] {
        assert_refused(&[("map", &text)], message);
    }
}

/// A PNG that claims the largest size. Decoding it would fail, with another message than a limit's.
fn huge_png() -> &'static [u8] {
    let mut png = include_bytes!("../../data/tiled/made/art/square.png").to_vec();
    png[16..24].copy_from_slice([16_384_u32.to_be_bytes(); 2].as_flattened());
    let checksum = crc32fast::hash(&png[12..29]);
    png[29..33].copy_from_slice(&checksum.to_be_bytes());
    png.leak()
}

#[test]
fn limits_on_images_are_kept_before_any_is_decoded() {
    let image = |name| format!(r#"<imagelayer><image source="{name}"/></imagelayer>"#);
    let tileset = r#"<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="a.png"/></tileset>"#;
    for (body, message) in [
        (image("a.png") + &image("b.png"), "b.png: the map's images have more than the limit of 268435456"),
        (tileset.to_owned(), "its 67108864 tiles take the map past the limit of 1048576"),
    ] {
        let map = format!(r#"<map width="1" height="1" tilewidth="8" tileheight="8">{body}</map>"#);
        let files = [("map.tmx", map.leak().as_bytes()), ("a.png", huge_png()), ("b.png", huge_png())];
        assert_fails(Files::embedded(&files).load::<TileMap>("map.tmx"), &[message]);
    }
}

#[cfg(feature = "formats")]
#[test]
fn images_of_formats_without_a_signature_are_measured_too() {
    // Headers alone, of 16384x16384 pixels each.
    let mut tga = vec![0; 18];
    tga[2] = 2;
    tga[12..17].copy_from_slice(&[0, 64, 0, 64, 24]);
    let mut pcx = vec![0; 128];
    pcx[..12].copy_from_slice(&[0x0a, 5, 1, 8, 0, 0, 0, 0, 255, 63, 255, 63]);
    pcx[65..68].copy_from_slice(&[3, 0, 64]);
    let mut aseprite = vec![0; 128];
    aseprite[4..13].copy_from_slice(&[0xe0, 0xa5, 1, 0, 0, 64, 0, 64, 32]);

    let map = br#"<map width="1" height="1" tilewidth="8" tileheight="8">
<imagelayer><image source="a"/></imagelayer><imagelayer><image source="b"/></imagelayer></map>"#;
    for header in [tga, pcx, aseprite].map(|header| &*header.leak()) {
        let files = Files::embedded(&[("map.tmx", map), ("a", header), ("b", header)]);
        assert_fails(files.load::<TileMap>("map.tmx"), &["b: the map's images have more than the limit"]);
    }
}

#[test]
fn a_cut_image_is_traced_from_the_map() {
    let png = include_bytes!("../../data/tiled/made/art/square.png");
    let map = br#"<map width="1" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="a.tsx"/><objectgroup><object gid="1"/></objectgroup></map>"#;
    let tileset =
        br#"<tileset tilewidth="8" tileheight="8"><image source="a.png" width="8" height="8"/></tileset>"#;
    // Within its header, and within its pixels.
    for length in [20, png.len() / 2] {
        let files = Files::embedded(&[("map.tmx", map), ("a.tsx", tileset), ("a.png", &png[..length])]);
        assert_eq!(
            files.load::<TileMap>("map.tmx").unwrap_err().to_string(),
            "map.tmx: line 2, column 1, tileset: a.tsx: line 1, column 39, image: a.png: \
             cannot decode this PNG image: the file is cut short"
        );
    }
}

#[test]
fn a_missing_template_is_an_error_unless_it_is_a_collision_shapes() {
    let objects = r#"<objectgroup><object template="gone.tx"/><object width="3" height="4"/></objectgroup>"#;
    assert_refused(&[("map.tmx", &tmx("", objects))], "line 3, column 14, object: cannot read gone.tx");

    let map = layer(r#"<data encoding="csv">1,1</data>"#)
        .replace("</tileset>", &format!(r#"<tile id="0">{objects}</tile></tileset>"#));
    assert_refused(&[("map.tmx", &map), ("gone.tx", "<template>")], "gone.tx: line 1, column 1, template");
    let map = load(&[("map.tmx", &map)]).unwrap();
    let [shape] = map.tile_info(Tile::new(0)).unwrap().shapes() else { panic!("one shape") };
    assert_eq!(shape.bounds().height, 4.0);
}

#[test]
fn files_that_refer_in_a_circle_are_refused() {
    let map = tmx("", r#"<objectgroup><object template="a.tx"/></objectgroup>"#);
    let template = r#"<template><object template="a.tx"/></template>"#;
    assert_refused(&[("map.tmx", &map), ("a.tx", template)], "a template cannot name a template");

    let template = r#"<template><tileset firstgid="1" source="a.tsx"/><object gid="1"/></template>"#;
    let tileset = r#"<tileset><tile id="0"><image source="square.png"/>
        <objectgroup><object template="x/../a.tx"/></objectgroup></tile></tileset>"#;
    assert_refused(&[("map.tmx", &map), ("a.tx", template), ("a.tsx", tileset)], "refers back to itself");
}

/// Every file under `folder` but the expected pictures, in order of path.
fn gather(folder: &Path, files: &mut Vec<(&'static str, &'static [u8])>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.to_str().unwrap().replace('\\', "/").leak();
        if path.is_dir() {
            gather(&path, files);
        } else if !name.ends_with(".expected.png") {
            files.push((name, std::fs::read(path).unwrap().leak()));
        }
    }
    files.sort();
}

fn mutate(bytes: &[u8], random: &mut Random) -> Vec<u8> {
    const NUMBERS: [&str; 9] =
        ["0", "-1", "1", "16384", "1048576", "2147483647", "4294967295", "3e38", "-3e38"];
    let mut bytes = bytes.to_vec();
    let at = random.int(0..bytes.len() as i32) as usize;
    let end = bytes.len().min(at + random.int(1..40) as usize);
    match random.int(0..8) {
        0 => bytes.truncate(at),
        1 => bytes[at] = random.int(0..128) as u8,
        2 => _ = bytes.drain(at..end),
        3 => _ = bytes.splice(at..at, bytes[at..end].to_vec()),
        // Odd numbers keep the syntax whole, and so reach furthest.
        _ => {
            let start = at + bytes[at..].iter().position(u8::is_ascii_digit).unwrap_or(0);
            let length = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            bytes.splice(start..start + length, random.pick(&NUMBERS).unwrap().bytes());
        }
    }
    bytes
}

#[test]
fn cut_and_mutated_files_never_panic() {
    let mut originals = Vec::new();
    gather(Path::new("tests/data/tiled"), &mut originals);
    let is_map = |name: &str| [".tmx", ".tmj", ".json"].iter().any(|end| name.ends_with(end));
    let is_part = |name: &str| [".tsx", ".tsj", ".tx", ".tj"].iter().any(|end| name.ends_with(end));
    let mut random = Random::new(4);
    let mut maps = Vec::new();
    let mut refused = 0;
    for &(path, text) in originals.iter().filter(|(name, _)| is_map(name)) {
        let is_named =
            |name: &str| str::from_utf8(text).unwrap().contains(name.rsplit(['/', '\\']).next().unwrap());
        let is_target = |name: &str| name == path || (is_part(name) && is_named(name));
        // Other maps are left out, since listing the files would be most of the test's time.
        let needed: Vec<_> =
            originals.iter().copied().filter(|&(name, _)| name == path || !is_map(name)).collect();
        let targets: Vec<_> = (0..needed.len()).filter(|&index| is_target(needed[index].0)).collect();
        for _ in 0..40 {
            let mut files = needed.clone();
            let (_, bytes) = &mut files[*random.pick(&targets).unwrap()];
            *bytes = mutate(bytes, &mut random).leak();
            match Files::embedded(&files).load::<TileMap>(path) {
                Ok(map) => maps.push(map),
                Err(error) => {
                    assert!(error.to_string().starts_with(path), "{error}");
                    refused += 1;
                }
            }
        }
    }
    assert!(maps.len() > 400 && refused > 400, "{} loaded and {refused} were refused", maps.len());
    for map in &maps {
        map.cell_at(map.art_bounds().center());
        map.move_box(0, (1.0, 1.0, 5.0, 5.0), (90.0, 70.0), |_| Solidity::Solid);
    }
    // A hundred at a time, since Vulkan's validation is slow with thousands of uploads at once.
    for maps in maps.chunks(100) {
        render(32, 32, |canvas| maps.iter().for_each(|map| _ = canvas.map(map, (0.0, 0.0)))).unwrap();
    }
}
