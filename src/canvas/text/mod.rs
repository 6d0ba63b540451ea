//! Drawing text.
//!
//! `draw` and `layout_draw` take the options. `coats` turns them into passes for the shadow, the
//! outline and the letters, and `pass` finds the image and the box of each glyph.

mod cache;
mod coats;
mod detail;
mod draw;
mod flat;
mod layout_draw;
mod options;
mod pass;
mod state;

pub use draw::TextDraw;
pub use layout_draw::LayoutDraw;
pub(super) use state::TextState;
