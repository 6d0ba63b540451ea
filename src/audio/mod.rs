//! Sounds and their mixing. Only this module names kira and symphonia.

mod command;
mod control;
#[cfg(feature = "audio")]
mod engine;
#[cfg(feature = "audio")]
mod fader;
mod file;
mod limits;
mod mixer;
#[cfg(feature = "audio")]
mod offline;
#[cfg(feature = "audio")]
mod output;
#[cfg(feature = "audio")]
mod platform;
#[cfg(feature = "audio")]
mod samples;
#[cfg(not(feature = "audio"))]
mod silence;
mod sound;

pub(crate) use command::{Action, Command};
pub use control::SoundControl;
pub(crate) use mixer::Mixer;
#[cfg(feature = "audio")]
pub(crate) use platform::Speaker;
#[cfg(not(feature = "audio"))]
pub(crate) use silence::Speaker;
pub use sound::Sound;
