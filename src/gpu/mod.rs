//! Turns draw lists into pixels. This is the only layer that names wgpu.

mod buffers;
mod device;
mod effect;
mod graphics;
mod last_frame;
mod pipelines;
mod present;
mod read_back;
mod renderer;
mod textures;
mod window;

pub(crate) use crate::canvas::recorder::FrameSetup;
pub(crate) use graphics::Graphics;
pub(crate) use last_frame::FrameStats;
pub(crate) use window::{Presentation, Presented};
