//! The tests that need no window, in one binary so that they link once.

#[cfg(feature = "cli")]
mod commands;
mod drawing;
mod files;
mod maps;
mod media;
mod play;
