//! A window's swap chain: its format, its present mode and all that can go wrong with it.

use std::sync::Arc;

use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};

use super::device::{Gpu, no_adapter};
use super::present::Scaler;
use crate::base::{Context, Rect, Result, bail};

/// How the picture is to be shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Presentation {
    /// In physical pixels. With no area, nothing is shown.
    pub window_size: UVec2,
    /// Where the picture goes, in whole physical pixels. The rest is black.
    pub viewport: Rect,
    pub vsync: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presented {
    Shown,
    /// The window takes no frame now. The caller should sleep before the next, or it would spin.
    Skipped,
}

/// What to do when asking for a frame gave none.
#[derive(Debug, PartialEq, Eq)]
enum Remedy {
    Skip,
    Configure,
    Recreate,
}

pub(super) struct Window {
    handle: Arc<dyn wgpu::DisplayAndWindowHandle>,
    /// `None` only while it is being replaced: a window may have one swap chain at a time.
    surface: Option<wgpu::Surface<'static>>,
    /// The size and vsync that the surface is configured for.
    configured: Option<(UVec2, bool)>,
    scaler: Option<Scaler>,
    present_mode: Option<PresentMode>,
    has_warned: bool,
}

impl Window {
    pub fn new(instance: &wgpu::Instance, handle: Arc<dyn wgpu::DisplayAndWindowHandle>) -> Result<Self> {
        let mut window = Self {
            handle,
            surface: None,
            configured: None,
            scaler: None,
            present_mode: None,
            has_warned: false,
        };
        window.recreate(instance)?;
        Ok(window)
    }

    pub fn surface(&self) -> Option<&wgpu::Surface<'static>> {
        self.surface.as_ref()
    }

    pub fn present_mode(&self) -> Option<PresentMode> {
        self.present_mode
    }

    /// Starts afresh, after the surface or the device was lost.
    pub fn recreate(&mut self, instance: &wgpu::Instance) -> Result {
        (self.surface, self.configured, self.scaler) = (None, None, None);
        // This is where a window first needs a driver, so a missing one shows here.
        self.surface = Some(instance.create_surface(Arc::clone(&self.handle)).map_err(no_adapter)?);
        Ok(())
    }

    pub fn present(
        &mut self,
        instance: &wgpu::Instance,
        gpu: &Gpu,
        picture: &wgpu::TextureView,
        presentation: Presentation,
        before_present: impl FnOnce(),
    ) -> Result<Presented> {
        let size = presentation.window_size.min(UVec2::splat(gpu.max_side()));
        if size.min_element() == 0 {
            return Ok(Presented::Skipped);
        }
        // One remedy a frame. If that does not help, the next frame tries again.
        for _ in 0..2 {
            if self.configured != Some((size, presentation.vsync)) {
                self.configure(gpu, size, presentation.vsync)?;
            }
            // Asking a surface that could not be configured for a frame would panic.
            let (Some(surface), Some(scaler), false) = (&self.surface, &self.scaler, gpu.is_lost()) else {
                break;
            };
            let frame = match next_frame(surface) {
                CurrentSurfaceTexture::Success(frame) => frame,
                CurrentSurfaceTexture::Suboptimal(frame) => {
                    self.configured = None;
                    frame
                }
                failure => {
                    gpu.check()?;
                    match remedy(&failure) {
                        Remedy::Skip => break,
                        Remedy::Configure => self.configured = None,
                        Remedy::Recreate => self.recreate(instance)?,
                    }
                    continue;
                }
            };
            scaler.draw(gpu, picture, &frame.texture, presentation.viewport);
            // On Wayland this holds the next frame back until the compositor wants one. Without it a
            // hidden window would block in `present`, and with it vsync could not be off.
            if self.present_mode == Some(PresentMode::Fifo) {
                before_present();
            }
            gpu.queue.present(frame);
            gpu.check()?;
            return Ok(Presented::Shown);
        }
        Ok(Presented::Skipped)
    }

    fn configure(&mut self, gpu: &Gpu, size: UVec2, vsync: bool) -> Result {
        let Some(surface) = &self.surface else { return Ok(()) };
        let offered = surface.get_capabilities(&gpu.adapter);
        let Some(format) = choose_format(&offered.formats) else {
            bail!("the graphics adapter {} cannot draw in this window", gpu.adapter.get_info().name);
        };
        let present_mode = choose_present_mode(vsync, &offered.present_modes);
        if !vsync && present_mode == PresentMode::Fifo && !std::mem::replace(&mut self.has_warned, true) {
            // Not through `log`, since the player asked and most games have no logger.
            crate::base::say!("this driver cannot turn vsync off, so frames wait for the display");
        }
        let configuration = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format,
            color_space: Default::default(),
            width: size.x,
            height: size.y,
            present_mode,
            desired_maximum_frame_latency: 2,
            alpha_mode: wgpu::CompositeAlphaMode::Auto,
            view_formats: Vec::new(),
        };
        surface.configure(&gpu.device, &configuration);
        gpu.check().context(|| "cannot draw in the window")?;
        self.scaler.get_or_insert_with(|| Scaler::new(gpu, format));
        self.configured = Some((size, vsync));
        self.present_mode = Some(present_mode);
        Ok(())
    }
}

fn next_frame(surface: &wgpu::Surface) -> CurrentSurfaceTexture {
    #[cfg(test)]
    if let Some(failure) = tests::FAILURES.with_borrow_mut(Vec::pop) {
        return failure;
    }
    surface.get_current_texture()
}

fn remedy(failure: &CurrentSurfaceTexture) -> Remedy {
    match failure {
        CurrentSurfaceTexture::Outdated => Remedy::Configure,
        CurrentSurfaceTexture::Lost => Remedy::Recreate,
        // A lost device shows as `Validation`. It is replaced before the next frame.
        _ => Remedy::Skip,
    }
}

/// A format that takes our bytes as they are, if there is one.
fn choose_format(offered: &[TextureFormat]) -> Option<TextureFormat> {
    let exact = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
    offered.iter().find(|format| exact.contains(format)).or(offered.first()).copied()
}

/// Only `Fifo` is sure to exist. The automatic modes would hide which one is in use.
fn choose_present_mode(vsync: bool, offered: &[PresentMode]) -> PresentMode {
    let unsynced =
        [PresentMode::Immediate, PresentMode::Mailbox].into_iter().find(|mode| offered.contains(mode));
    unsynced.filter(|_| !vsync).unwrap_or(PresentMode::Fifo)
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use PresentMode::{Fifo, FifoRelaxed, Immediate, Mailbox};

    use super::*;

    thread_local! {
        /// What surfaces answer before their next real frame, since no driver fails on demand.
        pub static FAILURES: RefCell<Vec<CurrentSurfaceTexture>> = const { RefCell::new(Vec::new()) };
    }

    #[cfg(target_os = "linux")]
    impl Presented {
        /// Has this thread's surface be lost twice, be outdated, time out and be occluded.
        pub(crate) fn fail_in_every_way() {
            use CurrentSurfaceTexture::{Lost, Occluded, Outdated, Timeout};
            FAILURES.set(vec![Outdated, Occluded, Timeout, Outdated, Lost, Lost]);
        }
    }

    #[test]
    fn vsync_is_really_off_where_it_can_be() {
        assert_eq!(choose_present_mode(false, &[Fifo, Mailbox, Immediate]), Immediate);
        assert_eq!(choose_present_mode(false, &[Fifo, Mailbox]), Mailbox);
        assert_eq!(choose_present_mode(false, &[Fifo]), Fifo);
        assert_eq!(choose_present_mode(true, &[Immediate, FifoRelaxed, Fifo]), Fifo);
    }

    #[test]
    fn the_format_keeps_bytes_as_they_are() {
        let offered = [TextureFormat::Bgra8UnormSrgb, TextureFormat::Rgb10a2Unorm, TextureFormat::Bgra8Unorm];
        assert_eq!(choose_format(&offered), Some(TextureFormat::Bgra8Unorm));
        assert_eq!(choose_format(&offered[..1]), Some(TextureFormat::Bgra8UnormSrgb));
    }

    #[test]
    fn no_failure_to_get_a_frame_ends_the_game() {
        assert_eq!(remedy(&CurrentSurfaceTexture::Outdated), Remedy::Configure);
        assert_eq!(remedy(&CurrentSurfaceTexture::Lost), Remedy::Recreate);
        assert_eq!(remedy(&CurrentSurfaceTexture::Timeout), Remedy::Skip);
        assert_eq!(remedy(&CurrentSurfaceTexture::Occluded), Remedy::Skip);
    }
}
