//! Tiled's maps, tilesets and templates.
//!
//! `xml` and `json` turn either syntax into one tree of nodes, in the vocabulary of TMX. The rest
//! reads the meaning of that tree.

mod data;
mod faults;
mod images;
mod json;
mod json_text;
mod layers;
mod node;
mod objects;
mod properties;
mod references;
mod syntax;
mod tilesets;
pub(super) mod world;
mod xml;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::IVec2;

use self::node::Node;
use super::maps::image_cache::ImageCache;
use crate::art::map::grid::Grid;
use crate::art::{Orientation, Stagger, Tile, TileMap};
use crate::base::files::{shown, without_dots};
use crate::base::{Asset, Color, Context, Error, Files, Result, bail};

impl TileMap {
    /// Loads a map that Tiled saved as TMX or JSON, with the tilesets, templates and images that it
    /// names. For compiled-in files, use [`embed!`](crate::embed).
    ///
    /// A broken tile, tileset, template or image that the map does not show is only a logged warning.
    ///
    /// ```
    /// # std::env::set_current_dir("tests/data/tiled/made")?;
    /// let map = keyblit::TileMap::load("templates.tmx")?;
    /// for object in map.objects() {
    ///     println!("a {} at {}", object.class(), object.position());
    /// }
    /// # Ok::<(), keyblit::Error>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Files::disk().load(path)
    }
}

impl Asset for TileMap {
    fn load_from(files: &Files, path: &Path) -> Result<Self> {
        load_map(files, path, &ImageCache::default())
    }
}

fn load_map(files: &Files, path: &Path, cache: &ImageCache) -> Result<TileMap> {
    files.parse(path, |bytes| read_map(files, path, &syntax::parse(bytes, "map")?, cache))
}

/// The size in pixels of a map's stated columns and rows.
fn stated_size(files: &Files, path: &Path) -> Result<glam::Vec2> {
    files.parse(path, |bytes| {
        let root = syntax::parse(bytes, "map")?;
        let rows = root.required("height")?;
        Ok(read_grid(&root, rows)?.bounds(TileMap::checked_limits(root.required("width")?, rows)?).size())
    })
}

/// A map that is being read, and the other files that have been read for it.
struct Reader<'a> {
    files: &'a Files,
    /// The images of the other maps of its world.
    cache: &'a ImageCache,
    map: TileMap,
    /// Each tileset file's place in the map's list.
    tileset_files: HashMap<PathBuf, usize>,
    /// For each of the map's tilesets, the point of a tile that is put at an object's position.
    anchors: Vec<glam::Vec2>,
    templates: HashMap<(PathBuf, objects::Holder), Result<objects::Draft, faults::Fault>>,
    /// Stands in a hidden cell or object for any tile that does not exist.
    blank_tile: Option<Tile>,
    faults: faults::Faults,
    images: images::Images,
    /// The files that are being read, each named by the one before, and how a message tells of each.
    open_files: Vec<(PathBuf, String)>,
    cells_allocated: u64,
}

fn read_map(files: &Files, path: &Path, root: &Node, cache: &ImageCache) -> Result<TileMap> {
    data::check_cell_count(root)?;
    let (columns, rows) = (root.required("width")?, root.required("height")?);
    let limits = match root.flag("infinite", false)? {
        true => TileMap::PLANE,
        false => TileMap::checked_limits(columns, rows).context(|| root)?,
    };
    let mut reader = Reader {
        files,
        cache,
        map: TileMap {
            class: root.string("class").to_owned(),
            properties: properties::read(root, path)?,
            background_color: root.color("backgroundcolor")?.unwrap_or(Color::TRANSPARENT),
            parallax_origin: root.vector("parallaxoriginx", "parallaxoriginy", 0.0)?,
            ..TileMap::empty(read_grid(root, rows)?, limits)
        },
        tileset_files: HashMap::new(),
        anchors: Vec::new(),
        templates: HashMap::new(),
        blank_tile: None,
        faults: faults::Faults::default(),
        images: images::Images::default(),
        open_files: Vec::new(),
        cells_allocated: 0,
    };
    let references = reader.read_references(root, path)?;
    reader.read_layers(root, None, &references)?;
    reader.images.decode_into(&mut reader.map, &mut reader.faults, cache)?;
    reader.faults.log_warnings(path);
    reader.map.survey();
    Ok(reader.map)
}

fn read_grid(root: &Node, rows: u32) -> Result<Grid> {
    let staggers = [[Stagger::OddRows, Stagger::EvenRows], [Stagger::OddColumns, Stagger::EvenColumns]];
    let [odd, even] = root.choice("staggeraxis", &[("y", staggers[0]), ("x", staggers[1])])?;
    let stagger = root.choice("staggerindex", &[("odd", odd), ("even", even)])?;
    let side = root.number("hexsidelength")?.unwrap_or(0);
    let skew = IVec2::new(root.number("skewx")?.unwrap_or(0), root.number("skewy")?.unwrap_or(0));
    let orientations = [
        ("orthogonal", Orientation::Orthogonal),
        ("isometric", Orientation::Isometric),
        ("staggered", Orientation::Staggered(stagger)),
        ("hexagonal", Orientation::Hexagonal { stagger, side }),
        ("oblique", Orientation::Oblique { skew }),
    ];
    let orientation = root.choice("orientation", &orientations)?;
    let (width, height) = (root.required("tilewidth")?, root.required("tileheight")?);
    let mut grid = Grid::new(orientation, width, height, rows).context(|| root)?;
    if matches!(orientation, Orientation::Orthogonal | Orientation::Oblique { .. }) {
        let orders =
            [("right-down", (1, 1)), ("right-up", (1, -1)), ("left-down", (-1, 1)), ("left-up", (-1, -1))];
        grid.paint_step = root.choice("renderorder", &orders)?.into();
    }
    Ok(grid)
}

impl Reader<'_> {
    /// The start of a message about the file that is being read, for an error that comes later.
    fn trail(&self) -> String {
        self.open_files.iter().map(|(_, words)| words.as_str()).collect()
    }

    /// Notes an error in the file that is being read as a warning.
    fn excuse(&mut self, error: Error) -> Result<faults::Fault> {
        // The callers on the way out name the files for a limit's error.
        if error.downcast_ref::<faults::PastLimit>().is_some() {
            return Err(error);
        }
        self.faults.excuse(Error::new(format_args!("{}{error}", self.trail())))
    }

    /// Reads a tileset or template file. An error names it, but not the `referrer`.
    fn read_file<T>(
        &mut self,
        path: &Path,
        referrer: &Node,
        kind: &'static str,
        read: impl FnOnce(&mut Self, &Node) -> Result<T>,
    ) -> Result<T> {
        const MAX_OPEN_FILES: usize = 8;
        let plain_path = without_dots(path);
        if self.open_files.iter().any(|(open, _)| *open == plain_path) {
            bail!("{} refers back to itself", shown(path));
        }
        if self.open_files.len() == MAX_OPEN_FILES {
            bail!("files refer to files more than the limit of {MAX_OPEN_FILES} deep");
        }
        self.open_files.push((plain_path, format!("{referrer}: {}: ", shown(path))));
        let result = self.files.parse(path, |bytes| read(self, &syntax::parse(bytes, kind)?));
        self.open_files.pop();
        result
    }
}
