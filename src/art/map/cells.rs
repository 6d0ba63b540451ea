//! The cells of one layer, kept in blocks that the GPU reads as they are.
//!
//! The plane is cut into regions. A region starts as a few small patches, so that scattered cells
//! cost little, and becomes a single block once enough of it is in use.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec2, UVec2};

use super::Tile;
use crate::art::pixels::{Area, Pixels};
use crate::base::Color;

/// The sides of a region and of a patch, in cells. A patch is as large as Tiled's chunks.
const REGION: i32 = 256;
pub(crate) const PATCH: i32 = 16;
/// A region becomes one block when its patches would cover one part in this many.
const MERGE_AT_ONE_IN: u64 = 8;

/// A half-open rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellRange {
    pub start: IVec2,
    pub end: IVec2,
}

impl CellRange {
    pub fn at(start: IVec2, size: IVec2) -> Self {
        Self { start, end: start + size }
    }

    /// The square of the given side, a power of two, that is aligned to it and holds `cell`.
    fn aligned(cell: IVec2, side: i32) -> Self {
        Self::at(cell & !(side - 1), IVec2::splat(side))
    }

    pub fn is_empty(self) -> bool {
        self.end.cmple(self.start).any()
    }

    pub fn size(self) -> IVec2 {
        self.end.max(self.start) - self.start
    }

    pub fn count(self) -> u64 {
        self.size().x as u64 * self.size().y as u64
    }

    #[inline]
    pub fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.start).all() && cell.cmplt(self.end).all()
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { start: self.start.max(other.start), end: self.end.min(other.end) }
    }

    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self { start: self.start.min(other.start), end: self.end.max(other.end) },
        }
    }
}

/// A rectangle of cells, each packed into a pixel.
#[derive(Clone)]
pub(crate) struct Block {
    pub range: CellRange,
    pub cells: Arc<Pixels>,
}

impl Block {
    fn new(range: CellRange) -> Self {
        Self {
            range,
            cells: Pixels::filled(range.size().as_uvec2(), Tile::pack(None)),
        }
    }

    /// The tile in a cell that is within the block's range.
    #[inline]
    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        Tile::unpack(self.cells.colors[self.cells.index((cell - self.range.start).as_uvec2())])
    }

    fn write(&mut self, first: IVec2, row: &[Color]) {
        let position = (first - self.range.start).as_uvec2();
        let cells = Pixels::edit(&mut self.cells, Area { position, size: UVec2::new(row.len() as u32, 1) });
        let start = cells.index(position);
        cells.colors[start..start + row.len()].copy_from_slice(row);
    }

    fn rows(&self) -> impl Iterator<Item = (IVec2, &[Color])> {
        let firsts = (self.range.start.y..).map(|y| self.range.start.with_y(y));
        firsts.zip(self.cells.rows(Area::whole(self.cells.size)))
    }
}

#[derive(Clone)]
pub(crate) struct Cells {
    /// The cells that may hold a tile.
    pub limits: CellRange,
    /// The patches that have ever held one lie within this.
    pub extent: CellRange,
    /// How many cells the blocks have room for.
    pub capacity: u64,
    /// By the row and column of each region's first cell.
    regions: BTreeMap<(i32, i32), Vec<Block>>,
}

impl Cells {
    pub fn new(limits: CellRange) -> Self {
        Self {
            limits,
            extent: CellRange::default(),
            capacity: 0,
            regions: BTreeMap::new(),
        }
    }

    pub fn block_at(&self, cell: IVec2) -> Option<&Block> {
        self.regions.get(&region_key(cell))?.iter().find(|block| block.range.contains(cell))
    }

    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        self.block_at(cell)?.get(cell)
    }

    /// Stores packed cells from `first` rightwards. They must lie within the limits.
    pub fn write(&mut self, mut first: IVec2, mut row: &[Color]) {
        while !row.is_empty() {
            let patch = CellRange::aligned(first, PATCH).intersection(self.limits);
            let (part, rest) = row.split_at(row.len().min((patch.end.x - first.x) as usize));
            let has_tiles = part.iter().any(|&cell| Tile::unpack(cell).is_some());
            if has_tiles {
                self.extent = self.extent.union(patch);
            }
            if has_tiles || self.block_at(first).is_some() {
                self.block_for(patch).write(first, part);
            }
            (first.x, row) = (patch.end.x, rest);
        }
    }

    fn block_for(&mut self, patch: CellRange) -> &mut Block {
        let blocks = self.regions.entry(region_key(patch.start)).or_default();
        if let Some(found) = blocks.iter().position(|block| block.range.contains(patch.start)) {
            return &mut blocks[found];
        }
        let region = CellRange::aligned(patch.start, REGION).intersection(self.limits);
        let in_use: u64 = blocks.iter().map(|block| block.range.count()).sum();
        let mut block;
        if (in_use + patch.count()) * MERGE_AT_ONE_IN < region.count() {
            block = Block::new(patch);
        } else {
            block = Block::new(region);
            for patch in std::mem::take(blocks) {
                patch.rows().for_each(|(first, row)| block.write(first, row));
            }
            self.capacity -= in_use;
        }
        self.capacity += block.range.count();
        blocks.push_mut(block)
    }

    /// Visits the blocks that overlap `range`. Empty regions cost nothing, however many they are.
    pub fn for_blocks_in(&self, range: CellRange, mut visit: impl FnMut(&Block)) {
        let range = range.intersection(self.extent);
        if range.is_empty() {
            return;
        }
        let ((mut row, left), (bottom, right)) = (region_key(range.start), region_key(range.end - 1));
        while let Some((&(found, _), _)) = self.regions.range((row, left)..).next()
            && found <= bottom
        {
            let blocks = self.regions.range((found, left)..=(found, right)).flat_map(|(_, blocks)| blocks);
            blocks.filter(|block| !block.range.intersection(range).is_empty()).for_each(&mut visit);
            row = found + REGION;
        }
    }

    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        self.regions.values().flatten().flat_map(Block::rows).flat_map(|(first, row)| {
            let cells = row.iter().zip(first.x..);
            cells.filter_map(move |(&cell, x)| Some((first.with_x(x), Tile::unpack(cell)?)))
        })
    }
}

fn region_key(cell: IVec2) -> (i32, i32) {
    (cell.y & !(REGION - 1), cell.x & !(REGION - 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plane() -> Cells {
        Cells::new(CellRange { start: IVec2::splat(-1 << 20), end: IVec2::splat(1 << 20) })
    }

    fn put(cells: &mut Cells, cell: IVec2, index: u32) {
        cells.write(cell, &[Tile::pack(Some(Tile::new(index)))]);
    }

    #[test]
    fn scattered_cells_cost_a_patch_each() {
        let mut cells = plane();
        for step in -500..500 {
            put(&mut cells, IVec2::new(step * 131, step * -257), 1);
        }
        cells.write(IVec2::new(9000, 9000), &[Tile::pack(None); 600]);
        assert_eq!(cells.capacity, 1000 * 16 * 16);
        assert_eq!(cells.tiles().count(), 1000);
    }

    #[test]
    fn a_full_layer_takes_four_bytes_a_cell() {
        let mut cells = Cells::new(CellRange::at(IVec2::ZERO, IVec2::splat(4096)));
        // A tile in each patch leaves as little room to save as a tile in each cell.
        for patch in 0..256 * 256 {
            put(&mut cells, IVec2::new(patch % 256, patch / 256) * PATCH, 1);
        }
        let blocks = || cells.regions.values().flatten();
        let bytes: usize = blocks().map(|block| block.cells.colors.capacity() * size_of::<Color>()).sum();
        assert_eq!((blocks().count(), bytes), (256, 4096 * 4096 * 4));
    }

    #[test]
    fn a_well_used_region_becomes_one_block_and_keeps_its_cells() {
        let mut cells = plane();
        let place = |index: u32| IVec2::new(index as i32 % 16 * 16 - 251, index as i32 / 16 * 16 - 250);
        for index in 0..40 {
            put(&mut cells, place(index), index);
        }
        let mut blocks = Vec::new();
        cells.for_blocks_in(cells.limits, |block| blocks.push(block.range));
        assert_eq!(blocks, [CellRange { start: IVec2::splat(-256), end: IVec2::ZERO }]);
        assert_eq!(cells.capacity, 256 * 256);
        assert!(cells.tiles().eq((0..40).map(|index| (place(index), Tile::new(index)))));
    }
}
