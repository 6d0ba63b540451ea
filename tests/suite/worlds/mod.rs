//! LDtk's projects and Tiled's worlds.

mod bad_input;
#[cfg(feature = "cli")]
mod commands;
mod drawing;
mod reading;
mod reloading;
mod tiled;

use std::path::Path;

use keyblit::world::Project;
use keyblit::{Color, Files, Image, Result, TileMap};
use serde_json::{Value, json};

const TILESET: u32 = 1;
const ART: u32 = 10;
const WALLS: u32 = 11;
const THINGS: u32 = 12;

/// 32x16 pixels, each of another colour.
fn atlas() -> Image {
    Image::from_fn(32, 16, |x, y| Color::rgb(8 * x as u8, 16 * y as u8, 200)).unwrap()
}

fn png(image: &Image) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    image.save(&file).unwrap();
    std::fs::read(file).unwrap()
}

/// A project over `atlas.png`, in tiles of 4 pixels, with a layer of each kind defined.
fn project(levels: impl Into<Value>) -> Value {
    json!({
        "jsonVersion": "1.5.3", "worldLayout": "Free", "defaultGridSize": 4, "worlds": [], "levels": levels.into(),
        "defs": {
            "tilesets": [{
                "identifier": "Atlas", "uid": TILESET, "relPath": "atlas.png", "pxWid": 32, "pxHei": 16,
                "tileGridSize": 4, "spacing": 0, "padding": 0,
                "enumTags": [{"enumValueId": "Solid", "tileIds": [9]}, {"enumValueId": "Ice", "tileIds": [9, 10]}],
                "customData": [{"tileId": 10, "data": "slippery"}],
            }],
            "layers": [
                {"identifier": "Art", "uid": ART, "tilesetDefUid": TILESET},
                {"identifier": "Walls", "uid": WALLS, "intGridValuesGroups": [{"uid": 1, "identifier": "soft"}],
                 "intGridValues": [
                    {"value": 7, "identifier": "one_way", "color": "#00FF00", "groupUid": 1},
                    {"value": 2, "identifier": "Solid", "color": "#FF0000", "groupUid": 0},
                ]},
                {"identifier": "Things", "uid": THINGS},
            ],
            "entities": [{"uid": 20, "width": 6, "height": 2}],
        },
    })
}

/// A level of 16x8 pixels. The first layer is the front one.
fn level(name: &str, layers: impl Into<Value>) -> Value {
    json!({
        "identifier": name, "iid": format!("iid-{name}"), "uid": 0, "worldX": 0, "worldY": 0, "pxWid": 16, "pxHei": 8,
        "__bgColor": "#102030", "fieldInstances": [], "layerInstances": layers.into(),
    })
}

fn layer(name: &str, kind: &str, uid: u32) -> Value {
    json!({
        "__identifier": name, "__type": kind, "layerDefUid": uid, "__cWid": 4, "__cHei": 2, "__gridSize": 4,
        "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "visible": true, "intGridCsv": [],
    })
}

fn art(tiles: impl Into<Value>) -> Value {
    with(layer("Art", "Tiles", ART), json!({"__tilesetDefUid": TILESET, "gridTiles": tiles.into()}))
}

fn walls(values: [i32; 8]) -> Value {
    with(layer("Walls", "IntGrid", WALLS), json!({"intGridCsv": values}))
}

fn things(entities: impl Into<Value>) -> Value {
    with(layer("Things", "Entities", THINGS), json!({"entityInstances": entities.into()}))
}

/// The atlas's tile of this id, at a pixel.
fn tile(x: i32, y: i32, id: i32) -> Value {
    json!({"px": [x, y], "src": [id % 8 * 4, id / 8 * 4], "f": 0, "t": id})
}

fn field(name: &str, kind: &str, value: impl Into<Value>) -> Value {
    json!({"__identifier": name, "__type": kind, "__value": value.into()})
}

/// An object with some members replaced.
fn with(mut object: Value, members: Value) -> Value {
    object.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    object
}

fn text(value: &Value) -> Vec<u8> {
    serde_json::to_vec_pretty(value).unwrap()
}

/// Embedded files, with `atlas.png` among them.
fn files(own: &[(&str, &[u8])]) -> Files {
    static ATLAS: std::sync::LazyLock<Vec<u8>> = std::sync::LazyLock::new(|| png(&atlas()));
    let own = own.iter().map(|&(name, bytes)| (name, &*bytes.to_vec().leak()));
    Files::embedded(&[("atlas.png", &ATLAS[..])].into_iter().chain(own).collect::<Vec<_>>())
}

fn open(project: &Value) -> Result<Project> {
    files(&[("game.ldtk", &text(project))]).load("game.ldtk")
}

fn first_map(project: &Value) -> Result<TileMap> {
    open(project)?.world().levels()[0].load()
}

fn map_of(layers: impl Into<Value>) -> Result<TileMap> {
    first_map(&project([level("One", layers)]))
}

/// Writes a file, later by the clock than any that it replaces.
fn save(path: &Path, bytes: &[u8]) {
    let before = path.metadata().map(|old| old.modified().unwrap());
    std::fs::write(path, bytes).unwrap();
    if let Ok(before) = before {
        let file = std::fs::File::options().write(true).open(path).unwrap();
        file.set_modified(before + std::time::Duration::from_secs(2)).unwrap();
    }
}
