//! The hosts. Each makes the devices, and drives a `Play` with them.

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub(super) use native::run;
#[cfg(target_arch = "wasm32")]
pub(super) use web::run;
