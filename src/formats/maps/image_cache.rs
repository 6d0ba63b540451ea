//! The images that the levels of one project share.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::art::Image;
use crate::art::pixels::Pixels;
use crate::base::files::without_dots;

/// It holds them weakly, so an image is freed with the last level that uses it.
#[derive(Default)]
pub struct ImageCache(Mutex<HashMap<PathBuf, Weak<Pixels>>>);

impl ImageCache {
    pub fn get(&self, path: &Path) -> Option<Image> {
        let images = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        images.get(&without_dots(path))?.upgrade().map(Image::whole)
    }

    /// Takes a whole image, as it was decoded.
    pub fn insert(&self, path: &Path, image: &Image) {
        let mut images = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        images.insert(without_dots(path), Arc::downgrade(&image.pixels));
    }
}
