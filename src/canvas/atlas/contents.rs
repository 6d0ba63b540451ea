//! Places that stand for what an image shows, for a canvas that no GPU draws.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use crate::art::pixels::Pixels;
use crate::canvas::primitive::Place;

/// The checksums of images, by their address. A real place depends on all that was drawn before.
#[derive(Default)]
pub(super) struct Contents {
    /// The `Weak` keeps the address from being used for other pixels.
    known: FxHashMap<usize, (Weak<Pixels>, Place)>,
}

impl Contents {
    pub fn place_of(&mut self, pixels: &Arc<Pixels>) -> Place {
        let entry = self.known.entry(Arc::as_ptr(pixels).addr());
        entry.or_insert_with(|| (Arc::downgrade(pixels), checksum(pixels))).1
    }

    pub fn forget_dropped(&mut self) {
        self.known.retain(|_, (pixels, _)| pixels.strong_count() > 0);
    }
}

fn checksum(pixels: &Pixels) -> Place {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&pixels.size.x.to_le_bytes());
    hasher.update(bytemuck::cast_slice(&pixels.colors));
    Place(hasher.finalize() % Place::TABLE)
}
