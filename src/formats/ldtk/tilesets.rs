//! The one list of tiles that all of a project's levels choose from.
//!
//! Images are measured with the project, and decoded when the first level has been found sound.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use glam::UVec2;

use super::cut::Cut;
use super::fields::tags;
use super::schema::{Definitions, TilesetDefinition};
use crate::art::map::tile_map::MAX_TILES;
use crate::art::map::tileset::{Details, Fit};
use crate::art::{Image, Properties, Property, TileInfo, Tileset};
use crate::base::files::{shown, without_dots};
use crate::base::{Context, Error, Files, Result, bail};
use crate::formats::bitmap::{decode_measured, size_in_header};
use crate::formats::maps::json::{Json, Whole};
use crate::formats::maps::limits::{MAX_PIXELS, MAX_WARNINGS};

/// What is wrong with a tileset or an image. It is an error only for a level that shows its tiles.
type Fault = Arc<str>;

pub(super) struct Tilesets {
    /// In the order of the file.
    pub sources: Vec<Source>,
    /// Each one's place in that list, by its uid.
    pub places: HashMap<Whole, usize>,
    pub tile_count: u32,
    pub pixel_count: u64,
}

pub(super) struct Source {
    /// Without its image and its ids.
    listing: Tileset,
    pub stated: Cut,
    /// By the real image. It has no tiles if they did not fit within the limits.
    pub cut: Cut,
    /// `None` for LDtk's own icons, and where no image was chosen.
    file: Option<Arc<ImageFile>>,
    excess: Option<Fault>,
    /// By tile id.
    details: BTreeMap<u32, Details>,
}

struct ImageFile {
    path: PathBuf,
    size: Result<UVec2, Fault>,
    decoded: OnceLock<Result<Image, Fault>>,
}

impl Tilesets {
    /// `room` is how many tiles they may have together.
    pub fn read<'a>(
        files: &Files,
        path: &Path,
        json: Json<'a>,
        all: &Definitions<'a>,
        room: usize,
    ) -> Result<Self> {
        let mut tilesets = Self {
            sources: Vec::new(),
            places: HashMap::new(),
            tile_count: 0,
            pixel_count: 0,
        };
        let mut images = HashMap::new();
        for definition in &all.tilesets {
            let about = || json.about("tileset", definition.identifier);
            let file = definition.rel_path.as_deref().filter(|name| !name.is_empty()).map(|name| {
                let path = Files::resolve(path, name);
                let file = images.entry(without_dots(&path)).or_insert_with(|| {
                    let file = ImageFile::measure(files, path);
                    tilesets.pixel_count +=
                        file.size.as_ref().map_or(0, |size| size.element_product().into());
                    Arc::new(file)
                });
                file.clone()
            });
            if tilesets.pixel_count > MAX_PIXELS {
                bail!(
                    "{}: the project's images have more than the limit of {MAX_PIXELS} pixels together",
                    about()
                );
            }
            if tilesets.places.insert(definition.uid, tilesets.sources.len()).is_some() {
                bail!("{}: another tileset has the uid {} too", about(), definition.uid.0);
            }
            tilesets
                .sources
                .push(Source::new(json.name(definition.identifier)?, definition, file).context(about)?);
        }
        let faults = tilesets.sources.iter().filter_map(|source| source.file.as_ref()?.size.as_ref().err());
        for fault in faults.take(MAX_WARNINGS) {
            log::warn!("{}: {fault}; levels that do not show it can still be loaded", shown(path));
        }
        tilesets.number_tiles(all, room);
        for (source, definition) in tilesets.sources.iter_mut().zip(&all.tilesets) {
            source.read_details(definition);
        }
        Ok(tilesets)
    }

    /// The layers' own tilesets come first, and the largest tiles first among them: only a map's first
    /// sheets are drawn by the block, and a sheet stands for fewer indices the larger its tiles are.
    fn number_tiles(&mut self, all: &Definitions, room: usize) {
        let uids = all.layers.iter().flat_map(|layer| [layer.tileset_def_uid, layer.auto_tileset_def_uid]);
        let of_layers: HashSet<_> = uids.filter_map(|uid| self.places.get(&uid?).copied()).collect();
        let mut order: Vec<_> = self.sources.iter_mut().enumerate().collect();
        order.sort_by_key(|(place, source)| (!of_layers.contains(place), Reverse(source.cut.tile_side)));
        for (_, source) in order {
            let count = source.cut.count();
            let copied = if source.is_measured() { source.cut.copied_pixels() } else { 0 };
            source.listing.first_index = self.tile_count;
            let excess = if u64::from(self.tile_count) + count > room as u64 {
                format!("its {count} tiles take the project past the limit of {MAX_TILES}")
            } else if self.pixel_count + copied > MAX_PIXELS {
                format!("its tiles take the project past the limit of {MAX_PIXELS} pixels")
            } else {
                self.tile_count += count as u32;
                self.pixel_count += copied;
                continue;
            };
            (source.excess, source.cut) = (Some(excess.into()), source.cut.with_image_size(UVec2::ZERO));
        }
    }

    /// Every tileset, and their tiles in order of index. One whose image is broken has blank tiles.
    pub fn decode(&self, files: &Files) -> (Vec<Tileset>, Vec<TileInfo>) {
        let blank = Image::default();
        let blank_tile = |index| TileInfo { index, image: blank.clone(), fit: Fit::default(), details: None };
        let mut tiles: Vec<_> = (0..self.tile_count).map(blank_tile).collect();
        let tilesets = self.sources.iter().map(|source| {
            let image = source.file.as_ref().and_then(|file| file.decode(files).ok());
            let count = source.cut.count() as u32;
            let own = &mut tiles[source.first_index() as usize..][..count as usize];
            for (info, picture) in
                own.iter_mut().zip(image.iter().flat_map(|image| source.cut.pictures(image)))
            {
                info.image = picture;
            }
            for (&id, details) in &source.details {
                own[id as usize].details = Some(Box::new(details.clone()));
            }
            Tileset { image, ids: (0..count).collect(), ..source.listing.clone() }
        });
        (tilesets.collect(), tiles)
    }
}

impl Source {
    fn new(name: String, definition: &TilesetDefinition, file: Option<Arc<ImageFile>>) -> Result<Self> {
        let stated = Cut::stated(definition)?;
        let real_size = file.as_ref().and_then(|file| file.size.clone().ok());
        Ok(Self {
            listing: Tileset {
                name,
                class: String::new(),
                properties: Properties { sources: tags(definition.tags.clone()).into_iter().collect() },
                image: None,
                first_index: 0,
                ids: Vec::new(),
            },
            stated,
            cut: real_size.map_or(stated, |size| stated.with_image_size(size)),
            file,
            excess: None,
            details: BTreeMap::new(),
        })
    }

    fn read_details(&mut self, definition: &TilesetDefinition) {
        // The ids were counted in the image as LDtk last saw it.
        let (stated, cut) = (self.stated, self.cut);
        let real_id = |id: &Whole| cut.id_at(stated.place_of(id.0.try_into().ok()?)?);
        for tag in &definition.enum_tags {
            let (class, mark) = (Arc::<str>::from(&*tag.enum_value_id), tags([tag.enum_value_id.clone()]));
            for id in tag.tile_ids.iter().filter_map(real_id) {
                let untagged = || Details { class: class.clone(), ..Details::default() };
                self.details.entry(id).or_insert_with(untagged).properties.sources.extend(mark.clone());
            }
        }
        for custom in &definition.custom_data {
            let Some(id) = real_id(&custom.tile_id) else { continue };
            let data = BTreeMap::from([("data".to_owned(), Property::String(custom.data.clone()))]);
            self.details.entry(id).or_default().properties.sources.push(Arc::new(data));
        }
    }

    pub fn name(&self) -> &str {
        &self.listing.name
    }

    pub fn first_index(&self) -> u32 {
        self.listing.first_index
    }

    pub fn has_file(&self) -> bool {
        self.file.is_some()
    }

    fn is_measured(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.size.is_ok())
    }

    /// Fails if it is known, without decoding, that its tiles cannot be drawn.
    pub fn check(&self) -> Result {
        let unmeasured = self.file.as_ref().and_then(|file| file.size.as_ref().err());
        unmeasured.or(self.excess.as_ref()).map_or(Ok(()), |fault| Err(Error::new(fault)))
    }

    /// Fails if its image does not decode.
    pub fn check_pixels(&self, files: &Files) -> Result {
        self.file.as_ref().map_or(Ok(()), |file| file.decode(files).map(drop).map_err(Error::new))
    }
}

impl ImageFile {
    fn measure(files: &Files, path: PathBuf) -> Self {
        let size = files.parse(&path, size_in_header).map_err(|error| error.to_string().into());
        Self { path, size, decoded: OnceLock::new() }
    }

    fn decode(&self, files: &Files) -> Result<Image, Fault> {
        let size = self.size.clone()?;
        let decode = || files.parse(&self.path, |bytes| decode_measured(bytes, size));
        self.decoded.get_or_init(|| decode().map_err(|error| error.to_string().into())).clone()
    }
}
