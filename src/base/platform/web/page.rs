//! The functions of web/page.js, which describes them.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(module = "/web/page.js")]
extern "C" {
    pub(crate) fn canvas() -> web_sys::HtmlCanvasElement;

    #[wasm_bindgen(js_name = setState)]
    pub(crate) fn set_state(state: &str);

    pub(crate) fn fail(message: &str);

    pub(crate) fn say(line: &str);

    #[wasm_bindgen(js_name = noteError)]
    pub(crate) fn note_error(message: &str);

    #[wasm_bindgen(js_name = randomNumber)]
    pub(crate) fn random_number() -> u32;

    #[wasm_bindgen(js_name = addressWords)]
    pub(super) fn address_words() -> Vec<String>;

    #[wasm_bindgen(js_name = readFile)]
    pub(super) fn read_file(path: &str) -> Option<Vec<u8>>;

    #[cfg(feature = "tiled")]
    #[wasm_bindgen(js_name = filesIn)]
    pub(super) fn files_in(folder: &str) -> Vec<String>;

    #[derive(Debug)]
    pub(super) type Download;

    #[wasm_bindgen(constructor)]
    pub(super) fn new(name: &str) -> Download;

    #[wasm_bindgen(method)]
    pub(super) fn write(this: &Download, position: usize, bytes: &[u8]);

    #[wasm_bindgen(method)]
    pub(super) fn truncate(this: &Download, length: usize);

    #[wasm_bindgen(method)]
    pub(super) fn offer(this: &Download);
}
