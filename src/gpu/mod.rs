//! Turns draw lists into pixels. This is the only layer that names wgpu.

mod buffers;
mod device;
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
mod platform;
mod present;
mod read_back;
mod readings;
mod records;
mod renderer;
mod shaders;
mod slack;
mod staging;
mod stand_in;
#[cfg(test)]
mod tests;
mod textures;
mod variants;
mod window;

use platform::{deep_stack, driver};

pub(crate) use crate::canvas::recorder::FrameSetup;
pub(crate) use graphics::Graphics;
pub(crate) use last_frame::FrameStats;
pub use offscreen::Offscreen;
pub(crate) use outage::Outage;
pub(crate) use stand_in::StandIn;
pub(crate) use window::{Presentation, Presented};
