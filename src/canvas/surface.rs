use std::sync::{Arc, Weak};

use glam::{UVec2, Vec2};

use crate::art::image::checked_size;
use crate::base::{Result, bail};

/// A scratch surface is freed when this many draw lists have passed without it.
const SCRATCH_IDLE_LISTS: u32 = 8;

/// An offscreen picture on the GPU that keeps its content. It starts transparent.
///
/// Paint it in `update` with [`Tick::paint`](crate::Tick::paint), and draw it with
/// [`Canvas::surface`](crate::Canvas::surface). A clone is another handle to the same picture.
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
    /// A surface of 1 to 16,384 pixels a side. Every GPU allows 2,048, and desktop ones 8,192.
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

    pub(crate) fn liveness(&self) -> Weak<UVec2> {
        Arc::downgrade(&self.size)
    }
}

/// The surfaces behind layers, and behind copies of a surface that is drawn onto itself.
#[derive(Default)]
pub(super) struct ScratchSurfaces(Vec<Scratch>);

struct Scratch {
    surface: Surface,
    depth: usize,
    idle_lists: u32,
}

impl ScratchSurfaces {
    /// Each is used up before the next of its depth is begun, so one a depth and size is enough.
    pub fn get(&mut self, depth: usize, size: UVec2) -> &Surface {
        let found = self.0.iter().position(|scratch| scratch.depth == depth && *scratch.surface.size == size);
        let index = found.unwrap_or_else(|| {
            self.0.push(Scratch { surface: Surface::of_size(size), depth, idle_lists: 0 });
            self.0.len() - 1
        });
        self.0[index].idle_lists = 0;
        &self.0[index].surface
    }

    pub fn start_list(&mut self) {
        self.0.retain_mut(|scratch| {
            scratch.idle_lists += 1;
            scratch.idle_lists <= SCRATCH_IDLE_LISTS
        });
    }
}
