//! The records on the GPU. The vertex shader pulls them from a texture, four vertices to a record.

use std::ops::Range;

use glam::UVec2;

use super::buffers;
use super::device::Gpu;
use super::staging::{Rows, Staging};
use super::textures::{array_texture, array_view};
use crate::base::{Result, bail};
use crate::canvas::record::Record;

/// At three texels each, these keep within WebGL2's 2048 texels a side.
pub(super) const RECORDS_A_ROW: u32 = 512;
pub(super) const RECORDS_A_PAGE: u32 = 2048 * RECORDS_A_ROW;
const TEXELS_A_RECORD: u32 = 3;

const MIN_CAPACITY: u32 = 2 * RECORDS_A_ROW;

/// As many array layers as WebGL2 promises.
const MAX_RECORDS: usize = 256 * RECORDS_A_PAGE as usize;

/// The corners of a record's two triangles.
const CORNERS: [u32; 6] = [0, 1, 2, 2, 1, 3];

pub(super) struct Records {
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    /// `CORNERS` for each record of a page. They never change.
    pub indices: wgpu::Buffer,
    capacity: u32,
}

impl Records {
    /// With room for at least `count`.
    pub fn new(gpu: &Gpu, count: usize) -> Result<Self> {
        if count > MAX_RECORDS {
            bail!("a frame of {count} sprites and shapes is past the limit of {MAX_RECORDS}");
        }
        let on_a_page = (count as u32).next_power_of_two().clamp(MIN_CAPACITY, RECORDS_A_PAGE);
        let pages = (count as u32).div_ceil(RECORDS_A_PAGE).max(1);
        let size = UVec2::new(RECORDS_A_ROW * TEXELS_A_RECORD, on_a_page / RECORDS_A_ROW);
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = array_texture(gpu, size, pages, wgpu::TextureFormat::Rgba32Uint, usage);

        let numbers: Vec<_> =
            (0..on_a_page).map(|record| CORNERS.map(|corner| 4 * record + corner)).collect();
        let usage = wgpu::BufferUsages::INDEX | wgpu::BufferUsages::COPY_DST;
        let indices = buffers::create(gpu, size_of_val(&numbers[..]) as u64, usage);
        gpu.check()?;
        gpu.queue.write_buffer(&indices, 0, bytemuck::cast_slice(&numbers));
        Ok(Self {
            view: array_view(&texture),
            texture,
            indices,
            capacity: on_a_page * pages,
        })
    }

    pub fn has_room_for(&self, count: usize) -> bool {
        count <= self.capacity as usize
    }

    pub fn is_too_large_for(&self, count: usize) -> bool {
        self.capacity as usize > 8 * count.max(MIN_CAPACITY as usize)
    }

    pub fn bytes(&self) -> u64 {
        u64::from(self.capacity) * size_of::<Record>() as u64 + self.indices.size()
    }

    pub fn upload(
        &self,
        staging: &mut Staging,
        encoder: &mut wgpu::CommandEncoder,
        records: &[Record],
    ) -> Result {
        for (page, records) in (0..).zip(records.chunks(RECORDS_A_PAGE as usize)) {
            let (full_rows, rest) =
                (records.len() as u32 / RECORDS_A_ROW, records.len() as u32 % RECORDS_A_ROW);
            for (top, size) in [(0, UVec2::new(RECORDS_A_ROW, full_rows)), (full_rows, UVec2::new(rest, 1))] {
                if size.min_element() > 0 {
                    let origin = wgpu::Origin3d { x: 0, y: top, z: page };
                    let rows = Rows {
                        bytes: bytemuck::cast_slice(&records[(top * RECORDS_A_ROW) as usize..]),
                        stride: RECORDS_A_ROW as usize * size_of::<Record>(),
                        size: size * UVec2::new(TEXELS_A_RECORD, 1),
                    };
                    let to = wgpu::TexelCopyTextureInfo { origin, ..self.texture.as_image_copy() };
                    staging.write_texture(encoder, to, rows)?;
                }
            }
        }
        Ok(())
    }
}

/// Draws a range of the records, and returns how many draw calls that took.
pub(super) fn draw(pass: &mut wgpu::RenderPass, records: Range<usize>) {
    let corners = CORNERS.len() as u32;
    for (page, within) in by_page(records) {
        pass.draw_indexed(within.start * corners..within.end * corners, 0, page..page + 1);
    }
}

/// How many calls `draw` makes of these records.
pub(super) fn calls_for(records: Range<usize>) -> usize {
    by_page(records).count()
}

/// The pages that hold a range of records, each with its own range of them.
fn by_page(records: Range<usize>) -> impl Iterator<Item = (u32, Range<u32>)> {
    let (start, end) = (records.start as u32, records.end as u32);
    (start / RECORDS_A_PAGE..end.div_ceil(RECORDS_A_PAGE)).map(move |page| {
        let within = |record: u32| record.saturating_sub(page * RECORDS_A_PAGE).min(RECORDS_A_PAGE);
        (page, within(start)..within(end))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_may_span_pages() {
        let (full, page) = (RECORDS_A_PAGE, RECORDS_A_PAGE as usize);
        assert_eq!(by_page(5..2 * page + 7).collect::<Vec<_>>(), [(0, 5..full), (1, 0..full), (2, 0..7)]);
        assert_eq!(by_page(page - 1..page).collect::<Vec<_>>(), [(0, full - 1..full)]);
    }
}
