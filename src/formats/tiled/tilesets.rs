//! Tilesets and their images, and the global ids by which a file refers to their tiles.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use glam::{UVec2, Vec2};

use super::faults::PastLimit;
use super::node::{Node, excerpt};
use super::objects::Holder;
use super::references::References;
use super::{Reader, properties};
use crate::art::image::checked_size;
use crate::art::map::tile::FLAGS;
use crate::art::map::tile_map::MAX_TILES;
use crate::art::map::tileset::{Fit, Frames};
use crate::art::pixels::Area;
use crate::art::{Image, Orientation, Properties, Tile, TileInfo, Tileset};
use crate::base::files::without_dots;
use crate::base::{Context, Error, Files, Result, bail};

fn lacks(tileset: &Tileset, id: u32) -> Error {
    let (name, count) = (excerpt(&tileset.name), tileset.ids.len());
    Error::new(format_args!("the tileset {name:?} has {count} tiles, and none with the id {id}"))
}

impl Reader<'_> {
    pub(super) fn why_missing(&self, gid: u32, references: &References) -> Error {
        let Some((place, id)) = references.split(gid) else {
            return Error::new(format_args!("no tileset has the global tile id {}", gid & !FLAGS));
        };
        match self.faults.of_tilesets.get(&place) {
            Some(fault) => fault.to_error(),
            None => lacks(&self.map.tilesets[place], id),
        }
    }

    /// A tile without a picture, so that a hidden cell whose tile is missing still stops a box.
    pub(super) fn blank_tile(&mut self) -> Tile {
        *self.blank_tile.get_or_insert_with(|| {
            let index = self.map.tiles.len() as u32;
            Arc::make_mut(&mut self.map.tiles).push(TileInfo {
                index,
                image: Image::default(),
                fit: Fit::default(),
                details: None,
            });
            Tile::new(index)
        })
    }

    /// Reads the tilesets of a map or a template, which is the file at `path`.
    pub(super) fn read_references<'a>(&mut self, root: &Node, path: &'a Path) -> Result<References<'a>> {
        let mut tilesets = Vec::new();
        for node in root.children_named("tileset") {
            let place = match node.given("source") {
                Some(source) => self.read_tileset_file(node, &Files::resolve(path, source))?,
                None => {
                    self.read_tileset(node, path).or_else(|error| self.add_broken_tileset(node, error))?
                }
            };
            tilesets.push((node.required("firstgid")?, place));
        }
        tilesets.sort_by_key(|&(first, _)| first);
        Ok(References { path, tilesets })
    }

    fn read_tileset_file(&mut self, referrer: &Node, path: &Path) -> Result<usize> {
        let key = without_dots(path);
        if let Some(&place) = self.tileset_files.get(&key) {
            return Ok(place);
        }
        let read = self.read_file(path, referrer, "tileset", |reader, root| reader.read_tileset(root, path));
        let place = read.or_else(|error| self.add_broken_tileset(referrer, error.context(referrer)))?;
        self.tileset_files.insert(key, place);
        Ok(place)
    }

    /// Lists a tileset without tiles, so that the others keep their places.
    fn add_broken_tileset(&mut self, node: &Node, error: Error) -> Result<usize> {
        let (place, fault) = (self.map.tilesets.len(), self.excuse(error)?);
        self.faults.of_tilesets.insert(place, fault);
        self.anchors.push(Vec2::Y);
        let first_index = self.map.tiles.len() as u32;
        Arc::make_mut(&mut self.map.tilesets).push(Tileset {
            name: node.string("name").to_owned(),
            class: String::new(),
            properties: Properties::default(),
            image: None,
            first_index,
            ids: Vec::new(),
        });
        Ok(place)
    }

    /// Adds a tileset and its tiles to the map, and returns its place in the list.
    fn read_tileset(&mut self, node: &Node, path: &Path) -> Result<usize> {
        let mut pictures = BTreeMap::new();
        let room = MAX_TILES.saturating_sub(self.map.tiles.len());
        let mut lost_image = None;
        let image = self.read_image(node, path)?;
        if let Some(image) = &image {
            lost_image = self.images.fault_of(image).cloned();
            pictures = cut(node, image, room)?;
        }
        for tile in node.children_named("tile") {
            match self.read_picture(tile, path) {
                Ok(picture) => pictures.extend(picture),
                Err(error) => _ = self.excuse(error)?,
            }
        }
        check_room(node, pictures.len(), room)?;

        let tileset = Tileset {
            name: node.string("name").to_owned(),
            class: node.string("class").to_owned(),
            properties: properties::read(node, path)?,
            image,
            first_index: self.map.tiles.len() as u32,
            ids: pictures.keys().copied().collect(),
        };
        let fit = Fit {
            offset: node.child("tileoffset").map_or(Ok(Vec2::ZERO), |offset| offset.vector("x", "y", 0.0))?,
            to_cell: node.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
            keep_aspect: node.choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?,
        };
        let anchor = read_anchor(node, self.map.orientation())?;
        let infos = pictures.into_values().zip(tileset.first_index..);
        Arc::make_mut(&mut self.map.tiles).extend(infos.map(|(image, index)| TileInfo {
            index,
            image,
            fit,
            details: None,
        }));
        self.anchors.push(anchor);
        Arc::make_mut(&mut self.map.tilesets).push(tileset);

        let place = self.map.tilesets.len() - 1;
        self.faults.of_tilesets.extend(lost_image.map(|fault| (place, fault)));
        let references = References { path, tilesets: Vec::new() };
        for node in node.children_named("tile") {
            let id = node.required("id").or_else(|error| self.excuse(error).map(|_| u32::MAX))?;
            // Tiled keeps what it knew of tiles that a smaller image no longer has.
            let Some(tile) = self.map.tilesets[place].tile(id) else { continue };
            if let Err(error) = self.read_details(node, tile, place, &references) {
                let fault = self.excuse(error)?;
                self.faults.of_tiles.insert(tile.index(), fault);
            }
        }
        Ok(place)
    }

    /// The id and the picture of a tile that has an image of its own.
    fn read_picture(&mut self, tile: &Node, path: &Path) -> Result<Option<(u32, Image)>> {
        let Some(image) = self.read_image(tile, path)? else { return Ok(None) };
        let position = tile.vector("x", "y", 0.0)?;
        let width = tile.float("width")?.unwrap_or(image.size().x);
        let height = tile.float("height")?.unwrap_or(image.size().y);
        Ok(Some((tile.required("id")?, image.region((position.x, position.y, width, height)))))
    }

    /// Keeps those of a tile's class, properties, shapes and animation that are sound, and then fails
    /// if any was not.
    fn read_details(&mut self, node: &Node, tile: Tile, place: usize, references: &References) -> Result {
        let mut outcome = Ok(());
        let frames = read_frames(node, &self.map.tilesets[place]).unwrap_or_else(|error| {
            outcome = Err(error);
            Vec::new()
        });
        let properties = properties::read(node, references.path).unwrap_or_else(|error| {
            outcome = Err(error);
            Properties::default()
        });
        let (files, mut shapes) = (self.files, Vec::new());
        for object in node.children_named("objectgroup").flat_map(|group| group.children_named("object")) {
            let is_missing = |template| files.read(Files::resolve(references.path, template)).is_err();
            match self.read_object(object, references, Holder::Tile, true) {
                Ok(shape) => shapes.push(shape),
                // Tilesets travel without these templates, since Tiled draws the map all the same.
                Err(error) if object.given("template").is_some_and(is_missing) => _ = self.excuse(error)?,
                Err(error) => {
                    outcome = Err(error);
                    break;
                }
            }
        }
        if frames.is_empty() && shapes.is_empty() && properties.sources.is_empty() && node.class().is_none() {
            return outcome;
        }
        // An old JSON file describes a tile in two places.
        let details =
            Arc::make_mut(&mut self.map.tiles)[tile.index() as usize].details.get_or_insert_default();
        details.shapes.append(&mut shapes);
        details.animation = Frames::new(frames).or(details.animation.take());
        if !properties.sources.is_empty() {
            details.properties = properties;
        }
        if let Some(class) = node.class() {
            details.class = class.into();
        }
        outcome
    }
}

/// The tile index and the duration of each frame of a tile's animation.
fn read_frames(tile: &Node, tileset: &Tileset) -> Result<Vec<(u32, Duration)>> {
    let read = |frame: &Node| {
        let id = frame.required("tileid")?;
        let shown = tileset.tile(id).ok_or_else(|| lacks(tileset, id).context(frame))?;
        Ok((shown.index(), Duration::from_millis(frame.required("duration")?)))
    };
    tile.children_named("animation").flat_map(|list| list.children_named("frame")).map(read).collect()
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
        let message = format!("{node}: its {count} tiles take the map past the limit of {MAX_TILES}");
        return Err(PastLimit(message).into());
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
