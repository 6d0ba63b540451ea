//! A map's images. They are measured first and decoded last, so that a map past a limit is refused
//! before its images take time or memory.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::node::Node;
use super::{Reader, data};
use crate::art::map::layer::Content;
use crate::art::pixels::Area;
use crate::art::{Image, TileMap};
use crate::base::files::without_dots;
use crate::base::{Context, Files, Result, bail};
use crate::formats::bitmap::size_in_header;

/// The most pixels in all of a map's images together: as many as in one image of the largest size.
const MAX_PIXELS: u64 = 1 << 28;

#[derive(Default)]
pub(super) struct Images {
    by_path: HashMap<PathBuf, Image>,
    waiting: Vec<Waiting>,
    pixel_count: u64,
}

struct Waiting {
    /// It has the image's size, and no pixels yet.
    stand_in: Image,
    bytes: Cow<'static, [u8]>,
    /// The places and files that led to it, for messages.
    trail: String,
}

impl Reader<'_> {
    /// The image of a tileset, tile or image layer, if it has one. Its pixels are not to be read
    /// before [`Images::decode_into`].
    pub(super) fn read_image(&mut self, owner: &Node, path: &Path) -> Result<Option<Image>> {
        let Some(node) = owner.child("image") else { return Ok(None) };
        let trail = format!("{}{node}", self.trail());
        let image = match (node.given("source"), node.child("data")) {
            (Some(source), _) => self.images.add_file(self.files, &Files::resolve(path, source), &trail),
            (None, Some(data)) => {
                data::decode_base64(&data.text).and_then(|bytes| self.images.add(bytes.into(), trail))
            }
            (None, None) => return Ok(None),
        };
        Ok(Some(image.context(|| node)?.with_color_key(node.color("trans")?)))
    }
}

impl Images {
    fn add_file(&mut self, files: &Files, path: &Path, trail: &str) -> Result<Image> {
        let key = without_dots(path);
        if let Some(image) = self.by_path.get(&key) {
            return Ok(image.clone());
        }
        let name = path.display();
        let image = self.add(files.read(path)?, format!("{trail}: {name}")).context(|| name)?;
        self.by_path.insert(key, image.clone());
        Ok(image)
    }

    fn add(&mut self, bytes: Cow<'static, [u8]>, trail: String) -> Result<Image> {
        let size = size_in_header(&bytes)?;
        self.pixel_count += u64::from(size.element_product());
        if self.pixel_count > MAX_PIXELS {
            bail!("the map's images have more than the limit of {MAX_PIXELS} pixels together");
        }
        let stand_in = Image { area: Area::whole(size), ..Image::default() };
        self.waiting.push(Waiting { stand_in: stand_in.clone(), bytes, trail });
        Ok(stand_in)
    }

    /// Gives each of the map's pictures its pixels.
    pub fn decode_into(self, map: &mut TileMap) -> Result {
        // The stand-ins stay alive, so that each address means one of them.
        let mut decoded = HashMap::new();
        for Waiting { stand_in, bytes, trail } in self.waiting {
            let image = Image::from_bytes(&bytes).context(|| &trail)?;
            if image.area != stand_in.area {
                bail!("{trail}: its pixels are not of the size that its header gives");
            }
            decoded.insert(Arc::as_ptr(&stand_in.pixels), (stand_in, image.pixels));
        }
        let of_layers = map.layers.iter_mut().filter_map(|layer| match &mut layer.content {
            Content::Image { image, .. } => Some(image),
            _ => None,
        });
        for image in map.tiles.iter_mut().map(|info| &mut info.image).chain(of_layers) {
            if let Some((_, pixels)) = decoded.get(&Arc::as_ptr(&image.pixels)) {
                image.pixels = pixels.clone();
            }
        }
        Ok(())
    }
}
