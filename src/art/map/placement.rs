//! Where a tile's picture lands, once it is scaled, turned and flipped.

use std::f32::consts::FRAC_PI_3;

use glam::{BVec2, Vec2};

use super::grid::Grid;
use super::tileset::Fit;
use super::{MapObject, Tile, TileInfo};
use crate::base::Rect;

/// The places of a picture's top left, top right and bottom left corners.
pub(crate) type Corners = [Vec2; 3];

impl Fit {
    /// The scale at which a picture of `size` is drawn in `room`.
    #[inline]
    pub fn scale(self, size: Vec2, room: Vec2) -> Vec2 {
        let scale = room / size.max(Vec2::ONE);
        if self.keep_aspect { Vec2::splat(scale.min_element()) } else { scale }
    }

    /// Half the size of a picture as it is drawn in `room`, negative along a flipped axis.
    #[inline]
    fn half_size(self, size: Vec2, room: Vec2, tile: Tile) -> Vec2 {
        let drawn = if self.keep_aspect { size * self.scale(size, room) } else { room };
        let half = |flipped| if flipped { -0.5 } else { 0.5 };
        drawn * Vec2::new(half(tile.flip_x()), half(tile.flip_y()))
    }
}

impl Grid {
    /// Where a picture of `size` lies from the top left of its cell, by LDtk's rule.
    #[inline]
    pub fn pivoted(&self, tile: Tile, size: Vec2) -> Rect {
        let pivot = self.pivot.unwrap_or_default();
        let pivot = Vec2::select(BVec2::new(tile.flip_x(), tile.flip_y()), 1.0 - pivot, pivot);
        Rect::at(pivot * (self.box_size - size), size)
    }
}

impl TileInfo {
    /// Where a picture of `size`, this tile's or a frame's, lands from the top left of a cell's box.
    #[inline]
    pub(crate) fn place_in_cell(&self, tile: Tile, size: Vec2, grid: &Grid) -> Corners {
        let room = if self.fit.to_cell { grid.cell_size } else { self.image.size() };
        let foot = Vec2::new(0.0, grid.box_size.y) + self.fit.offset * self.fit.scale(size, room);
        let center_of = |room: Vec2| match grid.pivot {
            None => foot + room * Vec2::new(0.5, -0.5),
            Some(_) => grid.pivoted(tile, room).center(),
        };
        let half = self.fit.half_size(size, room, tile);
        let (right, down) = (half.with_y(0.0), half.with_x(0.0));
        let sixths = u8::from(tile.transpose()) + 2 * u8::from(tile.hex_turn());
        if grid.is_hexagonal() && sixths > 0 {
            let turn = Vec2::from_angle(f32::from(sixths) * FRAC_PI_3);
            corners(center_of(room), turn.rotate(right), turn.rotate(down))
        } else if tile.transpose() {
            let (right, down) =
                (Vec2::new(0.0, half.x.copysign(half.y)), Vec2::new(half.y.copysign(half.x), 0.0));
            corners(center_of(Vec2::new(room.y, room.x)), right, down)
        } else {
            corners(center_of(room), right, down)
        }
    }

    /// Where a picture of `size` lands when this tile is an object's.
    pub(crate) fn place_as(&self, object: &MapObject, tile: Tile, size: Vec2) -> Corners {
        let half = self.fit.half_size(size, object.frame.size(), tile);
        let turn = Vec2::from_angle(object.rotation);
        corners(object.frame.center(), half.with_y(0.0), half.with_x(0.0))
            .map(|corner| object.position + turn.rotate(corner))
    }
}

#[inline]
fn corners(center: Vec2, right: Vec2, down: Vec2) -> Corners {
    [center - right - down, center + right - down, center - right + down]
}

pub(crate) fn around([top_left, top_right, bottom_left]: Corners) -> Rect {
    Rect::around([top_left, top_right, bottom_left, top_right + bottom_left - top_left])
}
