//! The system's default audio device.

mod device;
mod speaker;

pub(crate) use speaker::Speaker;
