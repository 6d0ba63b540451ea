//! Plain values that every other layer uses.

pub(crate) mod color;
mod error;
pub(crate) mod files;
mod messages;
pub(crate) mod platform;
pub mod portable;
mod random;
mod rect;

pub use color::Color;
pub(crate) use error::{Context, bail};
pub use error::{Error, Result};
pub use files::{Asset, Files};
pub(crate) use messages::{say, warn_aloud};
pub(crate) use platform::output;
pub use random::Random;
pub use rect::Rect;
