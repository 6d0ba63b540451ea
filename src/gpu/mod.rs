//! Turns draw lists into pixels. This is the only layer that names wgpu.

mod adapters;
mod buffers;
mod deep_stack;
mod device;
mod driver;
mod effect;
mod effect_depth;
mod effect_helpers;
mod effect_textures;
mod entry_points;
mod globals;
mod graphics;
mod inputs;
mod last_frame;
mod offscreen;
mod outage;
mod pipelines;
mod present;
mod read_back;
mod records;
mod renderer;
mod shaders;
mod slack;
mod staging;
#[cfg(test)]
mod tests;
mod textures;
mod variants;
mod window;

pub(crate) use crate::canvas::recorder::FrameSetup;
pub(crate) use graphics::Graphics;
pub(crate) use last_frame::FrameStats;
pub use offscreen::Offscreen;
pub(crate) use outage::Outage;
pub(crate) use window::{Presentation, Presented};
