//! Copies a texture to main memory.

use std::sync::{Arc, OnceLock};

use glam::UVec2;

use super::buffers;
use super::device::Gpu;
use crate::art::Image;
use crate::art::pixels::Pixels;
use crate::base::{Color, Context, Result, bail};

/// A large texture is read in bands of this size, to stay within the limit on buffers.
const BAND_BYTES: u32 = 32 << 20;

/// The texture's premultiplied colours, as an image with straight alpha.
pub(super) fn read(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Image> {
    collect(gpu, UVec2::new(texture.width(), texture.height()), bands(gpu, texture))
}

/// Starts to copy a band at each step.
pub(super) fn bands(gpu: &Gpu, texture: &wgpu::Texture) -> impl Iterator<Item = Band> {
    let band_rows = BAND_BYTES / row_bytes(texture.width());
    let tops = (0..texture.height()).step_by(band_rows as usize);
    tops.map(move |top| Band::copy(gpu, texture, top, band_rows.min(texture.height() - top)))
}

/// Waits for each band that has not arrived.
pub(super) fn collect(gpu: &Gpu, size: UVec2, bands: impl IntoIterator<Item = Band>) -> Result<Image> {
    let mut colors = Vec::with_capacity(size.x as usize * size.y as usize);
    for band in bands {
        let bytes = band.bytes(gpu).context(|| "cannot read a picture back from the GPU")?;
        for row in bytes.chunks(row_bytes(size.x) as usize) {
            let row: &[Color] = bytemuck::cast_slice(&row[..4 * size.x as usize]);
            colors.extend(row.iter().copied().map(unpremultiplied));
        }
        drop(bytes);
        // A browser would keep the memory until it collects its garbage.
        band.buffer.destroy();
    }
    Ok(Image::whole(Pixels::new(size, colors)))
}

/// Rows of a texture, on their way to main memory.
pub(super) struct Band {
    buffer: wgpu::Buffer,
    mapped: Arc<OnceLock<Result<(), wgpu::BufferAsyncError>>>,
}

impl Band {
    pub fn has_arrived(&self) -> bool {
        self.mapped.get().is_some()
    }

    fn copy(gpu: &Gpu, texture: &wgpu::Texture, top: u32, rows: u32) -> Self {
        let row_bytes = row_bytes(texture.width());
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let buffer = buffers::create(gpu, u64::from(row_bytes * rows), usage);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y: top, z: 0 },
                ..texture.as_image_copy()
            },
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            wgpu::Extent3d { width: texture.width(), height: rows, depth_or_array_layers: 1 },
        );
        gpu.queue.submit([encoder.finish()]);

        let mapped = Arc::new(OnceLock::new());
        let answer = Arc::clone(&mapped);
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = answer.set(result));
        Self { buffer, mapped }
    }

    fn bytes(&self, gpu: &Gpu) -> Result<wgpu::BufferView> {
        if !self.has_arrived() {
            gpu.wait();
        }
        gpu.check()?;
        let Some(mapped) = self.mapped.get() else { bail!("it does not answer") };
        mapped.clone()?;
        Ok(self.buffer.get_mapped_range(..)?)
    }
}

fn row_bytes(width: u32) -> u32 {
    (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

fn unpremultiplied(color: Color) -> Color {
    let alpha = u32::from(color.a);
    let channel = |value: u8| ((u32::from(value) * 255 + alpha / 2) / alpha).min(255) as u8;
    match color.a {
        0 => Color::TRANSPARENT,
        255 => color,
        a => Color { r: channel(color.r), g: channel(color.g), b: channel(color.b), a },
    }
}
