//! The texts that were shaped lately, since most of a frame's are those of the frame before.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::glyph::Slot;
use super::handle::Font;
use super::shaping::{Styled, shape};

/// The bytes in each of the two generations.
const BUDGET: usize = 4 << 20;

/// When the recent generation is full it becomes the old one. Texts in use are copied back, and the
/// rest are dropped at the next turn.
#[derive(Default)]
pub(super) struct Shaped {
    recent: Generation,
    old: Generation,
    /// All that the shape of the text in hand depends on.
    key: Vec<u8>,
}

/// Its texts share three buffers, so that a number which changes at every frame allocates nothing.
#[derive(Default)]
struct Generation {
    /// By the hash of the key. Of two keys with one hash, the later is kept.
    places: FxHashMap<u64, Ranges>,
    keys: Vec<u8>,
    slots: Vec<Slot>,
}

struct Ranges {
    key: Range<usize>,
    slots: Range<usize>,
}

impl Shaped {
    /// Fills the empty `slots` with the text's glyphs.
    pub fn recall(&mut self, text: &str, font: &Font, slots: &mut Vec<Slot>) {
        self.write_key(text, font);
        let hash = FxBuildHasher.hash_one(&self.key);
        if let Some(known) = self.recent.get(hash, &self.key) {
            return slots.extend_from_slice(known);
        }
        match self.old.get(hash, &self.key) {
            Some(known) => slots.extend_from_slice(known),
            None => shape(Styled::plain(text, font), slots),
        }
        if self.recent.bytes() > BUDGET {
            std::mem::swap(&mut self.recent, &mut self.old);
            self.recent.clear();
        }
        self.recent.insert(hash, &self.key, slots);
    }

    fn write_key(&mut self, text: &str, font: &Font) {
        self.key.clear();
        self.key.extend_from_slice(&font.look.size.to_ne_bytes());
        self.key.extend_from_slice(&font.letter_spacing.to_ne_bytes());
        self.key.extend_from_slice(&font.faces().len().to_ne_bytes());
        for (face, look) in font.faces() {
            self.key.extend_from_slice(&(face.serial << 1 | u64::from(look.smooth)).to_ne_bytes());
        }
        self.key.extend_from_slice(text.as_bytes());
    }
}

impl Generation {
    fn get(&self, hash: u64, key: &[u8]) -> Option<&[Slot]> {
        let place = self.places.get(&hash).filter(|place| self.keys[place.key.clone()] == *key)?;
        Some(&self.slots[place.slots.clone()])
    }

    fn insert(&mut self, hash: u64, key: &[u8], slots: &[Slot]) {
        let place = Ranges {
            key: append(&mut self.keys, key),
            slots: append(&mut self.slots, slots),
        };
        self.places.insert(hash, place);
    }

    fn bytes(&self) -> usize {
        self.places.len() * size_of::<(u64, Ranges)>() + self.keys.len() + size_of_val(&*self.slots)
    }

    fn clear(&mut self) {
        self.places.clear();
        self.keys.clear();
        self.slots.clear();
    }
}

fn append<T: Copy>(buffer: &mut Vec<T>, items: &[T]) -> Range<usize> {
    buffer.extend_from_slice(items);
    buffer.len() - items.len()..buffer.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_in_use_stay_and_the_rest_go() {
        let (font, mut shaped) = (Font::default(), Shaped::default());
        shaped.recall("kept", &font, &mut Vec::new());
        // Shaping it again would lose this mark.
        shaped.recent.slots[0].advance = -1.0;
        let filler = "x".repeat(BUDGET / 4 / size_of::<Slot>());
        for number in 0..20 {
            shaped.recall(&format!("{number}{filler}"), &font, &mut Vec::new());
            let mut slots = Vec::new();
            shaped.recall("kept", &font, &mut slots);
            assert_eq!(slots[0].advance, -1.0);
            assert!(shaped.recent.bytes() + shaped.old.bytes() < 3 * BUDGET);
        }
    }
}
