//! Turns draw calls into a draw list. Nothing here needs a GPU.
//!
//! A builder keeps its options in the canvas, and on its drop makes typed `primitive`s of them. `stamp`
//! culls and batches those, and `record` encodes them.

mod age;
pub(crate) mod atlas;
mod blur;
mod bulk;
pub(crate) mod caller;
mod camera;
mod cell_grid;
mod early;
pub(crate) mod effect;
mod effect_scope;
pub(crate) mod effect_use;
mod figures;
pub mod geometry;
mod glyph_run;
mod kept_layer;
mod layer;
mod layout;
pub(crate) mod list;
mod map;
mod options;
mod order;
mod oversize;
#[allow(dead_code, reason = "a build for browsers has no timeline")]
pub(crate) mod pick;
mod placement;
pub(crate) mod primitive;
mod quick;
mod ready_effects;
pub(crate) mod record;
pub(crate) mod recorder;
mod reductions;
mod scope;
mod scopes;
mod scratch;
mod shape_options;
mod shapes;
pub(crate) mod sketch;
mod slices;
mod solids;
mod sorting;
mod sprite;
mod stamp;
mod style;
pub(crate) mod surface;
mod text;
mod tile_sheets;
mod tracing;
pub(crate) mod track;
mod transform;
mod turn;
pub(crate) mod view;

pub use bulk::{SpriteInstance, SpritesDraw};
pub use camera::Camera;
pub use effect::Effect;
pub(crate) use figures::Figures;
pub use kept_layer::Layer;
pub use map::MapDraw;
pub use recorder::Canvas;
pub use shapes::ShapeDraw;
pub use sorting::Sorter;
pub use sprite::SpriteDraw;
pub(crate) use style::Style;
pub use style::{Blend, Filter, Shadow};
pub use surface::Surface;
pub use text::{LayoutDraw, TextDraw};
pub use transform::Transform;
