//! A broken part of a Tiled map is an error only if the map shows it.

use keyblit::testing::render;
use keyblit::{Image, ObjectShape, Solidity, Tile, TileMap};

use super::{load, tmx};
use crate::support::assert_fails;

fn picture(map: &TileMap) -> Image {
    render(32, 16, |canvas| _ = canvas.map(map, (0.0, 0.0))).unwrap()
}

fn cells(attributes: &str, gids: &str) -> String {
    format!(r#"<layer {attributes} width="2" height="1"><data encoding="csv">{gids}</data></layer>"#)
}

/// Tilesets whose first tile, with the global id 9, is broken, and what is wrong with it.
fn broken_tilesets() -> Vec<(String, &'static str)> {
    let tileset =
        |body: &str| format!(r#"<tileset firstgid="9" tilewidth="16" tileheight="16">{body}</tileset>"#);
    let with_tile =
        |body: &str| tileset(&format!(r#"<image source="square.png"/><tile id="0">{body}</tile>"#));
    let frame = |id| format!(r#"<animation><frame tileid="{id}" duration="9"/></animation>"#);
    let lost_second = r#"<tile id="1"><image source="gone.png"/></tile>"#;
    vec![
        (r#"<tileset firstgid="9" source="gone.tsx"/>"#.to_owned(), "cannot read gone.tsx"),
        (r#"<tileset firstgid="9" source="junk"/>"#.to_owned(), "junk: it is neither XML nor JSON"),
        (tileset(r#"<image source="gone.png"/>"#), "cannot read gone.png"),
        (tileset(r#"<image source="gone.png" width="16" height="16"/>"#), "cannot read gone.png"),
        (tileset(r#"<image source="junk"/>"#), "junk: this is not a PNG"),
        (tileset(r#"<image source="square.png"/>"#).replacen("16", "0", 1), "they have no pixels"),
        (tileset(r#"<tile id="0"><image source="gone.png"/></tile>"#), "cannot read gone.png"),
        (tileset(r#"<tile id="0"><image><data>?</data></image></tile>"#), "not base64"),
        (with_tile(&frame(99)), "none with the id 99"),
        (
            with_tile(&frame(1)).replace("</tileset>", &format!("{lost_second}</tileset>")),
            "cannot read gone.png",
        ),
        (with_tile(r#"<properties><property type="int" value="x"/></properties>"#), "not a valid int"),
        (with_tile(r#"<objectgroup><object template="junk"/></objectgroup>"#), "neither XML nor JSON"),
        (String::new(), "none with the id 8"),
    ]
}

fn load_with(body: &str) -> keyblit::Result<TileMap> {
    let template =
        r#"<template><tileset firstgid="1" source="gone.tsx"/><object gid="1" type="bat"/></template>"#;
    load(&[("map.tmx", &tmx("", &(cells("", "1,2") + body))), ("junk", "junk"), ("bat.tx", template)])
}

#[test]
fn a_broken_tile_that_is_not_shown_changes_nothing() {
    let clean = picture(&load_with("").unwrap());
    for (tileset, _) in broken_tilesets() {
        let hidden = [
            cells(r#"visible="0""#, "9,0"),
            cells(r#"opacity="0""#, "9,0"),
            format!(r#"<group visible="0"><group>{}</group></group>"#, cells("", "9,0")),
            r#"<objectgroup visible="0"><object gid="9"/></objectgroup>"#.to_owned(),
            r#"<objectgroup><object gid="9" visible="0"/></objectgroup>"#.to_owned(),
        ];
        assert_eq!(picture(&load_with(&tileset).unwrap()), clean, "{tileset}");
        let mut map = load_with(&format!("{tileset}{}", hidden.concat())).unwrap();
        assert_eq!(picture(&map), clean, "{tileset}");
        assert!(
            map.move_box(1, (20.0, 0.0, 4.0, 4.0), (-9.0, 0.0), |_| Solidity::Solid).hit_left,
            "{tileset}"
        );

        // A game may show them all the same.
        map.layers_mut().iter_mut().for_each(|layer| layer.set_visible(true));
        assert_eq!(picture(&map).pixel((24, 8)), clean.pixel((24, 8)));
    }
}

#[test]
fn a_broken_tile_that_is_shown_is_an_error() {
    for (tileset, message) in broken_tilesets() {
        for shown in [&cells("", "0,9"), r#"<objectgroup><object gid="9"/></objectgroup>"#] {
            assert_fails(load_with(&format!("{tileset}{shown}")), &["map.tmx: line ", message]);
        }
    }
}

#[test]
fn tiles_beside_a_broken_one_keep_their_places_and_details() {
    let tilesets = r#"<tileset firstgid="9" source="gone.tsx"/><tileset firstgid="20">
        <tile id="0" type="wall"><image source="gone.png"/></tile>
        <tile id="1" type="lamp"><image source="square.png"/><animation><frame tileid="7" duration="1"/></animation></tile>
        <tile id="2"><image source="square.png"/></tile></tileset>"#;
    let map = load_with(&format!("{tilesets}{}", cells("", "22,0"))).unwrap();
    assert_eq!((map.get(1, (0, 0)), map.tilesets()[2].tile(2)), (Some(Tile::new(10)), Some(Tile::new(10))));
    let described =
        [8, 9].map(|index| map.tile_info(Tile::new(index)).map(|tile| (tile.class(), tile.image().width())));
    assert_eq!(described, [Some(("wall", 0)), Some(("lamp", 64))]);
}

#[test]
fn image_layers_and_templates_matter_only_when_shown() {
    for (body, message) in [
        (r#"<imagelayer SEEN><image source="gone.png"/></imagelayer>"#, "cannot read gone.png"),
        (r#"<objectgroup SEEN><object template="gone.tx"/></objectgroup>"#, "cannot read gone.tx"),
        (r#"<objectgroup><object SEEN template="junk"/></objectgroup>"#, "neither XML nor JSON"),
        (r#"<objectgroup><object SEEN template="bat.tx"/></objectgroup>"#, "cannot read gone.tsx"),
    ] {
        assert_eq!(load_with(&body.replace("SEEN", r#"visible="0""#)).unwrap().layers().len(), 2);
        assert_fails(load_with(&body.replace("SEEN", "")), &[message]);
    }
    let map = load_with(r#"<objectgroup><object template="bat.tx" gid="2"/></objectgroup>"#).unwrap();
    let bat = map.objects().next().unwrap();
    assert_eq!((bat.class(), bat.shape()), ("bat", &ObjectShape::Tile(Tile::new(1))));
}

#[cfg(feature = "bmp")]
#[test]
fn an_image_with_a_sound_header_and_cut_pixels_matters_only_when_shown() {
    let bmp = include_bytes!("../../data/images/rgb.bmp");
    let load = |gid: u32| {
        let map = format!(
            r#"{{"width": 1, "height": 1, "tilewidth": 4, "tileheight": 4,
            "tilesets": [{{"firstgid": 1, "image": "a.bmp", "tilewidth": 4, "tileheight": 4}}],
            "layers": [{{"type": "tilelayer", "width": 1, "height": 1, "data": [{gid}]}}]}}"#
        );
        keyblit::Files::embedded(&[("map.json", map.leak().as_bytes()), ("a.bmp", &bmp[..100])])
            .load::<TileMap>("map.json")
    };
    assert_eq!(load(0).unwrap().tile_info(Tile::new(2)).unwrap().image().width(), 0);
    assert_fails(load(1), &["a.bmp", "cut short"]);
}
