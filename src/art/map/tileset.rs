use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;

use super::{MapObject, Properties, Tile};
use crate::art::Image;

/// One of the tilesets from which a map from Tiled or LDtk takes its tiles.
///
/// The values of each IntGrid layer are a tileset too, with the layer's name and the class `IntGrid`.
#[derive(Clone, Debug)]
pub struct Tileset {
    pub(crate) name: String,
    pub(crate) class: String,
    pub(crate) properties: Properties,
    pub(crate) image: Option<Image>,
    /// The map's index for the first of its tiles. The others follow.
    pub(crate) first_index: u32,
    /// Its tiles' ids, ascending. A collection of images may have gaps.
    pub(crate) ids: Vec<u32>,
}

impl Tileset {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its class, which may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The image that its tiles are cut from. A collection of images has none.
    pub fn image(&self) -> Option<&Image> {
        self.image.as_ref()
    }

    /// The tile that the editor shows with this id or IntGrid value, ready to be put in a cell.
    pub fn tile(&self, id: u32) -> Option<Tile> {
        let has_no_gap = self.ids.get(id as usize) == Some(&id);
        let place = if has_no_gap { id } else { self.ids.binary_search(&id).ok()? as u32 };
        Some(Tile::new(self.first_index + place))
    }
}

/// How a tile's picture meets its cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Fit {
    /// In the picture's own pixels.
    pub offset: Vec2,
    /// Whether the picture is scaled to the cell's size.
    pub to_cell: bool,
    /// Whether scaling keeps its proportions, and centres it in the room that is left.
    pub keep_aspect: bool,
}

/// What few tiles have, kept apart so that plain ones stay small.
#[derive(Clone, Debug, Default)]
pub(crate) struct Details {
    pub class: Arc<str>,
    pub properties: Properties,
    pub shapes: Vec<MapObject>,
    pub animation: Option<Frames>,
}

/// What a map knows about one of its tiles, wherever it is used.
#[derive(Clone, Debug)]
pub struct TileInfo {
    pub(crate) index: u32,
    pub(crate) image: Image,
    pub(crate) fit: Fit,
    pub(crate) details: Option<Box<Details>>,
}

impl TileInfo {
    /// Its number in the map, as [`Tile::index`] gives it.
    pub fn index(&self) -> u32 {
        self.index
    }

    /// Its own picture, whatever an animation shows in its place.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// Its class (once called its type), which may be empty. From LDtk it is the name of an IntGrid
    /// value, or a tile's first enum tag.
    pub fn class(&self) -> &str {
        self.details.as_ref().map_or("", |details| &details.class)
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        static NONE: Properties = Properties { sources: Vec::new() };
        self.details.as_ref().map_or(&NONE, |details| &details.properties)
    }

    /// The shapes that it was given in Tiled's collision editor.
    pub fn shapes(&self) -> &[MapObject] {
        self.details.as_ref().map_or(&[], |details| &details.shapes)
    }

    #[inline]
    pub(crate) fn animation(&self) -> Option<&Frames> {
        self.details.as_ref()?.animation.as_ref()
    }

    /// The index of the tile whose picture stands for this one at `time`.
    #[inline]
    pub(crate) fn shown_at(&self, time: Duration) -> u32 {
        self.animation().map_or(self.index, |frames| frames.at(time))
    }
}

/// A tile's animation, of at least one frame.
#[derive(Clone, Debug)]
pub(crate) struct Frames {
    /// Each frame's tile index, and the time in nanoseconds at which it ends.
    ends: Vec<(u32, u64)>,
}

impl Frames {
    pub fn new(frames: impl IntoIterator<Item = (u32, Duration)>) -> Option<Self> {
        let mut end = 0_u64;
        let ends = frames.into_iter().map(|(index, duration)| {
            // As in Tiled, a frame without a duration is never left.
            let nanos = u64::try_from(duration.as_nanos()).ok().filter(|&nanos| nanos > 0);
            end = end.saturating_add(nanos.unwrap_or(u64::MAX));
            (index, end)
        });
        Some(Self { ends: ends.collect() }).filter(|frames| !frames.ends.is_empty())
    }

    pub fn indices(&self) -> impl Iterator<Item = u32> {
        self.ends.iter().map(|&(index, _)| index)
    }

    fn at(&self, time: Duration) -> u32 {
        let (_, length) = self.ends[self.ends.len() - 1];
        // As in Tiled, a frame lasts until its duration is exceeded.
        let time = (time.as_nanos() as u64).saturating_sub(1) % length;
        self.ends[self.ends.partition_point(|&(_, end)| end <= time)].0
    }
}
