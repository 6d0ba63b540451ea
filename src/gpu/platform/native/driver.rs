//! Opens the GPU, and opens it again after it was lost.

use super::adapters::{self, Identity, Wish};
use crate::base::Result;
use crate::gpu::device::{self, Gpu};
use crate::gpu::outage::Outage;
use crate::gpu::window::Window;

/// Many failures pass at once, so this many attempts follow each other without a pause.
const QUICK_ATTEMPTS: u32 = 2;

pub(in crate::gpu) struct Driver {
    pub window: Option<Window>,
    /// Whether an outage is waited out here, rather than returned for the caller to try again.
    pub waits: bool,
    /// The adapter that was last open.
    adapter: Option<Identity>,
    wish: Wish,
    /// In a row, since the device was lost.
    failed_attempts: u32,
}

impl Driver {
    pub fn new(window: Option<Window>) -> Self {
        Self {
            window,
            waits: true,
            adapter: None,
            wish: Wish::Best,
            failed_attempts: 0,
        }
    }

    pub fn open(&mut self) -> Result<Gpu> {
        if self.adapter.is_none() {
            // A machine without a driver is told so without a wait.
            return self.attempt().or_else(|_| self.attempt());
        }
        loop {
            let error = match self.attempt() {
                Ok(gpu) => return Ok(gpu),
                Err(error) => error,
            };
            self.failed_attempts += 1;
            if self.failed_attempts >= Outage::ATTEMPTS_ON_ONE_ADAPTER && matches!(self.wish, Wish::Only(_)) {
                self.wish = Wish::Best;
            }
            if !self.waits || self.failed_attempts >= Outage::ATTEMPTS {
                let error = error.context("the graphics device was lost, and did not come back");
                return Err(Outage::error(error));
            }
            std::thread::sleep(Outage::PAUSE);
        }
    }

    /// The attempts at work that loses the device. The iterator pauses between them.
    pub fn attempts(&self) -> impl Iterator<Item = ()> + use<> {
        let count = if self.waits { Outage::ATTEMPTS } else { QUICK_ATTEMPTS };
        (0..count).map(|attempt| {
            if attempt >= QUICK_ATTEMPTS {
                std::thread::sleep(Outage::PAUSE);
            }
        })
    }

    /// Whether the device was lost, and could not be opened again at the last attempt.
    pub fn is_down(&self) -> bool {
        self.failed_attempts > 0
    }

    /// Has the next `open` prefer any other adapter.
    pub fn avoid_adapter(&mut self) {
        self.wish = self.adapter.clone().map(Wish::Avoid).unwrap_or_default();
    }

    /// Loses the device, as a reset would.
    pub fn destroy(&self, gpu: &Gpu) {
        gpu.device.destroy();
        gpu.wait();
    }

    /// Lets go of the window's swap chain, which must go before its device.
    pub fn close(&mut self) {
        if let Some(window) = &mut self.window {
            window.disconnect();
        }
    }

    /// Each attempt has a new instance, since OpenGL's context and the list of adapters are in that.
    fn attempt(&mut self) -> Result<Gpu> {
        let gpu = match &mut self.window {
            Some(window) => {
                window.disconnect();
                let instance = device::new_instance(window.describe_instance());
                // This is where a window first needs a driver, so a missing one shows here.
                let (instance, surface) = window.connect(instance).map_err(|error| {
                    log::debug!("{error}");
                    adapters::none_found()
                })?;
                adapters::open(instance, Some(surface), &self.wish)?
            }
            None => {
                let instance = device::new_instance(wgpu::InstanceDescriptor::new_without_display_handle());
                let gpu = adapters::open(&instance, None, &self.wish);
                device::one_at_a_time(|| drop(instance));
                gpu?
            }
        };
        let adapter = Identity::of(&gpu.adapter);
        if adapter.is_cpu() && self.adapter.as_ref() != Some(&adapter) {
            log::warn!("no GPU can be used, so the CPU draws ({}), which is slow", adapter.name);
        }
        // While a GPU resets, the next adapter may be the CPU, and the game would stay on that.
        self.wish = Wish::Only(adapter.clone());
        (self.adapter, self.failed_attempts) = (Some(adapter), 0);
        Ok(gpu)
    }
}
