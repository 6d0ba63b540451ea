//! Frames that follow one another in time, and the sheets that they come from.

pub(crate) mod player;
pub(crate) mod sheet;

pub use player::{Animation, Playback, Repeat};
pub use sheet::{SheetFrame, SheetLayer, SheetSlice, SpriteSheet};
