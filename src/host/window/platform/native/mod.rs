//! A window on a desktop.

mod clipboard;
#[cfg(feature = "gamepad")]
mod gamepads;
mod layout;

pub(in crate::host::window) use clipboard::Clipboard;
#[cfg(feature = "gamepad")]
pub(in crate::host::window) use gamepads::Gamepads;
pub(in crate::host::window) use layout::Layout;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::Ime;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Fullscreen, Icon, Window, WindowAttributes};

use crate::base::Rect;
use crate::game::PointerGrab;
use crate::host::window::desktop::Desktop;

/// Returns the size, if it is granted at once.
pub(crate) fn resize(window: &Window, size: PhysicalSize<u32>) -> Option<PhysicalSize<u32>> {
    window.request_inner_size(size)
}

pub(crate) fn set_title(window: &Window, title: &str) {
    window.set_title(title);
}

pub(crate) fn set_fullscreen(window: &Window, on: bool) {
    window.set_fullscreen(on.then_some(Fullscreen::Borderless(None)));
}

pub(crate) fn is_fullscreen(window: &Window) -> bool {
    window.fullscreen().is_some()
}

pub(crate) fn set_icon(window: &Window, rgba: Vec<u8>, side: u32) {
    window.set_window_icon(Icon::from_rgba(rgba, side, side).ok());
}

/// Returns whether the grab holds.
pub(crate) fn grab_pointer(window: &Window, grab: PointerGrab) -> bool {
    let holds = |mode| window.set_cursor_grab(mode).is_ok();
    match grab {
        PointerGrab::Free => holds(CursorGrabMode::None),
        PointerGrab::Confined => holds(CursorGrabMode::Confined),
        // X11 has no lock, but a pointer that is confined, hidden and ignored is as good.
        PointerGrab::Locked => holds(CursorGrabMode::Locked) || holds(CursorGrabMode::Confined),
    }
}

pub(crate) fn allow_ime(window: &Window, allowed: bool) {
    window.set_ime_allowed(allowed);
}

/// `caret` is in screen pixels from the window's corner.
pub(crate) fn place_ime(window: &Window, caret: Rect) {
    let (position, size) = (caret.position(), caret.size());
    window.set_ime_cursor_area(
        PhysicalPosition::new(position.x, position.y),
        PhysicalSize::new(size.x, size.y),
    );
}

/// None, since winit sends them as events.
pub(crate) fn take_ime_steps() -> impl Iterator<Item = Ime> {
    std::iter::empty()
}

/// How to make the window, which stays invisible at first.
pub(crate) fn prepare(
    event_loop: &ActiveEventLoop,
    title: &str,
    size: PhysicalSize<u32>,
) -> WindowAttributes {
    attributes(event_loop).with_title(title).with_inner_size(size).with_visible(false)
}

#[cfg(target_os = "linux")]
pub(in crate::host::window) fn desktop(event_loop: &ActiveEventLoop) -> Desktop {
    use winit::platform::wayland::ActiveEventLoopExtWayland;

    if event_loop.is_wayland() { Desktop::Wayland } else { Desktop::X11 }
}

#[cfg(not(target_os = "linux"))]
pub(in crate::host::window) fn desktop(_: &ActiveEventLoop) -> Desktop {
    match std::env::consts::OS {
        "windows" => Desktop::Windows,
        "macos" => Desktop::MacOs,
        _ => Desktop::X11,
    }
}

#[cfg(target_os = "linux")]
fn attributes(event_loop: &ActiveEventLoop) -> WindowAttributes {
    use winit::platform::wayland::WindowAttributesExtWayland;

    if desktop(event_loop) != Desktop::Wayland {
        return Window::default_attributes();
    }
    // The desktop finds the icon in the .desktop file of this name. winit names X11's class likewise.
    let program = std::path::PathBuf::from(std::env::args_os().next().unwrap_or_default());
    Window::default_attributes().with_name(program.file_name().unwrap_or_default().to_string_lossy(), "")
}

#[cfg(not(target_os = "linux"))]
fn attributes(_: &ActiveEventLoop) -> WindowAttributes {
    Window::default_attributes()
}
