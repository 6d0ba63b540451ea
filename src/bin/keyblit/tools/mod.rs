//! The commands for making games: viewing files, building for browsers and timing the renderer.

pub mod bench;
pub mod viewer;
pub mod web;
