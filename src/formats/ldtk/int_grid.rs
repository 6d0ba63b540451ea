//! IntGrid layers. Each value is a tile, so that cells, classes and collision work as on any layer.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::Arc;

use glam::{IVec2, UVec2};
use serde::de::{SeqAccess, Visitor};
use serde::{Deserializer as _, de};

use super::fields::shared;
use super::schema::{Layer, LayerDefinition, OldCell};
use super::text::parse_color;
use crate::art::map::cells::{CellRange, Cells};
use crate::art::map::tile_map::INT_VALUE;
use crate::art::map::tileset::{Details, Fit};
use crate::art::pixels::Pixels;
use crate::art::{Image, Properties, Property, Tile, TileInfo, Tileset};
use crate::base::{Color, Result, bail};
use crate::formats::maps::json::{Json, Whole};

/// The values that a layer may hold. Their tiles count from the set's first index.
pub(super) struct ValueSet {
    pub tileset: Tileset,
    pub tiles: Vec<TileInfo>,
}

impl ValueSet {
    pub fn read(name: String, definition: &LayerDefinition) -> Result<Self> {
        let property = |name: &str, value| (name.to_owned(), value);
        let groups = definition.int_grid_values_groups.iter().filter_map(|group| {
            let name = Property::String(group.identifier.clone()?);
            Some((group.uid, Arc::new(BTreeMap::from([property("group", name)]))))
        });
        let groups: HashMap<_, _> = groups.collect();

        let mut tiles = BTreeMap::new();
        for (value, place) in definition.int_grid_values.iter().zip(1..) {
            let number = value.value.map_or(place, |number| number.0);
            let color = value.color.as_deref().map_or(Ok(Color::BLACK), parse_color)?;
            let own = [
                property(INT_VALUE, Property::Int(number.into())),
                property("color", Property::Color(color)),
            ];
            let group = value.group_uid.and_then(|uid| groups.get(&uid).cloned());
            let details = Details {
                class: value.identifier.as_deref().unwrap_or("").into(),
                properties: Properties { sources: shared(own.into()).into_iter().chain(group).collect() },
                ..Details::default()
            };
            let info = TileInfo {
                index: 0,
                image: Image::whole(Pixels::filled(UVec2::ONE, color)),
                fit: Fit { to_cell: true, ..Fit::default() },
                details: Some(Box::new(details)),
            };
            // No cell can hold any other: 0 is empty.
            if number > 0 {
                tiles.insert(number as u32, info);
            }
        }
        let tileset = Tileset {
            name,
            class: "IntGrid".to_owned(),
            properties: Properties::default(),
            image: None,
            first_index: 0,
            ids: tiles.keys().copied().collect(),
        };
        Ok(Self { tileset, tiles: tiles.into_values().collect() })
    }

    pub fn number_from(&mut self, first_index: u32) {
        self.tileset.first_index = first_index;
        self.tiles.iter_mut().zip(first_index..).for_each(|(info, index)| info.index = index);
    }

    /// A layer's cells, and a value among them that the layer does not define, if there is one.
    /// LDtk takes such a cell for empty.
    pub fn read_cells<'a>(
        &self,
        json: Json<'a>,
        layer: &Layer<'a>,
        limits: CellRange,
    ) -> Result<(Cells, Option<i32>)> {
        let mut rows = Rows {
            values: &self.tileset,
            cells: Cells::new(limits),
            row: Vec::new(),
            count: 0,
            stray: None,
        };
        let IVec2 { x: columns, y: row_count } = limits.size();
        match (layer.int_grid_csv, layer.int_grid) {
            (Some(list), _) => {
                let read = serde_json::Deserializer::from_str(list.get()).deserialize_seq(&mut rows);
                read.map_err(|error| json.explain(list.get(), &error))?;
                if rows.count != limits.count() {
                    let (count, needed) = (rows.count, limits.count());
                    bail!("`intGridCsv` has {count} values, but {columns}x{row_count} cells take {needed}");
                }
            }
            (None, Some(list)) => {
                for OldCell { coord_id: Whole(id), v } in json.parse::<Vec<OldCell>>(list.get())? {
                    if !u64::try_from(id).is_ok_and(|id| id < limits.count()) {
                        bail!("`intGrid` names the cell {id}, but there are {columns}x{row_count}");
                    }
                    let tile = rows.packed(v.0.saturating_add(1));
                    rows.cells.write(IVec2::new(id % columns, id / columns), &[tile]);
                }
            }
            (None, None) => bail!("`intGridCsv` is missing"),
        }
        Ok((rows.cells, rows.stray))
    }
}

/// Stores values a row at a time, so that they are never all held as a list.
struct Rows<'a> {
    values: &'a Tileset,
    cells: Cells,
    row: Vec<Color>,
    count: u64,
    stray: Option<i32>,
}

impl Rows<'_> {
    fn packed(&mut self, value: i32) -> Color {
        let tile = (value > 0).then(|| self.values.tile(value as u32));
        if tile == Some(None) {
            self.stray = Some(value);
        }
        Tile::pack(tile.flatten())
    }
}

impl<'de> Visitor<'de> for &mut Rows<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of IntGrid values")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let (columns, needed) = (self.cells.limits.size().x as usize, self.cells.limits.count());
        while let Some(Whole(value)) = list.next_element()? {
            if self.count == needed {
                return Err(de::Error::custom(format_args!(
                    "`intGridCsv` has more values than its {needed} cells"
                )));
            }
            let tile = self.packed(value);
            self.row.push(tile);
            if self.row.len() == columns {
                self.cells.write(IVec2::new(0, (self.count / columns as u64) as i32), &self.row);
                self.row.clear();
            }
            self.count += 1;
        }
        Ok(())
    }
}
