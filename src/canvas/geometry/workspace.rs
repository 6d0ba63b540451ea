use super::figure::Figure;
use super::light::Light;

/// The buffers that a canvas keeps, so that a steady frame of shapes and lights does not allocate.
#[derive(Default)]
pub(crate) struct Workspace {
    /// Boxed, so that it is cheap to take out while it draws on the canvas.
    pub(super) figure: Option<Box<Figure>>,
    pub(super) light: Light,
}
