//! Any file that can be viewed or rendered.

use std::path::Path;

use keyblit::{Asset, Files, Rect, Result, SpriteSheet, TileMap, Vec2};
use serde::Deserialize;
use serde::de::IgnoredAny;

pub enum Document {
    /// A plain image is a sheet of one frame.
    Sheet(SpriteSheet),
    Map(Box<TileMap>),
}

pub struct Layer<'a> {
    pub name: &'a str,
    /// How many groups it is inside.
    pub depth: usize,
    pub visible: bool,
}

impl Asset for Document {
    fn load_from(files: &Files, path: &Path) -> Result<Self> {
        if is_map(path, &files.read(path)?) {
            Ok(Self::Map(Box::new(files.load(path)?)))
        } else {
            Ok(Self::Sheet(files.load(path)?))
        }
    }
}

impl Document {
    /// The whole pixels that a map or any frame of a sheet may cover.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Sheet(sheet) => {
                let sizes = sheet.frames().iter().map(|frame| frame.image().size());
                Rect::at(Vec2::ZERO, sizes.fold(Vec2::ZERO, Vec2::max))
            }
            Self::Map(map) => {
                let art = map.art_bounds();
                let corner = art.position().floor();
                Rect::at(corner, (art.position() + art.size()).ceil() - corner)
            }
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
        }
    }

    pub fn set_layer_visible(&mut self, index: usize, visible: bool) -> Result {
        match self {
            Self::Sheet(sheet) => sheet.set_layer_visible(index, visible)?,
            Self::Map(map) => map.layers_mut()[index].set_visible(visible),
        }
        Ok(())
    }

    pub fn sheet(&self) -> Option<&SpriteSheet> {
        match self {
            Self::Sheet(sheet) => Some(sheet),
            Self::Map(_) => None,
        }
    }
}

/// Maps and sheets are both saved as `.json`, so the content decides.
fn is_map(path: &Path, bytes: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Members {
        frames: Option<IgnoredAny>,
        textures: Option<IgnoredAny>,
    }

    let is_named = |extension| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    if is_named("tmx") || is_named("tmj") || text.starts_with(b"<?xml") || text.starts_with(b"<map") {
        return true;
    }
    match serde_json::from_slice(text) {
        Ok(Members { frames, textures }) => frames.or(textures).is_none(),
        // Broken JSON gets the sheet reader's message only if it began as a sheet does.
        Err(_) => is_named("json") && !text.windows(8).take(64).any(|word| word == b"\"frames\""),
    }
}
