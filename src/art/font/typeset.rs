//! Text that is laid out and ready to be drawn, as images and rectangles.

use glam::Vec2;

use super::cache::{Cache, Key};
use super::face::{Face, Look};
use super::glyph::{GlyphId, GlyphImage};
use super::layout::Layout;
use super::mask::Mask;
use crate::art::Image;
use crate::base::Rect;

/// The widest outline, in pixels of a glyph's image.
const MAX_OUTLINE: f32 = 64.0;

/// A face with all that it remembers between draws. Fonts of every size share one.
pub(crate) struct Typeset {
    pub(super) face: Face,
    pub(super) layout: Layout,
    pub(super) look: Look,
    /// The logical pixels in a font pixel, at the scale of the draw.
    pub(super) unit: f32,
    cache: Cache,
}

impl Typeset {
    pub(super) fn new(face: Face, look: Look) -> Self {
        Self {
            face,
            layout: Layout::default(),
            look,
            unit: 1.0,
            cache: Cache::default(),
        }
    }

    /// Gives each glyph's image and its logical rectangle from the text's anchor. An `outline` of
    /// more than 0 font pixels gives white silhouettes that much bigger instead. `density` is the
    /// picture pixels in a logical one.
    #[cfg_attr(not(feature = "ttf"), expect(unused_variables, reason = "only vector faces get sharper"))]
    pub fn for_each_glyph(&mut self, density: f32, outline: f32, mut draw: impl FnMut(&Image, Rect)) {
        let mut draw = |glyph: &GlyphImage, pen: Vec2, pixel: f32| {
            if !glyph.image.area.is_empty() {
                draw(&glyph.image, Rect::at((pen + glyph.offset) * pixel, glyph.image.size() * pixel));
            }
        };
        match &mut self.face {
            Face::Bitmap(face) => {
                let outline = radius(outline);
                for &(id, pen) in &self.layout.glyphs {
                    let mut glyph = face.image(id);
                    if outline > 0 {
                        glyph =
                            self.cache.get(bitmap_key(id, outline), || outlined(Mask::of(glyph), outline));
                    }
                    draw(glyph, pen, self.unit);
                }
            }
            #[cfg(feature = "ttf")]
            Face::Vector(face) => {
                let (detail, size) = super::vector::detail(self.look, self.unit * density);
                let outline = radius(outline * detail);
                for &(id, pen) in &self.layout.glyphs {
                    let (pen, phase) = super::vector::place(self.look, pen * detail);
                    let key = Key { id, size: size.to_bits(), phase, outline };
                    let glyph = self.cache.get(key, || outlined(face.mask(id, size, phase), outline));
                    draw(glyph, pen, self.unit / detail);
                }
            }
        }
    }
}

fn bitmap_key(id: GlyphId, outline: u8) -> Key {
    Key { id, size: 0, phase: None, outline }
}

fn outlined(mask: Mask, radius: u8) -> GlyphImage {
    mask.grown(radius.into()).to_glyph()
}

fn radius(width: f32) -> u8 {
    if width > 0.0 { width.round().clamp(1.0, MAX_OUTLINE) as u8 } else { 0 }
}
