use std::sync::{Arc, Weak};

use glam::{UVec2, Vec2};

use crate::art::image::checked_size;
use crate::base::{Result, bail};

/// A render target: a texture on the GPU that you draw into, and that keeps its contents. It starts
/// transparent.
///
/// Paint it in `update` with [`Tick::paint`](crate::Tick::paint), and draw it with
/// [`Canvas::surface`](crate::Canvas::surface). A clone is another handle to the same picture.
#[doc(alias("render target", "render_target", "RenderTexture", "framebuffer"))]
#[derive(Clone, Debug)]
pub struct Surface {
    size: Arc<UVec2>,
}

/// Names a surface for as long as a handle, or a `Weak` from `liveness`, exists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct SurfaceId {
    address: usize,
    pub size: UVec2,
}

impl Surface {
    /// A surface of 1 to 16,384 pixels per side. Every GPU allows 2,048, and desktop ones 8,192.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        if width == 0 || height == 0 {
            bail!("a surface of {width}x{height} pixels has no area");
        }
        Ok(Self::of_size(checked_size(width, height)?))
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.size.x
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.size.y
    }

    /// The width and height, as a vector to compute positions with.
    pub fn size(&self) -> Vec2 {
        self.size.as_vec2()
    }

    pub(crate) fn of_size(size: UVec2) -> Self {
        Self { size: Arc::new(size) }
    }

    pub(crate) fn id(&self) -> SurfaceId {
        SurfaceId { address: Arc::as_ptr(&self.size).addr(), size: *self.size }
    }

    pub(crate) fn bytes(&self) -> usize {
        4 * self.size.element_product() as usize
    }

    pub(crate) fn is_last_handle(&self) -> bool {
        Arc::strong_count(&self.size) == 1
    }

    pub(crate) fn liveness(&self) -> Weak<UVec2> {
        Arc::downgrade(&self.size)
    }
}
