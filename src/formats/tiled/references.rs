//! Resolves global tile ids.

use std::path::Path;

use crate::art::map::tile::FLAGS;
use crate::art::{Tile, TileMap};

/// What the paths and global tile ids in one file refer to.
pub(super) struct References<'a> {
    pub path: &'a Path,
    /// Each tileset's first global id, ascending, and its place in the map's list.
    pub tilesets: Vec<(u32, usize)>,
}

impl References<'_> {
    /// The place of the tileset that a global id lies in, and the id within it.
    #[inline]
    pub fn split(&self, gid: u32) -> Option<(usize, u32)> {
        let id = gid & !FLAGS;
        let before = self.tilesets.partition_point(|&(first, _)| first <= id);
        self.tilesets[..before].last().map(|&(first, place)| (place, id - first))
    }

    #[inline]
    pub fn look_up(&self, gid: u32, map: &TileMap) -> Lookup {
        if gid & !FLAGS == 0 {
            return Lookup::Empty;
        }
        match self.split(gid).and_then(|(place, id)| map.tilesets[place].tile(id)) {
            Some(tile) => Lookup::Found(tile.with(gid & FLAGS, true)),
            None => Lookup::Missing,
        }
    }
}

/// What a global tile id stands for.
pub(super) enum Lookup {
    Empty,
    Found(Tile),
    Missing,
}
