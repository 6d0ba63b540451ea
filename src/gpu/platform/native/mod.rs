//! Vulkan, Metal, Direct3D 12 and OpenGL.

mod adapters;
pub(in crate::gpu) mod deep_stack;
pub(in crate::gpu) mod driver;
