//! The canvas and the renderer.
