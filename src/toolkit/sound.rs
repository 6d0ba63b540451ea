//! Playing sounds from a tick.
