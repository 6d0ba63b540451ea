//! A window's swap chain: its format, its present mode and all that can go wrong with it.

use std::fmt::Debug;
use std::sync::Arc;

use glam::UVec2;
use wgpu::rwh::HasDisplayHandle;
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};

use super::device::{self, Gpu};
use super::outage::Outage;
use super::present::Scaler;
use crate::base::{Context, Error, Rect, Result, bail};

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

/// Whether a new swap chain might suit the window better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fit {
    /// No frame has been optimal yet. The same request would get the same swap chain.
    Unproven,
    Optimal,
    /// It was replaced for being suboptimal, which is done once per size.
    Renewed,
}

impl Fit {
    /// Takes in how a frame came, and returns whether to replace the swap chain.
    fn wants_renewal(&mut self, is_optimal: bool) -> bool {
        match (*self, is_optimal) {
            (Self::Unproven, true) => *self = Self::Optimal,
            (Self::Optimal, false) => {
                *self = Self::Renewed;
                return true;
            }
            _ => {}
        }
        false
    }
}

struct SwapChain {
    size: UVec2,
    vsync: bool,
    fit: Fit,
    is_outdated: bool,
    scaler: Scaler,
}

pub(super) struct Window {
    handle: Arc<dyn wgpu::DisplayAndWindowHandle>,
    describe_instance: Box<dyn Fn() -> wgpu::InstanceDescriptor + Send + Sync>,
    swap_chain: Option<SwapChain>,
    surface: Option<wgpu::Surface<'static>>,
    instance: Option<wgpu::Instance>,
    present_mode: Option<PresentMode>,
    failed_frames: u32,
    has_warned: bool,
}

impl Window {
    pub fn new(
        display: impl HasDisplayHandle + Clone + Debug + Send + Sync + 'static,
        handle: Arc<dyn wgpu::DisplayAndWindowHandle>,
    ) -> Self {
        let describe = move || wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display.clone()));
        Self {
            handle,
            describe_instance: Box::new(describe),
            swap_chain: None,
            surface: None,
            instance: None,
            present_mode: None,
            failed_frames: 0,
            has_warned: false,
        }
    }

    pub fn describe_instance(&self) -> wgpu::InstanceDescriptor {
        (self.describe_instance)()
    }

    /// Starts afresh with a new instance, ready for its device.
    pub fn connect(
        &mut self,
        instance: wgpu::Instance,
    ) -> Result<(&wgpu::Instance, &wgpu::Surface<'static>)> {
        self.disconnect();
        let instance = self.instance.insert(instance);
        let surface = instance.create_surface(Arc::clone(&self.handle))?;
        Ok((instance, self.surface.insert(surface)))
    }

    pub fn disconnect(&mut self) {
        device::one_at_a_time(|| (self.swap_chain, self.surface, self.instance) = (None, None, None));
    }

    pub fn present_mode(&self) -> Option<PresentMode> {
        self.present_mode
    }

    /// How many frames have failed since one was last shown.
    pub fn failed_frames(&self) -> u32 {
        self.failed_frames
    }

    /// Every failure is an [`Outage`]: a display that is unplugged or waking refuses calls for a while.
    pub fn present(
        &mut self,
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
        let frame = match self.acquire(gpu, size, presentation.vsync) {
            Ok(Acquired::Stale) | Err(_) => self.acquire(gpu, size, presentation.vsync),
            acquired => acquired,
        };
        let frame = frame.map_err(|error| self.fail(error))?;
        let (Acquired::Frame(frame), Some(swap_chain)) = (frame, &mut self.swap_chain) else {
            return Ok(Presented::Skipped);
        };
        swap_chain.scaler.draw(gpu, picture, &frame.texture, presentation.viewport);
        // On Wayland this holds the next frame back until the compositor wants one. Without it a
        // hidden window would block in `present`, and with it vsync could not be off.
        if self.present_mode == Some(PresentMode::Fifo) {
            before_present();
        }
        gpu.queue.present(frame);
        check(gpu).map_err(|error| self.fail(error))?;
        self.failed_frames = 0;
        Ok(Presented::Shown)
    }

    fn fail(&mut self, error: Error) -> Error {
        self.failed_frames += 1;
        Outage::error(error.context("cannot draw in the window"))
    }

    /// The surface is kept only if nothing goes wrong, so the attempt after a failure has a new one.
    fn acquire(&mut self, gpu: &Gpu, size: UVec2, vsync: bool) -> Result<Acquired> {
        let old = self.swap_chain.take();
        let surface = match (self.surface.take(), &self.instance) {
            (Some(surface), _) => surface,
            (None, Some(instance)) => instance.create_surface(Arc::clone(&self.handle))?,
            (None, None) => bail!("the graphics device is not open"),
        };
        let mut swap_chain = match old {
            Some(old) if (old.size, old.vsync) == (size, vsync) && !old.is_outdated => old,
            old => self.configure(gpu, &surface, old, size, vsync)?,
        };
        let answer = next_frame(&surface);
        let is_optimal = matches!(answer, CurrentSurfaceTexture::Success(_));
        let acquired = match answer {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                swap_chain.is_outdated = swap_chain.fit.wants_renewal(is_optimal);
                Acquired::Frame(frame)
            }
            CurrentSurfaceTexture::Outdated => {
                swap_chain.is_outdated = true;
                Acquired::Stale
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => Acquired::Nothing,
            // A lost device shows as `Validation`. It is replaced before the next frame.
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                check(gpu)?;
                bail!("its surface was lost");
            }
        };
        (self.swap_chain, self.surface) = (Some(swap_chain), Some(surface));
        Ok(acquired)
    }

    fn configure(
        &mut self,
        gpu: &Gpu,
        surface: &wgpu::Surface,
        old: Option<SwapChain>,
        size: UVec2,
        vsync: bool,
    ) -> Result<SwapChain> {
        let offered = surface.get_capabilities(&gpu.adapter);
        let Some(format) = choose_format(&offered.formats) else {
            bail!("the graphics adapter {} offers no format for it", gpu.adapter.get_info().name);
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
        // Asking a surface that could not be configured for a frame would panic.
        check(gpu).context(|| "no swap chain")?;
        self.present_mode = Some(present_mode);

        let was_renewed = old.as_ref().is_some_and(|old| old.size == size && old.fit == Fit::Renewed);
        let scaler = old.map(|old| old.scaler).filter(|scaler| scaler.format == format);
        Ok(SwapChain {
            size,
            vsync,
            fit: if was_renewed { Fit::Renewed } else { Fit::Unproven },
            is_outdated: false,
            scaler: scaler.unwrap_or_else(|| Scaler::new(gpu, format)),
        })
    }
}

/// What asking for a frame gave.
enum Acquired {
    Frame(wgpu::SurfaceTexture),
    /// The window has changed, and a new swap chain may give a frame.
    Stale,
    /// The window takes no frame now.
    Nothing,
}

fn check(gpu: &Gpu) -> Result {
    gpu.check()?;
    if gpu.is_lost() {
        bail!("the graphics device was lost");
    }
    Ok(())
}

fn next_frame(surface: &wgpu::Surface) -> CurrentSurfaceTexture {
    #[cfg(test)]
    if let Some(failure) = tests::FAILURES.with_borrow_mut(Vec::pop) {
        return failure;
    }
    surface.get_current_texture()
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
        /// What surfaces answer before their next real frame.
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
    fn a_suboptimal_swap_chain_is_replaced_once_at_most_and_only_if_it_was_better_before() {
        let renewals = |frames: [bool; 5]| {
            let mut fit = Fit::Unproven;
            frames.map(|is_optimal| u8::from(fit.wants_renewal(is_optimal)))
        };
        assert_eq!(renewals([false; 5]), [0; 5]);
        assert_eq!(renewals([true, false, false, true, false]), [0, 1, 0, 0, 0]);
    }
}
