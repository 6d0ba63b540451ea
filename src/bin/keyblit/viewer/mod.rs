//! The view and render commands.
