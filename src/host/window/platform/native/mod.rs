//! A window on a desktop.

#[cfg(feature = "gamepad")]
mod gamepads;

#[cfg(feature = "gamepad")]
pub(in crate::host::window) use gamepads::Gamepads;
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window, WindowAttributes};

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
