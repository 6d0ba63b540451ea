//! The pass that scales the picture to the window.

use glam::{UVec2, Vec2};

use super::device::Gpu;
use super::renderer::begin_pass;
use super::{buffers, pipelines};
use crate::art::pixels::Area;
use crate::base::Rect;

pub(super) struct Scaler {
    pipeline: wgpu::RenderPipeline,
    placement: wgpu::Buffer,
    nearest: wgpu::Sampler,
    linear: wgpu::Sampler,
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
            pipeline,
            placement: buffers::create(gpu, 16, wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST),
            nearest: sampler(wgpu::FilterMode::Nearest),
            linear: sampler(wgpu::FilterMode::Linear),
        }
    }

    /// Draws `picture` over `viewport` of `window`, and black around it.
    pub fn draw(&self, gpu: &Gpu, picture: &wgpu::TextureView, window: &wgpu::Texture, viewport: Rect) {
        let placement = [viewport.position(), viewport.size()];
        gpu.queue.write_buffer(&self.placement, 0, bytemuck::cast_slice(&placement));

        // At a whole scale nothing is mixed, and the nearest sampler makes sure of it.
        let picture_size = UVec2::new(picture.texture().width(), picture.texture().height());
        let is_whole = viewport.size() % picture_size.as_vec2() == Vec2::ZERO;
        let resources = [
            self.placement.as_entire_binding(),
            wgpu::BindingResource::TextureView(picture),
            wgpu::BindingResource::Sampler(if is_whole { &self.nearest } else { &self.linear }),
        ];
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let layout = self.pipeline.get_bind_group_layout(0);
        let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layout,
            entries: &entries,
        });

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let view = window.create_view(&Default::default());
        let mut pass = begin_pass(&mut encoder, &view, wgpu::LoadOp::Clear(wgpu::Color::BLACK), None);
        let shown = Area::whole(UVec2::new(window.width(), window.height())).part(viewport);
        if !shown.is_empty() {
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &group, &[]);
            pass.set_scissor_rect(shown.position.x, shown.position.y, shown.size.x, shown.size.y);
            pass.draw(0..3, 0..1);
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }
}
