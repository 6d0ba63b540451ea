//! Sounds and their mixing. Only this module names kira.

mod command;
#[cfg(feature = "audio")]
mod decode;
#[cfg(feature = "audio")]
mod engine;
mod mixer;
#[cfg(feature = "audio")]
mod offline;
mod playback;
mod sound;

pub(crate) use command::{Action, Command};
pub(crate) use mixer::Mixer;
pub use playback::Playback;
pub use sound::Sound;
