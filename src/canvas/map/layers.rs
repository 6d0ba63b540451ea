//! Turns the visible part of one layer into quads.

use std::time::Duration;

use glam::{BVec2, Vec2};

use crate::art::map::grid::Grid;
use crate::art::map::layer::{Content, ObjectLayer, TileLayer};
use crate::art::map::stack::{LooseTiles, Pass};
use crate::art::map::tile_sheets::{SheetId, tiles_a_sheet};
use crate::art::{Image, MapLayer, ObjectShape, Orientation, Tile, TileInfo, TileMap};
use crate::base::Rect;
use crate::canvas::cell_grid::CellGrid;
use crate::canvas::view::snap;
use crate::canvas::{Canvas, Filter, Style};

/// From this many picture pixels per cell, a quad for each tile is cheaper than a pass for each sheet.
const LARGE_CELL: f32 = 32.0 * 32.0;

/// From this many, only a tile's own quad can be cut down precisely enough.
const ENORMOUS_CELL: f32 = 8192.0 * 8192.0;

pub(super) struct LayerPainter<'a> {
    pub canvas: &'a mut Canvas,
    pub map: &'a TileMap,
    pub grid: &'a Grid,
    /// Where the layer's point (0, 0) is in the world.
    pub origin: Vec2,
    pub style: Style,
    pub time: Duration,
}

impl LayerPainter<'_> {
    pub fn paint(self, layer: &MapLayer) {
        let Some(extras) = layer.extras.as_ref().filter(|extras| extras.spills) else {
            return self.content(layer);
        };
        let Self { canvas, map, grid, origin, style, time } = self;
        canvas.with_clip(extras.crop.moved(origin), |canvas| {
            LayerPainter { canvas, map, grid, origin, style, time }.content(layer);
        });
    }

    fn content(mut self, layer: &MapLayer) {
        // A picture pixel to spare covers snapping.
        let view = self.canvas.visible().grown(self.canvas.view().pixel()).moved(-self.origin);
        if !view.has_area() {
            return;
        }
        match (&layer.content, layer.passes()) {
            (Content::Tiles(cells), []) => self.cells(cells, view),
            (Content::Tiles(_), passes) => {
                for pass in passes {
                    match pass {
                        Pass::Cells { layer, opacity } => self.faded(*opacity).cells(layer, view),
                        Pass::Loose(loose) => self.faded(1.0).loose_tiles(loose, view),
                    }
                }
            }
            (Content::Objects(objects), _) => self.objects(objects, view),
            (Content::Image { image, repeat }, _) => match &layer.extras {
                Some(extras) if extras.scale != Vec2::ONE => self.scaled_image(image, extras.scale),
                _ => self.image(image, *repeat, view),
            },
            (Content::Group, _) => {}
        }
    }

    fn faded(&mut self, opacity: f32) -> LayerPainter<'_> {
        let style = Style { tint: self.style.tint.with_opacity(opacity), ..self.style };
        LayerPainter { canvas: self.canvas, style, ..*self }
    }

    fn cells(self, layer: &TileLayer, view: Rect) {
        if self.suits_blocks(layer) { self.blocks(layer, view) } else { self.tiles(layer, view) }
    }

    fn suits_blocks(&self, layer: &TileLayer) -> bool {
        let cell_area = (self.grid.cell_size * self.canvas.view().scale).element_product();
        let has_one_sheet = layer.tally.sheets_in_use().count() <= 1;
        let is_reduced = self.style.filter == Filter::Mipmapped && self.canvas.view().scale < 1.0;
        layer.tally.misfits == 0
            && !is_reduced
            && self.canvas.margin_of(&self.style) == 0
            && (cell_area < LARGE_CELL || (has_one_sheet && cell_area < ENORMOUS_CELL))
    }

    /// One quad for each block of cells and each sheet.
    fn blocks(self, layer: &TileLayer, view: Rect) {
        let Self { canvas, map, grid, origin, style, time } = self;
        let range = grid.cells_cornered_in(view, layer.cells.extent);
        let tile_size = grid.cell_size.as_uvec2();
        let tiles_a_sheet = tiles_a_sheet(tile_size);
        for sheet_number in layer.tally.sheets_in_use() {
            let (id, mut sheet) = (SheetId::new(sheet_number, tile_size), None);
            layer.cells.for_blocks_in(range, |block| {
                let sheet = sheet.get_or_insert_with(|| canvas.tile_sheets.get(map, id, time, canvas.now));
                let (cells, first_cell) = (&block.cells, block.range.start);
                canvas.cell_grid(CellGrid {
                    cells,
                    origin,
                    first_cell,
                    tile_size,
                    sheet,
                    sheet_number,
                    tiles_a_sheet,
                    style,
                });
            });
        }
    }

    /// One quad for each tile.
    fn tiles(self, layer: &TileLayer, view: Rect) {
        let (map, grid, origin) = (self.map, self.grid, self.snapped_origin());
        // At a zoom that is not whole, slanted edges would part if each tile snapped by itself.
        let snaps = grid.orientation == Orientation::Orthogonal || self.canvas.view().scale.fract() == 0.0;
        let mut search = std::mem::take(&mut self.canvas.search);
        search.for_tiles_in(grid, layer, view, |corner, tile| {
            let Some((info, picture)) = picture_of(map, tile, self.time) else { return };
            // Odd-sized diamonds would stand on half pixels.
            let corner = snap(corner);
            let corners = info.place_in_cell(tile, picture.size(), grid);
            self.canvas.stamp(picture, corners.map(|point| origin + (corner + point)), &self.style, snaps);
        });
        self.canvas.search = search;
    }

    /// A layer of tiles snaps as a whole.
    fn snapped_origin(&self) -> Vec2 {
        let scale = self.canvas.view().scale;
        if self.canvas.view().snap { snap(self.origin * scale) / scale } else { self.origin }
    }

    fn loose_tiles(self, tiles: &LooseTiles, view: Rect) {
        let (map, origin) = (self.map, self.snapped_origin());
        let mut search = std::mem::take(&mut self.canvas.search);
        search.for_loose_tiles_in(tiles, view, |loose| {
            let Some(tile) = loose.tile else { return };
            let Some((info, picture)) = picture_of(map, tile, self.time) else { return };
            let shifted = (loose.source_shift != Vec2::ZERO).then(|| {
                Image::whole(picture.pixels.clone()).region(picture.area.to_rect().moved(loose.source_shift))
            });
            let picture = shifted.as_ref().unwrap_or(picture);
            let corners = info.place_in_cell(tile, picture.size(), self.grid);
            let style = Style { tint: self.style.tint.with_opacity(loose.opacity), ..self.style };
            self.canvas.stamp(picture, corners.map(|point| origin + (loose.corner + point)), &style, true);
        });
        self.canvas.search = search;
    }

    fn objects(self, layer: &ObjectLayer, view: Rect) {
        let mut search = std::mem::take(&mut self.canvas.search);
        search.for_objects_in(layer, view, |object| {
            if object.visible
                && let ObjectShape::Tile(tile) = object.shape
                && let Some((info, picture)) = picture_of(self.map, tile, self.time)
            {
                let corners = info.place_as(object, tile, picture.size()).map(|point| self.origin + point);
                let style = Style { tint: self.style.tint.with_opacity(object.opacity), ..self.style };
                self.canvas.stamp(picture, corners, &style, true);
            }
        });
        self.canvas.search = search;
    }

    /// Unsnapped, since moving an edge would change which texels all the pixels show.
    fn scaled_image(self, image: &Image, scale: Vec2) {
        let size = image.size() * scale;
        let corners = [Vec2::ZERO, size.with_y(0.0), size.with_x(0.0)].map(|corner| self.origin + corner);
        self.canvas.stamp(image, corners, &self.style, false);
    }

    fn image(self, image: &Image, repeat: BVec2, view: Rect) {
        // Whole copies, from the first to the last in view.
        let size = image.size();
        let first = Vec2::select(repeat, (view.position() / size).floor(), Vec2::ZERO);
        let end = Vec2::select(repeat, (view.end() / size).ceil(), Vec2::ONE);
        let Style { tint, blend, filter, .. } = self.style;
        let draw = self
            .canvas
            .sprite_for_caller(image, self.origin + first * size)
            .tint(tint)
            .blend(blend)
            .filter(filter);
        if repeat.any() {
            draw.size((end - first) * size).repeat(Vec2::ZERO);
        }
    }
}

/// A tile, and the picture that it shows at `time`.
#[inline]
fn picture_of(map: &TileMap, tile: Tile, time: Duration) -> Option<(&TileInfo, &Image)> {
    let info = map.tile_info(tile)?;
    Some((info, &map.tiles[info.shown_at(time) as usize].image))
}
