//! Frames that follow one another in time, and the sheets that they come from.

mod player;

pub use player::{Animation, Playback, Repeat};
