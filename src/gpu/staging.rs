//! Carries bytes to the GPU in buffers that are used again and again. The queue's own writes would make
//! a new buffer each.

use glam::UVec2;
use wgpu::util::StagingBelt;

use super::device::Gpu;
use super::slack::Slack;
use crate::base::{Error, Result};

/// Everything is sent in pieces that fit a chunk, so any free chunk serves.
const CHUNK_BYTES: usize = 512 << 10;

/// What Direct3D 12 asks of a copy to a texture, and more than the others do.
const ALIGNMENT: usize = 512;

/// Rows of texels in main memory.
pub(super) struct Rows<'a> {
    /// From the first texel on.
    pub bytes: &'a [u8],
    /// From the start of one row to that of the next, in bytes.
    pub stride: usize,
    pub size: UVec2,
}

pub(super) struct Staging {
    belt: StagingBelt,
    /// The bytes of the current submission, and the most of any since the belt was made.
    sent: usize,
    most_sent: usize,
    slack: Slack,
}

impl Staging {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            belt: StagingBelt::new(gpu.device.clone(), CHUNK_BYTES as u64),
            sent: 0,
            most_sent: 0,
            slack: Slack::default(),
        }
    }

    /// `bytes` is a multiple of 4 long.
    pub fn write_buffer(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        to: &wgpu::Buffer,
        bytes: &[u8],
    ) -> Result {
        for (piece, offset) in bytes.chunks(CHUNK_BYTES).zip((0..).step_by(CHUNK_BYTES)) {
            let slice = self.allocate(piece.len())?;
            slice.get_mapped_range_mut()?.copy_from_slice(piece);
            encoder.copy_buffer_to_buffer(slice.buffer(), slice.offset(), to, offset, piece.len() as u64);
        }
        Ok(())
    }

    pub fn write_texture(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        mut to: wgpu::TexelCopyTextureInfo,
        rows: Rows,
    ) -> Result {
        let row_bytes = (rows.size.x * to.texture.format().block_copy_size(None).unwrap_or(0)) as usize;
        let pitch = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
        let (height, band_height) = (rows.size.y as usize, CHUNK_BYTES / pitch);
        for top in (0..height).step_by(band_height) {
            let count = band_height.min(height - top);
            let slice = self.allocate(count * pitch)?;
            let mut view = slice.get_mapped_range_mut()?;
            for row in 0..count {
                let from = &rows.bytes[(top + row) * rows.stride..][..row_bytes];
                view.slice(row * pitch..row * pitch + row_bytes).copy_from_slice(from);
            }
            let layout = wgpu::TexelCopyBufferLayout {
                offset: slice.offset(),
                bytes_per_row: Some(pitch as u32),
                rows_per_image: None,
            };
            let size = wgpu::Extent3d { width: rows.size.x, height: count as u32, depth_or_array_layers: 1 };
            encoder.copy_buffer_to_texture(
                wgpu::TexelCopyBufferInfo { buffer: slice.buffer(), layout },
                to,
                size,
            );
            to.origin.y += count as u32;
        }
        Ok(())
    }

    fn allocate(&mut self, bytes: usize) -> Result<wgpu::BufferSlice<'_>> {
        let size =
            |bytes: usize| wgpu::BufferSize::new(bytes as u64).ok_or_else(|| Error::new("nothing to upload"));
        self.sent += bytes.next_multiple_of(ALIGNMENT);
        Ok(self.belt.allocate(size(bytes)?, size(ALIGNMENT)?))
    }

    /// Call it last before `encoder` is submitted. The chunks come back when the GPU has read them.
    pub fn finish(&mut self, encoder: &wgpu::CommandEncoder) {
        self.belt.finish_and_recall_on_submit(encoder);
        self.most_sent = self.most_sent.max(self.sent);
    }

    /// Lets go of the chunks that a burst of uploads has left. Call it after each list.
    pub fn tidy(&mut self, gpu: &Gpu) {
        let needed = std::mem::take(&mut self.sent).max(CHUNK_BYTES);
        if self.slack.has_lasted(self.most_sent > 4 * needed) {
            *self = Self::new(gpu);
        }
    }
}
