//! What the bundled games share, so that they feel like one family.

mod best;
pub mod controls;
pub mod style;
pub mod touch;

use keyblit::{Config, Result, Scaling, Tick};

pub use best::{Best, Outcome};

/// A picture from the assets folder, compiled in.
macro_rules! image {
    ($path:literal) => {
        keyblit::Image::from_bytes(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $path)))
    };
}
pub(crate) use image;

/// A sound from the assets folder, compiled in.
macro_rules! sound {
    ($path:literal) => {
        keyblit::Sound::from_bytes(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $path)))
    };
}
pub(crate) use sound;

/// The window that a game wants, whether it is started by its own command or from the menu.
#[derive(Clone, Copy)]
pub struct Stage {
    pub title: &'static str,
    pub width: u32,
    pub height: u32,
    pub tick_rate: u32,
    pub scaling: Scaling,
}

impl Stage {
    /// At 60 ticks a second, and scaled by whole numbers.
    pub const fn new(title: &'static str, width: u32, height: u32) -> Self {
        Self { title, width, height, tick_rate: 60, scaling: Scaling::Integer }
    }

    pub fn config(self) -> Config {
        Config::new(self.title, self.width, self.height)
            .with_tick_rate(self.tick_rate)
            .with_scaling(self.scaling)
            .with_save_folder("keyblit")
    }

    /// Takes over a window that is already open.
    pub fn enter(self, tick: &mut Tick) -> Result {
        tick.set_title(self.title);
        tick.set_tick_rate(self.tick_rate);
        tick.set_scaling(self.scaling);
        tick.set_size(self.width, self.height)
    }
}

/// A picture under tests/golden. GPUs round a blend differently, so each channel may be out by one.
#[cfg(test)]
pub fn golden(name: &str) -> keyblit::testing::Golden {
    keyblit::testing::Golden::new(format!("tests/golden/{name}.png")).with_tolerance(1)
}
