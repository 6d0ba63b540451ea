//! Text as a value: spans of colour and font, letters that appear one by one or wobble, and carets.
//!
//! Make a [`Layout`] when the text changes, and draw it with [`Canvas::layout`](crate::Canvas::layout).
//! Text in one font and colour needs only [`Canvas::text`](crate::Canvas::text).

pub use crate::art::font::layout::{Layout, Letter};
pub use crate::art::font::lines::Anchor;
pub use crate::art::font::span::Span;
pub use crate::canvas::LayoutDraw;
