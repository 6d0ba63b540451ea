//! The members of LDtk's files that are read. One that some version from 0.7 on lacks is optional.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::formats::maps::json::{Real, Uncounted, Whole};

/// A level's layers are counted when it is loaded. The rest is never read.
pub const APART_IN_PROJECT: Uncounted = Uncounted {
    keys: &["layerInstances", "autoRuleGroups", "toc"],
    depth: 5,
    are_tiles: false,
};
pub const APART_IN_LEVEL: Uncounted = Uncounted { keys: &["layerInstances"], depth: 1, are_tiles: false };
pub const APART_IN_LAYERS: Uncounted = Uncounted {
    keys: &["gridTiles", "autoLayerTiles", "intGridCsv", "intGrid"],
    depth: 2,
    are_tiles: true,
};

/// A string as it stands in the file, so that a message can give its place.
pub type Name<'a> = &'a RawValue;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a project")]
pub struct Project<'a> {
    #[serde(borrow)]
    pub defs: Option<Definitions<'a>>,
    pub levels: Option<Vec<Level<'a>>>,
    pub world_layout: Option<String>,
    pub worlds: Option<Vec<World<'a>>>,
    pub default_grid_size: Option<Whole>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a world")]
pub struct World<'a> {
    pub identifier: String,
    #[serde(borrow)]
    pub levels: Vec<Level<'a>>,
    pub world_layout: Option<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "the definitions")]
pub struct Definitions<'a> {
    #[serde(borrow)]
    pub tilesets: Vec<TilesetDefinition<'a>>,
    pub layers: Vec<LayerDefinition<'a>>,
    #[serde(default)]
    pub entities: Vec<EntityDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a tileset")]
pub struct TilesetDefinition<'a> {
    #[serde(borrow)]
    pub identifier: Name<'a>,
    pub uid: Whole,
    pub rel_path: Option<String>,
    pub px_wid: Whole,
    pub px_hei: Whole,
    pub tile_grid_size: Whole,
    #[serde(default)]
    pub spacing: Whole,
    #[serde(default)]
    pub padding: Whole,
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
    #[serde(default)]
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an enum tag")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<Whole>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a tile's custom data")]
pub struct CustomData {
    pub tile_id: Whole,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer's definition")]
pub struct LayerDefinition<'a> {
    #[serde(borrow)]
    pub identifier: Name<'a>,
    pub uid: Whole,
    pub tileset_def_uid: Option<Whole>,
    pub auto_tileset_def_uid: Option<Whole>,
    #[serde(default)]
    pub parallax_factor_x: Real,
    #[serde(default)]
    pub parallax_factor_y: Real,
    #[serde(default)]
    pub parallax_scaling: bool,
    #[serde(default)]
    pub tile_pivot_x: Real,
    #[serde(default)]
    pub tile_pivot_y: Real,
    #[serde(default)]
    pub int_grid_values: Vec<IntGridValue>,
    #[serde(default)]
    pub int_grid_values_groups: Vec<IntGridGroup>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an IntGrid value")]
pub struct IntGridValue {
    pub value: Option<Whole>,
    pub identifier: Option<String>,
    pub color: Option<String>,
    pub group_uid: Option<Whole>,
}

#[derive(Deserialize)]
#[serde(expecting = "a group of IntGrid values")]
pub struct IntGridGroup {
    pub uid: Whole,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "an entity's definition")]
pub struct EntityDefinition {
    pub uid: Whole,
    pub width: Whole,
    pub height: Whole,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub struct Level<'a> {
    #[serde(borrow)]
    pub identifier: Name<'a>,
    pub iid: Option<String>,
    pub uid: Whole,
    #[serde(default)]
    pub world_x: Whole,
    #[serde(default)]
    pub world_y: Whole,
    #[serde(default)]
    pub world_depth: Whole,
    pub px_wid: Whole,
    pub px_hei: Whole,
    #[serde(rename = "__bgColor")]
    pub bg_color: Option<String>,
    pub bg_rel_path: Option<String>,
    #[serde(rename = "bgPos")]
    pub bg_mode: Option<String>,
    #[serde(rename = "__bgPos")]
    pub bg_place: Option<BackgroundPlace>,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field<'a>>,
    pub layer_instances: Option<&'a RawValue>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a background's place")]
pub struct BackgroundPlace {
    pub top_left_px: [Real; 2],
    pub scale: [Real; 2],
    pub crop_rect: [Real; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer")]
pub struct Layer<'a> {
    #[serde(borrow, rename = "__identifier")]
    pub identifier: Name<'a>,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: Whole,
    #[serde(rename = "__cHei")]
    pub rows: Whole,
    #[serde(rename = "__gridSize")]
    pub grid_size: Whole,
    #[serde(rename = "__opacity")]
    pub opacity: Option<Real>,
    #[serde(default, rename = "__pxTotalOffsetX")]
    pub offset_x: Whole,
    #[serde(default, rename = "__pxTotalOffsetY")]
    pub offset_y: Whole,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_uid: Option<Whole>,
    pub layer_def_uid: Whole,
    pub visible: Option<bool>,
    pub int_grid_csv: Option<&'a RawValue>,
    /// Before 0.8, a list of [`OldCell`].
    pub int_grid: Option<&'a RawValue>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an IntGrid cell")]
pub struct OldCell {
    pub coord_id: Whole,
    /// Counting from 0.
    pub v: Whole,
}

#[derive(Deserialize)]
#[serde(expecting = "a tile")]
pub struct Tile {
    pub px: [Whole; 2],
    pub src: [Whole; 2],
    #[serde(default, rename = "f")]
    pub flips: Whole,
    #[serde(rename = "a")]
    pub alpha: Option<Real>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
pub struct Entity<'a> {
    #[serde(borrow, rename = "__identifier")]
    pub identifier: Name<'a>,
    #[serde(default)]
    pub iid: String,
    pub def_uid: Option<Whole>,
    pub px: [Real; 2],
    #[serde(default, rename = "__pivot")]
    pub pivot: [Real; 2],
    pub width: Option<Whole>,
    pub height: Option<Whole>,
    #[serde(default, rename = "__tags")]
    pub tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub tile: Option<&'a RawValue>,
    #[serde(default)]
    pub field_instances: Vec<Field<'a>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a field")]
pub struct Field<'a> {
    #[serde(borrow, rename = "__identifier")]
    pub identifier: Name<'a>,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value")]
    pub value: Option<&'a RawValue>,
}
