//! Encodes a draw list as render passes.

use super::device::Gpu;
use super::effect_textures::EffectTextures;
use super::inputs::Inputs;
use super::pipelines::Pipelines;
use super::records;
use super::staging::Staging;
use super::textures::Textures;
use super::variants::Hardware;
use crate::base::{Color, Result};
use crate::canvas::atlas::Atlas;
use crate::canvas::list::{DrawList, Step};
use crate::canvas::track::{Action, State};

pub(super) struct Renderer {
    pub gpu: Gpu,
    pub textures: Textures,
    effect_textures: EffectTextures,
    pipelines: Pipelines,
    inputs: Inputs,
    staging: Staging,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        let hardware = Hardware::of(&gpu.adapter);
        let (textures, inputs) = (Textures::new(&gpu), Inputs::new(&gpu));
        let effect_textures = EffectTextures::new(&gpu);
        let groups = [&inputs.layout, &textures.layout, &effect_textures.layout];
        let pipelines = Pipelines::new(&gpu, hardware, groups);
        Self {
            staging: Staging::new(&gpu),
            gpu,
            textures,
            effect_textures,
            pipelines,
            inputs,
        }
    }

    /// Submits a list whose atlas has its texture, and returns how many draw calls a GPU takes for it.
    /// A software driver's stretches are not counted, so that a game's tests see one figure everywhere.
    pub fn draw(&mut self, list: &DrawList, atlas: &Atlas) -> Result<usize> {
        for surface in list.surfaces_in_use() {
            self.textures.prepare_surface(&self.gpu, surface)?;
        }
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let uploaded = (self.textures.upload(&mut self.staging, &mut encoder, atlas))
            .and_then(|()| self.inputs.upload(&self.gpu, &mut self.staging, &mut encoder, list));
        let draw_calls = uploaded.map(|()| self.encode(&mut encoder, list));
        self.staging.finish(&encoder);
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.check()?;
        draw_calls
    }

    /// Gives back memory that is no longer needed. Call it for each list, drawn or not.
    pub fn tidy(&mut self, list: &DrawList, atlas: &Atlas) {
        self.textures.tidy(&self.gpu, atlas);
        self.effect_textures.tidy();
        self.pipelines.free_dropped_effects();
        self.inputs.tidy(list);
        self.staging.tidy(&self.gpu);
    }

    /// The GPU memory in textures and buffers.
    pub fn bytes(&self) -> u64 {
        self.textures.bytes() + self.inputs.bytes()
    }

    /// A pass lasts until the target changes or is cleared.
    fn encode(&mut self, encoder: &mut wgpu::CommandEncoder, list: &DrawList) -> usize {
        let goes_on = |last: &Step, next: &Step| matches!(next.action, Action::Draw(state) if state.target == last.action.target());
        let (mut index, mut draw_calls) = (0, 0);
        for steps in list.steps.chunk_by(goes_on) {
            let load = match steps[0].action {
                Action::Clear(_, color) => wgpu::LoadOp::Clear(premultiplied(color)),
                Action::Draw(_) => wgpu::LoadOp::Load,
            };
            let mut pass =
                begin_pass(encoder, &self.textures.surface(steps[0].action.target()).attachment, load);
            self.inputs.set_indices(&mut pass);
            for step in steps {
                if let Action::Draw(state) = &step.action {
                    self.inputs.set_for_step(&mut pass, index);
                    self.encode_batch(&mut pass, list, state, step);
                    draw_calls += records::calls_for(step.records.clone());
                }
                index += 1;
            }
        }
        draw_calls
    }

    fn encode_batch(&mut self, pass: &mut wgpu::RenderPass, list: &DrawList, state: &State, step: &Step) {
        let (clip, hardware) = (state.clip, self.pipelines.hardware);
        pass.set_bind_group(1, &self.textures.source(state.source).bind_group, &[]);
        pass.set_scissor_rect(clip.position.x, clip.position.y, clip.size.x, clip.size.y);

        let effect = state.effect.map(|index| list.effects.get(index));
        if let Some(effect) = effect {
            pass.set_bind_group(
                2,
                self.effect_textures.group(&self.gpu, &self.textures, effect.shared.textures),
                &[],
            );
        }
        let shader = effect.map(|effect| &effect.shader);
        let variant_of = |needs| match shader {
            Some(_) => hardware.effect_variant_for(needs, state.blend),
            None => hardware.variant_for(needs, state.blend),
        };
        hardware.for_stretches(
            list.records(),
            step.records.clone(),
            effect.is_none(),
            variant_of,
            |variant, stretch| {
                pass.set_pipeline(match shader {
                    Some(shader) => self.pipelines.of_effect(&self.gpu, shader, variant),
                    None => self.pipelines.own(variant),
                });
                records::draw(pass, stretch);
            },
        );
    }
}

pub(super) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    })
}

fn premultiplied(color: Color) -> wgpu::Color {
    let [r, g, b, a] = [color.r, color.g, color.b, color.a].map(|channel| f64::from(channel) / 255.0);
    wgpu::Color { r: r * a, g: g * a, b: b * a, a }
}
