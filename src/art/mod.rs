//! What a game draws, as data in main memory. Nothing here needs a GPU.

pub(crate) mod animation;
mod area;
pub(crate) mod changes;
pub(crate) mod font;
pub(crate) mod image;
pub(crate) mod map;
pub(crate) mod pixels;

pub use animation::*;
pub use font::*;
pub use image::Image;
pub use map::*;
