//! The glyph images that were made lately.

use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use crate::art::font::face::Face;
use crate::art::font::glyph::{GlyphId, GlyphImage};
use crate::art::font::vector::Finish;

/// The bytes past which idle images are dropped. Those in use stay, however many they are.
const BUDGET: usize = 32 << 20;

/// Images that were not drawn for this many lists are dropped, step by step, until there is room.
const IDLE_LISTS: [u64; 4] = [256, 64, 16, 4];

/// What an entry costs besides its pixels, here and in the atlas, so that empty ones count too.
const OVERHEAD: usize = 256;

/// The images of fonts that are gone are dropped once in this many lists.
const SWEEP_LISTS: u64 = 32;

/// The second word of a label's packed key, which no glyph's has.
const LABEL: u32 = u32::MAX;

/// Labels that change at every frame are slow to paint, and layers are the faster way for a crowd of them.
/// Those that are kept count too, so that a picture does not depend on earlier ones.
const MAX_LABELS_PER_LIST: u32 = 64;

/// All that a glyph's image depends on, besides its face.
#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    pub id: GlyphId,
    /// The bits of a vector font's size in pixels.
    pub size: u32,
    pub finish: Finish,
    /// In pixels of the image.
    pub outline: u8,
}

impl Key {
    /// As two words, which are quicker to hash and compare than its fields.
    #[inline]
    fn packed(self) -> (u64, u32) {
        let id = match self.id {
            GlyphId::Index(index) => index,
            GlyphId::Missing | GlyphId::Blank => u32::MAX,
        };
        let finish = match self.finish {
            Finish::Crisp => 0,
            Finish::Free => 1,
            Finish::Fitted { phase } => 2 + u32::from(phase),
        };
        (u64::from(self.size) << 32 | u64::from(id), finish << 8 | u32::from(self.outline))
    }
}

struct Kept {
    glyph: GlyphImage,
    face: Weak<Face>,
    last_list: u64,
}

#[derive(Default)]
pub(crate) struct GlyphCache {
    /// By the serial number of the face, and the packed key.
    images: FxHashMap<(u64, (u64, u32)), Kept>,
    bytes: usize,
    list: u64,
    labels_in_list: u32,
}

impl GlyphCache {
    /// `make` may decline, and is then asked again the next time.
    #[inline]
    pub(super) fn get(
        &mut self,
        face: &Arc<Face>,
        key: Key,
        make: impl FnOnce() -> Option<GlyphImage>,
    ) -> Option<&GlyphImage> {
        self.get_packed(face, key.packed(), make)
    }

    /// The image of a whole label, by a hash of all that it depends on besides its face.
    /// `None` once the list has had its share.
    pub(super) fn get_label(
        &mut self,
        face: &Arc<Face>,
        hash: u64,
        make: impl FnOnce() -> GlyphImage,
    ) -> Option<&GlyphImage> {
        if self.labels_in_list == MAX_LABELS_PER_LIST {
            return None;
        }
        self.labels_in_list += 1;
        self.get_packed(face, (hash, LABEL), || Some(make()))
    }

    #[inline]
    fn get_packed(
        &mut self,
        face: &Arc<Face>,
        key: (u64, u32),
        make: impl FnOnce() -> Option<GlyphImage>,
    ) -> Option<&GlyphImage> {
        let kept = match self.images.entry((face.serial, key)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let glyph = make()?;
                self.bytes += cost(&glyph);
                entry.insert(Kept { glyph, face: Arc::downgrade(face), last_list: 0 })
            }
        };
        kept.last_list = self.list;
        Some(&kept.glyph)
    }

    pub fn start_list(&mut self) {
        self.list += 1;
        self.labels_in_list = 0;
        if self.list.is_multiple_of(SWEEP_LISTS) {
            self.retain(|kept| kept.face.strong_count() > 0);
        }
        if self.bytes <= BUDGET {
            return;
        }
        for idle in IDLE_LISTS {
            let oldest = self.list.saturating_sub(idle);
            self.retain(|kept| kept.last_list >= oldest);
            // Some room to spare, so that this is not done at every frame.
            if self.bytes <= BUDGET / 8 * 7 {
                break;
            }
        }
    }

    fn retain(&mut self, is_wanted: impl Fn(&Kept) -> bool) {
        for (_, kept) in self.images.extract_if(|_, kept| !is_wanted(kept)) {
            self.bytes -= cost(&kept.glyph);
        }
    }
}

fn cost(glyph: &GlyphImage) -> usize {
    OVERHEAD + size_of_val(&*glyph.image.pixels.colors)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Color, Font, Image, Vec2};

    fn key(index: u32) -> Key {
        Key { id: GlyphId::Index(index), size: 0, finish: Finish::Crisp, outline: 0 }
    }

    #[test]
    fn glyphs_in_use_stay_and_the_rest_go() {
        let face = &Font::built_in().face;
        let mebibyte = GlyphImage::new(Image::new(512, 512, Color::WHITE).unwrap(), Vec2::ZERO);
        for (in_use, most) in [(1, 32), (50, 54)] {
            let mut cache = GlyphCache::default();
            for list in 0..100 {
                for index in 0..in_use {
                    assert!(cache.get(face, key(index), || (list == 0).then(|| mebibyte.clone())).is_some());
                }
                cache.get(face, key(1000 + list), || Some(mebibyte.clone()));
                cache.start_list();
                assert!(cache.images.len() <= most);
            }
        }
    }

    #[test]
    fn glyphs_go_with_their_font() {
        let font = Font::from_grid(&Image::new(1, 1, Color::WHITE).unwrap(), 1, 1, "a").unwrap();
        let mut cache = GlyphCache::default();
        for face in [&font.face, &Font::built_in().face] {
            cache.get(face, key(0), || Some(GlyphImage::default()));
        }
        drop(font);
        (0..SWEEP_LISTS).for_each(|_| cache.start_list());
        assert_eq!((cache.images.len(), cache.bytes), (1, cost(&GlyphImage::default())));
    }
}
