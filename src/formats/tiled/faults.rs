//! Broken parts. One stops a map from loading only if the map shows it, and is otherwise a warning.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use crate::art::map::layer::{Content, Inherited};
use crate::art::pixels::Pixels;
use crate::art::{Image, MapObject, ObjectShape, TileMap};
use crate::base::files::shown;
use crate::base::{Error, Result};
use crate::formats::maps::limits::MAX_WARNINGS;

/// What is wrong with a part, kept until it is known whether the map shows it.
#[derive(Clone)]
pub(super) struct Fault(Rc<str>);

impl Fault {
    /// Passes the error on if it is about a limit of the whole map, which no part is excused from.
    pub fn of(error: Error) -> Result<Self> {
        match error.downcast_ref::<PastLimit>() {
            Some(_) => Err(error),
            None => Ok(Self(error.shortened().to_string().into())),
        }
    }

    /// An outcome in a form that can be given out again.
    pub fn keep<T>(outcome: Result<T>) -> Result<Result<T, Self>> {
        match outcome {
            Ok(value) => Ok(Ok(value)),
            Err(error) => Self::of(error).map(Err),
        }
    }

    pub fn to_error(&self) -> Error {
        Error::new(&self.0)
    }
}

#[derive(Debug)]
pub(super) struct PastLimit(pub String);

impl fmt::Display for PastLimit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for PastLimit {}

#[derive(Default)]
pub(super) struct Faults {
    /// Why a tileset lacks tiles, by its place in the map's list.
    pub of_tilesets: BTreeMap<usize, Fault>,
    /// Faults in the animation, shapes or properties of a tile, by its index.
    pub of_tiles: BTreeMap<u32, Fault>,
    warnings: Vec<Fault>,
    warning_count: usize,
}

impl Faults {
    /// Notes an error as a warning, which is logged if the map loads.
    pub fn excuse(&mut self, error: Error) -> Result<Fault> {
        let fault = Fault::of(error)?;
        self.warning_count += 1;
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(fault.clone());
        }
        Ok(fault)
    }

    pub fn log_warnings(&self, map: &Path) {
        for Fault(message) in &self.warnings {
            log::warn!("{}: {message}; the map is loaded without it", shown(map));
        }
        if self.warning_count > MAX_WARNINGS {
            log::warn!("{}: {} more parts are broken", shown(map), self.warning_count - MAX_WARNINGS);
        }
    }
}

/// What a map draws, as it was saved.
pub(super) struct Shown {
    /// By tile index.
    tiles: Vec<bool>,
    images: HashSet<*const Pixels>,
}

impl Shown {
    pub fn of(map: &TileMap) -> Self {
        let (mut tiles, mut images) = (vec![false; map.tiles.len()], HashSet::new());
        for (index, layer) in map.layers.iter().enumerate().filter(|&(index, _)| is_seen(map.look(index))) {
            match &layer.content {
                Content::Tiles(_) => {
                    map.cells(index).for_each(|(_, tile)| tiles[tile.index() as usize] = true)
                }
                Content::Objects(layer) => {
                    for object in layer.objects.iter().filter(|object| is_object_seen(object)) {
                        if let ObjectShape::Tile(tile) = object.shape {
                            tiles[tile.index() as usize] = true;
                        }
                    }
                }
                Content::Image { image, .. } => _ = images.insert(Arc::as_ptr(&image.pixels)),
                Content::Group => {}
            }
        }
        for info in map.tiles.iter().filter(|info| tiles[info.index as usize]) {
            let pictures =
                info.animation().into_iter().flat_map(|frames| frames.indices()).chain([info.index]);
            images.extend(pictures.map(|index| Arc::as_ptr(&map.tiles[index as usize].image.pixels)));
        }
        Self { tiles, images }
    }

    pub fn has_tile(&self, index: u32) -> bool {
        self.tiles[index as usize]
    }

    pub fn has_part_of(&self, image: &Image) -> bool {
        self.images.contains(&Arc::as_ptr(&image.pixels))
    }
}

pub(super) fn is_seen(look: Inherited) -> bool {
    look.visible && look.opacity > 0.0
}

pub(super) fn is_object_seen(object: &MapObject) -> bool {
    object.visible && object.opacity > 0.0
}
