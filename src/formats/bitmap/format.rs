//! Tells a file's format from its first bytes, and hands it to that format's reader.

use image::ImageFormat;

use super::common;
use crate::art::Image;
use crate::base::{Result, bail};
use crate::formats::refusals::feature_is_off;

#[derive(Clone, Copy)]
pub(super) enum Format {
    #[cfg(feature = "aseprite")]
    Aseprite,
    #[cfg(feature = "pcx")]
    Pcx,
    /// One that the `image` crate reads, and the name of its Cargo feature.
    Common(ImageFormat, &'static str),
}

impl Format {
    pub fn of(bytes: &[u8]) -> Result<Self> {
        if bytes.is_empty() {
            bail!("the file is empty");
        }
        if is_aseprite(bytes) {
            #[cfg(feature = "aseprite")]
            return Ok(Self::Aseprite);
            #[cfg(not(feature = "aseprite"))]
            return Err(feature_is_off("aseprite"));
        }
        if let [0x0a, 0 | 2..=5, 0 | 1, 1 | 2 | 4 | 8, ..] = bytes {
            #[cfg(feature = "pcx")]
            return Ok(Self::Pcx);
            #[cfg(not(feature = "pcx"))]
            return Err(feature_is_off("pcx"));
        }
        let (format, feature) = match image::guess_format(bytes) {
            Ok(format @ ImageFormat::Png) => (format, "png"),
            Ok(format @ ImageFormat::Bmp) => (format, "bmp"),
            Ok(format @ ImageFormat::Gif) => (format, "gif"),
            Ok(format @ ImageFormat::Qoi) => (format, "qoi"),
            Ok(format @ ImageFormat::Jpeg) => (format, "jpeg"),
            Ok(format @ ImageFormat::WebP) => (format, "webp"),
            _ if has_tga_header(bytes) => (ImageFormat::Tga, "tga"),
            _ => bail!("this is not a PNG, BMP, PCX, TGA, GIF, QOI, JPEG, WebP or Aseprite image"),
        };
        if !format.reading_enabled() {
            return Err(feature_is_off(feature));
        }
        Ok(Self::Common(format, feature))
    }

    #[cfg(any(feature = "bmfont", feature = "ldtk", feature = "sheet-json", feature = "tiled"))]
    pub fn size(self, bytes: &[u8]) -> Result<glam::UVec2> {
        match self {
            #[cfg(feature = "aseprite")]
            Self::Aseprite => crate::formats::aseprite::size_in_header(bytes),
            #[cfg(feature = "pcx")]
            Self::Pcx => super::pcx::open(bytes).map(|(_, size)| size),
            Self::Common(format, _) => common::open(bytes, format).map(|(_, size)| size),
        }
    }

    pub fn decode(self, bytes: &[u8]) -> Result<Image> {
        match self {
            #[cfg(feature = "aseprite")]
            Self::Aseprite => crate::formats::aseprite::first_frame(bytes),
            #[cfg(feature = "pcx")]
            Self::Pcx => super::pcx::decode(bytes),
            Self::Common(format, _) => common::decode(bytes, format),
        }
    }

    /// How a message about a faulty file begins.
    pub fn failure(self) -> String {
        match self {
            #[cfg(feature = "aseprite")]
            Self::Aseprite => crate::formats::aseprite::FAILURE.to_owned(),
            #[cfg(feature = "pcx")]
            Self::Pcx => "cannot decode this PCX image".to_owned(),
            Self::Common(_, feature) => format!("cannot decode this {} image", feature.to_uppercase()),
        }
    }
}

/// The signature follows the file's length. A WebP or a JPEG has a length of its own in the signature's
/// place, which can match it, but begins with bytes that would be a length past the limit on files.
pub(in crate::formats) fn is_aseprite(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, _, 0..=0x20, 0xe0, 0xa5, ..])
}

/// TGA has no signature, but few values are allowed for its palette flag, image type and depth.
fn has_tga_header(bytes: &[u8]) -> bool {
    let known_kind = matches!(bytes, [_, 1, 1 | 9, ..] | [_, 0 | 1, 2 | 3 | 10 | 11, ..]);
    known_kind && matches!(bytes.get(16), Some(8 | 15 | 16 | 24 | 32))
}
