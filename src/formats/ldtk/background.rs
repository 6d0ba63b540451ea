//! A level's background image, as an image layer.

use std::path::PathBuf;

use glam::{BVec2, Vec2};

use super::definitions::Definitions;
use super::schema::{self, BackgroundPlace};
use super::text::is;
use crate::art::map::layer::{Content, Extras};
use crate::art::{Image, MapLayer};
use crate::base::{Files, Rect, Result, bail};
use crate::formats::bitmap::{decode_measured, size_in_header};
use crate::formats::maps::limits::MAX_PIXELS;

/// It has a space, so that no layer of LDtk's can have it too.
const LAYER_NAME: &str = "background image";

pub(super) struct Background {
    path: PathBuf,
    place: BackgroundPlace,
    repeats: bool,
}

impl Background {
    /// LDtk saves no place for an image that it could not load, and shows none.
    pub fn of(level: &schema::Level, definitions: &Definitions) -> Option<Self> {
        Some(Self {
            path: Files::resolve(&definitions.path, level.bg_rel_path.as_deref()?),
            place: level.bg_place?,
            repeats: level.bg_mode.as_deref().is_some_and(|mode| is(mode, "Repeat")),
        })
    }

    pub fn empty_layer() -> MapLayer {
        MapLayer::plain(
            LAYER_NAME.to_owned(),
            Content::Image { image: Image::default(), repeat: BVec2::FALSE },
        )
    }

    /// The whole image is placed, and the level's edges crop it.
    pub fn layer(&self, level_size: Vec2, definitions: &Definitions) -> Result<MapLayer> {
        let image = self.image(definitions)?;
        let BackgroundPlace {
            top_left_px: [left, top],
            scale: [x_scale, y_scale],
            crop_rect: [x, y, ..],
        } = self.place;
        let scale = if self.repeats { Vec2::ONE } else { Vec2::new(x_scale.0, y_scale.0).max(Vec2::ZERO) };
        let mut cropped = Vec2::new(x.0, y.0) * scale;
        if scale == Vec2::ONE {
            // The texels that lie under the pixels' centres.
            cropped = (cropped + 0.5).floor();
        }
        let offset = Vec2::new(left.0, top.0) - cropped;
        let (level, picture) = (Rect::at(-offset, level_size), Rect::at(Vec2::ZERO, image.size() * scale));
        let spills = self.repeats || picture.intersection(level) != Some(picture);

        let content = Content::Image { image, repeat: BVec2::splat(self.repeats) };
        let mut layer = MapLayer::plain(LAYER_NAME.to_owned(), content);
        layer.look.offset = offset;
        layer.extras =
            Some(Box::new(Extras { scale, ..Extras::new(definitions.default_grid, level, spills) }));
        Ok(layer)
    }

    fn image(&self, definitions: &Definitions) -> Result<Image> {
        if let Some(image) = definitions.backgrounds.get(&self.path) {
            return Ok(image);
        }
        let image = definitions.files.parse(&self.path, |bytes| {
            let size = size_in_header(bytes)?;
            if definitions.tilesets.pixel_count + u64::from(size.element_product()) > MAX_PIXELS {
                bail!("it and the tilesets have more than the limit of {MAX_PIXELS} pixels together");
            }
            decode_measured(bytes, size)
        })?;
        definitions.backgrounds.insert(&self.path, &image);
        Ok(image)
    }
}
