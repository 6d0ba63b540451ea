//! Fonts and text layout.
//!
//! `shaping` turns text into glyphs, and `lines` gives each its place. `typeset` does both for one
//! draw, and `layout` for a value that is kept. They work in font pixels: those of a bitmap font's
//! image, or of a vector font at its size. Where fonts are mixed, the first one's count.

pub(crate) mod bitmap;
mod built_in;
pub(crate) mod face;
pub(crate) mod glyph;
pub(crate) mod glyph_table;
mod handle;
pub(crate) mod layout;
pub(crate) mod lines;
pub(crate) mod mask;
mod shaped;
mod shaping;
pub(crate) mod span;
mod typeset;
#[cfg_attr(not(feature = "ttf"), expect(dead_code, reason = "only TTF and OTF files make vector faces"))]
pub(crate) mod vector;

pub use handle::Font;
#[cfg(feature = "bmfont")]
pub(crate) use handle::MAX_SIZE;
pub use lines::Align;
