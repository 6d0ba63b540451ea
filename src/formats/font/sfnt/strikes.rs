//! Colour glyphs that are stored as pictures at a few sizes, in a CBDT or sbix table.

use glam::{UVec2, Vec2, Vec4};
use image::Rgba32FImage;
use image::imageops::{FilterType, resize};
use skrifa::GlyphId;
use skrifa::font::glyph::bitmap::{Origin, Pixels};

use super::composite::{premultiplied, to_glyph};
use super::outlines::MAX_REACH;
use crate::art::Image;
use crate::art::font::glyph::GlyphImage;
use crate::art::font::vector::Finish;

/// The longest side of a stored picture.
const MAX_SIDE: u32 = 1024;

/// The glyph's picture at `size` pixels to the em, on whole pixels. `None` if it has none.
pub(super) fn scaled(font: &skrifa::Font, glyph: GlyphId, size: f32, finish: Finish) -> Option<GlyphImage> {
    let bitmap = font.bitmap_strikes().select_bitmap(glyph, Some(size))?;
    let stored = UVec2::new(bitmap.width(), bitmap.height());
    let scale = size / Vec2::new(bitmap.ppem_x().into(), bitmap.ppem_y().into());
    let scaled = (stored.as_vec2() * scale).round().max(Vec2::ONE);
    if stored.min_element() == 0 || stored.max_element() > MAX_SIDE || scaled.max_element() > MAX_REACH {
        return None;
    }
    let levels: Vec<f32> = match bitmap.pixels() {
        Pixels::Png(png) => {
            // The signature, and then the header's own size, so that no huge picture is decoded.
            let header = [stored.x, stored.y].map(u32::to_be_bytes);
            if !png.starts_with(b"\x89PNG") || png.get(16..24)? != header.as_flattened() {
                return None;
            }
            Image::from_bytes(png).ok()?.colors().flat_map(|color| premultiplied(color).to_array()).collect()
        }
        Pixels::Bgra(bgra) => {
            let colors = bgra.data().as_chunks().0.iter().take(stored.element_product() as usize);
            colors.flat_map(|&[b, g, r, a]| [r, g, b, a].map(|level| f32::from(level) / 255.0)).collect()
        }
        Pixels::Mask(_) => return None,
    };
    let (picture, scaled) = (Rgba32FImage::from_raw(stored.x, stored.y, levels)?, scaled.as_uvec2());
    let picture = resize(&picture, scaled.x, scaled.y, FilterType::Triangle);
    let colors: Vec<Vec4> = picture.pixels().map(|pixel| Vec4::from_array(pixel.0)).collect();

    let outer =
        Vec2::new(bitmap.x_bearing() as f32, bitmap.y_bearing() as f32) / f32::from(font.units_per_em());
    let rise = if bitmap.origin() == Origin::BottomLeft { stored.y as f32 } else { 0.0 };
    let inner = Vec2::new(bitmap.inner_x_bearing() as f32, bitmap.inner_y_bearing() as f32 + rise);
    let corner = (outer * size + inner * scale) * Vec2::new(1.0, -1.0);
    to_glyph(&colors, scaled, corner.round(), finish)
}
