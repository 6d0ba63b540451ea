//! Fonts and text layout.
//!
//! A face turns text into glyphs, `layout` breaks them into lines, and `typeset` gives each its
//! image. All three work in font pixels: those of a bitmap font's image, or of a vector font at
//! its size.

pub(crate) mod bitmap;
mod built_in;
mod cache;
mod face;
mod glyph;
mod handle;
mod layout;
mod mask;
pub(crate) mod typeset;
#[cfg(feature = "ttf")]
pub(crate) mod vector;

pub use handle::Font;
#[cfg(feature = "bmfont")]
pub(crate) use handle::MAX_SIZE;
pub use layout::Align;
