//! The hosts. Each makes the devices, and drives a `Play` with them.

mod native;

pub(super) use native::run;
