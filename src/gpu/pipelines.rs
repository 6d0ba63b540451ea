//! Builds a pipeline for each shader, set of features and blend mode, when one is first needed.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;
use wgpu::BlendFactor::{Dst, One, OneMinusSrcAlpha, Zero};

use super::deep_stack::on_deep_stack;
use super::device::Gpu;
use super::effect;
use super::textures::{DEPTH_FORMAT, FORMAT};
use crate::canvas::Blend;
use crate::canvas::effect::Shader;
use crate::canvas::list::{Batch, DrawList, Program};
use crate::canvas::quad::{Features, Quad};

const PLAIN: &str =
    concat!(include_str!("../../shaders/common.wgsl"), include_str!("../../shaders/plain.wgsl"));
const SPRITES: &str =
    concat!(include_str!("../../shaders/common.wgsl"), include_str!("../../shaders/sprite.wgsl"));
const CELLS: &str =
    concat!(include_str!("../../shaders/common.wgsl"), include_str!("../../shaders/cells.wgsl"));

const QUAD_ATTRIBUTES: [wgpu::VertexAttribute; 8] = wgpu::vertex_attr_array![
    0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Uint16x4,
    4 => Uint32, 5 => Unorm8x4, 6 => Uint32, 7 => Uint32,
];

/// One shader module and the pipelines made from it.
struct Family {
    module: wgpu::ShaderModule,
    /// What the module's own names start with.
    prefix: &'static str,
    entry_points: [&'static str; 2],
    pipelines: FxHashMap<(Features, Blend), wgpu::RenderPipeline>,
}

pub(super) struct Pipelines {
    layout: wgpu::PipelineLayout,
    plain: Option<Family>,
    sprites: Option<Family>,
    cells: Option<Family>,
    /// By the address of the shader, which the `Weak` keeps from being used again.
    effects: FxHashMap<usize, (Weak<Shader>, Family)>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, globals: &wgpu::BindGroupLayout, pages: &wgpu::BindGroupLayout) -> Self {
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(globals), Some(pages)],
            ..Default::default()
        });
        Self {
            layout,
            plain: None,
            sprites: None,
            cells: None,
            effects: FxHashMap::default(),
        }
    }

    pub fn get(&mut self, gpu: &Gpu, list: &DrawList, batch: &Batch) -> &wgpu::RenderPipeline {
        let family = match batch.state.program {
            Program::Sprites if !batch.features.has(Features::STYLED) => self
                .plain
                .get_or_insert_with(|| Family::new(gpu, PLAIN, "", ["plain_vertex", "plain_fragment"])),
            Program::Sprites => self
                .sprites
                .get_or_insert_with(|| Family::new(gpu, SPRITES, "", ["sprite_vertex", "sprite_fragment"])),
            Program::Cells => self
                .cells
                .get_or_insert_with(|| Family::new(gpu, CELLS, "", ["cell_vertex", "cell_fragment"])),
            Program::Effect(index) => {
                let shader = &list.effects[index].shader;
                let (_, family) = self.effects.entry(Arc::as_ptr(shader).addr()).or_insert_with(|| {
                    let source = effect::complete_source(&shader.source);
                    let family =
                        Family::new(gpu, &source, effect::PREFIX, ["sprite_vertex", "effect_fragment"]);
                    (Arc::downgrade(shader), family)
                });
                family
            }
        };
        family.pipeline(gpu, &self.layout, batch.features.without(Features::TRANSLUCENT), batch.state.blend)
    }

    pub fn free_dropped_effects(&mut self) {
        self.effects.retain(|_, (shader, _)| shader.strong_count() > 0);
    }
}

impl Family {
    fn new(gpu: &Gpu, source: &str, prefix: &'static str, entry_points: [&'static str; 2]) -> Self {
        Self {
            module: on_deep_stack(|| compile(gpu, source)),
            prefix,
            entry_points,
            pipelines: FxHashMap::default(),
        }
    }

    fn pipeline(
        &mut self,
        gpu: &Gpu,
        layout: &wgpu::PipelineLayout,
        features: Features,
        blend: Blend,
    ) -> &wgpu::RenderPipeline {
        self.pipelines.entry((features, blend)).or_insert_with(|| {
            let switches = [
                ("WITH_SMOOTH", Features::SMOOTH),
                ("WITH_LARGE", Features::LARGE),
                ("WITH_SHAPES", Features::SHAPES),
                ("FRONT_TO_BACK", Features::FRONT_TO_BACK),
            ]
            .map(|(name, feature)| (format!("{}{name}", self.prefix), f64::from(features.has(feature))));
            let constants = switches.each_ref().map(|(name, value)| (name.as_str(), *value));
            let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
            let [vertex, fragment] = self.entry_points.map(|name| format!("{}{name}", self.prefix));

            let is_front_to_back = features.has(Features::FRONT_TO_BACK);
            let blend = blend_state(if is_front_to_back { Blend::Replace } else { blend });
            let quads = wgpu::VertexBufferLayout {
                array_stride: size_of::<Quad>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &QUAD_ATTRIBUTES,
            };
            let descriptor = wgpu::RenderPipelineDescriptor {
                label: None,
                layout: Some(layout),
                vertex: wgpu::VertexState {
                    module: &self.module,
                    entry_point: Some(&vertex),
                    compilation_options: options.clone(),
                    buffers: &[Some(quads)],
                },
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                depth_stencil: is_front_to_back.then(|| wgpu::DepthStencilState {
                    format: DEPTH_FORMAT,
                    depth_write_enabled: Some(true),
                    depth_compare: Some(wgpu::CompareFunction::Less),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module: &self.module,
                    entry_point: Some(&fragment),
                    compilation_options: options,
                    targets: &[Some(wgpu::ColorTargetState { blend, ..FORMAT.into() })],
                }),
                multiview_mask: None,
                cache: None,
            };
            on_deep_stack(|| gpu.device.create_render_pipeline(&descriptor))
        })
    }
}

pub(super) fn compile(gpu: &Gpu, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
}

/// The equations on `Blend`, as the factors of source and target for colour and for alpha.
fn blend_state(blend: Blend) -> Option<wgpu::BlendState> {
    let factors = match blend {
        Blend::Normal => [(One, OneMinusSrcAlpha), (One, OneMinusSrcAlpha)],
        Blend::Add => [(One, One), (Zero, One)],
        Blend::Multiply => [(Dst, OneMinusSrcAlpha), (Zero, One)],
        Blend::Erase => [(Zero, OneMinusSrcAlpha), (Zero, OneMinusSrcAlpha)],
        Blend::Replace => return None,
    };
    let operation = wgpu::BlendOperation::Add;
    let [color, alpha] =
        factors.map(|(src_factor, dst_factor)| wgpu::BlendComponent { src_factor, dst_factor, operation });
    Some(wgpu::BlendState { color, alpha })
}
