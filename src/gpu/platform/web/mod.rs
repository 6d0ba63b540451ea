//! WebGPU and WebGL2.

pub(in crate::gpu) mod deep_stack;
pub(in crate::gpu) mod driver;
