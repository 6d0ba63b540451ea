//! The scenes around the manual's code blocks. `scripts/art/manual.py` builds and runs them.

/// For each picture, a module that holds its block from the manual, and a body that returns the picture.
macro_rules! scenes {
    ($($name:literal $module:ident $body:block)*) => {
        $(
            #[allow(dead_code, unused_imports)]
            mod $module {
                use super::super::stage;
                include!(concat!(env!("MANUAL_BLOCKS"), "/", $name, ".rs"));

                pub fn picture() -> keyblit::Result<keyblit::Image> $body
            }
        )*

        pub const SCENES: &[(&str, fn() -> keyblit::Result<keyblit::Image>)] = &[$(($name, $module::picture)),*];
    };
}

mod drawing;
mod menus;
mod play;
mod stage;
mod worlds;

pub fn main() -> keyblit::Result {
    let arguments: Vec<_> = std::env::args().collect();
    let [_, name, path] = &arguments[..] else { return Err(keyblit::Error::new("give a scene and a file")) };
    let scenes = [drawing::SCENES, menus::SCENES, play::SCENES, worlds::SCENES].concat();
    match scenes.into_iter().find(|scene| scene.0 == name) {
        Some((_, picture)) => picture()?.save(path),
        None => Err(keyblit::Error::new(format!("scripts/art/manual has no scene for {name}"))),
    }
}
