//! Image files. The format is told from the bytes, so a wrong extension does no harm.

mod common;
mod format;
#[cfg(any(feature = "bmfont", feature = "sheet-json"))]
pub(super) mod pages;
#[cfg(feature = "pcx")]
mod pcx;
pub(super) mod unused;
mod wholeness;

use std::path::Path;

use image::ImageEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

#[cfg(feature = "gif")]
pub(super) use self::common::plainly;
use self::format::Format;
#[cfg(feature = "aseprite")]
pub(super) use self::format::is_aseprite;
use crate::art::Image;
use crate::base::files::shown;
use crate::base::{Asset, Context, Files, Result, bail};

impl Image {
    /// Loads a PNG, BMP, PCX, TGA, GIF, QOI, JPEG, WebP or Aseprite file, whatever its extension. An
    /// animated file gives its first frame.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn load() -> Result {
    /// let hero = Image::load("assets/hero.png")?;
    /// # Ok(())
    /// # }
    /// ```
    #[doc(alias("load_texture", "LoadTexture", "newImage", "SDL_LoadBMP"))]
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Files::disk().load(path)
    }

    /// Decodes the bytes of any file that [`load`](Self::load) reads.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let format = Format::of(bytes)?;
        format.decode(bytes).context(|| format.failure())
    }

    /// Writes the pixels as a PNG file, whatever the extension and the colour key.
    /// As with [`Files::write`], a failure leaves the old file whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result {
        let path = path.as_ref();
        let png = self.to_png().context(|| format!("cannot write {}", shown(path)))?;
        Files::disk().write(path, png)
    }

    fn to_png(&self) -> Result<Vec<u8>> {
        if self.area.is_empty() {
            bail!("the image has no pixels");
        }
        let copy = (self.area.size != self.pixels.size).then(|| self.to_rgba());
        let rgba = copy.as_deref().unwrap_or_else(|| bytemuck::cast_slice(&self.pixels.colors));
        let (mut png, color) = (Vec::new(), image::ExtendedColorType::Rgba8);
        // The crate's default is built for speed, and makes pixel art several times as large.
        let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Adaptive);
        encoder.write_image(rgba, self.width(), self.height(), color)?;
        Ok(png)
    }
}

impl Asset for Image {
    fn load_from(files: &Files, path: &Path) -> Result<Self> {
        files.parse(path, Self::from_bytes)
    }
}

/// The size that [`Image::from_bytes`] would give, from the header alone.
#[cfg(any(feature = "bmfont", feature = "ldtk", feature = "sheet-json", feature = "tiled"))]
pub(super) fn size_in_header(bytes: &[u8]) -> Result<glam::UVec2> {
    let format = Format::of(bytes)?;
    format.size(bytes).context(|| format.failure())
}

/// Decodes an image that has been relied on to have the `size` in its header.
#[cfg(any(feature = "bmfont", feature = "ldtk", feature = "sheet-json", feature = "tiled"))]
pub(super) fn decode_measured(bytes: &[u8], size: glam::UVec2) -> Result<Image> {
    let image = Image::from_bytes(bytes)?;
    if image.area.size != size {
        bail!("its pixels are not of the size that its header gives");
    }
    Ok(image)
}
