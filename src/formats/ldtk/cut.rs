//! How a tileset's image is cut into tiles.

use glam::{IVec2, UVec2};

use super::schema::TilesetDefinition;
use crate::art::Image;
use crate::art::image::MAX_SIDE;
use crate::art::pixels::{Area, Pixels};
use crate::base::{Color, Result, bail};

/// All in pixels.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub image_size: UVec2,
    pub tile_side: u32,
    padding: u32,
    /// From one tile to the next.
    pitch: u32,
}

impl Cut {
    /// For an image of the size that the project states.
    pub fn stated(definition: &TilesetDefinition) -> Result<Self> {
        let length = |name, length: i32, least| match u32::try_from(length) {
            Ok(length) if (least..=MAX_SIDE).contains(&length) => Ok(length),
            _ => bail!("`{name}` is {length}, but must be from {least} to the limit of {MAX_SIDE}"),
        };
        let tile_side = length("tileGridSize", definition.tile_grid_size.0, 1)?;
        Ok(Self {
            image_size: IVec2::new(definition.px_wid.0, definition.px_hei.0).max(IVec2::ZERO).as_uvec2(),
            tile_side,
            padding: length("padding", definition.padding.0, 0)?,
            pitch: tile_side + length("spacing", definition.spacing.0, 0)?,
        })
    }

    pub fn with_image_size(self, image_size: UVec2) -> Self {
        Self { image_size, ..self }
    }

    /// Unlike Tiled, LDtk counts a column or row that the image's edge cuts through.
    pub fn columns_and_rows(self) -> UVec2 {
        self.image_size.map(|side| side.saturating_sub(2 * self.padding).div_ceil(self.pitch))
    }

    pub fn count(self) -> u64 {
        u64::from(self.columns_and_rows().x) * u64::from(self.columns_and_rows().y)
    }

    /// The pixels of the tiles that reach past the image, each of which is copied to make it whole.
    pub fn copied_pixels(self) -> u64 {
        let room =
            self.image_size.map(|side| (side + self.pitch - self.tile_side).saturating_sub(self.padding));
        let whole = (room / self.pitch).min(self.columns_and_rows());
        (self.count() - u64::from(whole.x) * u64::from(whole.y)) * u64::from(self.tile_side).pow(2)
    }

    /// The column and row of the tile with this id.
    pub fn place_of(self, id: u32) -> Option<UVec2> {
        let columns = self.columns_and_rows().x;
        Some(UVec2::new(id.checked_rem(columns)?, id / columns))
    }

    pub fn id_at(self, place: UVec2) -> Option<u32> {
        let size = self.columns_and_rows();
        place.cmplt(size).all().then(|| place.y * size.x + place.x)
    }

    /// The id of the tile that a point of the image belongs to, and how far the point is from its corner.
    pub fn locate(self, point: IVec2) -> Option<(u32, IVec2)> {
        let inside = UVec2::try_from(point).ok().filter(|point| point.cmplt(self.image_size).all())?;
        let last = self.columns_and_rows().saturating_sub(UVec2::ONE);
        let place = (inside.saturating_sub(UVec2::splat(self.padding)) / self.pitch).min(last);
        Some((self.id_at(place)?, point - self.corner(place).as_ivec2()))
    }

    fn corner(self, place: UVec2) -> UVec2 {
        place * self.pitch + self.padding
    }

    /// Each tile's picture, in order of id.
    pub fn pictures(self, image: &Image) -> impl Iterator<Item = Image> {
        let (grid, size) = (self.columns_and_rows(), UVec2::splat(self.tile_side));
        let places = (0..grid.y).flat_map(move |y| (0..grid.x).map(move |x| UVec2::new(x, y)));
        places.map(move |place| {
            let area = Area { position: self.corner(place), size }.intersection(image.area);
            let part = Image { area, ..image.clone() };
            if area.size == size { part } else { padded(&part, size) }
        })
    }
}

/// A smaller picture would not fill its cell, and so cost its layer a quad for each tile.
fn padded(part: &Image, size: UVec2) -> Image {
    let mut colors = vec![Color::TRANSPARENT; size.element_product() as usize];
    for (target, row) in colors.chunks_mut(size.x as usize).zip(part.rows()) {
        target[..row.len()].copy_from_slice(row);
    }
    Image::whole(Pixels::new(size, colors))
}
