use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use glam::{IVec2, Vec2};

use super::cells::{CellRange, Cells};
use super::grid::Grid;
use super::layer::{Content, Extras, Inherited};
use super::stack;
use super::tile_sheets::{self, SheetId, Survey};
use super::tileset::{Fit, Frames};
use super::{MapLayer, MapObject, Orientation, Properties, Tile, TileInfo, Tileset};
use crate::art::Image;
use crate::base::{Color, Rect, Result, bail};

/// No cell is further than this from cell (0, 0), in x or in y.
pub(crate) const MAX_CELL: i32 = 1 << 20;
/// The most tiles that one map can choose from.
pub(crate) const MAX_TILES: usize = 1 << 20;
/// The property of a tile that holds its IntGrid value.
pub(crate) const INT_VALUE: &str = "value";

/// Layers of cells over a set of tiles, made in code or loaded from Tiled's or LDtk's files.
///
/// A layer is known by its index, and they are painted in that order. Positions are in the map's
/// own pixels, as if it were drawn at (0, 0). Clones share their cells until one is changed.
///
/// ```
/// use keyblit::{Color, Image, Tile, TileMap};
///
/// # let tileset = Image::new(64, 16, Color::GREEN)?;
/// let mut map = TileMap::new(tileset.split(16, 16)?, 100, 50)?;
/// let ground = map.add_layer("ground");
/// map.set(ground, (3, 2), Tile::new(1));
/// assert_eq!(map.get(ground, map.cell_at((50.0, 40.0))), Some(Tile::new(1)));
/// // In `draw`: canvas.map(&map, (0.0, 0.0));
/// # Ok::<(), keyblit::Error>(())
/// ```
#[doc(alias("tmx", "level"))]
#[derive(Clone)]
pub struct TileMap {
    pub(crate) grid: Grid,
    /// The cells that may hold a tile.
    pub(crate) limits: CellRange,
    /// The size in pixels of a level from LDtk, which need not be whole cells.
    pub(crate) level_size: Option<Vec2>,
    /// The levels of an LDtk project share these, their sheets and their tilesets.
    pub(crate) tiles: Arc<Vec<TileInfo>>,
    /// For each tile, the sheet that can show it.
    pub(crate) sheets: Arc<[Option<SheetId>]>,
    pub(crate) tilesets: Arc<Vec<Tileset>>,
    pub(crate) layers: Vec<MapLayer>,
    pub(crate) class: String,
    pub(crate) properties: Properties,
    pub(crate) background_color: Color,
    /// With this point in the middle of the view, parallax moves no layer.
    pub(crate) parallax_origin: Vec2,
    /// Each is replaced when its part changes. A renderer knows by their addresses what it has seen.
    pub(crate) tiles_version: Arc<()>,
    pub(crate) animations_version: Arc<()>,
}

impl TileMap {
    /// The limits of an infinite map.
    pub(crate) const PLANE: CellRange =
        CellRange { start: IVec2::splat(-MAX_CELL), end: IVec2::splat(MAX_CELL) };

    /// An orthogonal map without layers, whose cells have the size of the first tile.
    ///
    /// `Tile::new(0)` is the first of `tiles`, and so on. Cells take memory only where there are tiles.
    pub fn new(tiles: impl IntoIterator<Item = Image>, columns: u32, rows: u32) -> Result<Self> {
        let info = |(image, index)| TileInfo { index, image, fit: Fit::default(), details: None };
        let tiles: Vec<_> = tiles.into_iter().take(MAX_TILES + 1).zip(0..).map(info).collect();
        if tiles.is_empty() || tiles.len() > MAX_TILES {
            bail!("a map needs from 1 to {MAX_TILES} tiles to choose from");
        }
        let grid = Grid::new(Orientation::Orthogonal, tiles[0].image.width(), tiles[0].image.height(), rows)?;
        let mut map = Self {
            tiles: Arc::new(tiles),
            ..Self::empty(grid, Self::checked_limits(columns, rows)?)
        };
        map.survey();
        Ok(map)
    }

    pub(crate) fn checked_limits(columns: u32, rows: u32) -> Result<CellRange> {
        if columns.max(rows) > MAX_CELL as u32 {
            bail!("{columns}x{rows} cells is more than the limit of {MAX_CELL} a side");
        }
        Ok(CellRange::at(IVec2::ZERO, IVec2::new(columns as i32, rows as i32)))
    }

    pub(crate) fn empty(grid: Grid, limits: CellRange) -> Self {
        Self {
            grid,
            limits,
            level_size: None,
            tiles: Arc::default(),
            sheets: Arc::default(),
            tilesets: Arc::default(),
            layers: Vec::new(),
            class: String::new(),
            properties: Properties::default(),
            background_color: Color::TRANSPARENT,
            parallax_origin: Vec2::ZERO,
            tiles_version: Arc::new(()),
            animations_version: Arc::new(()),
        }
    }

    /// This map with its cells laid out another way, or of another size in pixels.
    ///
    /// A tile that is not the size of a cell stands on the cell's bottom left corner.
    pub fn with_grid(mut self, orientation: Orientation, cell_width: u32, cell_height: u32) -> Result<Self> {
        self.grid = Grid::new(orientation, cell_width, cell_height, self.size_in_cells().y as u32)?;
        self.survey_layers();
        Ok(self)
    }

    /// Adds an empty layer of cells in front of the others, and returns its index.
    pub fn add_layer(&mut self, name: impl Into<String>) -> usize {
        let layer = Survey::new(&self.tiles, &self.sheets, &self.grid).layer_of(Cells::new(self.limits));
        self.layers.push(MapLayer::plain(name.into(), Content::Tiles(layer)));
        self.layers.len() - 1
    }

    /// The index of the first layer of this name. The error lists the names that there are.
    pub fn find_layer(&self, name: &str) -> Result<usize> {
        let names = || self.layers.iter().map(MapLayer::name);
        match names().position(|other| other == name) {
            Some(index) => Ok(index),
            None => bail!("the map has no layer named {name:?}, only {:?}", names().collect::<Vec<_>>()),
        }
    }

    /// Every layer from back to front, those within groups too.
    pub fn layers(&self) -> &[MapLayer] {
        &self.layers
    }

    /// The layers, to change how they look.
    pub fn layers_mut(&mut self) -> &mut [MapLayer] {
        &mut self.layers
    }

    /// The tile in a cell. It is `None` if the cell is empty, or the map has no such cell or layer.
    /// Of a [stack](Self::stack) it is the lowest.
    pub fn get(&self, layer: usize, cell: impl Into<IVec2>) -> Option<Tile> {
        self.layers.get(layer)?.tiles()?.cells.get(cell.into())
    }

    /// Puts a tile in a cell, or empties it with `None`. If the map has no such layer, cell or
    /// tile, it does nothing. It replaces a whole [stack](Self::stack).
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn load(map: &mut TileMap, drill: Vec2) -> Result {
    /// let ground = map.find_layer("ground")?;
    /// map.set(ground, (3, 2), Tile::new(7));
    /// map.set(ground, map.cell_at(drill), None);
    /// # Ok(())
    /// # }
    /// ```
    pub fn set(&mut self, layer: usize, cell: impl Into<IVec2>, tile: impl Into<Option<Tile>>) {
        let (cell, tile) = (cell.into(), tile.into());
        let is_known = tile.is_none_or(|tile| self.tile_info(tile).is_some());
        let Some(MapLayer { content: Content::Tiles(layer), extras, .. }) = self.layers.get_mut(layer) else {
            return;
        };
        if !is_known || !layer.cells.limits.contains(cell) {
            return;
        }
        let Some(Extras { grid, passes, .. }) = extras.as_deref_mut() else {
            return Survey::new(&self.tiles, &self.sheets, &self.grid).put(layer, cell, tile);
        };
        let survey = Survey::new(&self.tiles, &self.sheets, grid);
        survey.put(layer, cell, tile);
        if !passes.is_empty() {
            stack::replace(passes, cell, tile, Cells::new(layer.cells.limits), survey);
        }
    }

    /// Every tile in a cell, from back to front. Only LDtk stacks them. A tile that is off the grid
    /// counts for the cell that holds its middle.
    pub fn stack(&self, layer: usize, cell: impl Into<IVec2>) -> impl Iterator<Item = Tile> {
        let (cell, grid) = (cell.into(), self.grid_of(layer));
        let passes = self.layers.get(layer).map_or(&[][..], MapLayer::passes);
        let alone = self.get(layer, cell).filter(|_| passes.is_empty());
        alone.into_iter().chain(passes.iter().flat_map(move |pass| pass.tiles_in(cell, grid)))
    }

    /// The value in a cell of an IntGrid layer from LDtk, or 0 if it is empty. It is the int property
    /// `value` of the cell's tile, so a map from Tiled can have values too.
    pub fn int_value(&self, layer: usize, cell: impl Into<IVec2>) -> i32 {
        let info = self.get(layer, cell).and_then(|tile| self.tile_info(tile));
        info.and_then(|info| info.properties().int(INT_VALUE)).unwrap_or(0)
    }

    /// Each cell of a layer that holds a tile. The same map gives the same order, but not row by row.
    pub fn cells(&self, layer: usize) -> impl Iterator<Item = (IVec2, Tile)> {
        self.layers.get(layer).and_then(MapLayer::tiles).into_iter().flat_map(|layer| layer.cells.tiles())
    }

    /// The objects of all layers.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.layers.iter().flat_map(MapLayer::objects)
    }

    /// A tile's picture, class, properties and collision shapes, whichever way it faces.
    #[inline]
    pub fn tile_info(&self, tile: Tile) -> Option<&TileInfo> {
        self.tiles.get(tile.index() as usize)
    }

    /// The tilesets of a map from Tiled or LDtk. One made in code has none.
    pub fn tilesets(&self) -> &[Tileset] {
        &self.tilesets
    }

    /// Makes the tile of this index show other tiles in turn, each for its duration, wherever it
    /// is used. The loop runs on the canvas's time. No frames make the tile still again.
    pub fn set_animation(&mut self, index: u32, frames: impl IntoIterator<Item = (u32, Duration)>) -> Result {
        let (frames, count) = (Frames::new(frames), self.tiles.len());
        let mut named = frames.iter().flat_map(Frames::indices).chain([index]);
        if let Some(missing) = named.find(|&index| index as usize >= count) {
            bail!("the map has {count} tiles, so none has the index {missing}");
        }
        drop(named);
        let index = index as usize;
        if Arc::strong_count(&self.tiles) > 1 {
            // Maps that shared a sheet would each repaint it with their own frames.
            self.tiles_version = Arc::new(());
        }
        Arc::make_mut(&mut self.tiles)[index].details.get_or_insert_default().animation = frames;
        self.animations_version = Arc::new(());
        if tile_sheets::sheet_of(&self.tiles[index], &self.tiles) != self.sheets[index] {
            self.survey();
        }
        Ok(())
    }

    /// The cell that holds a point, even outside the map. Layers' offsets are left out.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> IVec2 {
        self.grid.cell_at(point.into())
    }

    /// The rectangle around a cell, even outside the map. Layers' offsets are left out.
    pub fn cell_rect(&self, cell: impl Into<IVec2>) -> Rect {
        self.grid.cell_rect(cell.into())
    }

    /// The cell of one layer that holds a point, by that layer's offset and, in LDtk, its own grid size.
    pub fn layer_cell_at(&self, layer: usize, point: impl Into<Vec2>) -> IVec2 {
        self.grid_of(layer).cell_at(point.into() - self.offset_of(layer))
    }

    /// The rectangle around a cell of one layer, by that layer's offset and, in LDtk, its own grid size.
    pub fn layer_cell_rect(&self, layer: usize, cell: impl Into<IVec2>) -> Rect {
        self.grid_of(layer).cell_rect(cell.into()).moved(self.offset_of(layer))
    }

    /// The width and height of a cell in pixels. A level from LDtk takes it from its front IntGrid layer,
    /// or else from its front layer of tiles.
    pub fn cell_size(&self) -> Vec2 {
        self.grid.cell_size
    }

    /// How the cells are laid out.
    pub fn orientation(&self) -> Orientation {
        self.grid.orientation
    }

    /// The number of columns and rows. An infinite map counts those within its [bounds](Self::bounds).
    pub fn size_in_cells(&self) -> IVec2 {
        self.extent().size()
    }

    /// The pixels that the cells cover, to keep a camera within. For an infinite map these are the
    /// 16x16 chunks that have held a tile, and may start left of or above (0, 0).
    pub fn bounds(&self) -> Rect {
        self.level_size.map_or_else(|| self.grid.bounds(self.extent()), |size| Rect::at(Vec2::ZERO, size))
    }

    /// The bounds, grown to hold all that can be drawn without parallax: moved layers, oversize
    /// tiles, tile objects, and one copy of each image layer.
    pub fn art_bounds(&self) -> Rect {
        let layers = self.layers.iter().enumerate().filter_map(|(index, layer)| {
            let (grid, extras) = (self.grid_of(index), layer.extras.as_deref());
            let art = match (&layer.content, layer.passes()) {
                (Content::Tiles(layer), []) => layer.art_bounds(grid)?,
                (Content::Tiles(_), passes) => {
                    passes.iter().filter_map(|pass| pass.art_bounds(grid)).reduce(Rect::union)?
                }
                (Content::Objects(layer), _) => layer.drawn.bounds()?,
                (Content::Image { image, .. }, _) => {
                    Rect::at(Vec2::ZERO, image.size() * extras.map_or(Vec2::ONE, |extras| extras.scale))
                }
                (Content::Group, _) => return None,
            };
            let art = extras.map_or(Some(art), |extras| art.intersection(extras.crop))?;
            art.has_area().then(|| art.moved(self.look(index).offset))
        });
        layers
            .chain(Some(self.bounds()).filter(|bounds| bounds.has_area()))
            .reduce(Rect::union)
            .unwrap_or_default()
    }

    /// The colour that the editor shows behind the map, or a transparent one. Drawing the map leaves it
    /// out: clear the canvas to it first.
    pub fn background_color(&self) -> Color {
        self.background_color
    }

    /// The map's class, which may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// The map's custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    fn extent(&self) -> CellRange {
        if self.limits != Self::PLANE {
            return self.limits;
        }
        let extents = self.layers.iter().filter_map(MapLayer::tiles).map(|layer| layer.cells.extent);
        extents.fold(CellRange::default(), CellRange::union)
    }

    /// A layer's index and then those of the groups around it, from the inside out.
    fn lineage(&self, layer: usize) -> impl Iterator<Item = usize> {
        // Only looking backwards keeps this finite even if the layers were swapped about.
        std::iter::successors(Some(layer), |&child| {
            self.layers[child].parent.filter(|&parent| parent < child)
        })
    }

    /// How a layer looks within its groups.
    pub(crate) fn look(&self, layer: usize) -> Inherited {
        self.lineage(layer).map(|index| self.layers[index].look).fold(Inherited::PLAIN, Inherited::within)
    }

    /// A layer's own grid, or else the map's.
    pub(crate) fn grid_of(&self, layer: usize) -> &Grid {
        let extras = self.layers.get(layer).and_then(|layer| layer.extras.as_ref());
        extras.map_or(&self.grid, |extras| &extras.grid)
    }

    fn offset_of(&self, layer: usize) -> Vec2 {
        if layer < self.layers.len() { self.look(layer).offset } else { Vec2::ZERO }
    }

    /// Works out afresh how each tile and layer is drawn, after the tiles have changed.
    pub(crate) fn survey(&mut self) {
        self.tiles_version = Arc::new(());
        self.sheets = self.tiles.iter().map(|info| tile_sheets::sheet_of(info, &self.tiles)).collect();
        self.survey_layers();
    }

    /// Works out afresh how each layer is drawn, after its cells or the grid have changed.
    pub(crate) fn survey_layers(&mut self) {
        for MapLayer { content, extras, .. } in &mut self.layers {
            let Content::Tiles(layer) = content else { continue };
            let (grid, passes) = match extras.as_deref_mut() {
                Some(Extras { grid, passes, .. }) => (&*grid, &mut passes[..]),
                None => (&self.grid, &mut [][..]),
            };
            let survey = Survey::new(&self.tiles, &self.sheets, grid);
            survey.refresh(layer);
            passes.iter_mut().for_each(|pass| pass.survey(survey));
        }
    }
}

impl fmt::Debug for TileMap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let size = self.size_in_cells();
        write!(f, "TileMap({}x{}, {:?}, {:?})", size.x, size.y, self.orientation(), self.layers)
    }
}
