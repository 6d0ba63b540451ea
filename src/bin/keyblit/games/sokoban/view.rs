//! How large the board is drawn, and which part of it is on the screen.

use keyblit::{Camera, IVec2, Image, Rect, Result, TileMap, Vec2};

use super::board::Board;
use super::panels::{BOARD_AREA, SCREEN};
use super::tiles::{self, ART_SIDE};

/// The sizes of cell, in pixels, that zooming in steps through.
const ZOOMS: [u32; 5] = [8, 16, 32, 48, 64];

pub struct View {
    /// The side of a cell on the screen, in pixels.
    pub side: u32,
    /// The side at which the whole board shows.
    fitting_side: u32,
    /// The side of a cell in the tiles and the map, which the camera enlarges by a whole number.
    pub tile_side: f32,
    pub tiles: Vec<Image>,
    pub map: TileMap,
}

impl View {
    /// Shows the whole board as large as it can be.
    pub fn fitting(board: &Board) -> Result<Self> {
        let largest = (BOARD_AREA.size() / board.size().as_vec2()).min_element() as u32;
        // Large cells are whole multiples of the art, and so stay crisp.
        let side = ZOOMS.into_iter().rfind(|&side| side <= largest && side > ART_SIDE).unwrap_or(largest);
        Self::new(board, side, side)
    }

    fn new(board: &Board, side: u32, fitting_side: u32) -> Result<Self> {
        let tile_side = if side.is_multiple_of(ART_SIDE) { ART_SIDE } else { side };
        let tiles = tiles::load(tile_side)?;
        let map = tiles::map(board, tiles.clone())?;
        Ok(Self { side, fitting_side, tile_side: tile_side as f32, tiles, map })
    }

    pub fn zoom_in(&mut self, board: &Board) -> Result {
        if let Some(side) = ZOOMS.into_iter().find(|&side| side > self.side) {
            *self = Self::new(board, side, self.fitting_side)?;
        }
        Ok(())
    }

    pub fn zoom_out(&mut self, board: &Board) -> Result {
        if self.side > self.fitting_side {
            let side = ZOOMS.into_iter().rfind(|&side| side < self.side).unwrap_or(0);
            *self = Self::new(board, side.max(self.fitting_side), self.fitting_side)?;
        }
        Ok(())
    }

    /// Centres a board that fits. On one that does not, it follows `player`, given in cells.
    pub fn camera(&self, player: Vec2) -> Camera {
        let zoom = self.side as f32 / self.tile_side;
        let middle = self.map.bounds().center();
        let slack = (middle - BOARD_AREA.size() / zoom / 2.0).max(Vec2::ZERO);
        let center = ((player + 0.5) * self.tile_side).clamp(middle - slack, middle + slack);
        Camera::at(center + (SCREEN.center() - BOARD_AREA.center()) / zoom).with_zoom(zoom)
    }

    /// Where a cell is for the camera.
    pub fn cell_rect(&self, cell: Vec2) -> Rect {
        Rect::at(cell * self.tile_side, Vec2::splat(self.tile_side))
    }

    /// The cell under a point of the screen.
    pub fn cell_at(&self, point: Vec2, player: Vec2) -> Option<IVec2> {
        let world = self.camera(player).to_world(point, SCREEN.size());
        BOARD_AREA.contains(point).then(|| (world / self.tile_side).floor().as_ivec2())
    }
}
