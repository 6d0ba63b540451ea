//! The tiles that exactly fill a cell, packed into one image in which the shader finds them by index.

use std::time::Duration;

use glam::{UVec2, Vec2};

use super::cells::Cells;
use super::grid::Grid;
use super::layer::TileLayer;
use super::placement::{around, union};
use super::{Orientation, Tile, TileInfo};
use crate::art::Image;
use crate::art::pixels::{Area, Pixels};
use crate::base::{Color, Rect};

/// The longest side of a sheet, in pixels.
const MAX_SHEET_SIDE: u32 = 2048;

/// The most columns, a power of two, and the most rows that a sheet of this grid's tiles can have.
fn largest_layout(grid: &Grid) -> UVec2 {
    let most = MAX_SHEET_SIDE / grid.cell_size.as_uvec2();
    most.with_x(most.x.checked_ilog2().map_or(0, |power| 1 << power))
}

/// For each tile, whether the sheet can show it.
pub(super) fn find_fitting(tiles: &[TileInfo], grid: &Grid) -> Vec<bool> {
    tiles.iter().map(|info| fits(info, tiles, grid)).collect()
}

pub(super) fn fits(info: &TileInfo, tiles: &[TileInfo], grid: &Grid) -> bool {
    let fills_cell = |index: u32| tiles[index as usize].image.size() == grid.cell_size;
    grid.orientation == Orientation::Orthogonal
        && info.index < largest_layout(grid).element_product()
        && info.fit.offset == Vec2::ZERO
        && fills_cell(info.index)
        && info.animation().is_none_or(|frames| frames.indices().all(fills_cell))
}

#[derive(Clone)]
pub(super) struct Sheet {
    image: Image,
    tile_size: UVec2,
    /// Each animated tile's index, and the index of the frame that is in its place.
    animated: Vec<(u32, u32)>,
    time: Duration,
}

impl Sheet {
    pub fn new(tiles: &[TileInfo], fitting: &[bool], grid: &Grid, time: Duration) -> Self {
        let count = fitting.iter().rposition(|&fits| fits).map_or(0, |last| last as u32 + 1);
        let largest = largest_layout(grid).max(UVec2::ONE);
        let columns = count.isqrt().max(count.div_ceil(largest.y)).next_power_of_two().min(largest.x);
        let tile_size = grid.cell_size.as_uvec2();
        let size = UVec2::new(columns, count.div_ceil(columns)) * tile_size;
        let image = Image::whole(Pixels::filled(size, Color::TRANSPARENT));
        let mut sheet = Self { image, tile_size, animated: Vec::new(), time };
        for info in tiles.iter().filter(|info| fitting[info.index as usize]) {
            let shown = info.shown_at(time);
            sheet.paint(info.index, &tiles[shown as usize].image);
            if info.animation().is_some() {
                sheet.animated.push((info.index, shown));
            }
        }
        sheet
    }

    /// The sheet with each animated tile showing its frame for `time`.
    pub fn image_at(&mut self, tiles: &[TileInfo], time: Duration) -> &Image {
        if std::mem::replace(&mut self.time, time) != time {
            for place in 0..self.animated.len() {
                let (index, shown) = &mut self.animated[place];
                let (index, wanted) = (*index, tiles[*index as usize].shown_at(time));
                if std::mem::replace(shown, wanted) != wanted {
                    self.paint(index, &tiles[wanted as usize].image);
                }
            }
        }
        &self.image
    }

    fn paint(&mut self, index: u32, picture: &Image) {
        let columns = self.image.width() / self.tile_size.x;
        let position = UVec2::new(index % columns, index / columns) * self.tile_size;
        let pixels = Pixels::edit(&mut self.image.pixels, Area { position, size: self.tile_size });
        for (row, y) in picture.rows().zip(position.y..) {
            let start = pixels.index(position.with_y(y));
            for (target, &color) in pixels.colors[start..].iter_mut().zip(row) {
                *target = picture.keyed(color);
            }
        }
    }
}

/// What decides whether a layer's cells are drawn from the sheet, and how far their pictures reach.
#[derive(Clone, Copy)]
pub(super) struct Survey<'a> {
    pub tiles: &'a [TileInfo],
    pub fitting: &'a [bool],
    pub grid: &'a Grid,
}

impl Survey<'_> {
    pub fn layer_of(self, cells: Cells) -> TileLayer {
        let mut reach = Rect::at(Vec2::ZERO, self.grid.box_size);
        let mut misfits = 0;
        // Most tiles are like the last that was measured, which spares measuring each cell.
        let mut measured = None;
        cells.tiles().filter(|&(_, tile)| self.is_misfit(tile)).for_each(|(_, tile)| {
            misfits += 1;
            let Some(info) = self.tiles.get(tile.index() as usize) else { return };
            let likeness = Some((info.image.area.size, info.fit, tile.transpose(), tile.hex_turn()));
            if std::mem::replace(&mut measured, likeness) != likeness {
                reach = union(reach, self.reach(tile));
            }
        });
        TileLayer { cells, misfits, reach }
    }

    #[inline]
    pub fn is_misfit(self, tile: Tile) -> bool {
        let is_oblong = self.grid.cell_size.x != self.grid.cell_size.y;
        self.fitting.get(tile.index() as usize) != Some(&true) || (is_oblong && tile.transpose())
    }

    pub fn reach(self, tile: Tile) -> Rect {
        let info = &self.tiles[tile.index() as usize];
        around(info.place_in_cell(tile, info.image.size(), self.grid))
    }
}
