//! The browser's keyboard layout and input methods, of which winit knows nothing.

use wasm_bindgen::prelude::wasm_bindgen;
use winit::event::{Ime, KeyEvent};
use winit::window::Window;

use crate::base::Rect;
use crate::game::Key;
use crate::host::window::desktop::Desktop;

#[wasm_bindgen(module = "/web/keyboard.js")]
extern "C" {
    #[wasm_bindgen(js_name = askLayout)]
    fn ask_layout();

    #[wasm_bindgen(js_name = takeLayout)]
    fn take_layout() -> Vec<String>;

    #[wasm_bindgen(js_name = allowIme)]
    fn allow_page_ime(allowed: bool);

    #[wasm_bindgen(js_name = placeIme)]
    fn place_page_ime(x: f32, y: f32, height: f32);

    #[wasm_bindgen(js_name = takeFinishedText)]
    fn take_finished_text() -> Option<String>;

    #[wasm_bindgen(js_name = takeUnfinishedText)]
    fn take_unfinished_text() -> Option<String>;
}

/// Its state is the script's.
pub(in crate::host::window) struct Layout;

impl Layout {
    pub fn new(_: Desktop) -> Self {
        Self
    }

    /// The script watches presses itself, since winit hides AltGr.
    pub fn pressed(&self, _: &KeyEvent) -> Option<(Key, char)> {
        None
    }

    pub fn ask(&mut self) {
        ask_layout();
    }

    pub fn answer(&mut self) -> Vec<(Key, char)> {
        let named = |[code, text]: &[String; 2]| {
            Some((Key::named(code.trim_start_matches("Key"))?, text.parse().ok()?))
        };
        take_layout().as_chunks::<2>().0.iter().filter_map(named).collect()
    }
}

pub(crate) fn allow_ime(_: &Window, allowed: bool) {
    allow_page_ime(allowed);
}

pub(crate) fn place_ime(_: &Window, caret: Rect) {
    place_page_ime(caret.position().x, caret.position().y, caret.size().y);
}

pub(crate) fn take_ime_steps() -> impl Iterator<Item = Ime> {
    let unfinished = take_unfinished_text().map(|text| Ime::Preedit(text, None));
    take_finished_text().map(Ime::Commit).into_iter().chain(unfinished)
}
