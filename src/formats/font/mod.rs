//! Font files, told apart by their first bytes.

#[cfg(feature = "bmfont")]
mod bmfont;
#[cfg(feature = "ttf")]
mod sfnt;

use std::path::Path;

use crate::art::Font;
use crate::base::{Asset, Files, Result, bail};

impl Font {
    /// Loads a TTF or OTF file, or a BMFont file (text, XML or binary) with the images that it names.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn load() -> Result {
    /// let title = Font::load("assets/title.ttf")?.with_size(24.0);
    /// # Ok(())
    /// # }
    /// ```
    #[doc(alias("LoadFont", "newFont"))]
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Files::disk().load(path)
    }

    /// Reads the bytes of a TTF or OTF file. A BMFont is several files, and comes from [`Files`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        match bytes.first_chunk() {
            #[cfg(feature = "ttf")]
            Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf") => sfnt::read(bytes),
            #[cfg(not(feature = "ttf"))]
            Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf") => {
                bail!("TTF and OTF need keyblit's `ttf` feature")
            }
            Some(b"wOFF" | b"wOF2") => bail!("WOFF fonts are not supported; convert it to TTF or OTF"),
            _ if !is_bmfont(bytes) => bail!("not a TTF, OTF or BMFont font"),
            _ if cfg!(feature = "bmfont") => {
                bail!("a BMFont needs its images; load it with `Font::load` or `Files`")
            }
            _ => bail!("BMFont files need keyblit's `bmfont` feature"),
        }
    }
}

impl Asset for Font {
    fn load_from(files: &Files, path: &Path) -> Result<Self> {
        files.parse(path, |bytes| {
            #[cfg(feature = "bmfont")]
            if is_bmfont(bytes) {
                return bmfont::read(bytes, files, path);
            }
            Self::from_bytes(bytes)
        })
    }
}

/// The text forms have no signature, but they state the line height near their start.
fn is_bmfont(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(4096)];
    bytes.starts_with(b"BMF") || start.windows(10).any(|word| word.eq_ignore_ascii_case(b"lineHeight"))
}
