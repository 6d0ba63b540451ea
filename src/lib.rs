//! A pixel-exact, immediate-mode 2D renderer and game loop, where a recorded play becomes a test.
//!
//! ```no_run
//! use keyblit::{Canvas, Color, Config, Game, Key, Tick, Vec2};
//!
//! struct Hello {
//!     at: Vec2,
//! }
//!
//! impl Game for Hello {
//!     fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
//!         self.at += Vec2::new(tick.axis(Key::Left, Key::Right), tick.axis(Key::Up, Key::Down));
//!         Ok(())
//!     }
//!
//!     fn draw(&self, canvas: &mut Canvas) {
//!         canvas.clear(Color::hex(0x1a1833));
//!         canvas.text("Hello, world!", self.at);
//!     }
//! }
//!
//! fn main() -> keyblit::Result {
//!     keyblit::run(Config::new("Hello", 160, 90).with_args(), |_| Ok(Hello { at: Vec2::new(50.0, 40.0) }))
//! }
//! ```
//!
//! | to | see |
//! | --- | --- |
//! | start a game | [`run`], [`Config`], [`Game`] |
//! | read input, time and random numbers; play sounds; save | [`Tick`] |
//! | name, rebind and save the controls | [`controls`] |
//! | make menus and save options | [`ui`] |
//! | draw | [`Canvas`], [`SpriteDraw`], [`Camera`], [`Transform`], [`Surface`], [`Effect`], [`geometry`], [`text`] |
//! | load art | [`Image`], [`SpriteSheet`], [`TileMap`], [`Font`], [`Sound`], [`embed!`], [`Watched`] |
//! | move it | [`Animation`], [`Sprite`], [`Background`], [`Particles`], [`motion`], [`camera`] |
//! | collide | [`TileMap::move_box`], [`collision`] |
//! | rewind it, and keep your place across a rebuild | [`dev`] |
//! | get the same replay on every platform | [`portable`] |
//! | test it | [`testing`] |
//!
//! The [`manual`] has a [tutorial](manual::tutorial), [recipes](manual::recipes), a page for each topic and a
//! [glossary](manual::glossary).

#![forbid(unsafe_code)]
// The print macros panic on a closed pipe or a full disk. `base::say!` does not.
#![cfg_attr(not(test), deny(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro))]

// The layers, lowest first. Each imports only from those before it.
mod base;

mod art;

pub mod collision;

mod formats;

mod canvas;

mod gpu;

mod audio;

mod game;

mod toolkit;

pub mod controls;

pub mod motion;

pub mod camera;

pub mod ui;

mod host;

pub mod dev;

#[cfg(doc)]
pub mod manual;

pub mod testing;

pub mod text;

/// Worlds of many levels, from LDtk's projects and Tiled's `.world` files.
#[cfg(any(feature = "ldtk", feature = "tiled"))]
pub mod world {
    pub use crate::art::map::world::{Level, Project, World};
}

pub use art::{
    Align, Animation, Font, Image, LayerKind, MapLayer, MapObject, Movement, ObjectShape, Orientation,
    Playback, Properties, Property, Repeat, SheetFrame, SheetLayer, SheetSlice, Solidity, SpriteSheet,
    Stagger, Tile, TileInfo, TileMap, Tileset,
};
pub use audio::{Bus, BusControl, Sound, SoundControl};
pub use base::{Asset, Color, Error, Files, Random, Rect, Result, portable};
pub use canvas::{
    Blend, Camera, Canvas, Effect, Filter, Layer, MapDraw, Shadow, ShapeDraw, Sorter, SpriteDraw,
    SpriteInstance, SpritesDraw, Surface, TextDraw, Transform, geometry,
};
pub use game::{
    Binding, Density, Event, Game, Input, Key, MouseButton, PadButton, PointerGrab, Readback, Saved, Scaling,
    Stick, Tick, Touch, TouchPhase,
};
pub use glam::{Affine2, IVec2, Vec2};
pub use gpu::Offscreen;
pub use host::{Config, run};
pub use toolkit::{Background, Particles, Sprite, Starfield, Watched};
