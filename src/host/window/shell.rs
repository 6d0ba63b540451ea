//! The desktop's window: its size and settings, kept in step with what the game sees of them.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use winit::dpi::PhysicalSize;
use winit::event::InnerSizeWriter;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::{Fullscreen, Window};

use crate::art::image::MAX_SIDE;
use crate::base::{Context, Result};
use crate::game::{Density, Event, MAX_SCALE, Scaling, Screen, Tick, Viewport};
use crate::host::Config;

/// The share of the screen that a window may take at its default scale.
const SCREEN_SHARE: f32 = 0.9;

/// For a display that does not tell its own.
const USUAL_SCREEN: UVec2 = UVec2::new(1920, 1080);
const USUAL_REFRESH_HERTZ: f64 = 60.0;

pub(super) struct Shell {
    pub window: Arc<Window>,
    /// In screen pixels. Either side may be 0.
    pub size: UVec2,
    pub vsync: bool,
    pub focused: bool,
    pub occluded: bool,
    /// In screen pixels from the window's corner.
    pub pointer: Option<Vec2>,
    pub refresh_hertz: f64,
    density: Density,
    scale: u32,
    fullscreen: bool,
    /// The size last asked for, and the size that this came to.
    requested: (UVec2, UVec2),
    /// Whether the desktop rounds a window's size to whole points.
    counts_points: bool,
    /// A size to take once fullscreen is left.
    next_size: Option<UVec2>,
    /// The size to go back to, while the game is too large for it.
    outgrown: Option<UVec2>,
    /// Whether the game may have the wrong idea of the scale.
    scale_is_stale: bool,
}

impl Shell {
    /// Makes a window that stays invisible until `show`, since the game's constructor may resize it.
    pub fn new(event_loop: &ActiveEventLoop, config: &Config, screen: &Screen) -> Result<Self> {
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let scale = config.flags.scale.or(config.scale).unwrap_or_else(|| default_scale(screen, monitor));
        let size = physical(screen.size * scale, 1.0);
        let attributes = Window::default_attributes()
            .with_title(window_title(screen))
            .with_inner_size(size)
            .with_visible(false);
        let window = event_loop.create_window(attributes).context(|| "cannot open a window")?;
        let mut shell = Self {
            window: Arc::new(window),
            size: UVec2::new(size.width, size.height),
            vsync: screen.vsync,
            focused: true,
            occluded: false,
            pointer: None,
            refresh_hertz: USUAL_REFRESH_HERTZ,
            density: config.density,
            scale: 1,
            fullscreen: false,
            requested: Default::default(),
            counts_points: counts_points(event_loop),
            next_size: None,
            outgrown: None,
            scale_is_stale: true,
        };
        shell.look_at_monitors();
        Ok(shell)
    }

    /// Shows the window as the flags, the constructor or the config want it, in that order.
    pub fn show(&mut self, config: &Config, tick: &mut Tick) {
        let (flags, screen) = (&config.flags, &tick.screen);
        let scale = flags.scale.or(tick.requests.scale.take()).or(config.scale);
        let monitor = self.window.current_monitor().or_else(|| self.window.available_monitors().next());
        self.scale = scale.unwrap_or_else(|| default_scale(screen, monitor));
        (tick.requests.scale, tick.requests.size) = (None, false);
        tick.requests.vsync = flags.vsync.or(Some(screen.vsync));
        tick.requests.fullscreen = flags.fullscreen.or(Some(screen.fullscreen));
        self.resize(screen.size * self.scale);
        self.window.set_visible(true);
        self.obey(tick);
    }

    /// The fastest display sets the pace, since the window may be on any of them.
    pub fn look_at_monitors(&mut self) {
        let rates = self.window.available_monitors().filter_map(|monitor| monitor.refresh_rate_millihertz());
        let fastest = rates.filter(|&rate| rate > 0).max();
        self.refresh_hertz = fastest.map_or(USUAL_REFRESH_HERTZ, |rate| f64::from(rate) / 1000.0);
    }

    pub fn resized(&mut self, size: PhysicalSize<u32>) {
        (self.size, self.scale_is_stale) = (UVec2::new(size.width, size.height), true);
    }

    /// Wayland tells the scale factor only once the window shows, and would then enlarge it by that.
    pub fn scale_factor_changed(&mut self, factor: f64, mut writer: InnerSizeWriter) {
        if self.counts_points && self.size == self.requested.1 && !self.fullscreen {
            // This fails only after the event is over.
            _ = writer.request_inner_size(self.request(self.requested.0, factor));
        }
    }

    pub fn is_hidden(&self) -> bool {
        // On X11 the question is a round trip, and a window with the keyboard is not minimised.
        let minimized = || !self.focused && self.window.is_minimized() == Some(true);
        self.occluded || self.size.min_element() == 0 || minimized()
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        if fullscreen != self.window.fullscreen().is_some() {
            self.window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        self.fullscreen = fullscreen;
    }

    /// Where the picture goes. A replay's size is its own, and does not follow this window.
    pub fn viewport(&self, screen: &Screen, replaying: bool) -> Viewport {
        let scaling =
            if replaying && screen.scaling == Scaling::Follow { Scaling::Integer } else { screen.scaling };
        Viewport::new(screen.size, scaling, self.scale, self.density, self.size)
    }

    /// Does what the game has asked.
    pub fn obey(&mut self, tick: &mut Tick) {
        let (requests, screen) = (std::mem::take(&mut tick.requests), &tick.screen);
        let follows = screen.scaling == Scaling::Follow;
        if requests.title {
            self.window.set_title(&window_title(screen));
        }
        if let Some(visible) = requests.pointer_visible {
            self.window.set_cursor_visible(visible);
        }
        if let Some(fullscreen) = requests.fullscreen {
            self.set_fullscreen(fullscreen);
        }
        self.vsync = requests.vsync.unwrap_or(self.vsync);
        match requests.scale {
            Some(scale) if follows => self.scale = scale,
            Some(scale) => (self.next_size, self.outgrown) = (Some(screen.size * scale), None),
            None if requests.size && follows => self.next_size = Some(screen.size * self.scale),
            None if requests.size => self.make_room(screen.size),
            None => {}
        }
        if let Some(size) = self.next_size.take_if(|_| self.window.fullscreen().is_none()) {
            self.resize(size);
        }
    }

    /// Sends the game an event for each way in which the window has changed.
    pub fn report(&mut self, tick: &mut Tick) {
        let (screen, events) = (&tick.screen, &mut tick.pending);
        if self.vsync != screen.vsync {
            events.push(Event::Vsync(self.vsync));
        }
        if self.fullscreen != screen.fullscreen {
            events.push(Event::Fullscreen(self.fullscreen));
        }
        if self.size.min_element() == 0 {
            return;
        }
        let viewport = self.viewport(screen, false);
        if viewport.size != screen.size {
            events.push(Event::Resize(viewport.size.as_ivec2()));
        }
        if viewport.density != screen.density {
            events.push(Event::Density(viewport.density));
        }
        // Between `set_scale` and the resize that it brings, the game keeps the scale it asked for.
        let moved = std::mem::replace(&mut self.scale, viewport.scale) != viewport.scale;
        if (std::mem::take(&mut self.scale_is_stale) || moved) && viewport.scale != screen.scale {
            events.push(Event::Scale(viewport.scale));
        }
        self.report_pointer(tick);
    }

    /// The logical position changes when the pointer moves, and when the picture moves under it.
    pub fn report_pointer(&self, tick: &mut Tick) {
        let Some(pointer) = self.pointer else { return };
        let position = self.viewport(&tick.screen, false).to_logical(pointer);
        let mut moves = tick.pending.iter().filter_map(|event| match event {
            Event::Pointer(position) => Some(*position),
            _ => None,
        });
        if position != moves.next_back().unwrap_or(tick.pointer()) {
            tick.pending.push(Event::Pointer(position));
        }
    }

    /// Notices a switch of fullscreen that the desktop made, which always comes with a resize.
    pub fn look_at_fullscreen(&mut self) {
        self.fullscreen = self.window.fullscreen().is_some();
    }

    pub fn is_fullscreen(&self) -> bool {
        self.fullscreen
    }

    /// Has the next `report` tell the scale, as a replay leaves the game with its own.
    pub fn forget_scale(&mut self) {
        self.scale_is_stale = true;
    }

    /// Grows the window to hold `size`, and gives back what an earlier size made it take.
    fn make_room(&mut self, size: UVec2) {
        // A size that the player has chosen since then stays. Until the desktop acts, it is the old one.
        let is_ours = |old: &UVec2| self.fullscreen || [self.requested.1, *old].contains(&self.size);
        let outgrown = self.outgrown.filter(is_ours);
        let own = outgrown.unwrap_or(self.size);
        // A minimised window may have no size, and that is none to go back to.
        let is_too_small = size.cmpgt(own).any();
        self.outgrown = (is_too_small && own.min_element() > 0).then_some(own);
        if is_too_small || outgrown.is_some() {
            self.next_size = Some(size.max(own));
        }
    }

    fn resize(&mut self, size: UVec2) {
        let size = self.request(size, self.window.scale_factor());
        if let Some(size) = self.window.request_inner_size(size) {
            self.resized(size);
        }
    }

    fn request(&mut self, wanted: UVec2, factor: f64) -> PhysicalSize<u32> {
        let size = physical(wanted, if self.counts_points { factor } else { 1.0 });
        self.requested = (wanted, UVec2::new(size.width, size.height));
        size
    }
}

#[cfg(target_os = "linux")]
fn counts_points(event_loop: &ActiveEventLoop) -> bool {
    winit::platform::wayland::ActiveEventLoopExtWayland::is_wayland(event_loop)
}

#[cfg(not(target_os = "linux"))]
fn counts_points(_: &ActiveEventLoop) -> bool {
    cfg!(target_os = "macos")
}

fn default_scale(screen: &Screen, monitor: Option<MonitorHandle>) -> u32 {
    let scale = if screen.scaling == Scaling::Follow {
        monitor.map_or(1.0, |monitor| monitor.scale_factor()).round() as u32
    } else {
        let size = monitor.map_or(USUAL_SCREEN, |monitor| <[u32; 2]>::from(monitor.size()).into());
        let fits = (size.as_vec2() * SCREEN_SHARE / screen.size.as_vec2()).min_element() as u32;
        if fits >= screen.density { fits - fits % screen.density } else { fits }
    };
    scale.clamp(1, MAX_SCALE)
}

/// Rounds up to whole points of `point` pixels, since one pixel too few would cost a whole scale.
fn physical(size: UVec2, point: f64) -> PhysicalSize<u32> {
    let side = |pixels: u32| ((f64::from(pixels.min(MAX_SIDE)) / point).ceil() * point).round() as u32;
    PhysicalSize::new(side(size.x), side(size.y))
}

/// winit panics on a title with a NUL, and Wayland drops the connection over a very long one.
fn window_title(screen: &Screen) -> String {
    screen.title.chars().filter(|c| !c.is_control()).take(256).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_points_never_fall_short() {
        // The nearest to 720 would be 411 points, which are 719 pixels.
        assert_eq!(physical(UVec2::new(700, 720), 1.75), PhysicalSize::new(700, 721));
    }
}
