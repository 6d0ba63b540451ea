use glam::Vec2;

use crate::art::Image;

/// Names a glyph within its face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum GlyphId {
    Index(u32),
    /// The box that stands for a character that the face lacks.
    Missing,
    /// Takes room and draws nothing.
    Blank,
}

/// A glyph in its place in a paragraph, before the paragraph is broken into lines.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub id: GlyphId,
    /// Where its character starts, in bytes. The glyphs of a letter and its marks share one.
    pub source: usize,
    /// From the pen, which runs along the top of the line.
    pub offset: Vec2,
    pub advance: f32,
}

/// A glyph's pixels, and where their corner lies from the pen.
#[derive(Clone, Debug, Default)]
pub(super) struct GlyphImage {
    pub image: Image,
    pub offset: Vec2,
}

/// Controls, joiners, direction marks and the like, which get no box when a face lacks them.
pub(super) fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
