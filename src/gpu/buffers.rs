//! GPU buffers that are written anew for each draw list, and grow to fit.

use super::device::Gpu;

const SMALLEST_BYTES: u64 = 64 << 10;

pub(super) struct GrowingBuffer {
    pub buffer: wgpu::Buffer,
}

impl GrowingBuffer {
    pub fn new(gpu: &Gpu, usage: wgpu::BufferUsages) -> Self {
        Self {
            buffer: create(gpu, SMALLEST_BYTES, usage | wgpu::BufferUsages::COPY_DST),
        }
    }

    /// Returns whether the buffer was replaced by a larger one.
    pub fn write(&mut self, gpu: &Gpu, bytes: &[u8]) -> bool {
        let grows = bytes.len() as u64 > self.buffer.size();
        if grows {
            self.buffer = create(gpu, (bytes.len() as u64).next_power_of_two(), self.buffer.usage());
        }
        gpu.queue.write_buffer(&self.buffer, 0, bytes);
        grows
    }
}

pub(super) fn create(gpu: &Gpu, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}
