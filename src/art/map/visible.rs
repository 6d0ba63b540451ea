//! Finding what is in view, in the order in which it is painted.

use glam::{IVec2, Vec2};

use super::cells::CellRange;
use super::grid::Grid;
use super::layer::{ObjectLayer, TileLayer};
use super::object_tree::Found;
use super::stack::{LooseTile, LooseTiles};
use super::{MapObject, Orientation, Tile};
use crate::base::Rect;

/// Cells of one block that are painted one after another.
#[derive(Clone, Copy)]
struct Run {
    /// The line across the screen that it is part of, and its place along that.
    order: (i32, i32),
    first: IVec2,
    count: i32,
}

/// Buffers for the search, which a caller keeps so that it does not allocate.
#[derive(Default)]
pub(crate) struct Search {
    objects: Vec<Found>,
    runs: Vec<Run>,
}

impl Search {
    /// Visits each tile object that may show in `view`, from back to front.
    pub(crate) fn for_objects_in(&mut self, layer: &ObjectLayer, view: Rect, visit: impl FnMut(&MapObject)) {
        layer.drawn.find(view, &mut self.objects);
        self.objects.iter().map(|found| &layer.objects[found.index]).for_each(visit);
    }

    /// Visits each loose tile that may show in `view`, from back to front.
    pub(crate) fn for_loose_tiles_in(
        &mut self,
        loose: &LooseTiles,
        view: Rect,
        visit: impl FnMut(&LooseTile),
    ) {
        loose.tree.find(view, &mut self.objects);
        self.objects.iter().map(|found| &loose.tiles[found.index]).for_each(visit);
    }

    /// Visits each tile that may show in `view`, with the top left of its cell's box, from back to front.
    pub(crate) fn for_tiles_in(
        &mut self,
        grid: &Grid,
        layer: &TileLayer,
        view: Rect,
        mut visit: impl FnMut(Vec2, Tile),
    ) {
        let corners = layer.corners_showing_in(view);
        let range = grid.cells_cornered_in(corners, layer.cells.extent);
        let runs = &mut self.runs;
        runs.clear();
        layer.cells.for_blocks_in(range, |block| cut(grid, block.range.intersection(range), runs));
        runs.sort_unstable_by_key(|run| run.order);

        let step = step_along_line(grid);
        for run in runs.iter().filter(|run| run.count > 0) {
            let Some(block) = layer.cells.block_at(run.first) else { continue };
            for cell in (0..run.count).map(|steps| run.first + step * steps) {
                let Some(tile) = block.get(cell) else { continue };
                let corner = grid.corner(cell);
                if corners.contains(corner) {
                    visit(corner, tile);
                }
            }
        }
    }
}

impl TileLayer {
    /// Where the top left of a cell's box must be for its picture to show in `view`.
    pub fn corners_showing_in(&self, view: Rect) -> Rect {
        // A pixel to spare covers the rounding of half pixels.
        Rect::between(view.position() - self.reach.end(), view.end() - self.reach.position()).grown(1.0)
    }
}

fn step_along_line(grid: &Grid) -> IVec2 {
    match grid.honeycomb {
        Some(comb) if comb.columns => IVec2::new(2, 0),
        None if grid.orientation == Orientation::Isometric => IVec2::new(1, -1),
        _ => IVec2::new(grid.paint_step.x, 0),
    }
}

/// Cuts a range of cells into the parts of the lines that cross it.
fn cut(grid: &Grid, CellRange { start, end }: CellRange, runs: &mut Vec<Run>) {
    match grid.honeycomb {
        // The raised cells of a row are one line, and the lowered ones the next.
        Some(comb) if comb.columns => runs.extend((2 * start.y..2 * end.y).map(|line| {
            let parity = (line + comb.parity + 1) & 1;
            let x = start.x + ((start.x + parity) & 1);
            Run {
                order: (line, x),
                first: IVec2::new(x, line >> 1),
                count: (end.x - x + 1) / 2,
            }
        })),
        // A line is a diagonal, along which x + y is constant.
        None if grid.orientation == Orientation::Isometric => {
            runs.extend((start.element_sum()..end.element_sum() - 1).map(|line| {
                let x = start.x.max(line - end.y + 1);
                let count = end.x.min(line - start.y + 1) - x;
                Run { order: (line, x), first: IVec2::new(x, line - x), count }
            }));
        }
        _ => runs.extend((start.y..end.y).map(|y| {
            let step = grid.paint_step;
            let x = if step.x > 0 { start.x } else { end.x - 1 };
            Run {
                order: (y * step.y, x * step.x),
                first: IVec2::new(x, y),
                count: end.x - start.x,
            }
        })),
    }
}
