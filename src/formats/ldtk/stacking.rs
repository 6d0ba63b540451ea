//! Sorts a list of tiles into as few passes as keep each tile in front of those that it covers.

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use crate::art::Tile;
use crate::art::map::cells::{CellRange, Cells};
use crate::art::map::grid::Grid;
use crate::art::map::layer::TileLayer;
use crate::art::map::stack::{LooseTile, LooseTiles, Pass};

/// Each grid of cells is a pass over the picture. What is left after these is drawn tile by tile.
const MAX_PASSES: usize = 32;

pub(super) struct Stacker {
    grid: Grid,
    /// Whether tiles reach beyond their cells, so that no grid can keep their order.
    is_oversize: bool,
    /// The lowest tile of each cell.
    lowest: Cells,
    passes: Vec<Pass>,
    /// For each cell, the first pass that is not behind a tile in it.
    floors: FxHashMap<IVec2, u8>,
    /// How many cells the passes have room for.
    capacity: u64,
}

impl Stacker {
    pub fn new(grid: Grid, limits: CellRange, tile_side: u32) -> Self {
        Self {
            grid,
            is_oversize: tile_side as f32 > grid.cell_size.x,
            lowest: Cells::new(limits),
            passes: Vec::new(),
            floors: FxHashMap::default(),
            capacity: 0,
        }
    }

    /// How many cells there is room for so far, which is what the layer's memory grows with.
    pub fn capacity(&self) -> u64 {
        self.capacity + self.lowest.capacity
    }

    /// Puts a tile in front of those that came before.
    pub fn add(&mut self, tile: Tile, corner: IVec2, opacity: f32, source_shift: IVec2) {
        let side = self.grid.cell_size.as_ivec2();
        let (first, overhang) = (corner.div_euclid(side), corner.rem_euclid(side).signum());
        let is_in_cell = overhang == IVec2::ZERO && self.lowest.limits.contains(first);
        if is_in_cell && self.lowest.get(first).is_none() {
            self.lowest.write(first, &[Tile::pack(Some(tile))]);
        }

        let last = first.saturating_add(overhang);
        let corners = [first, last, first.with_x(last.x), first.with_y(last.y)];
        let covered = match (self.is_oversize, is_in_cell) {
            (true, _) => &[][..],
            (false, true) => &corners[..1],
            (false, false) => &corners[..],
        };
        let floor = covered.iter().filter_map(|cell| self.floors.get(cell).copied()).max().unwrap_or(0);
        let fits_grid = is_in_cell && !self.is_oversize && source_shift == IVec2::ZERO;
        let place = self.pass_for(floor.into(), fits_grid.then_some(opacity));
        let new_floor = match &mut self.passes[place] {
            Pass::Cells { layer, .. } => {
                self.capacity -= layer.cells.capacity;
                layer.cells.write(first, &[Tile::pack(Some(tile))]);
                self.capacity += layer.cells.capacity;
                place + 1
            }
            Pass::Loose(loose) => {
                let (corner, source_shift): (Vec2, Vec2) = (corner.as_vec2(), source_shift.as_vec2());
                loose.tiles.push(LooseTile { tile: Some(tile), corner, opacity, source_shift });
                place
            }
        };
        self.floors.extend(covered.iter().map(|&cell| (cell, new_floor as u8)));
    }

    /// The first pass from `floor` on that is a grid of this opacity or, without one, loose.
    fn pass_for(&mut self, floor: usize, opacity: Option<f32>) -> usize {
        let suits = |pass: &Pass| match pass {
            Pass::Cells { opacity: own, .. } => opacity == Some(*own),
            Pass::Loose(_) => opacity.is_none(),
        };
        if let Some(found) = self.passes.iter().skip(floor).position(suits) {
            return floor + found;
        }
        match opacity {
            _ if self.passes.len() == MAX_PASSES => {}
            Some(opacity) if self.passes.len() + 1 < MAX_PASSES => {
                let layer = Box::new(TileLayer::unsurveyed(Cells::new(self.lowest.limits)));
                self.passes.push(Pass::Cells { layer, opacity });
            }
            _ => self.passes.push(Pass::Loose(LooseTiles::default())),
        }
        self.passes.len() - 1
    }

    /// The cells, and the passes that are drawn in their place, unless the cells say it all.
    pub fn finish(mut self) -> (Cells, Vec<Pass>) {
        if let [Pass::Cells { opacity: 1.0, .. }] = self.passes[..] {
            self.passes.clear();
        }
        (self.lowest, self.passes)
    }
}
