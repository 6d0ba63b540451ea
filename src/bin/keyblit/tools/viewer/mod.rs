//! The view and render commands.

mod document;
mod lens;
mod panel;
mod render;
mod view;
mod worlds;

pub use render::render;
pub use view::view;

const FILE_HELP: &str =
    "An image, an Aseprite file, a JSON sprite sheet, a Tiled map or world, or an LDtk project";
