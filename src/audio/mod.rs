//! Sounds and their mixing. Only this module names kira and symphonia.

mod bus;
mod command;
mod control;
#[cfg(feature = "audio")]
mod engine;
mod file;
mod glide;
mod limits;
mod mixer;
#[cfg(feature = "audio")]
mod platform;
mod playhead;
mod progress;
#[cfg(feature = "sound-timing")]
mod recording;
mod roster;
#[cfg(not(feature = "audio"))]
mod silence;
mod sound;
mod voice;

pub use bus::Bus;
pub(crate) use command::Action;
pub use control::{BusControl, SoundControl};
pub(crate) use mixer::Mixer;
#[cfg(feature = "audio")]
pub(crate) use platform::Speaker;
#[cfg(not(feature = "audio"))]
pub(crate) use silence::Speaker;
pub use sound::Sound;
