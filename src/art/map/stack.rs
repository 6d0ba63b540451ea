//! Layers that are lists of tiles, as LDtk's are: several to a cell, faded, or off the grid.
//!
//! Such a layer is drawn in passes. Most are plain grids of cells, so a stack costs what as many
//! layers do.

use glam::{IVec2, Vec2};

use super::Tile;
use super::cells::Cells;
use super::grid::Grid;
use super::object_tree::ObjectTree;
use super::placement::around;
use super::tile_sheets::{Survey, TileLayer};
use crate::base::Rect;

#[derive(Clone)]
#[cfg_attr(not(feature = "ldtk"), expect(dead_code, reason = "only LDtk has loose tiles"))]
pub(crate) enum Pass {
    Cells { layer: Box<TileLayer>, opacity: f32 },
    Loose(LooseTiles),
}

/// Tiles that no grid can hold, in the order of painting.
#[derive(Clone, Default)]
pub(crate) struct LooseTiles {
    pub tiles: Vec<LooseTile>,
    pub tree: ObjectTree,
}

#[derive(Clone, Copy)]
pub(crate) struct LooseTile {
    /// `None` once it has been removed.
    pub tile: Option<Tile>,
    /// The top left of the cell-sized box that it is placed in, in pixels.
    pub corner: Vec2,
    pub opacity: f32,
    /// How far its picture is from the tile's own in the tileset's image, in pixels.
    pub source_shift: Vec2,
}

impl LooseTiles {
    /// The places in the list of the tiles whose box has its middle in `cell`.
    fn places_in(&self, cell: IVec2, grid: &Grid) -> impl Iterator<Item = usize> {
        let near = self.tree.overlapping(grid.cell_rect(cell));
        near.filter(move |&place| grid.cell_at(self.tiles[place].corner + grid.cell_size / 2.0) == cell)
    }
}

impl Pass {
    /// Its tiles in a cell, from back to front.
    pub(super) fn tiles_in(&self, cell: IVec2, grid: &Grid) -> Vec<Tile> {
        match self {
            Self::Cells { layer, .. } => layer.cells.get(cell).into_iter().collect(),
            Self::Loose(loose) => {
                loose.places_in(cell, grid).filter_map(|place| loose.tiles[place].tile).collect()
            }
        }
    }

    pub(super) fn art_bounds(&self, grid: &Grid) -> Option<Rect> {
        match self {
            Self::Cells { layer, .. } => layer.art_bounds(grid),
            Self::Loose(loose) => loose.tree.bounds(),
        }
    }

    pub(super) fn survey(&mut self, survey: Survey) {
        let loose = match self {
            Self::Cells { layer, .. } => return survey.refresh(layer),
            Self::Loose(loose) => loose,
        };
        // Each is found by its box too, which a small picture need not fill.
        let bounds = |loose: &LooseTile| {
            let cell = Rect::at(Vec2::ZERO, survey.grid.cell_size);
            let picture = loose.tile.and_then(|tile| {
                let info = survey.tiles.get(tile.index() as usize)?;
                Some(around(info.place_in_cell(tile, info.image.size(), survey.grid)))
            });
            cell.union(picture.unwrap_or(cell)).moved(loose.corner)
        };
        loose.tree = ObjectTree::new(loose.tiles.iter().map(bounds).enumerate());
    }
}

/// Replaces all that the passes have in a cell with one tile, or none.
pub(super) fn replace(
    passes: &mut Vec<Pass>,
    cell: IVec2,
    mut tile: Option<Tile>,
    empty: Cells,
    survey: Survey,
) {
    for pass in passes.iter_mut() {
        match pass {
            Pass::Cells { layer, opacity } => survey.put(layer, cell, tile.take_if(|_| *opacity == 1.0)),
            Pass::Loose(loose) => {
                for place in loose.places_in(cell, survey.grid).collect::<Vec<_>>() {
                    loose.tiles[place].tile = None;
                }
            }
        }
    }
    if tile.is_some() {
        let mut layer = Box::new(survey.layer_of(empty));
        survey.put(&mut layer, cell, tile);
        passes.push(Pass::Cells { layer, opacity: 1.0 });
    }
}
