//! Ready-made parts of a game, built on ticks and the canvas.

mod background;
mod particles;
mod sound;
mod sprite;
mod watched;

pub use background::*;
pub use particles::*;
pub use sprite::*;
pub use watched::*;
