//! The fields of levels and entities, as properties.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use glam::IVec2;
use serde_json::Value;

use super::schema::Field;
use super::text::{is, parse_color};
use crate::art::{Properties, Property};
use crate::base::{Context, Files, Rect, Result, bail};
use crate::formats::maps::json::{Json, Whole};
use crate::formats::maps::limits::excerpt;

/// What the paths and uids in fields refer to.
#[derive(Clone, Copy)]
pub(super) struct FieldReader<'a> {
    pub project_path: &'a Path,
    /// Each tileset's place in the list, by its uid.
    pub tilesets: &'a HashMap<Whole, usize>,
}

impl FieldReader<'_> {
    pub fn read<'a>(self, json: Json<'a>, fields: &[Field<'a>]) -> Result<Properties> {
        let mut values = BTreeMap::new();
        for field in fields {
            let Some(value) = field.value else { continue };
            let value = self.value(field.kind.trim(), json.parse(value.get())?);
            match value.context(|| json.about("field", field.identifier))? {
                Property::Null => {}
                value => _ = values.insert(json.name(field.identifier)?, value),
            }
        }
        Ok(Properties { sources: shared(values).into_iter().collect() })
    }

    fn value(self, kind: &str, value: Value) -> Result<Property> {
        let item_kind = kind.split_once('<').map(|(_, rest)| rest.trim_end_matches('>'));
        let property = match (value, item_kind) {
            (Value::Null, _) => Some(Property::Null),
            (Value::Array(items), Some(kind)) => Some(Property::List(
                items.into_iter().map(|item| self.value(kind, item)).collect::<Result<_>>()?,
            )),
            (_, Some(_)) => None,
            (value, None) => self.single(kind, &value)?,
        };
        match property {
            Some(property) => Ok(property),
            None => bail!("its value is not a valid {}", excerpt(kind)),
        }
    }

    fn single(self, kind: &str, value: &Value) -> Result<Option<Property>> {
        let text = |key| Some(value.get(key)?.as_str()?.to_owned());
        Ok(match kind {
            _ if is(kind, "Int") => whole(value).map(Property::Int),
            _ if is(kind, "Float") => value.as_f64().map(Property::Float),
            _ if is(kind, "Bool") => value.as_bool().map(Property::Bool),
            _ if is(kind, "Color") => value.as_str().map(parse_color).transpose()?.map(Property::Color),
            _ if is(kind, "FilePath") => value.as_str().map(|path| match path {
                "" => Property::Null,
                _ => Property::File(Files::resolve(self.project_path, path)),
            }),
            _ if is(kind, "Point") => {
                small(&value["cx"]).zip(small(&value["cy"])).map(|cell| Property::Point(IVec2::from(cell)))
            }
            _ if is(kind, "Tile") => self.tile(value),
            _ if is(kind, "EntityRef") => text("entityIid")
                .map(|entity| Property::Entity { level: text("levelIid").unwrap_or_default(), entity }),
            // Strings, enums, and any type of a later LDtk, which keeps its JSON.
            _ => Some(Property::String(value.as_str().map_or_else(|| value.to_string(), str::to_owned))),
        })
    }

    /// A rectangle of a tileset, in the shape of any version. It is null if the tileset was deleted.
    pub fn tile(self, value: &Value) -> Option<Property> {
        let number = |key, place| small(value.get(key).unwrap_or(&value["srcRect"][place])).map(|n| n as f32);
        let source = Rect::new(number("x", 0)?, number("y", 1)?, number("w", 2)?, number("h", 3)?);
        let tileset = small(&value["tilesetUid"]).and_then(|uid| self.tilesets.get(&Whole(uid)));
        Some(tileset.map_or(Property::Null, |&tileset| Property::Tile { tileset, source }))
    }
}

fn whole(value: &Value) -> Option<i64> {
    let written_as_float = || value.as_f64().filter(|&number| number as i64 as f64 == number);
    value.as_i64().or_else(|| written_as_float().map(|number| number as i64))
}

fn small(value: &Value) -> Option<i32> {
    whole(value)?.try_into().ok()
}

/// A source of properties, unless there are none.
pub(super) fn shared(values: BTreeMap<String, Property>) -> Option<Arc<BTreeMap<String, Property>>> {
    (!values.is_empty()).then(|| Arc::new(values))
}

/// A bool that is true for each tag.
pub(super) fn tags(names: impl IntoIterator<Item = String>) -> Option<Arc<BTreeMap<String, Property>>> {
    shared(names.into_iter().map(|name| (name, Property::Bool(true))).collect())
}
