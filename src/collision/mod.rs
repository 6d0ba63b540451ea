//! Boxes that move through maps and among each other: slopes, moving platforms, areas and rays.
//!
//! A [`Space`] holds boxes, each with a [`Body`] that says how it behaves, and the [`Walls`] of maps.
//! The game keeps the velocities. The same calls give the same results on every platform.
//!
//! ```
//! use keyblit::collision::{Body, Shape, Space, Walls};
//! use keyblit::{Color, Image, Tile, TileMap};
//!
//! let mut map = TileMap::new(Image::new(32, 16, Color::GRAY)?.split(16, 16)?, 10, 10)?;
//! let ground = map.add_layer("ground");
//! map.set(ground, (0, 5), Tile::new(0));
//! map.set(ground, (1, 4), Tile::new(1));
//!
//! let mut space = Space::new();
//! space.add_walls(Walls::new(&map, ground, |tile| match tile.index() {
//!     1 => Shape::slope(0.0, 1.0),
//!     _ => Shape::SOLID,
//! })?);
//! let hero = space.add((0.0, 68.0, 8.0, 12.0), Body::WALKER);
//!
//! let moved = space.move_box(hero, (12.0, 0.25));
//! assert_eq!((moved.rect.x, moved.rect.bottom().round(), moved.hit_bottom), (12.0, 76.0, true));
//! # Ok::<(), keyblit::Error>(())
//! ```

// Only arithmetic, square roots and `libm` are used here, since those round alike everywhere.
mod body;
mod box_grid;
mod bucket;
mod geometry;
mod hit;
mod id;
mod moving;
mod obstacle;
mod outline;
mod piece;
mod pushing;
mod ray;
mod shape;
mod space;
mod steering;
mod traveller;
mod walls;

pub use body::{ALL, Body};
pub use hit::{Hit, Moved};
pub use id::Id;
pub use shape::Shape;
pub use space::Space;
pub use walls::Walls;
