//! Turns draw calls into a draw list. Nothing here needs a GPU.

pub(crate) mod atlas;
mod camera;
pub(crate) mod cell_grid;
mod crowd;
pub(crate) mod effect;
mod layout;
pub(crate) mod list;
mod map;
pub(crate) mod quad;
pub(crate) mod recorder;
mod scopes;
mod shapes;
mod slices;
mod sorting;
mod sprite;
pub(crate) mod stamp;
pub(crate) mod style;
pub(crate) mod surface;
mod text;
pub(crate) mod view;

pub use camera::Camera;
pub use effect::Effect;
pub use map::MapDraw;
pub use recorder::Canvas;
pub use shapes::ShapeDraw;
pub use sorting::Sorter;
pub use sprite::SpriteDraw;
pub(crate) use style::Style;
pub use style::{Blend, Filter, Shadow};
pub use surface::Surface;
pub use text::TextDraw;
