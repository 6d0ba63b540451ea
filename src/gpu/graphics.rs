//! The canvas and the GPU behind it, as the game loop sees them.

use std::fmt::Debug;
use std::sync::Arc;
use std::time::Duration;

use glam::{UVec2, Vec2};
use wgpu::rwh::HasDisplayHandle;

use super::device::{self, Gpu};
use super::last_frame::{FrameStats, LastFrame};
use super::read_back;
use super::renderer::Renderer;
use super::window::{Presentation, Presented, Window};
use crate::art::Image;
use crate::base::{Color, Result, bail};
use crate::canvas::atlas::Atlas;
use crate::canvas::recorder::FrameSetup;
use crate::canvas::{Canvas, Surface};

/// Painting waits in the draw list until a frame is drawn, or until there is this much of it.
const MAX_WAITING_STEPS: usize = 1024;
const MAX_WAITING_QUADS: usize = 1 << 16;
const MAX_WAITING_BYTES: usize = 64 << 20;

const KEEPS_LOSING: &str = "the graphics device was lost again as soon as it was reopened; \
                            it may be out of memory, or its driver may need updating";

/// The GPU is opened when pixels are first needed, and again whenever it has been lost.
pub(crate) struct Graphics {
    canvas: Canvas,
    picture: Surface,
    last_frame: LastFrame,
    surfaces_lost: bool,
    window: Option<Window>,
    renderer: Option<Renderer>,
    instance: Option<wgpu::Instance>,
}

impl Graphics {
    pub fn new() -> Self {
        let picture = Surface::of_size(UVec2::ONE);
        Self {
            canvas: Canvas::new(),
            picture,
            last_frame: LastFrame::default(),
            surfaces_lost: false,
            window: None,
            renderer: None,
            instance: None,
        }
    }

    /// Opens a GPU that can draw in `window`. Call it before the game is built: if a GPU is open
    /// already, the surfaces on it are lost.
    pub fn open_window(
        &mut self,
        display: impl HasDisplayHandle + Debug + Send + Sync + 'static,
        window: Arc<impl wgpu::DisplayAndWindowHandle + 'static>,
    ) -> Result {
        self.window = None;
        self.forget_device();
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display));
        let instance = self.instance.insert(device::new_instance(descriptor));
        self.window = Some(Window::new(instance, window)?);
        self.open_renderer()
    }

    /// Records draws onto a surface. This opens the GPU only when much painting is waiting.
    pub fn paint(&mut self, surface: &Surface, time: Duration, draw: impl FnOnce(&mut Canvas)) -> Result {
        self.notice_loss();
        self.canvas.record(
            surface,
            FrameSetup { size: surface.size(), density: 1.0, fraction: 1.0, time },
            draw,
        );
        let Canvas { list, atlas, .. } = &self.canvas;
        if list.steps.len() + list.surfaces.len() > MAX_WAITING_STEPS
            || list.quads.len() > MAX_WAITING_QUADS
            || atlas.upload_bytes() > MAX_WAITING_BYTES
        {
            // Waiting for the previous batch bounds the GPU's queue too.
            self.finish();
            self.submit()?;
        }
        Ok(())
    }

    /// Records a frame, to be drawn by `submit`. This is all the CPU work before the upload.
    pub fn record(&mut self, setup: FrameSetup, draw: impl FnOnce(&mut Canvas)) {
        self.notice_loss();
        let size = (setup.size * setup.density).round().max(Vec2::ONE).as_uvec2();
        if self.picture.id().size != size {
            self.picture = Surface::of_size(size);
        }
        self.canvas.record(&self.picture, setup, |canvas| {
            canvas.clear(Color::BLACK);
            draw(canvas);
        });
        self.canvas.list.finish();
    }

    /// Sends what is recorded to the GPU, without waiting. If the device turns out to be lost,
    /// so is this work, and the result is `None`.
    pub fn submit(&mut self) -> Result<Option<FrameStats>> {
        if let Err(error) = self.open_renderer() {
            self.canvas = Canvas::new();
            return Err(error);
        }
        let (Some(renderer), Canvas { list, atlas, .. }) = (&mut self.renderer, &mut self.canvas) else {
            return Ok(None);
        };
        list.finish();
        if list.steps.is_empty() && list.surfaces.is_empty() {
            return Ok(Some(FrameStats::default()));
        }
        self.last_frame.forget();
        let stats = atlas.check().and_then(|()| renderer.draw(list, atlas)).map(|draw_calls| FrameStats {
            draw_calls,
            quads: list.quads.len(),
            uploaded_bytes: atlas.upload_bytes(),
            gpu_bytes: renderer.bytes(),
            repeats: 0,
        });
        if stats.is_err() {
            // The uploads may not have run, so nothing in the atlas can be trusted.
            *atlas = Atlas::default();
        }
        self.canvas.start_list();
        if self.notice_loss() { Ok(None) } else { stats.map(Some) }
    }

    /// Records a frame, and submits it unless the picture holds it already.
    /// `draw` runs a second time if the device was lost on the first.
    pub fn frame(&mut self, setup: FrameSetup, mut draw: impl FnMut(&mut Canvas)) -> Result<FrameStats> {
        for _ in 0..2 {
            // Painting changes what it finds, so the same draws are not the same picture.
            let paints = !self.canvas.list.surfaces.is_empty();
            self.record(setup, &mut draw);
            if let Some(stats) = self.last_frame.repeated_by(&self.canvas) {
                self.canvas.start_list();
                return Ok(stats);
            }
            self.last_frame.copy(&self.canvas.list);
            if let Some(stats) = self.submit()? {
                if !paints {
                    self.last_frame.drawn(stats);
                }
                return Ok(stats);
            }
        }
        bail!("{KEEPS_LOSING}")
    }

    /// Waits until the GPU has drawn all that was submitted.
    pub fn finish(&mut self) {
        if let Some(renderer) = &self.renderer {
            renderer.gpu.wait();
        }
    }

    /// The picture of the last frame, with straight alpha.
    pub fn picture(&mut self) -> Result<Image> {
        self.read(&self.picture.clone())
    }

    /// A surface's content after all painting so far. If the device was lost, that is transparent.
    pub fn read(&mut self, surface: &Surface) -> Result<Image> {
        for _ in 0..2 {
            self.notice_loss();
            self.submit()?;
            let Some(Renderer { gpu, textures, .. }) = &mut self.renderer else { continue };
            let image = textures
                .prepare_surface(gpu, surface)
                .and_then(|surface| read_back::read(gpu, &surface.pages.texture));
            if !self.notice_loss() {
                return image;
            }
        }
        bail!("{KEEPS_LOSING}")
    }

    /// Scales the last frame's picture to the window. `before_present` runs just before it is shown.
    pub fn present(
        &mut self,
        presentation: Presentation,
        before_present: impl FnOnce(),
    ) -> Result<Presented> {
        let (Some(instance), Some(Renderer { gpu, textures, .. }), Some(window)) =
            (&self.instance, &mut self.renderer, &mut self.window)
        else {
            return Ok(Presented::Skipped);
        };
        let picture = textures.prepare_surface(gpu, &self.picture)?;
        window.present(instance, gpu, &picture.pages.view, presentation, before_present)
    }

    /// The name of the present mode that is really in use, once a frame has been presented.
    pub fn present_mode(&self) -> Option<String> {
        Some(format!("{:?}", self.window.as_ref()?.present_mode()?))
    }

    /// Whether surfaces have lost their content since this was last asked.
    pub fn take_surfaces_lost(&mut self) -> bool {
        self.notice_loss();
        std::mem::take(&mut self.surfaces_lost)
    }

    /// Loses the device on purpose, as a driver reset would.
    pub fn destroy_device(&mut self) -> Result {
        self.submit()?;
        if let Some(renderer) = &self.renderer {
            renderer.gpu.device.destroy();
            renderer.gpu.wait();
        }
        Ok(())
    }

    /// The adapter, its back end and its limits, a `name: value` line each.
    pub fn info(&mut self) -> Result<String> {
        self.open_renderer()?;
        Ok(self.renderer.as_ref().map(|renderer| renderer.gpu.describe()).unwrap_or_default())
    }

    fn open_renderer(&mut self) -> Result {
        if self.renderer.is_none() {
            let instance = self.instance.get_or_insert_with(|| {
                device::new_instance(wgpu::InstanceDescriptor::new_without_display_handle())
            });
            if let Some(window) = self.window.as_mut().filter(|window| window.present_mode().is_some()) {
                // Its swap chain belongs to the lost device.
                window.recreate(instance)?;
            }
            let surface = self.window.as_ref().and_then(Window::surface);
            self.renderer = Some(Renderer::new(Gpu::open(instance, surface)?));
        }
        Ok(())
    }

    /// Returns whether the device has just been found lost.
    fn notice_loss(&mut self) -> bool {
        let is_lost = self.renderer.as_ref().is_some_and(|renderer| renderer.gpu.is_lost());
        if is_lost {
            log::warn!("the graphics device was lost, and is being reopened");
            self.forget_device();
        }
        is_lost
    }

    /// Images come back by themselves, since an empty atlas uploads whatever is drawn.
    fn forget_device(&mut self) {
        if let Some(renderer) = self.renderer.take() {
            device::one_at_a_time(|| drop(renderer));
            self.surfaces_lost = true;
            self.last_frame.forget();
            self.canvas.atlas = Atlas::default();
            self.canvas.start_list();
        }
    }
}

impl Drop for Graphics {
    fn drop(&mut self) {
        // The swap chain goes before its device, and that before its instance.
        let in_order = (self.window.take(), self.renderer.take(), self.instance.take());
        device::one_at_a_time(|| drop(in_order));
    }
}
