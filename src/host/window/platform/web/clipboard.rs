//! The browser's clipboard.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(module = "/web/clipboard.js")]
extern "C" {
    fn copy(text: &str);

    #[wasm_bindgen(js_name = requestPaste)]
    fn request_paste();

    #[wasm_bindgen(js_name = takePasted)]
    fn take_pasted() -> Option<String>;
}

/// Its state is the script's.
#[derive(Default)]
pub(in crate::host::window) struct Clipboard {}

impl Clipboard {
    pub fn copy(&mut self, text: String) {
        copy(&text);
    }

    pub fn request_paste(&mut self) {
        request_paste();
    }

    pub fn take_pasted(&mut self) -> Option<String> {
        take_pasted()
    }
}
