//! What all batches of a draw list read: its records and its globals, in one bind group.

use super::buffers;
use super::device::Gpu;
use super::globals::{self, Globals};
use super::records::Records;
use super::slack::Slack;
use super::staging::Staging;
use crate::base::Result;
use crate::canvas::list::DrawList;

const MIN_GLOBALS_BYTES: u64 = 16 << 10;

/// The buffers, which are replaced together when they no longer fit.
struct Held {
    records: Records,
    globals: wgpu::Buffer,
    group: wgpu::BindGroup,
}

pub(super) struct Inputs {
    pub layout: wgpu::BindGroupLayout,
    held: Option<Held>,
    globals: Globals,
    slack: Slack,
}

impl Inputs {
    pub fn new(gpu: &Gpu) -> Self {
        let globals = wgpu::BindGroupLayoutEntry {
            binding: 0,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty: wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: true,
                min_binding_size: None,
            },
            count: None,
        };
        let records = wgpu::BindGroupLayoutEntry {
            binding: 1,
            visibility: wgpu::ShaderStages::VERTEX,
            ty: wgpu::BindingType::Texture {
                sample_type: wgpu::TextureSampleType::Uint,
                view_dimension: wgpu::TextureViewDimension::D2Array,
                multisampled: false,
            },
            count: None,
        };
        let descriptor = wgpu::BindGroupLayoutDescriptor { label: None, entries: &[globals, records] };
        let layout = gpu.device.create_bind_group_layout(&descriptor);
        Self {
            layout,
            held: None,
            globals: Globals::default(),
            slack: Slack::default(),
        }
    }

    pub fn upload(
        &mut self,
        gpu: &Gpu,
        staging: &mut Staging,
        encoder: &mut wgpu::CommandEncoder,
        list: &DrawList,
    ) -> Result {
        self.globals.gather(list);
        let (count, bytes) = (list.records().len(), self.globals.bytes());
        let held = match self.held.take() {
            Some(held) if held.records.has_room_for(count) && held.globals.size() >= bytes.len() as u64 => {
                held
            }
            Some(held) if held.records.has_room_for(count) => {
                self.bind(gpu, held.records, bytes.len() as u64)
            }
            held => {
                let bytes = held.map_or(0, |held| held.globals.size()).max(bytes.len() as u64);
                self.bind(gpu, Records::new(gpu, count)?, bytes)
            }
        };
        let held = self.held.insert(held);
        held.records.upload(staging, encoder, list.records())?;
        staging.write_buffer(encoder, &held.globals, bytes)
    }

    fn bind(&self, gpu: &Gpu, records: Records, globals_bytes: u64) -> Held {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let buffer = buffers::create(gpu, globals_bytes.next_power_of_two().max(MIN_GLOBALS_BYTES), usage);
        let one_set = wgpu::BufferBinding {
            buffer: &buffer,
            offset: 0,
            size: wgpu::BufferSize::new(globals::BYTES),
        };
        let entries = [
            wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::Buffer(one_set) },
            wgpu::BindGroupEntry {
                binding: 1,
                resource: wgpu::BindingResource::TextureView(&records.view),
            },
        ];
        let descriptor = wgpu::BindGroupDescriptor { label: None, layout: &self.layout, entries: &entries };
        let group = gpu.device.create_bind_group(&descriptor);
        Held { records, globals: buffer, group }
    }

    /// Readies a pass, after `upload`.
    pub fn set_indices(&self, pass: &mut wgpu::RenderPass) {
        if let Some(held) = &self.held {
            pass.set_index_buffer(held.records.indices.slice(..), wgpu::IndexFormat::Uint32);
        }
    }

    /// Readies a pass for the step of this index.
    pub fn set_for_step(&self, pass: &mut wgpu::RenderPass, step: usize) {
        if let Some(held) = &self.held {
            pass.set_bind_group(0, &held.group, &[self.globals.offsets[step]]);
        }
    }

    /// Lets go of buffers that have long been too large. Call it after each list.
    pub fn tidy(&mut self, list: &DrawList) {
        let is_too_large = |held: &Held| {
            let globals_bytes = MIN_GLOBALS_BYTES.max(self.globals.bytes().len() as u64);
            held.records.is_too_large_for(list.records().len()) || held.globals.size() > 64 * globals_bytes
        };
        if self.slack.has_lasted(self.held.as_ref().is_some_and(is_too_large)) {
            self.held = None;
        }
    }

    pub fn bytes(&self) -> u64 {
        self.held.as_ref().map_or(0, |held| held.records.bytes() + held.globals.size())
    }
}
