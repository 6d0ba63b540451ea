//! Saved files in a browser's local storage, which unlike its other stores answers at once.

use std::path::{Path, PathBuf};

use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::base::{Error, Result};

pub(crate) const ADVICE: &str = "is the browser's storage for this site full, or blocked?";

#[wasm_bindgen(module = "/web/saves.js")]
extern "C" {
    #[wasm_bindgen(js_name = keyPrefix)]
    fn key_prefix() -> String;

    #[wasm_bindgen(catch, js_name = readSave)]
    fn read_save(key: &str) -> Result<Option<Vec<u8>>, JsValue>;

    #[wasm_bindgen(catch, js_name = writeSave)]
    fn write_save(key: &str, bytes: &[u8]) -> Result<(), JsValue>;

    #[wasm_bindgen(catch, js_name = renameSave)]
    fn rename_save(from: &str, to: &str) -> Result<(), JsValue>;
}

pub(crate) fn data_folder() -> PathBuf {
    key_prefix().into()
}

/// A browser leaves no drafts behind.
pub(crate) fn sweep(_folder: &Path) {}

pub(crate) fn exists(path: &Path) -> Result<bool> {
    Ok(read_save(&path.to_string_lossy()).map_err(refusal)?.is_some())
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(read_save(&path.to_string_lossy()).map_err(refusal)?.unwrap_or_default())
}

pub(crate) fn write(path: &Path, header: &str, data: &[u8]) -> Result {
    write_save(&path.to_string_lossy(), &[header.as_bytes(), b"\n", data].concat()).map_err(refusal)
}

pub(crate) fn rename(from: &Path, to: &Path) -> Result {
    rename_save(&from.to_string_lossy(), &to.to_string_lossy()).map_err(refusal)
}

fn refusal(thrown: JsValue) -> Error {
    Error::new(thrown.as_string().unwrap_or_default())
}
