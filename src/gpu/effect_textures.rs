//! The bind groups for the further images and surfaces of effects.

use rustc_hash::FxHashMap;

use super::device::Gpu;
use super::textures::{Textures, texture_entry};
use crate::canvas::effect_use::InputTextures;
use crate::canvas::record::MAX_INPUTS;

struct Bound {
    views: [wgpu::TextureView; MAX_INPUTS as usize],
    group: wgpu::BindGroup,
    is_used: bool,
}

pub(super) struct EffectTextures {
    pub layout: wgpu::BindGroupLayout,
    bound: FxHashMap<InputTextures, Bound>,
}

impl EffectTextures {
    pub fn new(gpu: &Gpu) -> Self {
        let entries: [_; MAX_INPUTS as usize] = std::array::from_fn(|index| texture_entry(index as u32));
        let descriptor = wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries };
        Self {
            layout: gpu.device.create_bind_group_layout(&descriptor),
            bound: FxHashMap::default(),
        }
    }

    pub fn group(&mut self, gpu: &Gpu, textures: &Textures, inputs: InputTextures) -> &wgpu::BindGroup {
        let views = inputs.map(|input| &textures.source(input).view);
        let bind = || {
            let entries: [_; MAX_INPUTS as usize] = std::array::from_fn(|index| wgpu::BindGroupEntry {
                binding: index as u32,
                resource: wgpu::BindingResource::TextureView(views[index]),
            });
            let descriptor =
                wgpu::BindGroupDescriptor { label: None, layout: &self.layout, entries: &entries };
            Bound {
                views: views.map(Clone::clone),
                group: gpu.device.create_bind_group(&descriptor),
                is_used: true,
            }
        };
        let bound = self.bound.entry(inputs).or_insert_with(bind);
        // The atlas may have grown into another texture.
        if bound.views.each_ref() != views {
            *bound = bind();
        }
        bound.is_used = true;
        &bound.group
    }

    /// Lets go of the groups that the last list did not use, since they keep their textures alive.
    pub fn tidy(&mut self) {
        self.bound.retain(|_, bound| std::mem::take(&mut bound.is_used));
    }
}
