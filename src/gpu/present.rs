//! The pass that scales the picture to the window.

use glam::{UVec2, Vec2};

use super::device::Gpu;
use super::renderer::begin_pass;
use super::{buffers, pipelines};
use crate::art::pixels::Area;
use crate::base::Rect;

pub(super) struct Scaler {
    pub format: wgpu::TextureFormat,
    pipeline: wgpu::RenderPipeline,
    placement: wgpu::Buffer,
    nearest: wgpu::Sampler,
    linear: wgpu::Sampler,
    binding: Option<Binding>,
}

/// A picture and its place, ready to draw. It serves until either changes.
struct Binding {
    picture: wgpu::TextureView,
    viewport: Rect,
    group: wgpu::BindGroup,
}

impl Scaler {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let module = pipelines::compile(gpu, include_str!("../../shaders/present.wgsl"));
        let constants = [("DECODES_SRGB", f64::from(format.has_srgb_suffix()))];
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &constants,
                    ..Default::default()
                },
                targets: &[Some(format.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        let sampler = |filter| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            })
        };
        Self {
            format,
            binding: None,
            pipeline,
            placement: buffers::create(gpu, 16, wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST),
            nearest: sampler(wgpu::FilterMode::Nearest),
            linear: sampler(wgpu::FilterMode::Linear),
        }
    }

    /// Draws `picture` over `viewport` of `window`, and black around it.
    pub fn draw(&mut self, gpu: &Gpu, picture: &wgpu::TextureView, window: &wgpu::Texture, viewport: Rect) {
        let kept = self.binding.take().filter(|old| old.picture == *picture && old.viewport == viewport);
        let binding = kept.unwrap_or_else(|| self.bind(gpu, picture, viewport));

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let view = window.create_view(&Default::default());
        let mut pass = begin_pass(&mut encoder, &view, wgpu::LoadOp::Clear(wgpu::Color::BLACK));
        let shown = Area::whole(UVec2::new(window.width(), window.height())).part(viewport);
        if !shown.is_empty() {
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &binding.group, &[]);
            pass.set_scissor_rect(shown.position.x, shown.position.y, shown.size.x, shown.size.y);
            pass.draw(0..3, 0..1);
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        self.binding = Some(binding);
    }

    fn bind(&self, gpu: &Gpu, picture: &wgpu::TextureView, viewport: Rect) -> Binding {
        let placement = [viewport.position(), viewport.size()];
        gpu.queue.write_buffer(&self.placement, 0, bytemuck::cast_slice(&placement));

        // At a whole scale nothing is mixed, and the nearest sampler makes sure of it.
        let picture_size = UVec2::new(picture.texture().width(), picture.texture().height());
        let is_whole = viewport.size() % picture_size.as_vec2() == Vec2::ZERO;
        let sampler = if is_whole { &self.nearest } else { &self.linear };
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[
                entry(0, self.placement.as_entire_binding()),
                entry(1, wgpu::BindingResource::TextureView(picture)),
                entry(2, wgpu::BindingResource::Sampler(sampler)),
            ],
        });
        Binding { picture: picture.clone(), viewport, group }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::driver::Driver;

    fn texture(gpu: &Gpu, side: u32) -> wgpu::Texture {
        gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
            texture_binding_view_dimension: Some(wgpu::TextureViewDimension::D2Array),
        })
    }

    #[test]
    fn the_bind_group_is_kept_until_the_picture_or_its_place_changes() {
        let gpu = Driver::new(None).open().unwrap();
        let dimension = Some(wgpu::TextureViewDimension::D2Array);
        let as_array = wgpu::TextureViewDescriptor { dimension, ..Default::default() };
        let [first, second] = [4, 4].map(|side| texture(&gpu, side).create_view(&as_array));
        let window = texture(&gpu, 8);
        let mut scaler = Scaler::new(&gpu, window.format());

        let groups = [(&first, 4.0), (&first, 4.0), (&first, 8.0), (&second, 8.0)].map(|(picture, side)| {
            scaler.draw(&gpu, picture, &window, Rect::new(0.0, 0.0, side, side));
            scaler.binding.as_ref().unwrap().group.clone()
        });
        gpu.check().unwrap();
        assert_eq!([0, 1, 2].map(|frame| groups[frame] == groups[frame + 1]), [true, false, false]);
    }
}
