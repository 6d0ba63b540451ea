//! What the two kinds of face have in common.

use super::bitmap::BitmapFace;
use super::glyph::Slot;
#[cfg(feature = "ttf")]
use super::vector::VectorFace;

pub(super) enum Face {
    Bitmap(Box<BitmapFace>),
    #[cfg(feature = "ttf")]
    Vector(Box<VectorFace>),
}

/// The size that text is set at, and whether it may lie between pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    pub size: f32,
    pub smooth: bool,
}

/// The measures of a face at one size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Metrics {
    /// The logical pixels in one font pixel.
    pub unit: f32,
    /// In font pixels.
    pub line_height: f32,
    /// The advance of a space, in font pixels.
    pub space: f32,
}

impl Face {
    pub fn metrics(&self, look: Look) -> Metrics {
        match self {
            Self::Bitmap(face) => Metrics {
                unit: look.size / face.size,
                line_height: face.line_height,
                space: face.space(),
            },
            #[cfg(feature = "ttf")]
            Self::Vector(face) => face.metrics(look),
        }
    }

    /// Appends the glyphs of `text`, which has no line ends or tabs.
    #[cfg_attr(not(feature = "ttf"), expect(unused_variables, reason = "a bitmap face has one look"))]
    pub fn shape(&mut self, text: &str, look: Look, slots: &mut Vec<Slot>) {
        match self {
            Self::Bitmap(face) => face.shape(text, slots),
            #[cfg(feature = "ttf")]
            Self::Vector(face) => face.shape(text, look, slots),
        }
    }
}
