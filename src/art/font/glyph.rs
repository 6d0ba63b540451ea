//! What faces, lines and drawing pass between them.

use glam::{Vec2, Vec4};

use crate::art::Image;

/// The size that text is set at, and whether it may lie between pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub size: f32,
    pub smooth: bool,
}

/// The measures of a face at one size. All but `unit` are in font pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Metrics {
    /// The logical pixels in one font pixel.
    pub unit: f32,
    pub line_height: f32,
    /// From the top of the line.
    pub baseline: f32,
    /// The advance of a space.
    pub space: f32,
}

/// Names a glyph within its face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GlyphId {
    Index(u32),
    /// The box that stands for a character that the face lacks.
    Missing,
    /// Takes room and draws nothing.
    Blank,
}

/// The part that a glyph plays in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Letter,
    /// Of a script whose letters touch, which letter spacing would tear apart.
    Joined,
    Space,
    Tab,
    /// Closes each paragraph, the last one too.
    End,
}

/// A glyph of a text. Slots stay in the order of reading, whichever way their line runs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub id: GlyphId,
    pub role: Role,
    /// Where its letter starts, in bytes. The glyphs of a letter and its marks share one.
    pub source: usize,
    /// Which of the text's fonts it is set in.
    pub font: u32,
    /// Which face of that font has it: 0 for the font's own, then its fallbacks.
    pub face: u8,
    /// Its depth in Unicode's bidirectional algorithm. Odd levels run from right to left.
    pub level: u8,
    /// Where its image is measured from. That is from the pen on the baseline until the slot is in
    /// a line, and then from the text's anchor.
    pub origin: Vec2,
    pub advance: f32,
    /// Where its advance starts, from the text's anchor, once it is in a line.
    pub left: f32,
}

impl Slot {
    #[inline]
    pub fn new(id: GlyphId, role: Role, source: usize, origin: Vec2, advance: f32) -> Self {
        Self {
            id,
            role,
            source,
            font: 0,
            face: 0,
            level: 0,
            origin,
            advance,
            left: 0.0,
        }
    }

    pub fn same_letter(&self, other: &Self) -> bool {
        self.source == other.source
    }

    pub fn is_right_to_left(&self) -> bool {
        self.level % 2 == 1
    }
}

/// A glyph's pixels, and where their corner lies from its origin.
#[derive(Clone, Debug, Default)]
pub(crate) struct GlyphImage {
    pub image: Image,
    pub offset: Vec2,
    /// Two zeros and the image's size: what its top left and bottom right add to `offset`.
    pub span: Vec4,
    /// Whether it keeps its own colours in text of any colour, as an emoji does.
    pub is_emoji: bool,
}

impl GlyphImage {
    pub fn new(image: Image, offset: Vec2) -> Self {
        let span = Vec4::from((Vec2::ZERO, image.size()));
        Self { image, offset, span, is_emoji: false }
    }
}

/// Controls, joiners, direction marks and the like, which get no box when a face lacks them.
pub(crate) fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
