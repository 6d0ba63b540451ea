//! Readers that turn files into art.

mod bitmap;
mod font;
mod sheet;
#[cfg(feature = "tiled")]
mod tiled;
