//! The speaker.

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use native::Speaker;
#[cfg(target_arch = "wasm32")]
pub(crate) use web::Speaker;
