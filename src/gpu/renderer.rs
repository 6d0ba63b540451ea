//! Encodes a draw list as render passes.

use std::ops::Range;

use super::buffers::GrowingBuffer;
use super::device::Gpu;
use super::pipelines::Pipelines;
use super::textures::Textures;
use crate::base::{Color, Result};
use crate::canvas::atlas::Atlas;
use crate::canvas::effect::MAX_PARAMETERS;
use crate::canvas::list::{Batch, DrawList, Program, State, Step};
use crate::canvas::quad::{Features, QUADS_A_BUFFER};
use crate::canvas::surface::SurfaceId;

/// The size of `Globals` in `shaders/common.wgsl`, and the step between two of them, in 32-bit words.
const GLOBALS_WORDS: usize = 4 + MAX_PARAMETERS;
const GLOBALS_ALIGNMENT_WORDS: usize = 64;

pub(super) struct Renderer {
    pub gpu: Gpu,
    pub textures: Textures,
    pipelines: Pipelines,
    quad_buffers: Vec<GrowingBuffer>,
    globals_layout: wgpu::BindGroupLayout,
    globals_buffer: GrowingBuffer,
    globals_group: wgpu::BindGroup,
    globals: Vec<u32>,
    /// For each step of the list, where its globals start, in bytes.
    globals_offsets: Vec<u32>,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        let entry = wgpu::BindGroupLayoutEntry {
            binding: 0,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty: wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: true,
                min_binding_size: None,
            },
            count: None,
        };
        let globals_layout = gpu
            .device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &[entry] });
        let globals_buffer = GrowingBuffer::new(&gpu, wgpu::BufferUsages::UNIFORM);
        let textures = Textures::new(&gpu);
        Self {
            pipelines: Pipelines::new(&gpu, &globals_layout, &textures.layout),
            globals_group: bind_globals(&gpu, &globals_layout, &globals_buffer.buffer),
            gpu,
            textures,
            quad_buffers: Vec::new(),
            globals_layout,
            globals_buffer,
            globals: Vec::new(),
            globals_offsets: Vec::new(),
        }
    }

    /// Submits a finished list, and returns how many draw calls it took.
    pub fn draw(&mut self, list: &DrawList, atlas: &Atlas) -> Result<usize> {
        self.textures.free_dropped_surfaces();
        self.pipelines.free_dropped_effects();
        self.textures.prepare_atlas(&self.gpu, atlas)?;
        for surface in list.surfaces.values() {
            self.textures.prepare_surface(&self.gpu, surface)?;
        }
        self.upload_quads(list);
        self.upload_globals(list);

        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let (mut index, mut draw_calls) = (0, 0);
        while let Some(first) = list.steps.get(index) {
            let (target, load) = match first {
                Step::Clear(target, color) => {
                    index += 1;
                    (*target, wgpu::LoadOp::Clear(premultiplied(*color)))
                }
                Step::Draw(batch) => (batch.state.target, wgpu::LoadOp::Load),
            };
            let has_depth = batch_onto(target, list.steps.get(index)).is_some_and(is_front_to_back);
            let depth = has_depth.then(|| self.textures.depth(&self.gpu, target));
            let mut pass = begin_pass(&mut encoder, &self.textures.surface(target).attachment, load, depth);
            while let Some(batch) = batch_onto(target, list.steps.get(index))
                && is_front_to_back(batch) == has_depth
            {
                draw_calls += self.encode(&mut pass, list, batch, self.globals_offsets[index]);
                index += 1;
                if has_depth {
                    // The next crowd needs the depths cleared.
                    break;
                }
            }
        }
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.check()?;
        Ok(draw_calls)
    }

    /// The GPU memory in textures and buffers.
    pub fn bytes(&self) -> u64 {
        let buffers = self.quad_buffers.iter().chain([&self.globals_buffer]);
        self.textures.bytes() + buffers.map(|growing| growing.buffer.size()).sum::<u64>()
    }

    fn upload_quads(&mut self, list: &DrawList) {
        for (index, quads) in list.quads.chunks(QUADS_A_BUFFER).enumerate() {
            if index == self.quad_buffers.len() {
                self.quad_buffers.push(GrowingBuffer::new(&self.gpu, wgpu::BufferUsages::VERTEX));
            }
            self.quad_buffers[index].write(&self.gpu, bytemuck::cast_slice(quads));
        }
    }

    /// Every write of a submission runs before its passes, so each set of globals has its own range.
    fn upload_globals(&mut self, list: &DrawList) {
        self.globals.clear();
        self.globals_offsets.clear();
        let (mut start, mut last) = (0, None);
        for step in &list.steps {
            if let Step::Draw(Batch { state: State { target, program, .. }, .. }) = step
                && last.replace((target.size, *program)) != Some((target.size, *program))
            {
                start = self.globals.len().next_multiple_of(GLOBALS_ALIGNMENT_WORDS);
                self.globals.resize(start, 0);
                self.globals.extend(target.size.as_vec2().to_array().map(f32::to_bits));
                if let Program::Effect(index) = program {
                    let effect = &list.effects[*index];
                    let parameters = &list.parameters[effect.parameters.clone()];
                    self.globals.extend([effect.time.as_secs_f32().to_bits(), parameters.len() as u32]);
                    self.globals.extend_from_slice(bytemuck::cast_slice(parameters));
                }
            }
            self.globals_offsets.push(4 * start as u32);
        }
        self.globals.resize(start + GLOBALS_WORDS, 0);
        if self.globals_buffer.write(&self.gpu, bytemuck::cast_slice(&self.globals)) {
            self.globals_group = bind_globals(&self.gpu, &self.globals_layout, &self.globals_buffer.buffer);
        }
    }

    fn encode(
        &mut self,
        pass: &mut wgpu::RenderPass,
        list: &DrawList,
        batch: &Batch,
        globals_offset: u32,
    ) -> usize {
        let clip = batch.state.clip;
        pass.set_pipeline(self.pipelines.get(&self.gpu, list, batch));
        pass.set_bind_group(0, &self.globals_group, &[globals_offset]);
        pass.set_bind_group(1, self.textures.source(batch.state.source), &[]);
        pass.set_scissor_rect(clip.position.x, clip.position.y, clip.size.x, clip.size.y);

        let mut draw_calls = 0;
        for (buffer, quads) in by_buffer(batch.quads.clone()) {
            pass.set_vertex_buffer(0, self.quad_buffers[buffer].buffer.slice(..));
            pass.draw(0..4, quads);
            draw_calls += 1;
        }
        draw_calls
    }
}

fn batch_onto(target: SurfaceId, step: Option<&Step>) -> Option<&Batch> {
    match step {
        Some(Step::Draw(batch)) if batch.state.target == target => Some(batch),
        _ => None,
    }
}

fn is_front_to_back(batch: &Batch) -> bool {
    batch.features.has(Features::FRONT_TO_BACK)
}

/// The buffers that hold a range of the list's quads, each with its own range of them.
fn by_buffer(quads: Range<usize>) -> impl Iterator<Item = (usize, Range<u32>)> {
    (quads.start / QUADS_A_BUFFER..quads.end.div_ceil(QUADS_A_BUFFER)).map(move |buffer| {
        let within = |quad: usize| quad.saturating_sub(buffer * QUADS_A_BUFFER).min(QUADS_A_BUFFER) as u32;
        (buffer, within(quads.start)..within(quads.end))
    })
}

fn bind_globals(gpu: &Gpu, layout: &wgpu::BindGroupLayout, buffer: &wgpu::Buffer) -> wgpu::BindGroup {
    let size = wgpu::BufferSize::new(4 * GLOBALS_WORDS as u64);
    let resource = wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size });
    let entries = [wgpu::BindGroupEntry { binding: 0, resource }];
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

pub(super) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
    depth: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(1.0),
                store: wgpu::StoreOp::Discard,
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

fn premultiplied(color: Color) -> wgpu::Color {
    let [r, g, b, a] = [color.r, color.g, color.b, color.a].map(|channel| f64::from(channel) / 255.0);
    wgpu::Color { r: r * a, g: g * a, b: b * a, a }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_may_span_buffers() {
        let full = QUADS_A_BUFFER as u32;
        let parts: Vec<_> = by_buffer(5..2 * QUADS_A_BUFFER + 7).collect();
        assert_eq!(parts, [(0, 5..full), (1, 0..full), (2, 0..7)]);
        assert_eq!(by_buffer(QUADS_A_BUFFER - 1..QUADS_A_BUFFER).collect::<Vec<_>>(), [(0, full - 1..full)]);
    }
}
