//! Tile maps and Tiled files.
