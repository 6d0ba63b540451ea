//! Copies a texture to main memory.

use std::sync::mpsc;

use glam::UVec2;

use super::buffers;
use super::device::Gpu;
use crate::art::Image;
use crate::art::pixels::Pixels;
use crate::base::{Color, Context, Result};

/// A large texture is read in bands of this size, to stay within the limit on buffers.
const BAND_BYTES: u32 = 32 << 20;

/// The texture's premultiplied colours, as an image with straight alpha.
pub(super) fn read(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Image> {
    let size = UVec2::new(texture.width(), texture.height());
    let row_bytes = (4 * size.x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let band_rows = (BAND_BYTES / row_bytes).min(size.y);
    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let buffer = buffers::create(gpu, u64::from(row_bytes * band_rows), usage);
    let mut colors = Vec::with_capacity(size.x as usize * size.y as usize);

    for top in (0..size.y).step_by(band_rows as usize) {
        let rows = band_rows.min(size.y - top);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y: top, z: 0 },
                ..texture.as_image_copy()
            },
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            wgpu::Extent3d { width: size.x, height: rows, depth_or_array_layers: 1 },
        );
        gpu.queue.submit([encoder.finish()]);

        let bytes = map(gpu, &buffer).context(|| "cannot read a picture back from the GPU")?;
        for row in bytes.chunks(row_bytes as usize).take(rows as usize) {
            let row: &[Color] = bytemuck::cast_slice(&row[..4 * size.x as usize]);
            colors.extend(row.iter().copied().map(unpremultiplied));
        }
        drop(bytes);
        buffer.unmap();
    }
    Ok(Image::whole(Pixels::new(size, colors)))
}

fn map(gpu: &Gpu, buffer: &wgpu::Buffer) -> Result<wgpu::BufferView> {
    let (sender, mapped) = mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
    gpu.wait();
    gpu.check()?;
    mapped.try_recv()??;
    Ok(buffer.get_mapped_range(..)?)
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
