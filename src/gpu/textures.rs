//! The atlas's pages and the surfaces, as textures.

use std::collections::hash_map::Entry;
use std::sync::Weak;

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::device::Gpu;
use super::slack::Slack;
use super::staging::{Rows, Staging};
use crate::base::{Result, bail};
use crate::canvas::Surface;
use crate::canvas::atlas::{Atlas, MAX_PAGES};
use crate::canvas::primitive::PAGE_SIDE;
use crate::canvas::surface::SurfaceId;

/// Not an sRGB format, so that colours are stored and blended as they are.
pub(super) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// An array texture, ready to be sampled.
pub(super) struct Pages {
    pub texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    pub bind_group: wgpu::BindGroup,
}

pub(super) struct SurfaceTexture {
    pub pages: Pages,
    pub attachment: wgpu::TextureView,
    liveness: Weak<UVec2>,
}

pub(super) struct Textures {
    pub layout: wgpu::BindGroupLayout,
    atlas: Option<Pages>,
    atlas_slack: Slack,
    /// What is bound while there is no atlas, since shapes need none.
    blank: Pages,
    surfaces: FxHashMap<SurfaceId, SurfaceTexture>,
}

impl Textures {
    pub fn new(gpu: &Gpu) -> Self {
        let entry = texture_entry(0);
        let layout = gpu
            .device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &[entry] });
        let blank = Pages::new(gpu, &layout, UVec2::ONE, 1);
        Self {
            layout,
            atlas: None,
            atlas_slack: Slack::default(),
            blank,
            surfaces: FxHashMap::default(),
        }
    }

    /// What a batch samples: a surface, or for `None`, the atlas.
    pub fn source(&self, source: Option<SurfaceId>) -> &Pages {
        match source {
            Some(surface) => &self.surface(surface).pages,
            None => self.atlas.as_ref().unwrap_or(&self.blank),
        }
    }

    /// A surface that `prepare_surface` has seen.
    pub fn surface(&self, surface: SurfaceId) -> &SurfaceTexture {
        &self.surfaces[&surface]
    }

    pub fn prepare_surface(&mut self, gpu: &Gpu, surface: &Surface) -> Result<&SurfaceTexture> {
        let entry = match self.surfaces.entry(surface.id()) {
            Entry::Occupied(entry) => return Ok(entry.into_mut()),
            Entry::Vacant(entry) => entry,
        };
        let (size, limit) = (surface.id().size, gpu.max_side());
        if size.max_element() > limit {
            bail!(
                "a picture or surface of {}x{} pixels is past this GPU's limit of {limit} a side",
                size.x,
                size.y
            );
        }
        let pages = Pages::new(gpu, &self.layout, size, 1);
        let dimension = Some(wgpu::TextureViewDimension::D2);
        let usage = Some(wgpu::TextureUsages::RENDER_ATTACHMENT);
        let attachment = pages.texture.create_view(&wgpu::TextureViewDescriptor {
            dimension,
            usage,
            ..Default::default()
        });
        gpu.check()?;
        Ok(entry.insert(SurfaceTexture { pages, attachment, liveness: surface.liveness() }))
    }

    pub fn atlas_pages(&self) -> usize {
        self.atlas.as_ref().map_or(0, |pages| pages.texture.depth_or_array_layers() as usize)
    }

    /// Grows the atlas texture to the pages that `atlas` has. If the GPU cannot, it stays as it is.
    pub fn grow_atlas(&mut self, gpu: &Gpu, atlas: &Atlas) -> Result {
        let (held, needed) = (self.atlas_pages(), atlas.page_count());
        if needed <= held {
            return Ok(());
        }
        // Each growth copies all that there is, so it takes some to spare.
        let most = if needed <= atlas.budget() { atlas.budget() } else { MAX_PAGES };
        self.resize_atlas(gpu, (held + held / 2).clamp(needed, most))
            .or_else(|_| self.resize_atlas(gpu, needed))
    }

    pub fn drop_atlas(&mut self) {
        self.atlas = None;
    }

    fn resize_atlas(&mut self, gpu: &Gpu, count: usize) -> Result {
        #[cfg(test)]
        if count > super::tests::MOST_PAGES.get() {
            bail!("the GPU is out of memory");
        }
        let resized = Pages::new(gpu, &self.layout, UVec2::splat(PAGE_SIDE), count as u32);
        gpu.check()?;
        if let Some(old) = &self.atlas {
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            let (from, to) = (old.texture.as_image_copy(), resized.texture.as_image_copy());
            let kept = extent(UVec2::splat(PAGE_SIDE), self.atlas_pages().min(count) as u32);
            encoder.copy_texture_to_texture(from, to, kept);
            gpu.queue.submit([encoder.finish()]);
        }
        self.atlas = Some(resized);
        Ok(())
    }

    pub fn upload(&self, staging: &mut Staging, encoder: &mut wgpu::CommandEncoder, atlas: &Atlas) -> Result {
        let Some(pages) = &self.atlas else { return Ok(()) };
        for upload in &atlas.uploads {
            let to = upload.to.position();
            let origin = wgpu::Origin3d { x: to.x, y: to.y, z: upload.to.page() as u32 };
            let rows = Rows {
                bytes: bytemuck::cast_slice(
                    &upload.pixels.colors[upload.pixels.index(upload.area.position)..],
                ),
                stride: 4 * upload.pixels.size.x as usize,
                size: upload.area.size,
            };
            staging.write_texture(
                encoder,
                wgpu::TexelCopyTextureInfo { origin, ..pages.texture.as_image_copy() },
                rows,
            )?;
        }
        Ok(())
    }

    /// Frees dropped surfaces, and the pages that the atlas has long done without.
    pub fn tidy(&mut self, gpu: &Gpu, atlas: &Atlas) {
        self.surfaces.retain(|_, surface| surface.liveness.strong_count() > 0);
        let (held, needed) = (self.atlas_pages(), atlas.page_count().max(1));
        let is_too_large = held >= 2 * needed || (held > atlas.budget() && needed <= atlas.budget());
        if self.atlas_slack.has_lasted(is_too_large) {
            // Without the memory for a second texture, the larger one serves as well.
            _ = self.resize_atlas(gpu, needed);
        }
    }

    pub fn bytes(&self) -> u64 {
        let all = self.atlas.iter().chain(self.surfaces.values().map(|surface| &surface.pages));
        let texels = |size: wgpu::Extent3d| {
            u64::from(size.width) * u64::from(size.height) * u64::from(size.depth_or_array_layers)
        };
        all.map(|pages| 4 * texels(pages.texture.size())).sum()
    }
}

impl Pages {
    fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout, size: UVec2, count: u32) -> Self {
        use wgpu::TextureUsages as Usages;

        let usage = Usages::TEXTURE_BINDING | Usages::RENDER_ATTACHMENT | Usages::COPY_SRC | Usages::COPY_DST;
        let texture = array_texture(gpu, size, count, FORMAT, usage);
        let view = array_view(&texture);
        let entries =
            [wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) }];
        let bind_group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        });
        Self { texture, view, bind_group }
    }
}

/// How a fragment shader binds `Pages`.
pub(super) fn texture_entry(binding: u32) -> wgpu::BindGroupLayoutEntry {
    wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::FRAGMENT,
        ty: wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2Array,
            multisampled: false,
        },
        count: None,
    }
}

pub(super) fn array_texture(
    gpu: &Gpu,
    size: UVec2,
    pages: u32,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: extent(size, pages),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        // GL must be told that a texture of one layer is an array.
        texture_binding_view_dimension: Some(wgpu::TextureViewDimension::D2Array),
    })
}

pub(super) fn array_view(texture: &wgpu::Texture) -> wgpu::TextureView {
    let dimension = Some(wgpu::TextureViewDimension::D2Array);
    texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
}

fn extent(size: UVec2, pages: u32) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: pages }
}
