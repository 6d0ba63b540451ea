//! What a project keeps for the levels that are loaded later.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use glam::{IVec2, Vec2};

use super::fields::FieldReader;
use super::int_grid::ValueSet;
use super::schema;
use super::tilesets::Tilesets;
use crate::art::map::cells::CellRange;
use crate::art::map::grid::Grid;
use crate::art::map::tile_map::MAX_TILES;
use crate::art::{Orientation, TileMap};
use crate::base::{Context, Files, Result, bail};
use crate::formats::maps::image_cache::ImageCache;
use crate::formats::maps::json::{Json, Whole};

pub(super) struct Definitions {
    pub files: Files,
    pub path: PathBuf,
    pub tilesets: Tilesets,
    pub layers: HashMap<Whole, LayerDefinition>,
    /// By the uid of each kind of entity.
    pub entity_sizes: HashMap<Whole, Vec2>,
    /// For a level without a layer of cells.
    pub default_grid: Grid,
    /// Whether any level has a background image. Then all get its layer, so that their indices agree.
    pub has_backgrounds: bool,
    pub backgrounds: ImageCache,
    /// In the order of the file.
    value_sets: Vec<ValueSet>,
    /// A map without layers, whose tiles every level shares.
    template: OnceLock<TileMap>,
}

pub(super) struct LayerDefinition {
    pub parallax: Vec2,
    pub parallax_scales: bool,
    pub pivot: Vec2,
    /// Its place in the list of value sets.
    values: Option<usize>,
}

impl Definitions {
    pub fn read<'a>(
        files: &Files,
        path: &Path,
        json: Json<'a>,
        all: &schema::Definitions<'a>,
    ) -> Result<Self> {
        let (mut layers, mut value_sets, mut value_count) = (HashMap::new(), Vec::new(), 0);
        for layer in &all.layers {
            let about = || json.about("layer", layer.identifier);
            let values = (!layer.int_grid_values.is_empty()).then_some(value_sets.len());
            value_count += layer.int_grid_values.len();
            if value_count > MAX_TILES {
                bail!("{}: its values take the project past the limit of {MAX_TILES} tiles", about());
            }
            if values.is_some() {
                value_sets.push(ValueSet::read(json.name(layer.identifier)?, layer).context(about)?);
            }
            let lag = Vec2::new(layer.parallax_factor_x.0, layer.parallax_factor_y.0);
            let definition = LayerDefinition {
                parallax: 1.0 - lag,
                parallax_scales: layer.parallax_scaling && lag != Vec2::ZERO,
                pivot: Vec2::new(layer.tile_pivot_x.0, layer.tile_pivot_y.0).clamp(Vec2::ZERO, Vec2::ONE),
                values,
            };
            if layers.insert(layer.uid, definition).is_some() {
                bail!("{}: another layer has the uid {} too", about(), layer.uid.0);
            }
        }

        let tilesets = Tilesets::read(files, path, json, all, MAX_TILES - value_count)?;
        let mut next_index = tilesets.tile_count;
        for set in &mut value_sets {
            set.number_from(next_index);
            next_index += set.tiles.len() as u32;
        }
        let size =
            |kind: &schema::EntityDefinition| (kind.uid, IVec2::new(kind.width.0, kind.height.0).as_vec2());
        Ok(Self {
            files: files.share(),
            path: path.to_owned(),
            tilesets,
            layers,
            entity_sizes: all.entities.iter().map(size).collect(),
            default_grid: square_grid(Whole(16))?,
            has_backgrounds: false,
            backgrounds: ImageCache::default(),
            value_sets,
            template: OnceLock::new(),
        })
    }

    pub fn fields(&self) -> FieldReader<'_> {
        FieldReader { project_path: &self.path, tilesets: &self.tilesets.places }
    }

    pub fn values_of(&self, layer: &LayerDefinition) -> Option<&ValueSet> {
        layer.values.map(|place| &self.value_sets[place])
    }

    /// A map with the project's tiles and nothing else. The first call decodes the tilesets.
    pub fn empty_map(&self) -> TileMap {
        let template = self.template.get_or_init(|| {
            let (mut tilesets, mut tiles) = self.tilesets.decode(&self.files);
            for set in &self.value_sets {
                tilesets.push(set.tileset.clone());
                tiles.extend_from_slice(&set.tiles);
            }
            let empty = TileMap::empty(self.default_grid, CellRange::default());
            let mut map = TileMap { tiles: Arc::new(tiles), tilesets: Arc::new(tilesets), ..empty };
            map.survey();
            map
        });
        template.clone()
    }
}

pub(super) fn square_grid(Whole(side): Whole) -> Result<Grid> {
    let Ok(side) = u32::try_from(side) else { bail!("a grid size of {side} is negative") };
    let mut grid = Grid::new(Orientation::Orthogonal, side, side, 0)?;
    grid.pivot = Some(Vec2::ZERO);
    Ok(grid)
}
