//! A level's layers, read without a look at any image's pixels.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};

use super::definitions::{Definitions, LayerDefinition, square_grid};
use super::fields::tags;
use super::schema::{self, Name};
use super::stacking::Stacker;
use super::text::is;
use super::tilesets::Source;
use crate::art::map::cells::{CellRange, Cells, PATCH};
use crate::art::map::grid::Grid;
use crate::art::map::layer::{Content, Extras, Inherited, ObjectLayer, TileLayer};
use crate::art::map::object::Entity;
use crate::art::map::object_tree::ObjectTree;
use crate::art::{MapLayer, MapObject, Property, Tile, TileMap};
use crate::base::files::shown;
use crate::base::{Context, Rect, Result, bail};
use crate::formats::maps::json::Json;
use crate::formats::maps::limits::{MAX_CELLS, MAX_WARNINGS, excerpt};

const KINDS: [&str; 4] = ["Tiles", "AutoLayer", "IntGrid", "Entities"];

pub(super) struct LayerReader<'a> {
    json: Json<'a>,
    definitions: &'a Definitions,
    level_size: Vec2,
    /// From back to front.
    pub layers: Vec<MapLayer>,
    /// The grid of the front IntGrid layer, or else of the front layer of tiles.
    pub main_grid: Option<(Grid, CellRange)>,
    has_values: bool,
    /// The places of the tilesets that are drawn from, each with the name of a layer that does.
    pub shown_tilesets: BTreeMap<usize, Name<'a>>,
    /// Each entity's tile, in the order of the map's objects.
    pub entity_tiles: Vec<Option<Property>>,
    cells_allocated: u64,
    warning_count: usize,
}

/// What a layer of the file has whatever its kind.
#[derive(Clone, Copy)]
struct Frame<'a> {
    kind: &'static str,
    definition: &'a LayerDefinition,
    grid: Grid,
    limits: CellRange,
    look: Inherited,
}

impl<'a> LayerReader<'a> {
    pub fn read(
        json: Json<'a>,
        list: &'a str,
        level_size: Vec2,
        definitions: &'a Definitions,
    ) -> Result<Self> {
        let mut reader = Self {
            json,
            definitions,
            level_size,
            layers: Vec::new(),
            main_grid: None,
            has_values: false,
            shown_tilesets: BTreeMap::new(),
            entity_tiles: Vec::new(),
            cells_allocated: 0,
            warning_count: 0,
        };
        let layers: Vec<schema::Layer> = json.read(list, schema::APART_IN_LAYERS)?;
        let about = |layer: &schema::Layer| json.about("layer", layer.identifier);
        // All are measured before any takes memory.
        let mut cell_count = 0;
        let frames = layers.iter().map(|layer| reader.frame(layer, &mut cell_count).context(|| about(layer)));
        let frames = frames.collect::<Result<Vec<_>>>()?;
        for (layer, frame) in layers.iter().zip(frames).rev() {
            reader.add(layer, frame).context(|| about(layer))?;
        }
        Ok(reader)
    }

    fn frame(&self, layer: &schema::Layer, cell_count: &mut u64) -> Result<Frame<'a>> {
        let Some(kind) = KINDS.into_iter().find(|kind| is(&layer.kind, kind)) else {
            bail!("`__type` is {:?}, but must be one of {}", excerpt(&layer.kind), KINDS.join(", "));
        };
        let Some(definition) = self.definitions.layers.get(&layer.layer_def_uid) else {
            bail!("the project defines no layer with the uid {}", layer.layer_def_uid.0);
        };
        let mut grid = square_grid(layer.grid_size)?;
        if kind == "Tiles" {
            grid.pivot = Some(definition.pivot);
        }
        let (Ok(columns), Ok(rows)) = (layer.columns.0.try_into(), layer.rows.0.try_into()) else {
            bail!("it has {}x{} cells", layer.columns.0, layer.rows.0);
        };
        let limits = TileMap::checked_limits(columns, rows)?;
        if kind != "Entities" {
            // A sliver takes the memory of whole patches.
            *cell_count += CellRange::at(IVec2::ZERO, limits.size().max(IVec2::splat(PATCH))).count();
            check_cell_count(*cell_count)?;
        }
        let look = Inherited {
            visible: layer.visible.unwrap_or(true),
            opacity: layer.opacity.map_or(1.0, |opacity| opacity.0.clamp(0.0, 1.0)),
            offset: IVec2::new(layer.offset_x.0, layer.offset_y.0).as_vec2(),
            parallax: definition.parallax,
            ..Inherited::PLAIN
        };
        Ok(Frame { kind, definition, grid, limits, look })
    }

    fn add(&mut self, layer: &schema::Layer<'a>, frame: Frame) -> Result {
        let name = self.json.name(layer.identifier)?;
        let level = Rect::at(-frame.look.offset, self.level_size);
        let spills = frame.grid.bounds(frame.limits).union(level) != level;
        let mut extras = Extras {
            parallax_scales: frame.definition.parallax_scales,
            ..Extras::new(frame.grid, level, spills)
        };
        match frame.kind {
            "Entities" => {
                let objects = layer.entity_instances.iter().map(|entity| self.entity(entity));
                let objects =
                    ObjectLayer { objects: objects.collect::<Result<_>>()?, drawn: ObjectTree::default() };
                self.push(name, frame, Content::Objects(objects), extras);
                return Ok(());
            }
            "IntGrid" => {
                if layer.tileset_uid.is_some() {
                    let mut extras = extras.clone();
                    let content = self.tiles(layer, &layer.auto_layer_tiles, frame, &mut extras)?;
                    self.push(format!("{name} tiles"), Frame { kind: "AutoLayer", ..frame }, content, extras);
                }
                let content = self.values(layer, frame)?;
                self.push(
                    name,
                    Frame { look: Inherited { visible: false, ..frame.look }, ..frame },
                    content,
                    extras,
                );
            }
            kind => {
                let tiles = if kind == "Tiles" { &layer.grid_tiles } else { &layer.auto_layer_tiles };
                let content = self.tiles(layer, tiles, frame, &mut extras)?;
                self.push(name, frame, content, extras);
            }
        }
        if frame.kind == "IntGrid" || !self.has_values {
            self.main_grid = Some((frame.grid, frame.limits));
        }
        self.has_values |= frame.kind == "IntGrid";
        Ok(())
    }

    fn push(&mut self, name: String, frame: Frame, content: Content, extras: Extras) {
        self.layers.push(MapLayer {
            class: frame.kind.to_owned(),
            look: frame.look,
            extras: Some(Box::new(extras)),
            ..MapLayer::plain(name, content)
        });
    }

    fn values(&mut self, layer: &schema::Layer<'a>, frame: Frame) -> Result<Content> {
        let Some(values) = self.definitions.values_of(frame.definition) else {
            return Ok(Content::Tiles(TileLayer::unsurveyed(Cells::new(frame.limits))));
        };
        let (cells, stray) = values.read_cells(self.json, layer, frame.limits)?;
        if let Some(value) = stray {
            self.warn(layer, format_args!("it does not define the value {value}, so those cells are empty"));
        }
        self.cells_allocated += cells.capacity;
        check_cell_count(self.cells_allocated)?;
        Ok(Content::Tiles(TileLayer::unsurveyed(cells)))
    }

    fn tiles(
        &mut self,
        layer: &schema::Layer<'a>,
        tiles: &[schema::Tile],
        frame: Frame,
        extras: &mut Extras,
    ) -> Result<Content> {
        let Some(tileset) = self.tileset_of(layer, tiles, frame)? else {
            return Ok(Content::Tiles(TileLayer::unsurveyed(Cells::new(frame.limits))));
        };
        let is_seen = frame.look.visible && frame.look.opacity > 0.0;
        let level = extras.crop;
        let mut stacker = Stacker::new(frame.grid, frame.limits, tileset.cut.tile_side);
        let mut has_lost_tiles = false;
        for (place, listed) in tiles.iter().enumerate() {
            let [corner, source] = [listed.px, listed.src].map(|[x, y]| IVec2::new(x.0, y.0));
            let Some((id, source_shift)) = tileset.cut.locate(source) else {
                if is_seen && tileset.has_file() && tileset.stated.locate(source).is_none() {
                    let name = excerpt(tileset.name());
                    bail!(
                        "its tile {place} is taken from {},{}, which is outside the tileset {name:?}",
                        source.x,
                        source.y
                    );
                }
                has_lost_tiles = true;
                continue;
            };
            let tile = Tile::new(tileset.first_index() + id);
            let tile = tile.with_flip_x(listed.flips.0 & 1 != 0).with_flip_y(listed.flips.0 & 2 != 0);

            // Rules leave tiles beyond the level's edges, which LDtk crops.
            let picture =
                frame.grid.pivoted(tile, Vec2::splat(tileset.cut.tile_side as f32)).moved(corner.as_vec2());
            if !picture.overlaps(level) && !frame.limits.contains(frame.grid.cell_at(corner.as_vec2())) {
                continue;
            }
            extras.spills |= picture.union(level) != level;
            stacker.add(
                tile,
                corner,
                listed.alpha.map_or(1.0, |alpha| alpha.0.clamp(0.0, 1.0)),
                source_shift,
            );
            check_cell_count(self.cells_allocated + stacker.capacity())?;
        }
        if has_lost_tiles {
            self.warn(layer, format_args!("tiles that its tileset's image lacks are left out"));
        }
        self.cells_allocated += stacker.capacity();
        let cells;
        (cells, extras.passes) = stacker.finish();
        Ok(Content::Tiles(TileLayer::unsurveyed(cells)))
    }

    /// The tileset that a layer takes tiles from, if it takes any.
    fn tileset_of(
        &mut self,
        layer: &schema::Layer<'a>,
        tiles: &[schema::Tile],
        frame: Frame,
    ) -> Result<Option<&'a Source>> {
        let (Some(uid), [_, ..]) = (layer.tileset_uid, tiles) else { return Ok(None) };
        let is_seen = frame.look.visible && frame.look.opacity > 0.0;
        let tilesets = &self.definitions.tilesets;
        let place = match tilesets.places.get(&uid) {
            Some(&place) => place,
            None if is_seen => bail!("the project defines no tileset with the uid {}", uid.0),
            None => return Ok(None),
        };
        let tileset = &tilesets.sources[place];
        if is_seen {
            tileset.check().context(|| format!("tileset {:?}", excerpt(tileset.name())))?;
            self.shown_tilesets.insert(place, layer.identifier);
        }
        if !tileset.has_file() {
            self.warn(layer, format_args!("its tileset has no image file, so its tiles are blank"));
        }
        Ok(Some(tileset))
    }

    fn entity(&mut self, entity: &schema::Entity<'a>) -> Result<MapObject> {
        let (json, fields) = (self.json, self.definitions.fields());
        let size = match (entity.width, entity.height) {
            (Some(width), Some(height)) => IVec2::new(width.0, height.0).as_vec2(),
            _ => entity
                .def_uid
                .and_then(|uid| self.definitions.entity_sizes.get(&uid).copied())
                .unwrap_or_default(),
        };
        if size.min_element() < 0.0 {
            bail!(
                "{}: its size of {}x{} is negative",
                json.about("entity", entity.identifier),
                size.x,
                size.y
            );
        }
        let [position, pivot] = [entity.px, entity.pivot].map(|[x, y]| Vec2::new(x.0, y.0));
        let mut properties = fields.read(json, &entity.field_instances)?;
        properties.sources.extend(tags(entity.tags.clone()));
        let tile = entity.tile.map(|tile| json.parse(tile.get())).transpose()?;
        self.entity_tiles.push(tile.and_then(|tile| fields.tile(&tile)));
        Ok(MapObject {
            id: self.entity_tiles.len() as u32,
            class: json.name(entity.identifier)?.into(),
            position,
            size,
            properties,
            frame: Rect::at(-pivot * size, size),
            entity: Some(Box::new(Entity { iid: entity.iid.as_str().into(), image: None })),
            ..MapObject::plain()
        })
    }

    fn warn(&mut self, layer: &schema::Layer, message: std::fmt::Arguments) {
        self.warning_count += 1;
        if self.warning_count <= MAX_WARNINGS {
            log::warn!(
                "{}: layer {}: {message}",
                shown(&self.definitions.path),
                excerpt(layer.identifier.get())
            );
        }
    }
}

fn check_cell_count(count: u64) -> Result {
    if count > MAX_CELLS {
        bail!(
            "the level's layers take the room of {count} cells, which is more than the limit of {MAX_CELLS}"
        );
    }
    Ok(())
}
