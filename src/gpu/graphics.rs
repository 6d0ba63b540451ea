//! The canvas and the GPU behind it, as the game loop sees them.

mod timeline;

use std::fmt::Debug;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use glam::{UVec2, Vec2};
use wgpu::rwh::HasDisplayHandle;

use super::device;
use super::driver::Driver;
use super::last_frame::{FrameStats, LastFrame};
use super::outage::Outage;
use super::read_back;
use super::readings::Readings;
use super::renderer::Renderer;
use super::stand_in::StandIn;
use super::window::{Presentation, Presented, Window};
use crate::art::Image;
use crate::base::platform::CAN_WAIT;
use crate::base::{Color, Result, bail};
use crate::canvas::atlas::{Atlas, BUDGET_PAGES};
use crate::canvas::recorder::FrameSetup;
use crate::canvas::{Canvas, Surface};

/// Painting waits in the draw list until a frame is drawn, or until there is this much of it.
const MAX_WAITING_STEPS: usize = 1024;
const MAX_WAITING_RECORDS: usize = 1 << 16;
const MAX_WAITING_BYTES: usize = 64 << 20;

const KEEPS_LOSING: &str = "the graphics device was lost again as soon as it was reopened; \
                            it may be out of memory, or its driver may need updating";

/// The GPU is opened when pixels are first needed, and again whenever it has been lost.
pub(crate) struct Graphics {
    canvas: Canvas,
    picture: Surface,
    last_frame: LastFrame,
    /// Whether the draw list holds painting, which unlike a frame cannot be recorded again.
    has_painted: bool,
    surfaces_lost: bool,
    devices_lost: u32,
    readings: Readings,
    driver: Driver,
    renderer: Option<Renderer>,
    /// While this is there, painting and reading open no GPU.
    pub stand_in: Option<Box<StandIn>>,
}

impl Graphics {
    pub fn new() -> Self {
        let picture = Surface::of_size(UVec2::ONE);
        Self {
            canvas: Canvas::new(),
            picture,
            last_frame: LastFrame::default(),
            has_painted: false,
            surfaces_lost: false,
            devices_lost: 0,
            readings: Readings::default(),
            driver: Driver::new(None),
            renderer: None,
            stand_in: None,
        }
    }

    /// Opens a GPU that can draw in `window`. Call it before the game is built: if a GPU is open
    /// already, the surfaces on it are lost.
    pub fn open_window(
        &mut self,
        display: impl HasDisplayHandle + Clone + Debug + Send + Sync + 'static,
        window: Arc<impl wgpu::DisplayAndWindowHandle + 'static>,
    ) -> Result {
        self.forget_device();
        self.driver = Driver::new(Some(Window::new(display, window)));
        self.open()
    }

    /// Opens the GPU, unless it is open and works. A browser takes several attempts, and until then
    /// the result is an [`Outage`].
    pub fn open(&mut self) -> Result {
        self.notice_loss();
        self.open_renderer()
    }

    /// Whether calls wait for a GPU that is being reset, as they do at first. If not, they fail with
    /// an [`Outage`], and the caller tries again.
    pub fn set_waiting(&mut self, waits: bool) {
        self.driver.waits = waits;
    }

    /// Records draws onto a surface. This opens the GPU only when much painting is waiting.
    pub fn paint(&mut self, surface: &Surface, time: Duration, draw: impl FnOnce(&mut Canvas)) -> Result {
        let setup = FrameSetup { size: surface.size(), density: 1.0, fraction: 1.0, time };
        if let Some(stand_in) = &mut self.stand_in {
            stand_in.sketch.paint(surface, setup, draw);
            return Ok(());
        }
        self.notice_loss();
        self.has_painted = true;
        let surfaces_before = self.canvas.list.surfaces.len();
        self.canvas.record(surface, setup, draw);
        let Canvas { list, atlas, .. } = &self.canvas;
        let has_new_surfaces = list.surfaces.len() > surfaces_before;
        if list.steps.len() + list.surfaces.len() > MAX_WAITING_STEPS
            || list.records().len() > MAX_WAITING_RECORDS
            || atlas.upload_bytes() > MAX_WAITING_BYTES
            || (has_new_surfaces && list.orphaned_bytes() + self.canvas.kept_bytes() > MAX_WAITING_BYTES)
        {
            // Waiting for the previous batch bounds the GPU's queue too.
            self.finish();
            self.submit_painting()?;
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
    }

    /// Sends what is recorded to the GPU, without waiting. If the device turns out to be lost,
    /// or has no memory for a larger atlas, this work is lost too, and the result is `None`.
    pub fn submit(&mut self) -> Result<Option<FrameStats>> {
        if let Err(error) = self.open_renderer() {
            (self.canvas, self.has_painted) = (Canvas::new(), false);
            return Err(error);
        }
        let (Some(renderer), Canvas { list, atlas, .. }) = (&mut self.renderer, &mut self.canvas) else {
            return Ok(None);
        };
        if list.steps.is_empty() && list.surfaces.is_empty() {
            return Ok(Some(FrameStats::default()));
        }
        self.last_frame.forget();
        let held = renderer.textures.atlas_pages();
        renderer.tidy(list, atlas);
        let grown = atlas.check().map(|()| renderer.textures.grow_atlas(&renderer.gpu, atlas));
        if matches!(grown, Ok(Err(_))) && held > 0 {
            // Starting afresh leaves out the idle images, and needs no second texture to copy to.
            log::warn!("the GPU has no memory for more than {held} pages of images");
            renderer.textures.drop_atlas();
            *atlas = Atlas::with_budget(held.min(BUDGET_PAGES));
            self.surfaces_lost |= std::mem::take(&mut self.has_painted);
            self.canvas.start_list();
            return Ok(None);
        }
        self.has_painted = false;
        let stats = grown.flatten().and_then(|()| renderer.draw(list, atlas)).map(|draw_calls| FrameStats {
            draw_calls,
            quads: list.primitive_count(),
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
    /// `draw` runs again if the device was lost meanwhile.
    pub fn frame(&mut self, setup: FrameSetup, mut draw: impl FnMut(&mut Canvas)) -> Result<FrameStats> {
        for () in self.driver.attempts() {
            // Painting changes what it finds, so the same draws are not the same picture.
            let paints = self.has_painted;
            self.record(setup, &mut draw);
            if let Some(stats) = self.last_frame.repeated_by(&self.canvas) {
                if let Some(renderer) = &mut self.renderer {
                    renderer.tidy(&self.canvas.list, &self.canvas.atlas);
                }
                self.has_painted = false;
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
        Err(Outage::error(KEEPS_LOSING))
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
        if let Some(stand_in) = &mut self.stand_in {
            return stand_in.refuse_read();
        }
        if !CAN_WAIT {
            bail!("a browser cannot wait for the GPU, so `Tick::read` fails there; use `Tick::read_later`");
        }
        for () in self.driver.attempts() {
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
        Err(Outage::error(KEEPS_LOSING))
    }

    /// Starts to read a surface as it is after all painting so far. `answer_reads` gives the result.
    pub fn read_later(&mut self, surface: &Surface, due_tick: u64) -> Result<Arc<OnceLock<Image>>> {
        if let Some(stand_in) = &mut self.stand_in {
            return stand_in.refuse_read();
        }
        self.notice_loss();
        self.submit_painting()?;
        let mut bands = Vec::new();
        if let Some(Renderer { gpu, textures, .. }) = &mut self.renderer {
            bands.extend(read_back::bands(gpu, &textures.prepare_surface(gpu, surface)?.pages.texture));
        }
        Ok(self.readings.add(due_tick, surface.id().size, bands))
    }

    /// Waits for the reads that are due by `tick`. A browser cannot, so there this may return false.
    pub fn await_reads(&mut self, tick: u64) -> bool {
        if self.readings.have_arrived(tick) {
            return true;
        }
        self.finish();
        self.notice_loss();
        CAN_WAIT || self.readings.have_arrived(tick)
    }

    /// Answers the reads that are due by `tick`. A loss that the game is told of takes all that are open,
    /// wherever within the last tick it came, so that a replay gets the same answers.
    pub fn answer_reads(&mut self, tick: u64, surfaces_lost: bool) -> Result {
        if surfaces_lost {
            self.readings.lose();
        }
        self.readings.answer(self.renderer.as_ref().map(|renderer| &renderer.gpu), tick)
    }

    /// Scales `surface`, or else the last frame's picture, to the window. `before_present` runs just
    /// before it is shown.
    pub fn present(
        &mut self,
        presentation: Presentation,
        surface: Option<&Surface>,
        before_present: impl FnOnce(),
    ) -> Result<Presented> {
        let (Some(Renderer { gpu, textures, .. }), Some(window)) =
            (&mut self.renderer, &mut self.driver.window)
        else {
            return Ok(Presented::Skipped);
        };
        let picture = textures.prepare_surface(gpu, surface.unwrap_or(&self.picture))?;
        let presented = window.present(gpu, &picture.pages.view, presentation, before_present);
        if presented.is_err() && window.failed_frames() == Outage::ATTEMPTS_ON_ONE_ADAPTER {
            self.driver.avoid_adapter();
            self.forget_device();
        }
        presented
    }

    /// The name of the present mode that is really in use, once a frame has been presented.
    pub fn present_mode(&self) -> Option<String> {
        Some(format!("{:?}", self.driver.window.as_ref()?.present_mode()?))
    }

    /// Whether surfaces have lost their content since this was last asked. While the GPU is down
    /// that is held back, since painting them again would be in vain.
    pub fn take_surfaces_lost(&mut self) -> bool {
        self.notice_loss();
        !self.driver.is_down() && std::mem::take(&mut self.surfaces_lost)
    }

    /// How often the device has been lost. A picture that was drawn before a loss is gone.
    pub fn devices_lost(&self) -> u32 {
        self.devices_lost
    }

    /// Loses the device on purpose, as a driver reset would.
    pub fn destroy_device(&mut self) -> Result {
        if self.stand_in.is_some() {
            return Ok(());
        }
        self.submit_painting()?;
        if let Some(renderer) = &self.renderer {
            self.driver.destroy(&renderer.gpu);
        }
        if !CAN_WAIT {
            self.forget_device();
        }
        Ok(())
    }

    /// The adapter, its back end and its limits, a `name: value` line each.
    pub fn info(&mut self) -> Result<String> {
        self.open_renderer()?;
        Ok(self.renderer.as_ref().map(|renderer| renderer.gpu.describe()).unwrap_or_default())
    }

    /// Where an outage cannot be waited out it takes the painting, and the game hears of lost surfaces.
    fn submit_painting(&mut self) -> Result {
        match self.submit() {
            Err(error) if !CAN_WAIT && Outage::caused(&error) => Ok(()),
            submitted => submitted.map(drop),
        }
    }

    fn open_renderer(&mut self) -> Result {
        if self.renderer.is_none() {
            let opened = self.driver.open();
            // Painting that waited for the device goes with the attempt.
            self.surfaces_lost |= self.driver.is_down();
            self.renderer = Some(Renderer::new(opened?));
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
            self.driver.close();
            self.readings.lose();
            device::one_at_a_time(|| drop(renderer));
            self.surfaces_lost = true;
            self.devices_lost += 1;
            self.has_painted = false;
            self.last_frame.forget();
            self.canvas.atlas = Atlas::default();
            self.canvas.start_list();
        }
    }
}

impl Drop for Graphics {
    fn drop(&mut self) {
        self.driver.close();
        self.readings.lose();
        device::one_at_a_time(|| self.renderer = None);
    }
}
