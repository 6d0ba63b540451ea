//! A map's images. They are measured first and decoded last, so that a map past a limit is refused
//! before its images take time or memory.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::UVec2;

use super::faults::{Fault, Faults, PastLimit, Shown};
use super::node::Node;
use super::{Reader, data};
use crate::art::image::checked_size;
use crate::art::map::layer::Content;
use crate::art::pixels::Area;
use crate::art::{Image, TileMap};
use crate::base::files::{shown, without_dots};
use crate::base::{Context, Files, Result};
use crate::formats::bitmap::{decode_measured, size_in_header};
use crate::formats::maps::image_cache::ImageCache;
use crate::formats::maps::limits::MAX_PIXELS;

#[derive(Default)]
pub(super) struct Images {
    by_path: HashMap<PathBuf, Result<Image, Fault>>,
    waiting: Vec<Waiting>,
    /// The stand-ins of those that are missing, or could not be measured.
    lost: Vec<(Image, Fault)>,
    pixel_count: u64,
}

struct Waiting {
    /// It has the image's size, and no pixels yet.
    stand_in: Image,
    bytes: Cow<'static, [u8]>,
    /// `None` for an image that is embedded in a map or a tileset.
    path: Option<PathBuf>,
    /// The places and files that led to it, for messages.
    trail: String,
}

impl Reader<'_> {
    /// The image of a tileset, tile or image layer, if it has one. Its pixels are not to be read
    /// before [`Images::decode_into`]. One that is lost has the size that the file states.
    pub(super) fn read_image(&mut self, owner: &Node, path: &Path) -> Result<Option<Image>> {
        let Some(node) = owner.child("image") else { return Ok(None) };
        let trail = format!("{}{node}", self.trail());
        let image = match (node.given("source"), node.child("data")) {
            (Some(source), _) => {
                self.images.add_file(self.files, self.cache, &Files::resolve(path, source), &trail)
            }
            (None, Some(data)) => data::decode_base64(&data.text)
                .and_then(|bytes| self.images.add(bytes.into(), None, trail.clone())),
            (None, None) => return Ok(None),
        };
        let image = match image.context(|| node) {
            Ok(image) => image,
            Err(error) => {
                let fault = self.excuse(error)?;
                let side = |name| node.number(name).ok().flatten().unwrap_or(0);
                let image = stand_in(checked_size(side("width"), side("height")).unwrap_or_default());
                self.images.lost.push((image.clone(), fault));
                image
            }
        };
        Ok(Some(image.with_color_key(node.color("trans")?)))
    }
}

fn stand_in(size: UVec2) -> Image {
    Image { area: Area::whole(size), ..Image::default() }
}

impl Images {
    fn add_file(&mut self, files: &Files, cache: &ImageCache, path: &Path, trail: &str) -> Result<Image> {
        let key = without_dots(path);
        if !self.by_path.contains_key(&key) {
            let name = shown(path);
            let read = match cache.get(path) {
                Some(image) => self.count(image.area.size).map(|()| image).context(|| name),
                None => files.read(path).and_then(|bytes| {
                    self.add(bytes, Some(key.clone()), format!("{trail}: {name}")).context(|| name)
                }),
            };
            self.by_path.insert(key.clone(), Fault::keep(read)?);
        }
        self.by_path[&key].clone().map_err(|fault| fault.to_error())
    }

    /// Why the latest image has no pixels, if it is this one and is lost.
    pub fn fault_of(&self, image: &Image) -> Option<&Fault> {
        self.lost.last().filter(|(lost, _)| Arc::ptr_eq(&lost.pixels, &image.pixels)).map(|(_, fault)| fault)
    }

    fn count(&mut self, size: UVec2) -> Result {
        self.pixel_count += u64::from(size.element_product());
        if self.pixel_count > MAX_PIXELS {
            let message =
                format!("the map's images have more than the limit of {MAX_PIXELS} pixels together");
            return Err(PastLimit(message).into());
        }
        Ok(())
    }

    fn add(&mut self, bytes: Cow<'static, [u8]>, path: Option<PathBuf>, trail: String) -> Result<Image> {
        let size = size_in_header(&bytes)?;
        self.count(size)?;
        let stand_in = stand_in(size);
        self.waiting.push(Waiting { stand_in: stand_in.clone(), bytes, path, trail });
        Ok(stand_in)
    }

    /// Gives each of the map's pictures its pixels, or none if it is broken. It fails if the map shows
    /// a broken picture or tile.
    pub fn decode_into(mut self, map: &mut TileMap, faults: &mut Faults, cache: &ImageCache) -> Result {
        // Finding out takes a look at every cell, which a sound map is spared.
        let shown = LazyCell::new(|| Shown::of(map));
        if let Some((_, fault)) = self.lost.iter().find(|(image, _)| shown.has_part_of(image)) {
            return Err(fault.to_error());
        }
        if let Some((_, fault)) = faults.of_tiles.iter().find(|&(&index, _)| shown.has_tile(index)) {
            return Err(fault.to_error());
        }
        // The stand-ins stay alive, so that each address means one of them.
        let mut decoded: HashMap<_, _> =
            self.lost.iter().map(|(stand_in, _)| (Arc::as_ptr(&stand_in.pixels), None)).collect();
        // A broken image is then never found after a larger one has been decoded in vain.
        self.waiting.sort_by_key(|waiting| waiting.stand_in.area.size.element_product());
        for Waiting { stand_in, bytes, path, trail } in &mut self.waiting {
            let pixels = match decode_measured(&std::mem::take(bytes), stand_in.area.size).context(|| trail) {
                Ok(image) => {
                    path.iter().for_each(|path| cache.insert(path, &image));
                    Some(image.pixels)
                }
                Err(error) if shown.has_part_of(stand_in) => return Err(error),
                Err(error) => faults.excuse(error).map(|_| None)?,
            };
            decoded.insert(Arc::as_ptr(&stand_in.pixels), pixels);
        }
        let of_layers = map.layers.iter_mut().filter_map(|layer| match &mut layer.content {
            Content::Image { image, .. } => Some(image),
            _ => None,
        });
        let of_tiles = Arc::make_mut(&mut map.tiles).iter_mut().map(|info| &mut info.image);
        let of_tilesets = Arc::make_mut(&mut map.tilesets).iter_mut().filter_map(|set| set.image.as_mut());
        for image in of_tiles.chain(of_tilesets).chain(of_layers) {
            match decoded.get(&Arc::as_ptr(&image.pixels)) {
                Some(Some(pixels)) => image.pixels = pixels.clone(),
                Some(None) => *image = Image::default(),
                None => {}
            }
        }
        Ok(())
    }
}
