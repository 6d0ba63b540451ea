//! The page's files, clock and address.

pub(crate) mod output;
pub(crate) mod page;

use std::io::{self, Cursor, ErrorKind, Read};
use std::path::Path;

pub(crate) use page::{note_error, random_number, say};
use wasm_bindgen::prelude::wasm_bindgen;
pub(crate) use web_time::Instant;

/// Nothing happens in a page until the program returns to the browser.
pub(crate) const CAN_WAIT: bool = false;

/// The page calls this, and then `main`.
#[wasm_bindgen(start, private)]
fn show_panics_on_the_page() {
    std::panic::set_hook(Box::new(|panic| page::fail(&format!("The game {panic}"))));
}

/// One of the files that the page has fetched, and its length in bytes.
pub(crate) fn open(path: &Path) -> io::Result<(impl Read + use<>, u64)> {
    let Some(bytes) = page::read_file(&path.to_string_lossy()) else {
        let cause = "there is no such file in the game's assets folder, which is all that a browser has";
        return Err(io::Error::new(ErrorKind::NotFound, cause));
    };
    let length = bytes.len() as u64;
    Ok((Cursor::new(bytes), length))
}

#[cfg(feature = "tiled")]
pub(crate) fn files_in(folder: &Path) -> io::Result<Vec<std::path::PathBuf>> {
    Ok(page::files_in(&folder.to_string_lossy()).into_iter().map(Into::into).collect())
}

/// Downloads have no folders.
pub(crate) fn create_folder(_path: &Path) -> io::Result<()> {
    Ok(())
}

/// The names and values after the `?`, in order.
pub(crate) fn address_parameters() -> Vec<(String, String)> {
    let mut words = page::address_words().into_iter();
    std::iter::from_fn(|| words.next().zip(words.next())).collect()
}

pub(crate) fn exit_with_usage(usage: &clap::Error) -> ! {
    page::fail(&usage.to_string());
    std::process::abort()
}
