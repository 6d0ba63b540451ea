//! Readers that turn files into art.

#[cfg(feature = "aseprite")]
mod aseprite;
mod bitmap;
mod font;
#[cfg(any(feature = "aseprite", feature = "gif", feature = "sheet-json"))]
mod frames;
#[cfg(feature = "ldtk")]
mod ldtk;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
mod maps;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
mod project;
mod refusals;
mod sheet;
#[cfg(feature = "tiled")]
mod tiled;
