//! The canvas of a page.

mod clipboard;
#[cfg(feature = "gamepad")]
mod gamepads;
mod keyboard;

pub(in crate::host::window) use clipboard::Clipboard;
#[cfg(feature = "gamepad")]
pub(in crate::host::window) use gamepads::Gamepads;
pub(in crate::host::window) use keyboard::{Layout, allow_ime, place_ime, take_ime_steps};
use wasm_bindgen::prelude::wasm_bindgen;
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::{Window, WindowAttributes};

use crate::base::platform::page;
use crate::game::PointerGrab;
use crate::host::window::desktop::Desktop;

#[wasm_bindgen(module = "/web/window.js")]
extern "C" {
    #[wasm_bindgen(js_name = takeInput)]
    fn take_input();

    #[wasm_bindgen(js_name = setTitle)]
    fn set_page_title(title: &str);

    #[wasm_bindgen(js_name = setFullscreen)]
    fn set_page_fullscreen(on: bool);

    #[wasm_bindgen(js_name = isFullscreen)]
    fn is_page_fullscreen() -> bool;

    #[wasm_bindgen(js_name = setIcon)]
    fn set_page_icon(rgba: &[u8], side: u32);

    #[wasm_bindgen(js_name = lockPointer)]
    fn lock_pointer(on: bool) -> bool;
}

/// The page decides the size, so the answer is the one that the canvas has.
pub(crate) fn resize(window: &Window, _: PhysicalSize<u32>) -> Option<PhysicalSize<u32>> {
    Some(window.inner_size())
}

pub(crate) fn set_title(_: &Window, title: &str) {
    set_page_title(title);
}

pub(crate) fn set_fullscreen(_: &Window, on: bool) {
    set_page_fullscreen(on);
}

pub(crate) fn is_fullscreen(_: &Window) -> bool {
    is_page_fullscreen()
}

pub(crate) fn set_icon(_: &Window, rgba: Vec<u8>, side: u32) {
    set_page_icon(&rgba, side);
}

/// Returns whether the grab holds. A page can only lock the pointer.
pub(crate) fn grab_pointer(_: &Window, grab: PointerGrab) -> bool {
    lock_pointer(grab == PointerGrab::Locked) || grab == PointerGrab::Free
}

pub(crate) fn prepare(_: &ActiveEventLoop, title: &str, _: PhysicalSize<u32>) -> WindowAttributes {
    set_page_title(title);
    // winit would take every key from the browser, those for reloading and zooming too.
    take_input();
    Window::default_attributes()
        .with_title(title)
        .with_canvas(Some(page::canvas()))
        .with_prevent_default(false)
}

pub(in crate::host::window) fn desktop(_: &ActiveEventLoop) -> Desktop {
    Desktop::Browser
}
