//! The buffers of shapes and lights.

use super::light::Light;
use super::outline::Outline;
use super::path::Step;
use super::scan::Scanner;
use super::triangles::Triangles;

/// The buffers that a canvas keeps, so that a steady frame of shapes and lights does not allocate.
#[derive(Default)]
pub(crate) struct Workspace {
    /// Boxed, so that it is cheap to take out while it draws on the canvas.
    pub(super) figure: Option<Box<Figure>>,
    pub(super) light: Light,
}

/// The shape that is being drawn. Its buffers are kept from one to the next.
#[derive(Default)]
pub(super) struct Figure {
    pub steps: Vec<Step>,
    pub outline: Outline,
    pub spare: Outline,
    pub triangles: Triangles,
    pub scanner: Scanner,
    pub has_warned: bool,
}
