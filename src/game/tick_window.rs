//! What a game knows of its window, and asks of it.

use glam::{UVec2, Vec2};

use super::{MAX_SCALE, Scaling, Screen, Tick};
use crate::base::Result;

/// The window. Headless, these keep and report the settings all the same.
impl Tick {
    /// The logical width and height.
    pub fn size(&self) -> Vec2 {
        self.screen.size.as_vec2()
    }

    /// The number of picture pixels per logical pixel: see [`Density`](crate::Density).
    pub fn density(&self) -> u32 {
        self.screen.density
    }

    /// Changes the logical size. Each side is from 1 to 16,384. A window that is too small grows, and
    /// goes back when a later size allows it.
    pub fn set_size(&mut self, width: u32, height: u32) -> Result {
        let size = UVec2::new(width, height);
        Screen::check_size(size)?;
        self.requests.size |= size != self.screen.size;
        self.screen.size = size;
        Ok(())
    }

    /// The window's title.
    pub fn title(&self) -> &str {
        &self.screen.title
    }

    /// Changes the window's title.
    pub fn set_title(&mut self, title: impl Into<String>) {
        let title = title.into();
        self.requests.title |= title != self.screen.title;
        self.screen.title = title;
    }

    /// How the game is scaled to its window.
    pub fn scaling(&self) -> Scaling {
        self.screen.scaling
    }

    /// Changes how the game is scaled to its window.
    pub fn set_scaling(&mut self, scaling: Scaling) {
        self.screen.scaling = scaling;
    }

    /// The number of screen pixels per logical pixel, rounded down.
    pub fn scale(&self) -> u32 {
        self.screen.scale
    }

    /// Resizes the window to `scale` times the logical size, from 1 to 64. In fullscreen that waits
    /// until it is left. With [`Scaling::Follow`] the window stays, and the logical size changes.
    pub fn set_scale(&mut self, scale: u32) {
        self.screen.scale = scale.clamp(1, MAX_SCALE);
        self.requests.scale = Some(self.screen.scale);
    }

    /// Whether the window fills the screen.
    pub fn fullscreen(&self) -> bool {
        self.screen.fullscreen
    }

    /// Enters or leaves borderless fullscreen.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.screen.fullscreen = fullscreen;
        self.requests.fullscreen = Some(fullscreen);
    }

    /// Whether frames are meant to wait for the display.
    pub fn vsync(&self) -> bool {
        self.screen.vsync
    }

    /// Turns vsync on or off. A display that cannot do without it keeps it, and a message says so.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.screen.vsync = vsync;
        self.requests.vsync = Some(vsync);
    }

    /// Shows or hides the desktop's pointer over the window.
    pub fn set_pointer_visible(&mut self, visible: bool) {
        self.requests.pointer_visible = Some(visible);
    }

    /// Ends the game after this tick.
    pub fn quit(&mut self) {
        self.quitting = true;
    }

    /// Whether the game ends after this tick, because the player has just asked to close the window
    /// or [`quit`](Self::quit) was called.
    pub fn quitting(&self) -> bool {
        self.quitting
    }

    /// Takes back this tick's [`quitting`](Self::quitting), for example to ask "are you sure?" first.
    pub fn keep_open(&mut self) {
        self.quitting = false;
    }
}
