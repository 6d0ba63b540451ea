//! The window's size and settings, as a state machine that knows neither winit nor a clock.
//!
//! What the desktop does and what the game asks go in. [`Order`]s for the desktop and events for the
//! game come out.

use std::time::Duration;

use glam::{IVec2, UVec2, Vec2};

use super::desktop::{Desktop, Monitor};
use super::fingers::Fingers;
use crate::art::image::MAX_SIDE;
use crate::game::{Density, Event, Scaling, Screen, Tick, TouchPhase, Viewport};
use crate::host::Config;

/// macOS refuses fullscreen while it animates, as it does for a second when a program is started
/// from a fullscreen one. So at the start it is asked again, this often and for this long.
const FULLSCREEN_RETRY: Duration = Duration::from_millis(500);
const FULLSCREEN_PATIENCE: Duration = Duration::from_secs(3);

/// Something for the desktop to do. Sizes and positions are in screen pixels.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Order {
    Resize(UVec2),
    Move(IVec2),
    Show,
    Fullscreen(bool),
    Title(String),
    PointerVisible(bool),
}

/// A size that was asked for, and what it comes to in whole points.
#[derive(Clone, Copy, Debug, Default)]
struct Requested {
    wanted: UVec2,
    rounded: UVec2,
}

#[derive(Debug)]
pub(super) struct WindowState {
    /// Oldest first. The caller carries them out and empties the list.
    pub orders: Vec<Order>,
    pub focused: bool,
    pub occluded: bool,
    /// In screen pixels from the window's corner.
    pub mouse: Option<Vec2>,
    fingers: Fingers,
    /// Whether a finger was used after the mouse, which then must not pull the pointer back.
    is_touched: bool,
    desktop: Desktop,
    density: Density,
    /// In screen pixels. Either side may be 0.
    size: UVec2,
    scale_factor: f64,
    scale: u32,
    vsync: bool,
    fullscreen: bool,
    /// When to ask again for the fullscreen that the game started with.
    fullscreen_retry: Option<Duration>,
    requested: Requested,
    /// A size to take once fullscreen is left.
    next_size: Option<UVec2>,
    /// The size to go back to, while the game is too large for it.
    outgrown: Option<UVec2>,
    /// Whether the game may have the wrong idea of the scale.
    scale_is_stale: bool,
}

/// The start.
impl WindowState {
    /// A window that stays invisible until `show`, since the game's constructor may resize it.
    pub fn new(desktop: Desktop, config: &Config, screen: &Screen, monitor: Monitor) -> Self {
        let scale = config.flags.scale.or(config.scale);
        let scale = scale.unwrap_or_else(|| monitor.default_scale(desktop, screen, UVec2::ZERO));
        Self {
            orders: Vec::new(),
            focused: true,
            occluded: false,
            mouse: None,
            fingers: Fingers::default(),
            is_touched: false,
            desktop,
            density: config.density,
            size: in_whole_points(screen.size * scale, 1.0),
            scale_factor: 1.0,
            scale,
            vsync: screen.vsync,
            fullscreen: false,
            fullscreen_retry: None,
            requested: Requested::default(),
            next_size: None,
            outgrown: None,
            scale_is_stale: true,
        }
    }

    /// Shows the window as the flags, the constructor or the config want it, in that order.
    /// `frame` is what its borders and title add, and `scale_factor` is its own, not the monitor's.
    pub fn show(
        &mut self,
        config: &Config,
        tick: &mut Tick,
        monitor: Monitor,
        frame: UVec2,
        scale_factor: f64,
    ) {
        let (flags, screen) = (&config.flags, &tick.screen);
        let scale = flags.scale.or(tick.requests.scale).or(config.scale);
        self.scale = scale.unwrap_or_else(|| monitor.default_scale(self.desktop, screen, frame));
        self.scale_factor = scale_factor;
        let size = self.request(screen.size * self.scale);
        self.orders.push(Order::Resize(size));
        if self.desktop == Desktop::Windows {
            // Other desktops place a window well. Windows cascades it, whatever its size.
            self.orders.push(Order::Move(monitor.centered(size + frame)));
        }
        self.orders.push(Order::Show);

        (tick.requests.scale, tick.requests.size) = (None, false);
        tick.requests.vsync = flags.vsync.or(Some(screen.vsync));
        tick.requests.fullscreen = flags.fullscreen.unwrap_or(screen.fullscreen).then_some(true);
        self.obey(tick, Duration::ZERO, false);
        self.fullscreen_retry =
            (self.fullscreen && self.desktop == Desktop::MacOs).then_some(FULLSCREEN_RETRY);
    }
}

/// What the desktop and the player do.
impl WindowState {
    pub fn resized(&mut self, size: UVec2) {
        (self.size, self.scale_is_stale) = (size, true);
    }

    /// Takes in whether the desktop has the window fullscreen. Its own switches come with a resize.
    pub fn saw_fullscreen(&mut self, fullscreen: bool) {
        if self.fullscreen_retry.is_none() {
            self.fullscreen = fullscreen;
        } else if fullscreen && self.size != self.requested.rounded {
            // winit says "fullscreen" as soon as it is asked. The new size shows that it is true.
            self.fullscreen_retry = None;
        }
    }

    /// The window is now on `monitor`, with another scale factor. Returns the size that it should have.
    ///
    /// Desktops keep its size in points, but a scale counts pixels. Wayland tells the factor only once
    /// the window shows, so there this happens at every start.
    pub fn rescaled(&mut self, scale_factor: f64, monitor: Monitor, is_maximized: bool) -> Option<UVec2> {
        let would_shrink = scale_factor < std::mem::replace(&mut self.scale_factor, scale_factor);
        let is_ours = self.size == self.requested.rounded;
        let wanted = if is_ours { self.requested.wanted } else { self.size };
        let must_shrink = would_shrink && wanted.cmpgt(monitor.size).any();
        let is_imposed = self.fullscreen || is_maximized || self.desktop == Desktop::Browser;
        if is_imposed || must_shrink || wanted.min_element() == 0 {
            return None;
        }
        Some(if is_ours { self.request(wanted) } else { self.rounded(wanted) })
    }

    pub fn set_focused(&mut self, focused: bool) {
        self.focused = focused;
        if !focused {
            self.fingers.forget();
        }
    }

    pub fn mouse_moved(&mut self, point: Vec2) {
        (self.mouse, self.is_touched) = (Some(point), false);
    }

    pub fn mouse_used(&mut self) {
        self.is_touched = false;
    }

    /// X11 moves the mouse to the first finger just before this. That move is thus never reported.
    pub fn touched(&mut self, id: u64, phase: TouchPhase, point: Vec2, tick: &mut Tick) {
        self.is_touched = true;
        let position = self.viewport(&tick.screen, false).to_logical(point);
        self.fingers.report(id, phase, position, &mut tick.pending);
    }

    pub fn toggle_fullscreen(&mut self) {
        self.set_fullscreen(!self.fullscreen);
    }
}

/// What the game asks and sees.
impl WindowState {
    /// Does what the game has asked. `is_fullscreen` is the desktop's word, which may lag behind an order.
    pub fn obey(&mut self, tick: &mut Tick, now: Duration, is_fullscreen: bool) {
        if self.desktop == Desktop::Browser {
            // It refuses fullscreen without a word, and its switches need not come with a resize.
            self.saw_fullscreen(is_fullscreen);
        }
        let (requests, screen) = (std::mem::take(&mut tick.requests), &tick.screen);
        if requests.title {
            self.orders.push(Order::Title(window_title(screen)));
        }
        self.orders.extend(requests.pointer_visible.map(Order::PointerVisible));
        match requests.fullscreen {
            Some(wanted) if wanted != self.fullscreen || wanted != is_fullscreen => {
                self.set_fullscreen(wanted)
            }
            _ => self.retry_fullscreen(now, is_fullscreen),
        }
        self.vsync = requests.vsync.unwrap_or(self.vsync);

        let follows = screen.scaling == Scaling::Follow;
        match requests.scale {
            Some(scale) if follows => self.scale = scale,
            Some(scale) => (self.next_size, self.outgrown) = (Some(screen.size * scale), None),
            None if requests.size && follows => self.next_size = Some(screen.size * self.scale),
            None if requests.size => self.make_room(screen.size),
            None => {}
        }
        if let Some(size) = self.next_size.take_if(|_| !self.fullscreen && !is_fullscreen) {
            let size = self.request(size);
            self.orders.push(Order::Resize(size));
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
        let Some(mouse) = self.mouse.filter(|_| !self.is_touched) else { return };
        let position = self.viewport(&tick.screen, false).to_logical(mouse);
        let mut moves = tick.pending.iter().filter_map(|event| match event {
            Event::Pointer(position) => Some(Some(*position)),
            // It may take the pointer anywhere.
            Event::Touch(..) => Some(None),
            _ => None,
        });
        if Some(position) != moves.next_back().unwrap_or(Some(tick.pointer())) {
            tick.pending.push(Event::Pointer(position));
        }
    }

    /// Has the next `report` tell the scale, as a replay leaves the game with its own.
    pub fn forget_scale(&mut self) {
        self.scale_is_stale = true;
    }

    /// Where the picture goes. A replay's size is its own, and does not follow this window.
    pub fn viewport(&self, screen: &Screen, replaying: bool) -> Viewport {
        let scaling =
            if replaying && screen.scaling == Scaling::Follow { Scaling::Integer } else { screen.scaling };
        Viewport::new(screen.size, scaling, self.scale, self.density, self.size)
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub fn vsync(&self) -> bool {
        self.vsync
    }

    fn set_fullscreen(&mut self, fullscreen: bool) {
        (self.fullscreen, self.fullscreen_retry) = (fullscreen, None);
        self.orders.push(Order::Fullscreen(fullscreen));
    }

    fn retry_fullscreen(&mut self, now: Duration, is_fullscreen: bool) {
        if self.fullscreen_retry.take_if(|due| now >= *due).is_none() {
            return;
        }
        if now > FULLSCREEN_PATIENCE {
            self.fullscreen = is_fullscreen;
            return;
        }
        self.orders.extend((!is_fullscreen).then_some(Order::Fullscreen(true)));
        self.fullscreen_retry = Some(now + FULLSCREEN_RETRY);
    }

    /// Grows the window to hold `size`, and gives back what an earlier size made it take.
    fn make_room(&mut self, size: UVec2) {
        // A size that the player has chosen since then stays. Until the desktop acts, it is the old one.
        let is_ours = |old: &UVec2| self.fullscreen || [self.requested.rounded, *old].contains(&self.size);
        let outgrown = self.outgrown.filter(is_ours);
        let own = outgrown.unwrap_or(self.size);
        // A minimised window may have no size, and that is none to go back to.
        let is_too_small = size.cmpgt(own).any();
        self.outgrown = (is_too_small && own.min_element() > 0).then_some(own);
        if is_too_small || outgrown.is_some() {
            self.next_size = Some(size.max(own));
        }
    }

    fn request(&mut self, wanted: UVec2) -> UVec2 {
        self.requested = Requested { wanted, rounded: self.rounded(wanted) };
        self.requested.rounded
    }

    fn rounded(&self, size: UVec2) -> UVec2 {
        in_whole_points(size, if self.desktop.counts_points() { self.scale_factor } else { 1.0 })
    }
}

/// Rounds up to whole points of `point` pixels, since one pixel too few would cost a whole scale.
fn in_whole_points(size: UVec2, point: f64) -> UVec2 {
    size.map(|pixels| ((f64::from(pixels.min(MAX_SIDE)) / point).ceil() * point).round() as u32)
}

/// winit panics on a title with a NUL, and Wayland drops the connection over a very long one.
pub(super) fn window_title(screen: &Screen) -> String {
    screen.title.chars().filter(|c| !c.is_control()).take(256).collect()
}

#[cfg(test)]
mod tests;
