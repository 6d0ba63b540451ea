//! The types that meshes, lights and shapes take.
//!
//! | to draw | call | with |
//! | --- | --- | --- |
//! | textured or shaded triangles | [`mesh`] | [`Vertex`], [`MeshDraw`] |
//! | a light with shadows | [`light`] | [`MeshDraw`], [`light_mesh`] |
//! | a filled shape | [`polygon`], [`ellipse`], [`sector`], [`rounded_rect`], [`path`] | [`PathDraw`], [`Gradient`], [`Path`] |
//! | a line | [`polyline`], [`curve`], [`arc`] | [`PathDraw`], [`Join`], [`Cap`] |
//!
//! [`mesh`]: crate::Canvas::mesh
//! [`light`]: crate::Canvas::light
//! [`polygon`]: crate::Canvas::polygon
//! [`ellipse`]: crate::Canvas::ellipse
//! [`sector`]: crate::Canvas::sector
//! [`rounded_rect`]: crate::Canvas::rounded_rect
//! [`path`]: crate::Canvas::path
//! [`polyline`]: crate::Canvas::polyline
//! [`curve`]: crate::Canvas::curve
//! [`arc`]: crate::Canvas::arc

mod brush;
mod envelope;
mod figure;
mod gradient;
mod light;
mod mesh;
mod outline;
mod path;
mod point;
mod scan;
mod shape;
mod stroke;
mod triangles;
mod vertex;
mod workspace;

pub use gradient::Gradient;
pub use light::light_mesh;
pub use mesh::MeshDraw;
pub use path::Path;
pub use point::IntoPoint;
pub use shape::PathDraw;
pub use stroke::{Cap, Join};
pub use vertex::Vertex;
pub(super) use workspace::Workspace;
