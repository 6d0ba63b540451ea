//! Sounds and their mixing.
