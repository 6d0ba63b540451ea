//! Files with several frames: Aseprite, JSON sheets and animated GIF.

#[cfg(feature = "gif")]
mod gif;
#[cfg(feature = "sheet-json")]
mod json;

use std::path::Path;
use std::time::Duration;

use crate::art::{Image, SheetFrame, SpriteSheet};
use crate::base::{Asset, Files, Result, bail};

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

impl SpriteSheet {
    /// Loads an Aseprite file, an Aseprite or TexturePacker JSON sheet with the image that it names,
    /// or an animated GIF, whatever its extension. Any other image is a sheet of one frame.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn load() -> Result {
    /// let run = SpriteSheet::load("assets/hero.aseprite")?.animation("run")?;
    /// # Ok(())
    /// # }
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Files::disk().load(path)
    }

    /// Decodes the bytes of any file that [`load`](Self::load) reads, except for a JSON sheet:
    /// that is two files, which [`Files::embedded`] can hold.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        #[cfg(feature = "aseprite")]
        if super::bitmap::is_aseprite(bytes) {
            return super::aseprite::sheet(bytes);
        }
        #[cfg(feature = "gif")]
        if bytes.starts_with(b"GIF8") {
            return gif::sheet(bytes);
        }
        if as_json(bytes, false).is_some() {
            bail!("a JSON sheet needs its image too, so load both through `Files::embedded`");
        }
        Ok(Self::new(vec![SheetFrame::new(Image::from_bytes(bytes)?, Duration::ZERO)]))
    }
}

impl Asset for SpriteSheet {
    fn load_from(files: &Files, path: &Path) -> Result<Self> {
        let is_named_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        files.parse(path, |bytes| match as_json(bytes, is_named_json) {
            #[cfg(feature = "sheet-json")]
            Some(text) => json::sheet(text, files, path),
            #[cfg(not(feature = "sheet-json"))]
            Some(_) => Err(super::refusals::feature_is_off("sheet-json")),
            None => Self::from_bytes(bytes),
        })
    }
}

/// The text, if it begins as a JSON object does. A file named as JSON may begin with any text, so that
/// the JSON reader gets to say what is wrong with it.
fn as_json(bytes: &[u8], is_named_json: bool) -> Option<&[u8]> {
    let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
    // Aseprite and TGA files begin with a length, which may read as a brace, but soon have a zero.
    let is_binary = text.iter().take(32).any(|&byte| byte == 0);
    let first = *text.trim_ascii_start().first()?;
    ((first == b'{' || is_named_json) && !is_binary).then_some(text)
}
