//! Draws a block of map cells as one quad, whose shader looks up the cell under each pixel.
//! `shaders/cells.wgsl` is the other half.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};

use super::atlas::PAGE_SIDE;
use super::list::Program;
use super::quad::{Features, Quad, source_of};
use super::recorder::Canvas;
use super::style::{Filter, Style};
use crate::art::Image;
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
        let visible = visible.grown(1.0 / view.scale);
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
        let corners_of = |area: Area| {
            let (start, end) = (area.position, area.end());
            [start, start.with_x(end.x), start.with_y(end.y)].map(|corner| {
                origin + view.project_offset((grid.first_cell + corner.as_ivec2()).as_vec2() * cell_size)
            })
        };
        if !self.shows(corners_of(area)) {
            return;
        }
        let Some(cells) = self.atlas.locate(grid.cells) else { return };
        let Some(sheet) = self.atlas.locate(&grid.sheet.pixels) else { return };

        let is_smooth = grid.style.filter == Filter::Smooth;
        let column_bits = (grid.sheet.width() / grid.tile_size.x).max(1).ilog2();
        let layout = grid.tile_size.x
            | grid.tile_size.y << 12
            | column_bits << 24
            | u32::from(view.snap) << 28
            | u32::from(is_smooth) << 29;
        let indices = UVec2::new(grid.sheet_number.into(), grid.tiles_a_sheet.ilog2());
        let as_color = |number: u32| bytemuck::cast::<_, Color>(number.to_le_bytes());
        let quad_of = |area: Area| Quad {
            corners: corners_of(area),
            source: source_of(Area { position: indices, ..area }),
            place: cells.place.moved(area.position).0,
            tint: grid.style.tint,
            fill: as_color(sheet.place.moved(grid.sheet.area.position).0),
            key: as_color(layout),
        };
        let features = Features::SMOOTH.when(is_smooth);
        self.open_batch(None, &Style { program: Program::Cells, ..grid.style });

        // With the cells' edges on whole pixels, the cut changes no pixel.
        let on_screen = cell_size * view.scale;
        let may_cut =
            view.snap && on_screen == on_screen.floor() && on_screen.element_product() >= MIN_CUT_PIXELS;
        if may_cut && is_mostly_empty(grid.cells, area) {
            for_filled_runs(grid.cells, area, |run| self.list.push(quad_of(run), features));
        } else {
            self.list.push(quad_of(area), features);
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

/// Visits each stretch of a row whose cells all hold a tile.
fn for_filled_runs(cells: &Pixels, area: Area, mut visit: impl FnMut(Area)) {
    for (y, row) in (area.position.y..).zip(cells.rows(area)) {
        let mut x = area.position.x;
        for run in row.split(|cell| !is_filled(cell)) {
            if !run.is_empty() {
                visit(Area { position: UVec2::new(x, y), size: UVec2::new(run.len() as u32, 1) });
            }
            x += run.len() as u32 + 1;
        }
    }
}
