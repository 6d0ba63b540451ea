//! Tile maps: one model for those made in code and those read from Tiled's and LDtk's files.

pub(crate) mod cells;
mod collision;
pub(crate) mod grid;
pub(crate) mod layer;
pub(crate) mod object;
pub(crate) mod object_tree;
pub(crate) mod placement;
mod properties;
pub(crate) mod stack;
pub(crate) mod tile;
pub(crate) mod tile_map;
pub(crate) mod tile_sheets;
pub(crate) mod tileset;
pub(crate) mod visible;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
pub(crate) mod world;

pub use collision::{Movement, Solidity};
pub use grid::{Orientation, Stagger};
pub use layer::{LayerKind, MapLayer};
pub use object::{MapObject, ObjectShape};
pub use properties::{Properties, Property};
pub use tile::Tile;
pub use tile_map::TileMap;
pub use tileset::{TileInfo, Tileset};
