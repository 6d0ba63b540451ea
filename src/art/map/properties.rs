use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use glam::IVec2;

use crate::base::{Color, Rect};

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// True or false.
    Bool(bool),
    /// A whole number, or an enum that is stored as one.
    Int(i64),
    /// Any number.
    Float(f64),
    /// Text, or an enum that is stored as text.
    String(String),
    /// A colour. One that is not set is transparent.
    Color(Color),
    /// A file, ready to be loaded: the folder of the file that named it comes first. Empty if not set.
    File(PathBuf),
    /// The [id](super::MapObject::id) of an object, or 0 for none.
    Object(u32),
    /// A value of a custom class.
    Class {
        /// The name of the class. JSON does not give it for a class within a class.
        class: String,
        /// The members that were set. Tiled keeps the defaults in the project, not in the map.
        members: Properties,
    },
    /// Values in order, of any types.
    List(Vec<Property>),
    /// A cell of the entity's layer in LDtk. [`layer_cell_rect`](super::TileMap::layer_cell_rect) gives its pixels.
    Point(IVec2),
    /// One or more of a tileset's tiles in LDtk.
    Tile {
        /// The tileset's place among the [map's](super::TileMap::tilesets).
        tileset: usize,
        /// The pixels of the tileset's [image](super::Tileset::image).
        source: Rect,
    },
    /// An entity in LDtk, which may be in another level.
    Entity {
        /// The iid of its level, by which the project finds that.
        level: String,
        /// Its own [iid](super::MapObject::iid).
        entity: String,
    },
    /// An item of a list in LDtk that has no value. A field that has none is left out.
    Null,
}

/// The custom properties of a map, layer, tileset, tile or object. LDtk calls them fields.
///
/// An object also has those of its template and its tile, unless it sets them itself.
///
/// ```
/// # let properties = keyblit::Properties::default();
/// let speed = properties.float("speed").unwrap_or(1.5);
/// ```
#[derive(Clone, Default)]
pub struct Properties {
    /// The first that has a name decides. They are shared, since many objects inherit the same ones.
    pub(crate) sources: Vec<Arc<BTreeMap<String, Property>>>,
}

impl Properties {
    /// The property of this name, of whatever type.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.sources.iter().find_map(|source| source.get(name))
    }

    /// The property of this name, if it is a bool.
    pub fn bool(&self, name: &str) -> Option<bool> {
        match self.get(name)? {
            Property::Bool(value) => Some(*value),
            _ => None,
        }
    }

    /// The property of this name, if it is an int that fits.
    pub fn int(&self, name: &str) -> Option<i32> {
        match self.get(name)? {
            Property::Int(value) => i32::try_from(*value).ok(),
            _ => None,
        }
    }

    /// The property of this name, if it is a float or an int.
    pub fn float(&self, name: &str) -> Option<f32> {
        match self.get(name)? {
            Property::Float(value) => Some(*value as f32),
            Property::Int(value) => Some(*value as f32),
            _ => None,
        }
    }

    /// The property of this name, if it is a string.
    pub fn string(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            Property::String(value) => Some(value),
            _ => None,
        }
    }

    /// The property of this name, if it is a colour.
    pub fn color(&self, name: &str) -> Option<Color> {
        match self.get(name)? {
            Property::Color(color) => Some(*color),
            _ => None,
        }
    }

    /// The property of this name, if it is a point.
    pub fn point(&self, name: &str) -> Option<IVec2> {
        match self.get(name)? {
            Property::Point(cell) => Some(*cell),
            _ => None,
        }
    }

    /// Every name and value, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        let weakest_first = self.sources.iter().rev().flat_map(|source| source.iter());
        weakest_first.map(|(name, value)| (name.as_str(), value)).collect::<BTreeMap<_, _>>().into_iter()
    }
}

impl PartialEq for Properties {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for Properties {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
