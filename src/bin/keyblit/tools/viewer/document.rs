//! Any file that can be viewed or rendered.

use std::path::Path;
use std::slice;

use keyblit::world::Project;
use keyblit::{Asset, Error, Files, Rect, Result, SpriteSheet, TileMap, Vec2};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::worlds::Worlds;

pub enum Document {
    /// A plain image is a sheet of one frame.
    Sheet(SpriteSheet),
    Map(Box<TileMap>),
    Worlds(Worlds),
}

pub struct Layer<'a> {
    pub name: &'a str,
    /// How many groups it is inside.
    pub depth: usize,
    pub visible: bool,
}

impl Asset for Document {
    fn load_from(files: &Files, path: &Path) -> Result<Self> {
        Self::open(files, path, None)
    }
}

impl Document {
    /// Of a project it loads only the level or the world that `part` names, if there is one.
    pub fn open(files: &Files, path: &Path, part: Option<&str>) -> Result<Self> {
        let kind = kind_of(path, &files.read(path)?);
        let in_file = |error: Error| error.context(path.display());
        match (kind, part) {
            (Kind::Sheet, None) => Ok(Self::Sheet(files.load(path)?)),
            (Kind::Map, None) => Ok(Self::Map(Box::new(files.load(path)?))),
            (Kind::Project, None) => {
                Worlds::load(path, files.load::<Project>(path)?.worlds()).map(Self::Worlds)
            }
            (Kind::Project, Some(name)) => {
                let project: Project = files.load(path)?;
                match (project.find_level(name), project.worlds().iter().find(|world| world.name() == name)) {
                    (Ok(level), _) => Ok(Self::Map(Box::new(level.load()?))),
                    (Err(_), Some(world)) => Worlds::load(path, slice::from_ref(world)).map(Self::Worlds),
                    (Err(error), None) => Err(in_file(error)),
                }
            }
            (_, Some(_)) => Err(in_file(Error::new("only an LDtk project or a Tiled world takes --level"))),
        }
    }

    /// The whole pixels that a map or any frame of a sheet may cover.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Sheet(sheet) => {
                let sizes = sheet.frames().iter().map(|frame| frame.image().size());
                Rect::at(Vec2::ZERO, sizes.fold(Vec2::ZERO, Vec2::max))
            }
            Self::Map(map) => whole_pixels(map.art_bounds()),
            Self::Worlds(worlds) => whole_pixels(worlds.art_bounds()),
        }
    }

    /// From back to front, each group before its members.
    pub fn layers(&self) -> Vec<Layer<'_>> {
        match self {
            Self::Sheet(sheet) => {
                let layers = sheet.layers().iter();
                layers
                    .map(|layer| Layer { name: layer.name(), depth: layer.depth(), visible: layer.visible() })
                    .collect()
            }
            Self::Map(map) => {
                let mut layers: Vec<Layer> = Vec::new();
                for layer in map.layers() {
                    let depth = layer.parent().map_or(0, |group| layers[group].depth + 1);
                    layers.push(Layer { name: layer.name(), depth, visible: layer.visible() });
                }
                layers
            }
            Self::Worlds(worlds) => worlds
                .layers()
                .map(|layer| Layer { name: layer.name(), depth: 0, visible: layer.visible() })
                .collect(),
        }
    }

    pub fn set_layer_visible(&mut self, index: usize, visible: bool) -> Result {
        match self {
            Self::Sheet(sheet) => sheet.set_layer_visible(index, visible)?,
            Self::Map(map) => map.layers_mut()[index].set_visible(visible),
            Self::Worlds(worlds) => worlds.set_layer_visible(index, visible),
        }
        Ok(())
    }

    pub fn sheet(&self) -> Option<&SpriteSheet> {
        match self {
            Self::Sheet(sheet) => Some(sheet),
            _ => None,
        }
    }

    pub fn worlds(&self) -> Option<&Worlds> {
        match self {
            Self::Worlds(worlds) => Some(worlds),
            _ => None,
        }
    }
}

fn whole_pixels(art: Rect) -> Rect {
    let corner = art.position().floor();
    Rect::at(corner, (art.position() + art.size()).ceil() - corner)
}

enum Kind {
    Sheet,
    Map,
    Project,
}

/// All kinds are saved as `.json` too, and then the content decides.
fn kind_of(path: &Path, bytes: &[u8]) -> Kind {
    #[derive(Deserialize)]
    struct Members {
        frames: Option<IgnoredAny>,
        textures: Option<IgnoredAny>,
        defs: Option<IgnoredAny>,
        maps: Option<IgnoredAny>,
        patterns: Option<IgnoredAny>,
    }

    let is_named = |extension| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    if is_named("tmx") || is_named("tmj") || text.starts_with(b"<?xml") || text.starts_with(b"<map") {
        return Kind::Map;
    }
    if is_named("ldtk") || is_named("ldtkl") || is_named("world") {
        return Kind::Project;
    }
    let begins_with = |key: &[u8]| text.windows(key.len()).take(64).any(|word| word == key);
    match serde_json::from_slice(text) {
        Ok(Members { frames, textures, .. }) if frames.or(textures).is_some() => Kind::Sheet,
        Ok(Members { defs, maps, patterns, .. }) if defs.or(maps).or(patterns).is_some() => Kind::Project,
        Ok(_) => Kind::Map,
        // Broken JSON gets the message of the reader whose files begin as it does.
        Err(_) if !is_named("json") || begins_with(b"\"frames\"") => Kind::Sheet,
        Err(_) if begins_with(b"\"__header__\"") => Kind::Project,
        Err(_) => Kind::Map,
    }
}
