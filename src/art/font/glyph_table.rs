//! The printable ASCII of a bitmap font as tables, from which a label is drawn in one tight loop.

use std::sync::Arc;

use glam::{Vec2, Vec4};

use super::glyph::GlyphImage;
use crate::art::Image;
use crate::art::pixels::Area;

const ASCII: usize = 128;

/// The glyphs that share their pixels and colour key with the first one. In most fonts that is all.
pub(crate) struct GlyphTable {
    pub image: Image,
    has: [bool; 256],
    cuts: [Cut; ASCII],
    /// By the first character and then the second. Empty in a font without kerning.
    kerning: Vec<f32>,
}

/// A glyph in the table.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cut {
    pub area: Area,
    /// As in `GlyphImage`.
    pub offset: Vec2,
    pub span: Vec4,
    advance: f32,
}

impl GlyphTable {
    pub(super) fn new() -> Self {
        Self {
            image: Image::default(),
            has: [false; 256],
            cuts: [Cut::default(); ASCII],
            kerning: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, character: char, glyph: &GlyphImage, advance: f32) {
        let Some(index) = index_of(character) else { return };
        let GlyphImage { ref image, offset, span, .. } = *glyph;
        if self.image.area.is_empty() {
            self.image = image.clone();
        }
        let is_alike =
            Arc::ptr_eq(&image.pixels, &self.image.pixels) && image.color_key == self.image.color_key;
        self.has[index] = is_alike || image.area.is_empty();
        self.cuts[index] = Cut { area: image.area, offset, span, advance };
    }

    #[cfg(feature = "bmfont")]
    pub(super) fn kern(&mut self, first: char, second: char, amount: f32) {
        if let Some((first, second)) = index_of(first).zip(index_of(second)) {
            self.kerning.resize(ASCII * ASCII, 0.0);
            self.kerning[first * ASCII + second] = amount;
        }
    }

    /// Whether every character of `text` is here. It then has no line ends or tabs.
    #[inline]
    pub fn has_all(&self, text: &str) -> bool {
        text.bytes().all(|byte| self.has[usize::from(byte)])
    }

    /// Gives each glyph that has ink, with the pen's x. The table must have all of the text.
    #[inline(always)]
    pub fn walk(&self, text: &str, mut visit: impl FnMut(&Cut, f32)) {
        let (kerning, mut row, mut pen) = (&*self.kerning, 0, 0.0);
        for index in text.bytes().map(|byte| usize::from(byte) % ASCII) {
            if let Some(amount) = kerning.get(row + index) {
                pen += amount;
            }
            let cut = &self.cuts[index];
            if !cut.area.is_empty() {
                visit(cut, pen);
            }
            (row, pen) = (index * ASCII, pen + cut.advance);
        }
    }
}

fn index_of(character: char) -> Option<usize> {
    matches!(character, ' '..='~').then_some(character as usize)
}
