//! Custom properties.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::node::{Node, excerpt, parse_bool, parse_color, parse_whole};
use crate::art::{Properties, Property};
use crate::base::{Color, Files, Result, bail};

/// The properties of `owner`, which is in the file at `path`.
pub(super) fn read(owner: &Node, path: &Path) -> Result<Properties> {
    let mut values = BTreeMap::new();
    for property in owner.children_named("properties").flat_map(|list| list.children_named("property")) {
        values.insert(property.string("name").to_owned(), read_value(property, path)?);
    }
    Ok(Properties {
        sources: if values.is_empty() { Vec::new() } else { vec![Arc::new(values)] },
    })
}

fn read_value(node: &Node, path: &Path) -> Result<Property> {
    // A string of several lines is the element's text.
    let text = node.attribute("value").unwrap_or(&node.text);
    let number = if text.is_empty() { "0" } else { text.trim() };
    let kind = node.string("type").trim().to_ascii_lowercase();
    let value = match &*kind {
        "bool" => parse_bool(number).map(Property::Bool),
        "int" => parse_whole(number).map(Property::Int),
        "float" => number.parse().ok().map(Property::Float),
        "object" => parse_whole(number).map(Property::Object),
        "color" if text.is_empty() => Some(Property::Color(Color::TRANSPARENT)),
        "color" => parse_color(text).map(Property::Color),
        "file" if text.is_empty() => Some(Property::File(PathBuf::new())),
        "file" => Some(Property::File(Files::resolve(path, text))),
        "class" => Some(Property::Class {
            class: node.string("propertytype").to_owned(),
            members: read(node, path)?,
        }),
        "list" => {
            let items = node.children_named("item").map(|item| read_value(item, path));
            Some(Property::List(items.collect::<Result<_>>()?))
        }
        // A type from a later Tiled keeps its text.
        _ => Some(Property::String(text.to_owned())),
    };
    match value {
        Some(value) => Ok(value),
        None => bail!("{node}: {:?} is not a valid {kind}", excerpt(text)),
    }
}
