//! Ready-made parts of a game, built on ticks and the canvas.

mod background;
mod particles;
mod sprite;
mod watched;

pub use background::{Background, Starfield};
pub use particles::Particles;
pub use sprite::Sprite;
pub use watched::Watched;
