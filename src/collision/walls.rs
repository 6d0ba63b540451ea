use std::fmt;
use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::geometry::{Bounds, Path, Point};
use super::outline::Tracing;
use super::piece::Piece;
use super::shape::{Form, Outline, Shape};
use crate::art::map::cells::{CellRange, Cells};
use crate::art::map::grid::Grid;
use crate::art::{MapLayer, Solidity, Tile, TileInfo, TileMap};
use crate::base::{Result, bail};

/// Cutting a polygon takes time by the square of its points.
const MAX_POINTS: usize = 256;
/// For the shapes of all tiles, in all eight facings.
const MAX_PIECES: usize = 1 << 21;
/// Corners are rounded to one in this many of a pixel, so that those meant to be level or to meet do.
const FINENESS: f64 = 4096.0;

/// A copy of a map's layer, with a [`Shape`] for each tile, to put in a [`Space`](super::Space).
///
/// The copy shares the map's memory. The layer's offset counts, and its parallax does not. In every
/// orientation, cell (x, y) is here the rectangle at (x, y) times the cell's size.
#[derive(Clone)]
pub struct Walls {
    cells: Cells,
    /// By the tile's index.
    tiles: Arc<[TilePieces]>,
    cell_size: Point,
    /// Every piece lies within this, measured from the top left of its cell.
    reach: Bounds,
    offset: Point,
    position: Point,
    pub(super) groups: u32,
}

enum TilePieces {
    Cell(Solidity),
    ByFacing(Box<[Vec<Piece>; 8]>),
}

impl Walls {
    /// `shape` is asked once for each of the map's tiles. [`Shape::of`] goes by Tiled's collision shapes
    /// and marks, and `|_| Shape::SOLID` makes a wall of every tile.
    ///
    /// It is an error if the layer is not one of cells, or a shape has more than 256 points.
    pub fn new<S: Into<Shape>>(
        map: &TileMap,
        layer: usize,
        mut shape: impl FnMut(&TileInfo) -> S,
    ) -> Result<Self> {
        let Some(cells) = map.layers().get(layer).and_then(MapLayer::tiles).map(|tiles| &tiles.cells) else {
            bail!("walls need a layer of cells, and layer {layer} is not one of those in {:?}", map.layers());
        };
        let grid = map.grid_of(layer);
        let cell_size = grid.cell_size.into();
        let (mut tiles, mut reach, mut count) = (Vec::new(), Bounds::at(Point::ZERO, cell_size), 0);
        for info in (0..).map_while(|index| map.tile_info(Tile::new(index))) {
            let (outlines, follows_picture) = match shape(info).into().0 {
                Form::Outlines { outlines, follows_picture } => (outlines, follows_picture),
                Form::Cell(solidity) => {
                    tiles.push(TilePieces::Cell(solidity));
                    continue;
                }
            };
            let mut by_facing = Box::<[Vec<Piece>; 8]>::default();
            for (facing, pieces) in by_facing.iter_mut().enumerate() {
                let corners = corners(info, facing, follows_picture, grid);
                for outline in &outlines {
                    cut(outline, corners, info, pieces)?;
                    if count + pieces.len() > MAX_PIECES {
                        bail!("the shapes up to tile {} make more than {MAX_PIECES} pieces", info.index());
                    }
                }
                count += pieces.len();
                reach = pieces.iter().map(|piece| piece.bounds).fold(reach, Bounds::union);
            }
            tiles.push(TilePieces::ByFacing(by_facing));
        }
        let offset = map.look(layer).offset.into();
        let (cells, tiles) = (cells.clone(), tiles.into());
        Ok(Self {
            cells,
            tiles,
            cell_size,
            reach,
            offset,
            position: Point::ZERO,
            groups: 1,
        })
    }

    /// Puts the map's (0, 0) at `position`, where it is drawn. Boxes cross from one map to the next
    /// as if they were one.
    #[must_use]
    pub fn with_position(self, position: impl Into<Vec2>) -> Self {
        Self { position: position.into().into(), ..self }
    }

    /// The groups that these are in. The default is `1`.
    #[must_use]
    pub fn with_groups(self, groups: u32) -> Self {
        Self { groups, ..self }
    }

    /// The lines around all that is solid, which are the walls of a [`light`](crate::Canvas::light). Sides that
    /// cells share are left out, and level or upright ones that go straight on are one line. What is one-way has none.
    ///
    /// It looks at every cell, so keep the result.
    pub fn outline(&self) -> Vec<[Vec2; 2]> {
        let mut tracing = Tracing::default();
        if let Some(extent) = self.extent() {
            self.for_pieces_in(extent, |_, piece| tracing.add(piece));
        }
        tracing.into_lines()
    }

    pub(super) fn set(&mut self, cell: IVec2, tile: Option<Tile>) {
        let is_known = tile.is_none_or(|tile| (tile.index() as usize) < self.tiles.len());
        if is_known && self.cells.limits.contains(cell) {
            self.cells.write(cell, &[Tile::pack(tile)]);
        }
    }

    fn corner(&self, cell: IVec2) -> Point {
        self.position + self.offset + Point::from_fn(|axis| f64::from(cell[axis]) * self.cell_size[axis])
    }

    /// All pieces lie within this. Walls that are empty, or nowhere, have none.
    fn extent(&self) -> Option<Bounds> {
        let range = self.cells.extent;
        let (min, max) =
            (self.corner(range.start) + self.reach.min, self.corner(range.end - 1) + self.reach.max);
        (!range.is_empty() && self.corner(IVec2::ZERO).can_start()).then_some(Bounds { min, max })
    }

    /// Visits the pieces that meet `area`, each with its cell.
    pub(super) fn for_pieces_in(&self, area: Bounds, mut visit: impl FnMut(IVec2, Piece)) {
        if !self.extent().is_some_and(|extent| extent.meets(area)) {
            return;
        }
        let cell_at = |point: Point| {
            let point = point - self.corner(IVec2::ZERO);
            IVec2::from([0, 1].map(|axis| (point[axis] / self.cell_size[axis]).floor() as i32))
        };
        let [start, end] = [area.min - self.reach.max, area.max - self.reach.min]
            .map(|point| cell_at(point).saturating_add(IVec2::ONE));
        let range = CellRange { start, end }.intersection(self.cells.extent);
        self.cells.for_blocks_in(range, |block| {
            let CellRange { start, end } = block.range.intersection(range);
            for cell in (start.y..end.y).flat_map(|y| (start.x..end.x).map(move |x| IVec2::new(x, y))) {
                let Some(tile) = block.get(cell) else { continue };
                let pieces = match self.tiles.get(tile.index() as usize) {
                    None | Some(TilePieces::Cell(Solidity::Passable)) => continue,
                    Some(TilePieces::ByFacing(by_facing)) => &by_facing[facing_of(tile)][..],
                    Some(&TilePieces::Cell(solidity)) => &[Piece::upright(
                        Bounds::at(Point::ZERO, self.cell_size),
                        solidity == Solidity::OneWay,
                    )],
                };
                let placed = pieces.iter().map(|piece| piece.moved(self.corner(cell)));
                placed.filter(|piece| piece.bounds.meets(area)).for_each(|piece| visit(cell, piece));
            }
        });
    }

    /// See [`Path::march`].
    pub(super) fn march(&self, path: Path, visit: impl FnMut(Bounds) -> f64) {
        if let Some(extent) = self.extent() {
            let size = self.reach.size();
            path.march(extent, 4.0 * size.x.min(size.y), usize::MAX, visit);
        }
    }
}

impl fmt::Debug for Walls {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Walls(at {})", self.position.rounded())
    }
}

fn facing_of(tile: Tile) -> usize {
    usize::from(tile.flip_x()) | usize::from(tile.flip_y()) << 1 | usize::from(tile.transpose()) << 2
}

/// Where an outline's (0, 0), (1, 0) and (0, 1) land, from the top left of the cell.
fn corners(info: &TileInfo, facing: usize, follows_picture: bool, grid: &Grid) -> [Point; 3] {
    // On a hexagonal map the transpose is a sixth of a turn, which means nothing in a rectangle.
    let is_transposed = facing & 4 != 0 && !grid.is_hexagonal();
    let tile = Tile::new(0).with_flip_x(facing & 1 != 0).with_flip_y(facing & 2 != 0);
    if follows_picture {
        return info
            .place_in_cell(tile.with_transpose(is_transposed), info.image().size(), grid)
            .map(Point::from);
    }
    [Vec2::ZERO, Vec2::X, Vec2::Y].map(|corner| {
        let Vec2 { x, y } = if is_transposed { Vec2::new(corner.y, corner.x) } else { corner };
        let flipped =
            Vec2::new(if tile.flip_x() { 1.0 - x } else { x }, if tile.flip_y() { 1.0 - y } else { y });
        (flipped * grid.cell_size).into()
    })
}

fn cut(
    outline: &Outline,
    [origin, right, down]: [Point; 3],
    info: &TileInfo,
    pieces: &mut Vec<Piece>,
) -> Result {
    let (index, count) = (info.index(), outline.points.len());
    if count > MAX_POINTS {
        bail!("a shape of tile {index} has {count} points, more than the limit of {MAX_POINTS}");
    }
    let place = |point: &Point| {
        let placed = origin + (right - origin) * point.x + (down - origin) * point.y;
        Point::from_fn(|axis| (placed[axis] * FINENESS).round() / FINENESS)
    };
    let points: Vec<_> = outline.points.iter().map(place).collect();
    if let Some(point) = points.iter().find(|point| !point.can_start()) {
        bail!("a shape of tile {index} has a point at ({}, {}), which is out of range", point.x, point.y);
    }
    let cut = if outline.is_closed { Piece::cut_polygon } else { Piece::cut_polyline };
    cut(&points, outline.is_one_way, pieces);
    Ok(())
}
