//! Opens a GPU, and turns its errors and its loss into values.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use crate::base::platform::CAN_WAIT;
use crate::base::{Error, Result};

/// Vulkan's loader and some drivers crash when threads open and close instances or devices at once,
/// as a game's tests do.
pub(super) fn one_at_a_time<R>(open_or_close: impl FnOnce() -> R) -> R {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    open_or_close()
}

pub(super) fn new_instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    // A debug build would name each object, which races in the loader too, and load the slow
    // validation layer. WGPU_DEBUG and WGPU_VALIDATION still turn those on.
    let descriptor = wgpu::InstanceDescriptor { flags: wgpu::InstanceFlags::empty(), ..descriptor };
    one_at_a_time(|| wgpu::Instance::new(descriptor.with_env()))
}

#[derive(Clone)]
pub(super) struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    lost: Arc<AtomicBool>,
    /// Asks about a loss that wgpu does not report, such as WebGL's.
    pub is_lost_unreported: fn() -> bool,
    /// The first error since the last `check`. Later ones mostly follow from it.
    error: Arc<Mutex<Option<Error>>>,
}

impl Gpu {
    pub async fn open(adapter: wgpu::Adapter) -> Result<Self> {
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await?;

        let gpu = Self {
            adapter,
            device,
            queue,
            lost: Arc::default(),
            is_lost_unreported: || false,
            error: Arc::default(),
        };
        let (lost, error) = (Arc::clone(&gpu.lost), Arc::clone(&gpu.error));
        gpu.device.set_device_lost_callback(move |_, _| lost.store(true, Relaxed));
        gpu.device.on_uncaptured_error(Arc::new(move |reported| {
            error.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(|| describe(&reported));
        }));
        Ok(gpu)
    }

    pub fn is_lost(&self) -> bool {
        if (self.is_lost_unreported)() {
            self.lost.store(true, Relaxed);
        }
        self.lost.load(Relaxed)
    }

    /// Fails if a call has gone wrong since the last check. What fails on a lost device is no news.
    pub fn check(&self) -> Result {
        let error = self.error.lock().unwrap_or_else(PoisonError::into_inner).take();
        error.filter(|_| !self.is_lost()).map_or(Ok(()), Err)
    }

    /// Returns the error of `work` here, rather than at the next `check`. WebGPU cannot tell so soon.
    pub fn try_now<T>(&self, work: impl FnOnce() -> T) -> Result<T, wgpu::Error> {
        if self.adapter.get_info().backend == wgpu::Backend::BrowserWebGpu {
            return Ok(work());
        }
        let invalid = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let internal = self.device.push_error_scope(wgpu::ErrorFilter::Internal);
        let done = work();
        let errors = [internal, invalid].map(|scope| pollster::block_on(scope.pop()));
        errors.into_iter().flatten().next().map_or(Ok(done), Err)
    }

    /// Waits until the GPU has done all that was submitted. A browser cannot, and only looks how far it is.
    pub fn wait(&self) {
        let how = if CAN_WAIT { wgpu::PollType::wait_indefinitely() } else { wgpu::PollType::Poll };
        // wgpu panics, having no error to return, if the driver reports loss during a poll.
        let poll = AssertUnwindSafe(|| self.device.poll(how));
        if !self.is_lost() && catch_unwind(poll).is_err() {
            self.lost.store(true, Relaxed);
        }
    }

    /// The longest side that a texture may have.
    pub fn max_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// The adapter, its back end and its limits, a `name: value` line each.
    pub fn describe(&self) -> String {
        let info = self.adapter.get_info();
        let driver = format!("{} {}", info.driver, info.driver_info);
        let lines = [
            format!("adapter: {}", info.name),
            format!("kind: {:?}", info.device_type),
            format!("back end: {:?}", info.backend),
            format!("driver: {}", driver.trim()),
            format!("largest surface: {0}x{0}", self.max_side()),
        ];
        lines.join("\n")
    }
}

fn describe(error: &wgpu::Error) -> Error {
    match error {
        wgpu::Error::OutOfMemory { .. } => Error::new(
            "the GPU is out of memory; use fewer or smaller images and surfaces, or close other programs",
        ),
        other => Error::new(format_args!("the GPU refused a command: {other}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::driver::Driver;

    #[test]
    fn running_out_of_memory_is_an_error_that_says_so() {
        let gpu = Driver::new(None).open().unwrap();
        assert!(gpu.check().is_ok());
        // Any refused call takes the same way from the handler to `check`.
        let size = u64::MAX;
        let usage = wgpu::BufferUsages::VERTEX;
        let _ = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        });
        assert!(gpu.check().unwrap_err().to_string().starts_with("the GPU refused a command"));

        let out_of_memory = wgpu::Error::OutOfMemory { source: "no room".into() };
        assert!(describe(&out_of_memory).to_string().starts_with("the GPU is out of memory"));
    }
}
