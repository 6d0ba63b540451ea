//! How a GPU is found and opened.

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub(super) use native::{deep_stack, driver};
#[cfg(target_arch = "wasm32")]
pub(super) use web::{deep_stack, driver};
