//! Backgrounds.
