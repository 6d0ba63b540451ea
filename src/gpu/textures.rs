//! The atlas's pages and the surfaces, as textures.

use std::cell::OnceCell;
use std::collections::hash_map::Entry;
use std::sync::Weak;

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::device::Gpu;
use crate::base::{Result, bail};
use crate::canvas::Surface;
use crate::canvas::atlas::{Atlas, MAX_PAGES, PAGE_SIDE};
use crate::canvas::surface::SurfaceId;

/// Not an sRGB format, so that colours are stored and blended as they are.
pub(super) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// An array texture, ready to be sampled.
pub(super) struct Pages {
    pub texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    pub bind_group: wgpu::BindGroup,
}

pub(super) struct SurfaceTexture {
    pub pages: Pages,
    pub attachment: wgpu::TextureView,
    /// Made when a crowd is first drawn on the surface.
    depth: OnceCell<wgpu::TextureView>,
    liveness: Weak<UVec2>,
}

pub(super) struct Textures {
    pub layout: wgpu::BindGroupLayout,
    atlas: Option<Pages>,
    surfaces: FxHashMap<SurfaceId, SurfaceTexture>,
}

impl Textures {
    pub fn new(gpu: &Gpu) -> Self {
        let entry = wgpu::BindGroupLayoutEntry {
            binding: 0,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty: wgpu::BindingType::Texture {
                sample_type: wgpu::TextureSampleType::Float { filterable: true },
                view_dimension: wgpu::TextureViewDimension::D2Array,
                multisampled: false,
            },
            count: None,
        };
        let layout = gpu
            .device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &[entry] });
        Self { layout, atlas: None, surfaces: FxHashMap::default() }
    }

    /// What a batch samples: a surface, or for `None`, the atlas.
    pub fn source(&self, source: Option<SurfaceId>) -> Option<&wgpu::BindGroup> {
        let pages = match source {
            Some(surface) => &self.surface(surface).pages,
            None => self.atlas.as_ref()?,
        };
        Some(&pages.bind_group)
    }

    /// A surface that `prepare_surface` has seen.
    pub fn surface(&self, surface: SurfaceId) -> &SurfaceTexture {
        &self.surfaces[&surface]
    }

    pub fn depth(&self, gpu: &Gpu, surface: SurfaceId) -> &wgpu::TextureView {
        self.surface(surface).depth.get_or_init(|| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
            gpu.device
                .create_texture(&descriptor(extent(surface.size, 1), DEPTH_FORMAT, usage))
                .create_view(&Default::default())
        })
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
        Ok(entry.insert(SurfaceTexture {
            pages,
            attachment,
            depth: OnceCell::new(),
            liveness: surface.liveness(),
        }))
    }

    /// Grows the atlas texture to the pages that `atlas` has, and runs its uploads.
    pub fn prepare_atlas(&mut self, gpu: &Gpu, atlas: &Atlas) -> Result {
        let held = self.atlas.as_ref().map_or(0, |pages| pages.texture.depth_or_array_layers());
        if atlas.page_count() as u32 > held {
            let count = (atlas.page_count() as u32).max(held + held / 2).min(MAX_PAGES as u32);
            let grown = Pages::new(gpu, &self.layout, UVec2::splat(PAGE_SIDE), count);
            gpu.check()?;
            if let Some(old) = &self.atlas {
                // Submitted by itself, since the uploads below run before any later command buffer.
                let mut encoder = gpu.device.create_command_encoder(&Default::default());
                let (from, to) = (old.texture.as_image_copy(), grown.texture.as_image_copy());
                encoder.copy_texture_to_texture(from, to, old.texture.size());
                gpu.queue.submit([encoder.finish()]);
            }
            self.atlas = Some(grown);
        }

        let Some(pages) = &self.atlas else { return Ok(()) };
        for upload in &atlas.uploads {
            let to = upload.to.position();
            let origin = wgpu::Origin3d { x: to.x, y: to.y, z: upload.to.page() as u32 };
            let colors = &upload.pixels.colors[upload.pixels.index(upload.area.position)..];
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..pages.texture.as_image_copy() },
                bytemuck::cast_slice(colors),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(4 * upload.pixels.size.x),
                    ..Default::default()
                },
                extent(upload.area.size, 1),
            );
        }
        Ok(())
    }

    pub fn free_dropped_surfaces(&mut self) {
        self.surfaces.retain(|_, surface| surface.liveness.strong_count() > 0);
    }

    pub fn bytes(&self) -> u64 {
        let all = self.atlas.iter().chain(self.surfaces.values().map(|surface| &surface.pages));
        let depths = self.surfaces.values().filter_map(|surface| Some(surface.depth.get()?.texture()));
        all.map(|pages| &pages.texture)
            .chain(depths)
            .map(wgpu::Texture::size)
            .map(|size| {
                4 * u64::from(size.width) * u64::from(size.height) * u64::from(size.depth_or_array_layers)
            })
            .sum()
    }
}

impl Pages {
    fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout, size: UVec2, count: u32) -> Self {
        use wgpu::TextureUsages as Usages;

        // GL must be told that a texture of one layer is an array.
        let dimension = Some(wgpu::TextureViewDimension::D2Array);
        let usage = Usages::TEXTURE_BINDING | Usages::RENDER_ATTACHMENT | Usages::COPY_SRC | Usages::COPY_DST;
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            texture_binding_view_dimension: dimension,
            ..descriptor(extent(size, count), FORMAT, usage)
        });
        let view = texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() });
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

fn descriptor(
    size: wgpu::Extent3d,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

fn extent(size: UVec2, pages: u32) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: pages }
}
