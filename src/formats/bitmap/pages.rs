//! The images of a sheet or a font. They are measured first and decoded last, so that a bad file is
//! refused before they take time or memory.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::UVec2;

use super::{decode_measured, size_in_header};
use crate::art::Image;
use crate::base::files::{shown, without_dots};
use crate::base::{Context, Files, Result, bail};

/// The most pixels in all the pages together, which take 1 GiB.
pub(in crate::formats) const MAX_PIXELS: u64 = 1 << 28;

#[derive(Default)]
pub(in crate::formats) struct Pages {
    pages: Vec<Page>,
    indices: HashMap<PathBuf, usize>,
    pixel_count: u64,
}

struct Page {
    name: String,
    bytes: Cow<'static, [u8]>,
    size: UVec2,
}

impl Pages {
    /// Measures an image, unless it is here already, and returns its index.
    pub fn add(&mut self, files: &Files, path: &Path) -> Result<usize> {
        let key = without_dots(path);
        if let Some(&index) = self.indices.get(&key) {
            return Ok(index);
        }
        let (name, bytes) = (shown(path), files.read(path)?);
        let size = size_in_header(&bytes).context(|| &name)?;
        self.pixel_count += u64::from(size.element_product());
        if self.pixel_count > MAX_PIXELS {
            bail!("{name}: the images have more than the limit of {MAX_PIXELS} pixels together");
        }
        self.indices.insert(key, self.pages.len());
        self.pages.push(Page { name, bytes, size });
        Ok(self.pages.len() - 1)
    }

    pub fn size(&self, index: usize) -> UVec2 {
        self.pages[index].size
    }

    /// The images by their indices.
    pub fn decode(self) -> Result<Vec<Image>> {
        let mut images = vec![Image::default(); self.pages.len()];
        let mut pages: Vec<_> = self.pages.into_iter().enumerate().collect();
        // A broken image is then never found after a larger one has been decoded in vain.
        pages.sort_by_key(|(_, page)| page.size.element_product());
        for (index, Page { name, bytes, size }) in pages {
            images[index] = decode_measured(&bytes, size).context(|| name)?;
        }
        Ok(images)
    }
}
