//! What the two kinds of face have in common.

use std::sync::atomic::{AtomicU64, Ordering};

use super::bitmap::BitmapFace;
use super::glyph::{Look, Metrics};
use super::vector::VectorFace;

/// The glyphs of one font file, which fonts of every size share.
pub(crate) struct Face {
    /// Names it in caches. No other face ever has the same.
    pub serial: u64,
    pub glyphs: Glyphs,
}

pub(crate) enum Glyphs {
    Bitmap(Box<BitmapFace>),
    #[cfg_attr(not(feature = "ttf"), expect(dead_code, reason = "only TTF and OTF files make one"))]
    Vector(VectorFace),
}

impl Face {
    pub(super) fn new(glyphs: Glyphs) -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self { serial: COUNT.fetch_add(1, Ordering::Relaxed), glyphs }
    }

    #[inline]
    pub fn metrics(&self, look: Look) -> Metrics {
        match &self.glyphs {
            Glyphs::Bitmap(face) => face.metrics(look),
            Glyphs::Vector(face) => face.metrics(look),
        }
    }

    /// The logical pixels in a font pixel.
    #[inline]
    pub fn unit(&self, look: Look) -> f32 {
        match &self.glyphs {
            Glyphs::Bitmap(face) => face.unit(look),
            Glyphs::Vector(_) => 1.0,
        }
    }

    /// The most logical pixels that a glyph spans from its origin.
    pub(super) fn reach(&self, look: Look) -> f32 {
        match &self.glyphs {
            Glyphs::Bitmap(face) => face.reach * face.unit(look),
            Glyphs::Vector(face) => face.proportions.reach * look.size,
        }
    }

    pub(super) fn vector(&self) -> Option<&VectorFace> {
        match &self.glyphs {
            Glyphs::Bitmap(_) => None,
            Glyphs::Vector(face) => Some(face),
        }
    }
}
