//! The manual. Start with the [`tutorial`]. The [`cheat_sheet`] has the API on one page, and the
//! [`recipes`] have code for common tasks.
//!
//! These modules hold only text. They exist in the documentation, and cannot be imported.

#![allow(rustdoc::invalid_rust_codeblocks, reason = "the tutorial shows one program in pieces")]

/// Makes a module of each page in `docs`, so that its Rust blocks are doc tests.
macro_rules! pages {
    ($($module:ident $file:literal,)*) => {$(
        #[doc = include_str!(concat!("../docs/", $file))]
        #[doc = concat!("\n<script data-package=\"", env!("CARGO_MANIFEST_DIR"), "\" data-version=\"",
            env!("CARGO_PKG_VERSION"), "\">\n", include_str!("manual.js"), "</script>")]
        pub mod $module {}
    )*};
}

pages! {
    architecture "architecture.md",
    camera "camera.md",
    cheat_sheet "cheat-sheet.md",
    collision "collision.md",
    coming_from "coming-from.md",
    compiler_errors "compiler-errors.md",
    controls "controls.md",
    dev "dev.md",
    drawing "drawing.md",
    dungeon "dungeon.md",
    effects "effects.md",
    gallery "gallery.md",
    games "games.md",
    glossary "glossary.md",
    image_files "image-files.md",
    ldtk "ldtk.md",
    game_loop "loop.md",
    maps "maps.md",
    menus "menus.md",
    motion "motion.md",
    particles "particles.md",
    performance "performance.md",
    recipes "recipes.md",
    replays "replays.md",
    shapes "shapes.md",
    shipping "shipping.md",
    sokoban "sokoban.md",
    sound "sound.md",
    sprites "sprites.md",
    testing "testing.md",
    text "text.md",
    tutorial "tutorial.md",
    upgrading "upgrading.md",
    viewer "viewer.md",
    web "web.md",
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
