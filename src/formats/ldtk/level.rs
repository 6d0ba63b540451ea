//! One level, as a map.

use std::path::Path;

use glam::{IVec2, Vec2};

use super::background::Background;
use super::definitions::Definitions;
use super::layers::LayerReader;
use super::schema;
use super::text::parse_color;
use crate::art::map::cells::CellRange;
use crate::art::{MapLayer, Properties, Property, TileMap};
use crate::base::{Color, Context, Result, bail};
use crate::formats::maps::json::Json;
use crate::formats::maps::limits::excerpt;

/// Up to here an `f32` holds every pixel.
const MAX_LEVEL_SIDE: i32 = 1 << 24;

/// All of a level but its layers.
pub(super) struct Head {
    pub name: String,
    pub size: Vec2,
    pub background_color: Color,
    pub properties: Properties,
    background: Option<Background>,
    /// Where its name is in its file, in bytes.
    offset: usize,
}

impl Head {
    pub fn read<'a>(json: Json<'a>, level: &schema::Level<'a>, definitions: &Definitions) -> Result<Self> {
        let about = || json.about("level", level.identifier);
        let size = IVec2::new(level.px_wid.0, level.px_hei.0);
        if size.min_element() < 0 || size.max_element() > MAX_LEVEL_SIDE {
            bail!(
                "{}: it is {}x{} pixels, but a side must be from 0 to the limit of {MAX_LEVEL_SIDE}",
                about(),
                size.x,
                size.y
            );
        }
        Ok(Self {
            name: json.name(level.identifier)?,
            size: size.as_vec2(),
            background_color: level
                .bg_color
                .as_deref()
                .map_or(Ok(Color::TRANSPARENT), parse_color)
                .context(about)?,
            properties: definitions.fields().read(json, &level.field_instances)?,
            background: Background::of(level, definitions),
            offset: json.offset_of(level.identifier.get()),
        })
    }

    /// The start of a message about it. `json` is the file that it was read from.
    pub fn about(&self, json: Json) -> String {
        format!("{}, level {:?}", json.place_of(&json.0[self.offset..]), excerpt(&self.name))
    }

    /// The level's map. `list` is the text of its layers.
    pub fn map<'a>(&self, json: Json<'a>, list: &'a str, definitions: &'a Definitions) -> Result<TileMap> {
        let in_level = || format!("level {:?}", excerpt(&self.name));
        let mut reader = LayerReader::read(json, list, self.size, definitions).context(in_level)?;
        for (&place, layer) in &reader.shown_tilesets {
            let tileset = &definitions.tilesets.sources[place];
            tileset
                .check_pixels(&definitions.files)
                .context(|| json.about("layer", layer))
                .context(in_level)?;
        }
        let background = match &self.background {
            Some(background) => Some(background.layer(self.size, definitions).context(|| self.about(json))?),
            None => definitions.has_backgrounds.then(Background::empty_layer),
        };
        reader.layers.splice(..0, background);

        let (grid, limits) = reader.main_grid.unwrap_or_else(|| {
            let cells = (self.size / definitions.default_grid.cell_size).ceil().as_ivec2();
            (definitions.default_grid, CellRange::at(IVec2::ZERO, cells).intersection(TileMap::PLANE))
        });
        let mut map = TileMap {
            grid,
            limits,
            level_size: Some(self.size),
            layers: reader.layers,
            properties: self.properties.clone(),
            background_color: self.background_color,
            parallax_origin: self.size / 2.0,
            ..definitions.empty_map()
        };
        give_entities_images(&mut map, &reader.entity_tiles);
        map.survey_layers();
        Ok(map)
    }
}

/// Reads a level that was saved in a file of its own.
pub(super) fn load_external(path: &Path, definitions: &Definitions) -> Result<TileMap> {
    definitions.files.parse(path, |bytes| {
        let json = Json::new(bytes, "an LDtk level")?;
        let level: schema::Level = json.read(json.0, schema::APART_IN_LEVEL)?;
        let head = Head::read(json, &level, definitions)?;
        match level.layer_instances {
            Some(list) => head.map(json, list.get(), definitions),
            None => bail!("{}: it has no `layerInstances`", head.about(json)),
        }
    })
}

fn give_entities_images(map: &mut TileMap, tiles: &[Option<Property>]) {
    for (object, tile) in map.layers.iter_mut().flat_map(MapLayer::objects_mut).zip(tiles) {
        if let (Some(entity), &Some(Property::Tile { tileset, source })) = (&mut object.entity, tile) {
            entity.image = map.tilesets[tileset].image().map(|image| image.region(source));
        }
    }
}
