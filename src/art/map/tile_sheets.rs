//! Which tiles exactly fill a cell, and so can be drawn from sheets, a block of cells at a time.

use glam::{IVec2, UVec2, Vec2};

use super::cells::Cells;
use super::grid::Grid;
use super::placement::around;
use super::tile::FLAGS;
use super::{Orientation, Tile, TileInfo};
use crate::base::Rect;

/// The longest side of a sheet, in pixels.
const MAX_SHEET_SIDE: u32 = 2048;
/// How many sheets a map may have. A layer costs a pass over the picture for each that it uses.
const MAX_SHEETS: usize = 16;

/// The most columns and rows, both powers of two, that a sheet of tiles of this size can have.
pub(crate) fn largest_layout(tile_size: UVec2) -> UVec2 {
    tile_size.map(|side| {
        MAX_SHEET_SIDE.checked_div(side).and_then(u32::checked_ilog2).map_or(0, |power| 1 << power)
    })
}

/// How many indices each sheet stands for: a power of two, or 0 if a tile is larger than a sheet.
pub(crate) fn tiles_a_sheet(tile_size: UVec2) -> u32 {
    largest_layout(tile_size).element_product()
}

/// Which of a map's sheets. Each size of tile has its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct SheetId {
    pub number: u8,
    tile_size: [u16; 2],
}

impl SheetId {
    pub fn new(number: u8, tile_size: UVec2) -> Self {
        Self { number, tile_size: tile_size.to_array().map(|side| side as u16) }
    }

    #[inline]
    pub fn tile_size(self) -> UVec2 {
        self.tile_size.map(u32::from).into()
    }
}

/// The sheet that can show a tile in a cell of the tile's own size, if any can.
pub(super) fn sheet_of(info: &TileInfo, tiles: &[TileInfo]) -> Option<SheetId> {
    let size = info.image.area.size;
    let is_alike = |index: u32| tiles[index as usize].image.area.size == size;
    let number = info.index.checked_div(tiles_a_sheet(size))?;
    let fits = number < MAX_SHEETS as u32
        && info.fit.offset == Vec2::ZERO
        && info.animation().is_none_or(|frames| frames.indices().all(is_alike));
    fits.then(|| SheetId::new(number as u8, size))
}

#[derive(Clone)]
pub(crate) struct TileLayer {
    pub cells: Cells,
    pub tally: Tally,
    /// Every picture lies within this, measured from the top left of its cell's box.
    pub reach: Rect,
}

impl TileLayer {
    /// The survey of the whole map fills in the rest.
    #[cfg(any(feature = "ldtk", feature = "tiled"))]
    pub fn unsurveyed(cells: Cells) -> Self {
        Self { cells, tally: Tally::default(), reach: Rect::default() }
    }

    pub(super) fn art_bounds(&self, grid: &Grid) -> Option<Rect> {
        let boxes = (!self.cells.extent.is_empty()).then(|| grid.boxes(self.cells.extent))?;
        Some(Rect::between(
            boxes.position() + self.reach.position(),
            boxes.end() - grid.box_size + self.reach.end(),
        ))
    }
}

/// What decides whether a layer's cells are drawn from sheets, and how far their pictures reach.
#[derive(Clone, Copy)]
pub(super) struct Survey<'a> {
    pub tiles: &'a [TileInfo],
    /// For each tile, the sheet that can show it.
    sheets: &'a [Option<SheetId>],
    pub grid: &'a Grid,
    /// The size of the tiles that fill a cell, if sheets can be used at all.
    fitting_size: Option<[u16; 2]>,
}

impl<'a> Survey<'a> {
    pub fn new(tiles: &'a [TileInfo], sheets: &'a [Option<SheetId>], grid: &'a Grid) -> Self {
        let size = SheetId::new(0, grid.cell_size.as_uvec2()).tile_size;
        Self {
            tiles,
            sheets,
            grid,
            fitting_size: (grid.orientation == Orientation::Orthogonal).then_some(size),
        }
    }

    pub fn layer_of(self, cells: Cells) -> TileLayer {
        let mut reach = Rect::at(Vec2::ZERO, self.grid.box_size);
        let mut tally = Tally::default();
        // Most tiles are like the last that was measured, which spares measuring each cell.
        let mut measured = None;
        cells.tiles().for_each(|(_, tile)| {
            let sheet = self.sheet_of(tile);
            *tally.count_mut(sheet) += 1;
            let (None, Some(info)) = (sheet, self.tiles.get(tile.index() as usize)) else { return };
            let likeness = Some((info.image.area.size, info.fit, tile.flags() & self.flags_that_move()));
            if std::mem::replace(&mut measured, likeness) != likeness {
                reach = reach.union(self.reach(tile));
            }
        });
        TileLayer { cells, tally, reach }
    }

    pub fn refresh(self, layer: &mut TileLayer) {
        let empty = Cells::new(layer.cells.limits);
        *layer = self.layer_of(std::mem::replace(&mut layer.cells, empty));
    }

    /// Changes a cell within the layer's limits to one of the map's tiles, or to none.
    pub fn put(self, layer: &mut TileLayer, cell: IVec2, tile: Option<Tile>) {
        let old = layer.cells.get(cell);
        if old == tile {
            return;
        }
        if let Some(old) = old {
            // A layer that was swapped in from another map was counted by that map's tiles.
            let count = layer.tally.count_mut(self.sheet_of(old));
            *count = count.saturating_sub(1);
        }
        if let Some(tile) = tile {
            let sheet = self.sheet_of(tile);
            *layer.tally.count_mut(sheet) += 1;
            if sheet.is_none() {
                layer.reach = layer.reach.union(self.reach(tile));
            }
        }
        layer.cells.write(cell, &[Tile::pack(tile)]);
    }

    /// The number of the sheet that can show a tile the way it faces.
    #[inline]
    fn sheet_of(self, tile: Tile) -> Option<u8> {
        let is_oblong = self.grid.cell_size.x != self.grid.cell_size.y;
        let sheet = (*self.sheets.get(tile.index() as usize)?)?;
        (Some(sheet.tile_size) == self.fitting_size && !(is_oblong && tile.transpose()))
            .then_some(sheet.number)
    }

    /// A flip leaves a standing tile where it is, but takes a hanging one to the cell's other side.
    #[inline]
    fn flags_that_move(self) -> u32 {
        const TURNS: u32 = Tile::new(0).with_transpose(true).with_hex_turn(true).flags();
        if self.grid.pivot.is_some() { FLAGS } else { TURNS }
    }

    fn reach(self, tile: Tile) -> Rect {
        let info = &self.tiles[tile.index() as usize];
        around(info.place_in_cell(tile, info.image.size(), self.grid))
    }
}

/// How many of a layer's cells each sheet shows, and how many none can.
#[derive(Clone, Default)]
pub(crate) struct Tally {
    on_sheets: [u64; MAX_SHEETS],
    pub misfits: u64,
}

impl Tally {
    #[inline]
    fn count_mut(&mut self, sheet: Option<u8>) -> &mut u64 {
        sheet.map_or(&mut self.misfits, |number| &mut self.on_sheets[usize::from(number)])
    }

    pub fn sheets_in_use(&self) -> impl Iterator<Item = u8> {
        self.on_sheets.iter().zip(0..).filter(|&(&count, _)| count > 0).map(|(_, number)| number)
    }
}
