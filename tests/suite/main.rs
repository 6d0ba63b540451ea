//! The tests that need no window, in one binary so that they link once.

mod allocations;
mod collision;
#[cfg(feature = "cli")]
mod commands;
mod compat;
mod docs;
mod drawing;
mod files;
mod layering;
mod maps;
mod media;
mod menus;
mod moving;
mod play;
mod support;
#[cfg(feature = "formats")]
mod worlds;
