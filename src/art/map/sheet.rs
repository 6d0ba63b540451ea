//! Which tiles exactly fill a cell, and so can be drawn from sheets, a block of cells at a time.

use glam::{UVec2, Vec2};

use super::cells::Cells;
use super::grid::Grid;
use super::layer::TileLayer;
use super::placement::{around, union};
use super::{Orientation, Tile, TileInfo};
use crate::base::Rect;

/// The longest side of a sheet, in pixels.
const MAX_SHEET_SIDE: u32 = 2048;
/// How many sheets a map may have. A layer costs a pass over the picture for each that it uses.
const MAX_SHEETS: usize = 16;

/// The most columns and rows, both powers of two, that a sheet of this grid's tiles can have.
pub(crate) fn largest_layout(grid: &Grid) -> UVec2 {
    let most = MAX_SHEET_SIDE / grid.cell_size.as_uvec2();
    most.map(|count| count.checked_ilog2().map_or(0, |power| 1 << power))
}

/// How many indices each sheet stands for: a power of two, or 0 if a cell is larger than a sheet.
pub(crate) fn tiles_a_sheet(grid: &Grid) -> u32 {
    largest_layout(grid).element_product()
}

/// The number of the sheet that can show a tile, if any can.
pub(super) fn sheet_of(info: &TileInfo, tiles: &[TileInfo], grid: &Grid) -> Option<u8> {
    let fills_cell = |index: u32| tiles[index as usize].image.size() == grid.cell_size;
    let number = info.index.checked_div(tiles_a_sheet(grid))?;
    let fits = grid.orientation == Orientation::Orthogonal
        && number < MAX_SHEETS as u32
        && info.fit.offset == Vec2::ZERO
        && fills_cell(info.index)
        && info.animation().is_none_or(|frames| frames.indices().all(fills_cell));
    fits.then_some(number as u8)
}

/// What decides whether a layer's cells are drawn from sheets, and how far their pictures reach.
#[derive(Clone, Copy)]
pub(super) struct Survey<'a> {
    pub tiles: &'a [TileInfo],
    /// For each tile, the sheet that can show it.
    pub sheets: &'a [Option<u8>],
    pub grid: &'a Grid,
}

impl Survey<'_> {
    pub fn layer_of(self, cells: Cells) -> TileLayer {
        let mut reach = Rect::at(Vec2::ZERO, self.grid.box_size);
        let mut tally = Tally::default();
        // Most tiles are like the last that was measured, which spares measuring each cell.
        let mut measured = None;
        cells.tiles().for_each(|(_, tile)| {
            let sheet = self.sheet_of(tile);
            *tally.count_mut(sheet) += 1;
            let (None, Some(info)) = (sheet, self.tiles.get(tile.index() as usize)) else { return };
            let likeness = Some((info.image.area.size, info.fit, tile.transpose(), tile.hex_turn()));
            if std::mem::replace(&mut measured, likeness) != likeness {
                reach = union(reach, self.reach(tile));
            }
        });
        TileLayer { cells, tally, reach }
    }

    /// The sheet that can show a tile the way it faces.
    #[inline]
    pub fn sheet_of(self, tile: Tile) -> Option<u8> {
        let is_oblong = self.grid.cell_size.x != self.grid.cell_size.y;
        self.sheets.get(tile.index() as usize)?.filter(|_| !(is_oblong && tile.transpose()))
    }

    pub fn reach(self, tile: Tile) -> Rect {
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
    pub(super) fn count_mut(&mut self, sheet: Option<u8>) -> &mut u64 {
        sheet.map_or(&mut self.misfits, |number| &mut self.on_sheets[usize::from(number)])
    }

    pub fn sheets_in_use(&self) -> impl Iterator<Item = u8> {
        self.on_sheets.iter().zip(0..).filter(|&(&count, _)| count > 0).map(|(_, number)| number)
    }
}
