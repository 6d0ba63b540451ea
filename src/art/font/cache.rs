//! The glyph images that were made lately, within a budget of memory.

use rustc_hash::FxHashMap;

use super::glyph::{GlyphId, GlyphImage};

/// The bytes in each of the two generations.
const BUDGET: usize = 8 << 20;

/// What an entry costs besides its pixels, here and in the atlas, so that empty ones count too.
const OVERHEAD: usize = 256;

/// All that a glyph's image depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub id: GlyphId,
    /// The bits of a vector font's size in pixels.
    pub size: u32,
    /// For smooth text, the quarters of a pixel by which the glyph lies to the right.
    pub phase: Option<u8>,
    /// In pixels of the image.
    pub outline: u8,
}

/// When the recent generation is full it becomes the old one. Glyphs in use move back, and the
/// rest are dropped at the next turn.
#[derive(Default)]
pub(super) struct Cache {
    recent: FxHashMap<Key, GlyphImage>,
    old: FxHashMap<Key, GlyphImage>,
    recent_bytes: usize,
}

impl Cache {
    pub fn get(&mut self, key: Key, make: impl FnOnce() -> GlyphImage) -> &GlyphImage {
        if self.recent_bytes > BUDGET {
            std::mem::swap(&mut self.recent, &mut self.old);
            self.recent.clear();
            self.recent_bytes = 0;
        }
        self.recent.entry(key).or_insert_with(|| {
            let glyph = self.old.remove(&key).unwrap_or_else(make);
            self.recent_bytes += OVERHEAD + 4 * glyph.image.pixels.colors.len();
            glyph
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Color, Image, Vec2};

    #[test]
    fn glyphs_in_use_stay_and_the_rest_go() {
        let key = |index| Key { id: GlyphId::Index(index), size: 0, phase: None, outline: 0 };
        let mebibyte =
            || GlyphImage { image: Image::new(512, 512, Color::WHITE).unwrap(), offset: Vec2::ZERO };
        let mut cache = Cache::default();
        cache.get(key(0), GlyphImage::default);
        for index in 1..50 {
            cache.get(key(index), mebibyte);
            cache.get(key(0), || panic!("a glyph in use was dropped"));
            assert!(cache.recent.len() + cache.old.len() <= 18);
        }
    }
}
