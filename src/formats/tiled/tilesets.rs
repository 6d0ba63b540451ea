//! Tilesets and their images, and the global ids by which a file refers to their tiles.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use glam::{UVec2, Vec2};

use super::node::Node;
use super::objects::Holder;
use super::{Reader, properties};
use crate::art::image::checked_size;
use crate::art::map::tile::FLAGS;
use crate::art::map::tile_map::MAX_TILES;
use crate::art::map::tileset::{Fit, Frames};
use crate::art::pixels::Area;
use crate::art::{Image, Orientation, Tile, TileInfo, TileMap, Tileset};
use crate::base::files::without_dots;
use crate::base::{Context, Files, Result, bail};

/// What the paths and global tile ids in one file refer to.
pub(super) struct Scope<'a> {
    pub path: &'a Path,
    /// Each tileset's first global id, ascending, and its place in the map's list.
    tilesets: Vec<(u32, usize)>,
}

impl Scope<'_> {
    #[inline]
    pub fn tile(&self, gid: u32, map: &TileMap) -> Result<Option<Tile>> {
        let id = gid & !FLAGS;
        if id == 0 {
            return Ok(None);
        }
        let before = self.tilesets.partition_point(|&(first, _)| first <= id);
        let Some(&(first, tileset)) = self.tilesets[..before].last() else {
            bail!("no tileset has the global tile id {id}");
        };
        Ok(Some(tile_of(&map.tilesets[tileset], id - first)?.with(gid & FLAGS, true)))
    }
}

#[inline]
fn tile_of(tileset: &Tileset, id: u32) -> Result<Tile> {
    match tileset.tile(id) {
        Some(tile) => Ok(tile),
        None => {
            bail!("the tileset {:?} has {} tiles, and none with the id {id}", tileset.name, tileset.ids.len())
        }
    }
}

impl Reader<'_> {
    /// Reads the tilesets of a map or a template, which is the file at `path`.
    pub(super) fn read_scope<'a>(&mut self, root: &Node, path: &'a Path) -> Result<Scope<'a>> {
        let mut tilesets = Vec::new();
        for node in root.children_named("tileset") {
            let place = match node.given("source") {
                Some(source) => self.read_tileset_file(node, &Files::resolve(path, source))?,
                None => self.read_tileset(node, path)?,
            };
            tilesets.push((node.required("firstgid")?, place));
        }
        tilesets.sort_by_key(|&(first, _)| first);
        Ok(Scope { path, tilesets })
    }

    fn read_tileset_file(&mut self, referrer: &Node, path: &Path) -> Result<usize> {
        let key = without_dots(path);
        if let Some(&place) = self.tileset_files.get(&key) {
            return Ok(place);
        }
        let place =
            self.read_file(referrer, path, "tileset", |reader, root| reader.read_tileset(root, path))?;
        self.tileset_files.insert(key, place);
        Ok(place)
    }

    /// Adds a tileset and its tiles to the map, and returns its place in the list.
    fn read_tileset(&mut self, node: &Node, path: &Path) -> Result<usize> {
        let pictures = self.read_pictures(node, path)?;
        let tileset = Tileset {
            name: node.string("name").to_owned(),
            class: node.string("class").to_owned(),
            properties: properties::read(node, path)?,
            first_index: self.map.tiles.len() as u32,
            ids: pictures.keys().copied().collect(),
        };
        let fit = Fit {
            offset: node.child("tileoffset").map_or(Ok(Vec2::ZERO), |offset| offset.vector("x", "y", 0.0))?,
            to_cell: node.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
            keep_aspect: node.choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?,
        };
        let infos = pictures.into_values().zip(tileset.first_index..);
        self.map.tiles.extend(infos.map(|(image, index)| TileInfo { index, image, fit, details: None }));
        self.anchors.push(read_anchor(node, self.map.orientation())?);
        self.map.tilesets.push(tileset);

        let place = self.map.tilesets.len() - 1;
        let scope = Scope { path, tilesets: Vec::new() };
        for tile in node.children_named("tile") {
            self.read_details(tile, place, &scope)?;
        }
        Ok(place)
    }

    /// Each tile's picture, by its id.
    fn read_pictures(&mut self, node: &Node, path: &Path) -> Result<BTreeMap<u32, Image>> {
        let room = MAX_TILES - self.map.tiles.len();
        let mut pictures = match self.read_image(node, path)? {
            Some(image) => cut(node, &image, room)?,
            None => BTreeMap::new(),
        };
        for tile in node.children_named("tile") {
            if let Some(image) = self.read_image(tile, path)? {
                let position = tile.vector("x", "y", 0.0)?;
                let width = tile.float("width")?.unwrap_or(image.size().x);
                let height = tile.float("height")?.unwrap_or(image.size().y);
                pictures.insert(tile.required("id")?, image.region((position.x, position.y, width, height)));
            }
        }
        check_room(node, pictures.len(), room)?;
        Ok(pictures)
    }

    fn read_details(&mut self, node: &Node, place: usize, scope: &Scope) -> Result {
        // Tiled keeps what it knew of tiles that a smaller image no longer has.
        let Some(tile) = self.map.tilesets[place].tile(node.required("id")?) else { return Ok(()) };
        let mut frames = Vec::new();
        for frame in node.children_named("animation").flat_map(|list| list.children_named("frame")) {
            let shown = tile_of(&self.map.tilesets[place], frame.required("tileid")?).context(|| frame)?;
            frames.push((shown.index(), Duration::from_millis(frame.required("duration")?)));
        }
        let (files, mut shapes) = (self.files, Vec::new());
        for object in node.children_named("objectgroup").flat_map(|group| group.children_named("object")) {
            let is_missing = |template| files.read(Files::resolve(scope.path, template)).is_err();
            match self.read_object(object, scope, Holder::Tile) {
                Ok(shape) => shapes.push(shape),
                // Tilesets travel without these templates, since Tiled draws the map all the same.
                Err(error) if object.given("template").is_some_and(is_missing) => {
                    log::warn!("{}: {error}; this collision shape is left out", scope.path.display());
                }
                Err(error) => return Err(error),
            }
        }
        let properties = properties::read(node, scope.path)?;
        if frames.is_empty() && shapes.is_empty() && properties.sources.is_empty() && node.class().is_none() {
            return Ok(());
        }
        // An old JSON file describes a tile in two places.
        let details = self.map.tiles[tile.index() as usize].details.get_or_insert_default();
        details.shapes.append(&mut shapes);
        details.animation = Frames::new(frames).or(details.animation.take());
        if !properties.sources.is_empty() {
            details.properties = properties;
        }
        if let Some(class) = node.class() {
            details.class = class.into();
        }
        Ok(())
    }
}

/// Cuts a tileset's image into tiles. Like Tiled, it goes by the real image and not by its stated size.
fn cut(node: &Node, image: &Image, room: usize) -> Result<BTreeMap<u32, Image>> {
    let size = checked_size(node.required("tilewidth")?, node.required("tileheight")?).context(|| node)?;
    if size.min_element() == 0 {
        bail!("{node}: its tiles are {}x{}, so they have no pixels", size.x, size.y);
    }
    let gap = |name| node.number::<u16>(name).map(|gap| UVec2::splat(gap.unwrap_or(0).into()));
    let (margin, spacing) = (gap("margin")?, gap("spacing")?);
    let grid = (image.area.size + spacing).saturating_sub(margin) / (size + spacing);
    check_room(node, grid.element_product() as usize, room)?;
    let tile = |id| {
        let position = image.area.position + margin + UVec2::new(id % grid.x, id / grid.x) * (size + spacing);
        (id, Image { area: Area { position, size }, ..image.clone() })
    };
    Ok((0..grid.element_product()).map(tile).collect())
}

fn check_room(node: &Node, count: usize, room: usize) -> Result {
    if count > room {
        bail!("{node}: its {count} tiles take the map past the limit of {MAX_TILES}");
    }
    Ok(())
}

/// The point of a tile that is put at an object's position, from (0, 0) at top left to (1, 1).
fn read_anchor(node: &Node, orientation: Orientation) -> Result<Vec2> {
    let anchors = [
        ("unspecified", if orientation == Orientation::Isometric { (0.5, 1.0) } else { (0.0, 1.0) }),
        ("topleft", (0.0, 0.0)),
        ("top", (0.5, 0.0)),
        ("topright", (1.0, 0.0)),
        ("left", (0.0, 0.5)),
        ("center", (0.5, 0.5)),
        ("right", (1.0, 0.5)),
        ("bottomleft", (0.0, 1.0)),
        ("bottom", (0.5, 1.0)),
        ("bottomright", (1.0, 1.0)),
    ];
    Ok(node.choice("objectalignment", &anchors)?.into())
}
