//! What an Aseprite file holds, with its pixels still packed.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use glam::{IVec2, UVec2};

use super::blend::Mode;
use super::reader::Packed;
use crate::art::SheetLayer;
use crate::art::animation::sheet::{SliceTrack, Tag};
use crate::base::Color;

pub(super) type Palette = [Color; 256];

pub(super) struct Document<'a> {
    pub size: UVec2,
    pub depth: Depth,
    /// Whether a group is flattened by itself first, so that it has an opacity and a blend mode.
    pub composes_groups: bool,
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    /// Why each of the other tilesets could not be read.
    pub tileset_faults: BTreeMap<u32, String>,
    pub tags: Vec<Tag>,
    pub slices: Vec<SliceTrack>,
}

#[derive(Clone, Copy)]
pub(super) enum Depth {
    Rgba,
    Gray,
    /// The `transparent` index shows as its colour in the background layer only.
    Indexed {
        transparent: u8,
    },
}

impl Depth {
    pub fn bytes(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Gray => 2,
            Self::Indexed { .. } => 1,
        }
    }
}

pub(super) struct Layer {
    pub listing: SheetLayer,
    pub kind: LayerKind,
    /// The index of its group, which is lower than its own.
    pub parent: Option<usize>,
    pub is_background: bool,
    pub mode: Mode,
    pub opacity: u8,
    /// Why it cannot be painted. That matters only while it is shown.
    pub fault: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LayerKind {
    Image,
    /// A picture to trace over, which Aseprite leaves out of exports.
    Reference,
    Group,
    Tilemap {
        tileset: u32,
    },
}

pub(super) struct Frame<'a> {
    pub time: Duration,
    pub palette: Rc<Palette>,
    /// By layer index.
    pub cels: BTreeMap<usize, Cel<'a>>,
    /// Why a layer's cel could not be read, by layer index. That matters only while the layer is shown.
    pub faults: BTreeMap<usize, String>,
}

#[derive(Clone, Copy)]
pub(super) struct Cel<'a> {
    pub position: IVec2,
    pub opacity: u8,
    /// How many layers later it is painted.
    pub z_index: i16,
    pub content: Content<'a>,
}

/// The part of a cel that linked cels share.
#[derive(Clone, Copy)]
pub(super) struct Content<'a> {
    /// In tiles for a tilemap, and otherwise in pixels.
    pub size: UVec2,
    pub data: Packed<'a>,
    pub tile_format: Option<TileFormat>,
}

/// The length of one cell of a tilemap, and what its bits mean.
#[derive(Clone, Copy)]
pub(super) struct TileFormat {
    pub bytes: usize,
    pub id: u32,
    pub flip_x: u32,
    pub flip_y: u32,
    pub flip_diagonal: u32,
}

pub(super) struct Tileset<'a> {
    pub count: u32,
    pub tile_size: UVec2,
    pub zero_is_empty: bool,
    /// The tiles in one column, unless they are in another file.
    pub data: Option<Packed<'a>>,
}
