//! Faces whose glyphs are parts of images.

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::glyph::{GlyphId, GlyphImage, Slot, is_invisible};
use super::mask::Mask;
use crate::art::Image;

pub(crate) struct BitmapFace {
    /// The font size at which a pixel of a glyph is one logical pixel.
    pub(super) size: f32,
    pub(super) line_height: f32,
    images: Vec<GlyphImage>,
    /// Each character's glyph and advance.
    characters: FxHashMap<char, (GlyphId, f32)>,
    kerning: FxHashMap<(char, char), f32>,
    missing: GlyphImage,
    missing_advance: f32,
}

impl BitmapFace {
    /// A face without glyphs. `baseline` is measured from the top of the line.
    pub fn new(size: f32, line_height: f32, baseline: f32) -> Self {
        let frame = Vec2::new(0.5 * size, (0.7 * size).min(baseline)).round().max(Vec2::splat(3.0));
        Self {
            size,
            line_height,
            images: Vec::new(),
            characters: FxHashMap::default(),
            kerning: FxHashMap::default(),
            missing: Mask::frame(frame, Vec2::new(0.0, baseline - frame.y)).to_glyph(),
            missing_advance: frame.x + (0.1 * size).round().max(1.0),
        }
    }

    /// Adds a character, whose image lies at `offset` from the pen at the top of the line.
    pub fn add(&mut self, character: char, image: Image, offset: Vec2, advance: f32) {
        self.characters.insert(character, (GlyphId::Index(self.images.len() as u32), advance));
        self.images.push(GlyphImage { image, offset });
    }

    /// Replaces the box that stands for a missing character.
    pub fn set_missing(&mut self, image: Image, offset: Vec2, advance: f32) {
        (self.missing, self.missing_advance) = (GlyphImage { image, offset }, advance);
    }

    #[cfg(feature = "bmfont")]
    pub fn kern(&mut self, first: char, second: char, amount: f32) {
        self.kerning.insert((first, second), amount);
    }

    pub(super) fn space(&self) -> f32 {
        self.characters.get(&' ').map_or(self.missing_advance, |&(_, advance)| advance)
    }

    pub(super) fn shape(&self, text: &str, slots: &mut Vec<Slot>) {
        let mut previous = None;
        for (source, character) in text.char_indices() {
            let (id, advance) = match self.characters.get(&character) {
                Some(&glyph) => glyph,
                None if is_invisible(character) => continue,
                None if character.is_whitespace() => (GlyphId::Blank, self.space()),
                None => (GlyphId::Missing, self.missing_advance),
            };
            if let Some(first) = previous.replace(character)
                && let Some(amount) = self.kerning.get(&(first, character))
                && let Some(last) = slots.last_mut()
            {
                last.advance += amount;
            }
            slots.push(Slot { id, source, offset: Vec2::ZERO, advance });
        }
    }

    pub(super) fn image(&self, id: GlyphId) -> &GlyphImage {
        match id {
            GlyphId::Index(index) => &self.images[index as usize],
            _ => &self.missing,
        }
    }
}
