//! Draws a block of map cells as one quad, whose shader looks up the cell under each pixel.
//! `shaders/cells.wgsl` is the other half.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};

use super::primitive::{Cells, PAGE_SIDE, Quad, TileSheet};
use super::record::Record;
use super::recorder::Canvas;
use super::scope::Sight;
use super::style::Style;
use super::track::State;
use crate::art::Image;
use crate::art::changes::for_runs;
use crate::art::pixels::{Area, Pixels};
use crate::base::Color;

/// An empty cell's pixels cost as much to shade as a tile's. From this many a cell, it pays to cut the
/// empty ones out of a sparse layer, and the picture holds few enough cells to look at each.
const MIN_CUT_PIXELS: f32 = 256.0;

pub(crate) struct CellGrid<'a> {
    /// One little-endian `u32` a cell: 0 for empty, else the tile's index plus 1 in the low 28 bits,
    /// and Tiled's flip bits at the top. At most a page of the atlas.
    pub cells: &'a Arc<Pixels>,
    /// The world position of the layer's cell (0, 0). It snaps as a sprite's corner does.
    pub origin: Vec2,
    /// Which of the layer's cells is the block's top left one.
    pub first_cell: IVec2,
    /// The size of a tile, and of a cell in the world.
    pub tile_size: UVec2,
    /// The tiles row by row, in a power-of-two number of columns, with their keys already made
    /// transparent. At most a page of the atlas.
    pub sheet: &'a Image,
    /// Which run of `tiles_a_sheet` indices the sheet holds. Cells with other tiles are left out.
    pub sheet_number: u8,
    /// A power of two.
    pub tiles_a_sheet: u32,
    /// Its tint, filter and blend apply.
    pub style: Style,
}

impl Canvas {
    pub(crate) fn cell_grid(&mut self, grid: CellGrid) {
        debug_assert!(grid.sheet.pixels.size.max(grid.cells.size).max_element() <= PAGE_SIDE);
        // Cut to the visible cells, which keeps the shader's numbers small and precise.
        let (visible, view) = (self.visible(), self.scope.view);
        let visible = visible.grown(view.pixel());
        let cell_size = grid.tile_size.as_vec2();
        let cell_at = |point: Vec2| (point - grid.origin) / cell_size - grid.first_cell.as_vec2();
        let start = cell_at(visible.position()).as_uvec2().min(grid.cells.size);
        let end = cell_at(visible.end()).ceil().as_uvec2().min(grid.cells.size);
        let area = Area { position: start, size: end.saturating_sub(start) };
        if area.is_empty() || grid.sheet.area.is_empty() {
            return;
        }

        // Neighbouring blocks compute their shared corners from the same numbers, so they meet.
        let origin = if view.snap { view.project_snapped(grid.origin) } else { view.project(grid.origin) };
        let quad_of = |area: Area| {
            let (start, end) = (area.position, area.end());
            Quad::from_corners([start, start.with_x(end.x), start.with_y(end.y)].map(|corner| {
                origin + view.project_offset((grid.first_cell + corner.as_ivec2()).as_vec2() * cell_size)
            }))
        };
        let extent = quad_of(area).extent();
        if self.scope.sight(extent) == Sight::Hidden || !extent.is_finite() {
            return;
        }
        let Some(cells) = self.atlas.locate(grid.cells) else { return };
        let Some(sheet) = self.atlas.locate(&grid.sheet.pixels) else { return };

        let sheet = TileSheet {
            place: sheet.moved(grid.sheet.area.position),
            tile_size: grid.tile_size,
            columns: (grid.sheet.width() / grid.tile_size.x).max(1),
            capacity: grid.tiles_a_sheet,
            number: grid.sheet_number,
        };
        self.list.open(&State { has_cells: true, ..self.state_for(&grid.style) });
        let mut push = |area: Area| {
            let (quad, place) = (quad_of(area), cells.moved(area.position));
            let cells = Cells { quad, snaps: view.snap, place, columns_and_rows: area.size, sheet };
            self.list.push(Record::cells(cells, grid.style.paint()));
            self.end_primitive(&grid.style);
        };

        // With the cells' edges on whole pixels, the cut changes no pixel.
        let on_screen = view.project_offset(cell_size).abs();
        let may_cut =
            view.snap && on_screen == on_screen.floor() && on_screen.element_product() >= MIN_CUT_PIXELS;
        if may_cut && is_mostly_empty(grid.cells, area) {
            for (y, row) in (0..).zip(grid.cells.rows(area)) {
                for_runs(row, is_filled, |x, length| {
                    push(Area {
                        position: area.position + UVec2::new(x, y),
                        size: UVec2::new(length, 1),
                    });
                });
            }
        } else {
            push(area);
        }
    }
}

fn is_filled(cell: &Color) -> bool {
    bytemuck::cast::<_, u32>(*cell) != 0
}

fn is_mostly_empty(cells: &Pixels, area: Area) -> bool {
    let filled: usize = cells.rows(area).map(|row| row.iter().filter(|cell| is_filled(cell)).count()).sum();
    2 * filled < area.size.element_product() as usize
}
