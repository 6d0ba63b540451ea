//! Image files.

use std::path::Path;

use crate::art::Image;
use crate::base::{Asset, Context, Files, Result};

impl Image {
    /// Loads an image file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Files::disk().load(path)
    }

    /// Decodes the bytes of an image file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let decoded = image::load_from_memory(bytes)?.into_rgba8();
        Self::from_rgba(decoded.width(), decoded.height(), decoded.into_raw())
    }

    /// Writes the image as a PNG file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result {
        let path = path.as_ref();
        let (color, format) = (image::ColorType::Rgba8, image::ImageFormat::Png);
        image::save_buffer_with_format(path, &self.to_rgba(), self.width(), self.height(), color, format)
            .context(|| format!("cannot write {}", path.display()))
    }
}

impl Asset for Image {
    fn load_from(files: &Files, path: &Path) -> Result<Self> {
        files.parse(path, Self::from_bytes)
    }
}
