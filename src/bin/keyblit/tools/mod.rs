//! The commands for making games: the viewer, `dev`, the build for browsers and the benchmarks.

pub mod bench;
mod cargo;
pub mod dev;
mod program;
pub mod viewer;
pub mod web;
