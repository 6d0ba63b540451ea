//! The pipelines: the renderer's own, which are all built when the GPU is opened, and those of effects.

use std::collections::BTreeSet;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;
use wgpu::BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha, SrcAlpha, Zero};

use super::deep_stack::on_deep_stack;
use super::device::Gpu;
use super::textures::FORMAT;
use super::variants::{Hardware, Variant};
use super::{entry_points, shaders};
use crate::base::warn_aloud;
use crate::canvas::Blend;
use crate::canvas::effect::Shader;
use crate::canvas::record::Needs;

/// The shader's name for each of its parts.
const SWITCHES: [(&str, Needs); 8] = [
    ("WITH_TEXELS", Needs::TEXELS),
    ("WITH_SOLIDS", Needs::SOLIDS),
    ("WITH_KEYS", Needs::KEYS),
    ("WITH_SMOOTHING", Needs::SMOOTHING),
    ("WITH_TABLES", Needs::TABLES),
    ("WITH_CUTOUTS", Needs::CUTOUTS),
    ("WITH_MESHES", Needs::MESHES),
    ("WITH_CELLS", Needs::CELLS),
];

struct EffectPipelines {
    /// Keeps the shader's address from being used again.
    shader: Weak<Shader>,
    built: FxHashMap<Variant, wgpu::RenderPipeline>,
    is_refused: bool,
}

pub(super) struct Pipelines {
    pub hardware: Hardware,
    effect_layout: wgpu::PipelineLayout,
    own: FxHashMap<Variant, wgpu::RenderPipeline>,
    /// By the address of the shader.
    effects: FxHashMap<usize, EffectPipelines>,
}

impl Pipelines {
    /// The last of the groups is only for effects.
    pub fn new(gpu: &Gpu, hardware: Hardware, groups: [&wgpu::BindGroupLayout; 3]) -> Self {
        let groups = groups.map(Some);
        let [layout, effect_layout] = [&groups[..2], &groups].map(|bind_group_layouts| {
            let descriptor = wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() };
            gpu.device.create_pipeline_layout(&descriptor)
        });
        let own = on_deep_stack(|| {
            let stages: BTreeSet<String> =
                hardware.variants().map(|variant| entry_points::source(variant.parts)).collect();
            let module = compile(gpu, &(shaders::primitives() + &String::from_iter(stages)));
            let build = |variant: Variant| {
                build(gpu, &layout, &module, "", &entry_points::name(variant.parts), variant)
            };
            hardware.variants().map(|variant| (variant, build(variant))).collect()
        });
        Self { hardware, own, effect_layout, effects: FxHashMap::default() }
    }

    /// One of the hardware's `variants`.
    pub fn own(&self, variant: Variant) -> &wgpu::RenderPipeline {
        &self.own[&variant]
    }

    /// If the driver refuses the effect, the pipeline draws without it.
    pub fn of_effect(&mut self, gpu: &Gpu, shader: &Arc<Shader>, variant: Variant) -> &wgpu::RenderPipeline {
        let effect = self.effects.entry(Arc::as_ptr(shader).addr()).or_insert_with(|| EffectPipelines {
            shader: Arc::downgrade(shader),
            built: FxHashMap::default(),
            is_refused: false,
        });
        if !effect.is_refused && !effect.built.contains_key(&variant) {
            match on_deep_stack(|| build_effect(gpu, &self.effect_layout, shader, variant)) {
                Ok(pipeline) => _ = effect.built.insert(variant, pipeline),
                Err(error) => {
                    warn_aloud!("the graphics driver cannot compile an effect, so it is left out: {error}");
                    effect.is_refused = true;
                }
            }
        }
        let plain = || &self.own[&self.hardware.variant_for(variant.parts, variant.blend)];
        effect.built.get(&variant).unwrap_or_else(plain)
    }

    pub fn free_dropped_effects(&mut self) {
        self.effects.retain(|_, effect| effect.shader.strong_count() > 0);
    }
}

/// WGSL that is valid may still be too much for a driver's own compiler, as an index that varies is for
/// Direct3D's FXC.
fn build_effect(
    gpu: &Gpu,
    layout: &wgpu::PipelineLayout,
    shader: &Shader,
    variant: Variant,
) -> Result<wgpu::RenderPipeline, wgpu::Error> {
    gpu.try_now(|| {
        let module = compile(gpu, &shaders::around_effect(&shader.source));
        build(gpu, layout, &module, shaders::PREFIX, "effect", variant)
    })
}

/// The module's names all start with `prefix`, and those of its entry points go on with `stages`.
fn build(
    gpu: &Gpu,
    layout: &wgpu::PipelineLayout,
    module: &wgpu::ShaderModule,
    prefix: &str,
    stages: &str,
    Variant { parts, blend }: Variant,
) -> wgpu::RenderPipeline {
    let switches = SWITCHES.map(|(name, part)| (format!("{prefix}{name}"), f64::from(parts.covers(part))));
    let constants = switches.each_ref().map(|(name, value)| (name.as_str(), *value));
    let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(&format!("{prefix}{stages}_vertex")),
            compilation_options: options.clone(),
            buffers: &[],
        },
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(&format!("{prefix}{stages}_fragment")),
            compilation_options: options,
            targets: &[Some(wgpu::ColorTargetState { blend: blend_state(blend), ..FORMAT.into() })],
        }),
        multiview_mask: None,
        cache: None,
    })
}

pub(super) fn compile(gpu: &Gpu, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
}

/// The equations on `Blend`, as the factors of source and target for colour and for alpha.
fn blend_state(blend: Blend) -> Option<wgpu::BlendState> {
    let factors = match blend {
        // A record that adds gives an alpha of 0.
        Blend::Normal | Blend::Add => [(One, OneMinusSrcAlpha), (One, OneMinusSrcAlpha)],
        Blend::Multiply => [(Dst, OneMinusSrcAlpha), (Zero, One)],
        Blend::Erase => [(Zero, OneMinusSrcAlpha), (Zero, OneMinusSrcAlpha)],
        Blend::Replace => return None,
        Blend::Screen => [(One, OneMinusSrc), (One, OneMinusSrcAlpha)],
        Blend::Subtract => [(One, One), (Zero, One)],
        Blend::Mask => [(Zero, SrcAlpha), (Zero, SrcAlpha)],
    };
    let operation = match blend {
        Blend::Subtract => wgpu::BlendOperation::ReverseSubtract,
        _ => wgpu::BlendOperation::Add,
    };
    let [color, alpha] =
        factors.map(|(src_factor, dst_factor)| wgpu::BlendComponent { src_factor, dst_factor, operation });
    Some(wgpu::BlendState { color, alpha })
}
