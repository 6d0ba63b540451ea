//! winit's window: it tells the [`WindowState`] what the desktop does, and carries out its orders.

use std::sync::Arc;
use std::time::Duration;

use glam::{IVec2, UVec2, Vec2};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::InnerSizeWriter;
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::Window;

use super::desktop::{Desktop, Monitor};
use super::grab::Grab;
use super::pacer::refresh_hertz;
use super::state::{Order, WindowState, window_title};
use super::{icon, platform};
use crate::art::Image;
use crate::base::{Context, Rect, Result};
use crate::game::{PointerGrab, Screen, Tick};
use crate::gpu::Presentation;
use crate::host::Config;

pub(in crate::host) struct Shell {
    pub window: Arc<Window>,
    pub(super) state: WindowState,
    pub(super) desktop: Desktop,
    pub(super) grab: Grab,
    /// As the game wants it. A lock hides the pointer all the same.
    is_pointer_visible: bool,
    icon: Option<Image>,
    /// What the input method was told, in screen pixels.
    caret: Option<Rect>,
}

impl Shell {
    /// Makes a window that stays invisible until `show`.
    pub fn new(event_loop: &ActiveEventLoop, config: &Config, screen: &Screen) -> Result<Self> {
        let desktop = platform::desktop(event_loop);
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let state = WindowState::new(desktop, config, screen, monitor.map(describe).unwrap_or_default());
        let attributes = platform::prepare(event_loop, &window_title(screen), physical(state.size()));
        let window = event_loop.create_window(attributes).context(|| "cannot open a window")?;
        Ok(Self {
            window: Arc::new(window),
            state,
            desktop,
            grab: Grab::new(desktop),
            is_pointer_visible: true,
            icon: None,
            caret: None,
        })
    }

    pub fn show(&mut self, config: &Config, tick: &mut Tick) {
        let frame = pixels(self.window.outer_size()).saturating_sub(pixels(self.window.inner_size()));
        self.state.show(config, tick, self.monitor(), frame, self.window.scale_factor());
        self.carry_out_orders();
    }

    /// Does what the game has asked. `now` is the time since `show`.
    pub fn obey(&mut self, tick: &mut Tick, now: Duration) {
        self.state.obey(tick, now, platform::is_fullscreen(&self.window));
        self.carry_out_orders();
    }

    pub fn set_icon(&mut self, image: Image) {
        if self.icon.as_ref() != Some(&image) {
            platform::set_icon(&self.window, icon::rgba(&image), icon::SIDE);
            self.icon = Some(image);
        }
    }

    pub fn want_grab(&mut self, wanted: PointerGrab) {
        let was_locked = self.grab.is_locked();
        self.grab.want(wanted, |grab| platform::grab_pointer(&self.window, grab));
        if self.grab.is_locked() == was_locked {
            return;
        }
        self.show_pointer();
        // X11's pointer has moved on unseen. It comes back where the game has it.
        let returns = was_locked && self.desktop == Desktop::X11 && self.state.focused;
        if let Some(mouse) = self.state.mouse.filter(|_| returns) {
            _ = self.window.set_cursor_position(PhysicalPosition::new(mouse.x, mouse.y));
        }
    }

    pub fn mouse_moved(&mut self, point: Vec2) {
        if !self.grab.is_locked() {
            self.state.mouse_moved(point);
        }
    }

    /// Tells the input method where the text cursor is. `caret` is logical.
    pub fn place_ime(&mut self, caret: Option<Rect>, screen: &Screen) {
        let caret = caret.map(|caret| self.state.viewport(screen, false).to_window(caret));
        if std::mem::replace(&mut self.caret, caret) != caret
            && let Some(caret) = caret
        {
            // X11 takes only a point, and opens its list below that.
            let down = if self.desktop == Desktop::X11 { Vec2::Y * caret.size() } else { Vec2::ZERO };
            platform::place_ime(&self.window, Rect::at(caret.position() + down, caret.size()));
        }
    }

    pub fn toggle_fullscreen(&mut self) {
        self.state.toggle_fullscreen();
        self.carry_out_orders();
    }

    pub fn resized(&mut self, size: PhysicalSize<u32>) {
        self.state.resized(pixels(size));
        self.state.saw_fullscreen(platform::is_fullscreen(&self.window));
    }

    pub fn occluded(&mut self, is_occluded: bool) {
        self.state.occluded = is_occluded;
    }

    pub fn rescaled(&mut self, scale_factor: f64, mut writer: InnerSizeWriter) {
        if let Some(size) = self.state.rescaled(scale_factor, self.monitor(), self.window.is_maximized()) {
            // This fails only after the event is over.
            _ = writer.request_inner_size(physical(size));
        }
    }

    pub fn is_hidden(&self) -> bool {
        // On X11 the question is a round trip, and a window with the keyboard is not minimised.
        let minimized = || !self.state.focused && self.window.is_minimized() == Some(true);
        self.state.occluded || self.state.size().min_element() == 0 || minimized()
    }

    /// Where and how the picture is shown.
    pub fn presentation(&self, screen: &Screen, replaying: bool) -> Presentation {
        let viewport = self.state.viewport(screen, replaying).rect;
        Presentation { window_size: self.state.size(), viewport, vsync: self.state.vsync() }
    }

    pub fn refresh_hertz(&self) -> f64 {
        if self.desktop == Desktop::Browser {
            // It tells no rate, and always keeps to it.
            return f64::INFINITY;
        }
        refresh_hertz(
            self.window.available_monitors().filter_map(|monitor| monitor.refresh_rate_millihertz()),
        )
    }

    fn monitor(&self) -> Monitor {
        let monitor = self.window.current_monitor().or_else(|| self.window.available_monitors().next());
        monitor.map_or(Monitor { scale_factor: self.window.scale_factor(), ..Monitor::default() }, describe)
    }

    fn show_pointer(&self) {
        self.window.set_cursor_visible(self.is_pointer_visible && !self.grab.is_locked());
    }

    fn carry_out_orders(&mut self) {
        for order in std::mem::take(&mut self.state.orders) {
            match order {
                Order::Resize(size) => {
                    // A size that is granted at once may come without an event.
                    if let Some(granted) = platform::resize(&self.window, physical(size)) {
                        self.state.resized(pixels(granted));
                    }
                }
                Order::Move(to) => self.window.set_outer_position(PhysicalPosition::new(to.x, to.y)),
                Order::Show => self.window.set_visible(true),
                Order::Fullscreen(on) => platform::set_fullscreen(&self.window, on),
                Order::Title(title) => platform::set_title(&self.window, &title),
                Order::PointerVisible(visible) => {
                    self.is_pointer_visible = visible;
                    self.show_pointer();
                }
            }
        }
    }
}

fn describe(monitor: MonitorHandle) -> Monitor {
    Monitor {
        position: IVec2::from_array(monitor.position().into()),
        size: pixels(monitor.size()),
        scale_factor: monitor.scale_factor(),
    }
}

fn pixels(size: PhysicalSize<u32>) -> UVec2 {
    UVec2::new(size.width, size.height)
}

fn physical(size: UVec2) -> PhysicalSize<u32> {
    PhysicalSize::new(size.x, size.y)
}
