//! Drawing tile maps.

mod draw;
mod layers;

pub use draw::MapDraw;
