//! Readers that turn files into art.

mod bitmap;
mod font;
#[cfg(feature = "ldtk")]
mod ldtk;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
mod maps;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
mod project;
mod sheet;
#[cfg(feature = "tiled")]
mod tiled;
