use super::cache::GlyphCache;
use super::options::TextOptions;
use crate::art::font::layout::Letter;

/// What a canvas keeps between draws of text, so that they allocate nothing.
#[derive(Default)]
pub(crate) struct TextState {
    /// The options of the text that is being drawn. Kept here, they leave a builder small.
    pub(super) options: TextOptions,
    /// What that text says.
    pub(super) words: String,
    /// The letters of a layout that is being animated.
    pub(super) letters: Vec<Letter>,
    pub glyphs: GlyphCache,
}
