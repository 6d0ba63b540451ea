//! Sounds and their mixing. Only this module names kira.

mod command;
mod control;
#[cfg(feature = "audio")]
mod decode;
#[cfg(feature = "audio")]
mod engine;
mod mixer;
#[cfg(feature = "audio")]
mod offline;
mod sound;
#[cfg(feature = "audio")]
mod speaker;
mod wav;

pub(crate) use command::{Action, Command};
pub use control::SoundControl;
pub(crate) use mixer::Mixer;
pub use sound::Sound;
