//! The hosts. Each makes the devices, and drives a `Play` with them.

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use native::{run, run_rewindable};
#[cfg(target_arch = "wasm32")]
pub(crate) use web::{run, run as run_rewindable};
