//! Image files. The format is told from the bytes, so a wrong extension does no harm.

#[cfg(feature = "pcx")]
mod pcx;

use std::io::{Cursor, ErrorKind};
use std::path::Path;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageError, ImageFormat, ImageReader};

use crate::art::Image;
use crate::art::image::{MAX_SIDE, checked_size};
use crate::base::{Asset, Context, Error, Files, Result, bail};

pub(super) const CUT_SHORT: &str = "the file is cut short";

impl Image {
    /// Loads a PNG, BMP, PCX, TGA, GIF, QOI, JPEG, WebP or Aseprite file, whatever its extension.
    /// Of an animation it gives the first frame.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Files::disk().load(path)
    }

    /// Decodes the bytes of any file that [`load`](Self::load) reads.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if bytes.is_empty() {
            bail!("the file is empty");
        }
        if is_aseprite(bytes) {
            #[cfg(feature = "aseprite")]
            return super::sheet::aseprite::first_frame(bytes);
            #[cfg(not(feature = "aseprite"))]
            return Err(feature_is_off("aseprite"));
        }
        if let [0x0a, 0 | 2..=5, 0 | 1, 1 | 2 | 4 | 8, ..] = bytes {
            #[cfg(feature = "pcx")]
            return pcx::decode(bytes).context(|| "cannot decode this PCX image");
            #[cfg(not(feature = "pcx"))]
            return Err(feature_is_off("pcx"));
        }
        let Some((format, feature)) = format_of(bytes) else {
            bail!("this is not a PNG, BMP, PCX, TGA, GIF, QOI, JPEG, WebP or Aseprite image");
        };
        if !format.reading_enabled() {
            return Err(feature_is_off(feature));
        }
        decode(bytes, format).context(|| format!("cannot decode this {} image", feature.to_uppercase()))
    }

    /// Writes the pixels as a PNG file, whatever the extension and the colour key.
    pub fn save(&self, path: impl AsRef<Path>) -> Result {
        let path = path.as_ref();
        // Encoded first, so that a failure leaves the old file alone.
        let write = || Ok::<_, Error>(std::fs::write(path, self.to_png()?)?);
        write().context(|| format!("cannot write {}", path.display()))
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

pub(super) fn feature_is_off(feature: &str) -> Error {
    Error::new(format_args!("reading this file takes keyblit's `{feature}` feature, which is switched off"))
}

/// The signature follows the file's length. A WebP or a JPEG has a length of its own in the signature's
/// place, which can match it, but begins with bytes that would be a length past the limit on files.
pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, _, 0..=0x20, 0xe0, 0xa5, ..])
}

/// The format, and the name of its Cargo feature.
fn format_of(bytes: &[u8]) -> Option<(ImageFormat, &'static str)> {
    let format = image::guess_format(bytes).ok();
    match format {
        Some(ImageFormat::Png) => format.zip(Some("png")),
        Some(ImageFormat::Bmp) => format.zip(Some("bmp")),
        Some(ImageFormat::Gif) => format.zip(Some("gif")),
        Some(ImageFormat::Qoi) => format.zip(Some("qoi")),
        Some(ImageFormat::Jpeg) => format.zip(Some("jpeg")),
        Some(ImageFormat::WebP) => format.zip(Some("webp")),
        _ => has_tga_header(bytes).then_some((ImageFormat::Tga, "tga")),
    }
}

/// TGA has no signature, but few values are allowed for its palette flag, image type and depth.
fn has_tga_header(bytes: &[u8]) -> bool {
    let known_kind = matches!(bytes, [_, 1, 1 | 9, ..] | [_, 0 | 1, 2 | 3 | 10 | 11, ..]);
    known_kind && matches!(bytes.get(16), Some(8 | 15 | 16 | 24 | 32))
}

fn decode(bytes: &[u8], format: ImageFormat) -> Result<Image> {
    if format == ImageFormat::Jpeg && !jpeg_has_its_end(bytes) {
        bail!("{CUT_SHORT}");
    }
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(plainly)?;
    let (width, height) = decoder.dimensions();
    if checked_size(width, height)?.min_element() == 0 {
        bail!("it is {width}x{height}, so it has no pixels");
    }
    // Each block of 8x8 takes at least a bit, and the decoder would make up the missing ones.
    if format == ImageFormat::Jpeg && bytes.len() < width as usize * height as usize / (64 * 8) {
        bail!("{} bytes cannot hold {width}x{height} pixels", bytes.len());
    }
    let rgba = DynamicImage::from_decoder(decoder).map_err(plainly)?.into_rgba8();
    Image::from_rgba(width, height, rgba.into_raw())
}

/// The decoder would fill the rest of a cut JPEG with grey. Segments are stepped over, since one may
/// hold a thumbnail with an end marker of its own.
fn jpeg_has_its_end(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    let mut rest = &bytes[2..];
    while let &[0xff, marker @ 0xc0..=0xfe, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == [0xff, 0xd9])
}

/// The decoder's complaint, without its wrapping.
pub(super) fn plainly(error: ImageError) -> Error {
    match &error {
        ImageError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => Error::new(CUT_SHORT),
        ImageError::Decoding(cause) => match std::error::Error::source(cause) {
            Some(cause) => Error::new(cause),
            None => Error::new(cause),
        },
        ImageError::Limits(_) => Error::new(format_args!("it is larger than the limit of {MAX_SIDE} a side")),
        _ => Error::new(error),
    }
}
