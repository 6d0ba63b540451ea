//! Turns commands into samples, with kira.

mod conductor;
mod offline;
mod output;
mod player;
mod streamer;
mod strip;

pub(super) use conductor::Engine;
pub(super) use offline::mix;
pub(super) use output::Output;
