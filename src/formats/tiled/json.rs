//! Tiled's JSON files, as the tree of nodes that the same map has in TMX.
//!
//! Values are taken as slices of the file, so that a layer's cells are never held as JSON values.

use std::fmt::Write;

use serde_json::value::RawValue;

use super::json_text::{JsonText, plain};
use super::node::{Node, Progress, excerpt};
use crate::base::{Context, Result, bail};

pub(super) fn parse<'a>(text: &'a str, kind: &'static str) -> Result<Node<'a>> {
    let json = JsonText::new(text)?;
    let mut root = Converter { text: &json, progress: Progress::new(text) }.element(kind, json.root, 0)?;
    // Files from before Tiled 1.0 do not say what they are.
    if let Some(declared) = root.given("type") {
        root.name = declared.trim().to_ascii_lowercase().into();
    }
    Ok(root)
}

struct Converter<'a, 't> {
    text: &'t JsonText<'a>,
    progress: Progress<'a>,
}

impl<'a> Converter<'a, '_> {
    fn start(&mut self, name: &'static str, json: &str, depth: usize) -> Result<Node<'a>> {
        let node = Node::new(name, self.progress.advance_to(json));
        self.progress.count(depth)?;
        Ok(node)
    }

    /// A JSON object as an element, with its plain members as attributes.
    fn element(&mut self, name: &'static str, json: &'a str, depth: usize) -> Result<Node<'a>> {
        let mut node = self.start(name, json, depth)?;
        if !json.starts_with('{') {
            bail!("{node}: it must be a JSON object, not {}", excerpt(json));
        }
        self.text.for_each(json, |key, value| self.member(&mut node, key, value, depth + 1))?;
        let written = node.children.len();
        finish(&mut node)?;
        // What is added counts as it would in TMX: an element and two attributes.
        for _ in 0..3 * node.children.len().saturating_sub(written) {
            self.progress.count(depth)?;
        }
        node.children.shrink_to_fit();
        Ok(node)
    }

    fn member(&mut self, node: &mut Node<'a>, key: &str, json: &'a str, depth: usize) -> Result {
        const LISTS: [(&str, &str); 5] = [
            ("layers", "layer"),
            ("tilesets", "tileset"),
            ("objects", "object"),
            ("chunks", "chunk"),
            ("tiles", "tile"),
        ];
        const PARTS: [&str; 5] = ["tileoffset", "objectgroup", "object", "tileset", "text"];
        const SHAPES: [&str; 3] = ["ellipse", "capsule", "point"];

        self.progress.count(depth)?;
        let child = match key {
            _ if json == "null" => return Ok(()),
            "data" => {
                node.text = match json.strip_prefix('[').and_then(|json| json.strip_suffix(']')) {
                    Some(numbers) => numbers.into(),
                    None => plain(json).context(|| &node)?.into(),
                };
                return Ok(());
            }
            "properties" => self.properties(json, depth)?,
            "animation" => {
                let mut animation = self.start("animation", json, depth)?;
                self.elements(&mut animation, "frame", json, depth + 1)?;
                animation
            }
            "polygon" => self.points("polygon", json, depth)?,
            "polyline" => self.points("polyline", json, depth)?,
            // Before Tiled 1.2, the tiles' properties were kept apart from the tiles.
            "tileproperties" => {
                return self.text.for_each(json, |id, properties| {
                    let mut tile = self.start("tile", properties, depth)?;
                    tile.set("id", id);
                    tile.children.push(self.properties(properties, depth + 1)?);
                    node.children.push(tile);
                    Ok(())
                });
            }
            _ if let Some((_, name)) = LISTS.iter().find(|(list, _)| *list == key) => {
                return self.elements(node, name, json, depth);
            }
            _ if let Some(name) = SHAPES.iter().find(|name| **name == key && json == "true") => {
                self.start(name, json, depth)?
            }
            _ if let Some(name) = PARTS.iter().find(|name| **name == key && json.starts_with('{')) => {
                self.element(name, json, depth)?
            }
            _ if json.starts_with(['{', '[']) => return Ok(()),
            _ => {
                let value = plain(json).context(|| &node)?;
                node.set(key, value);
                return Ok(());
            }
        };
        node.children.push(child);
        Ok(())
    }

    /// A list of elements, or an old file's object of them by id.
    fn elements(&mut self, parent: &mut Node<'a>, name: &'static str, json: &'a str, depth: usize) -> Result {
        if !json.starts_with(['[', '{']) {
            bail!("{parent}: it must have a list of each {name}, not {}", excerpt(json));
        }
        self.text.for_each(json, |id, json| {
            let mut child = self.element(name, json, depth)?;
            if !id.is_empty() {
                child.set("id", id);
            }
            parent.children.push(child);
            Ok(())
        })
    }

    fn points(&mut self, name: &'static str, json: &'a str, depth: usize) -> Result<Node<'a>> {
        #[derive(serde::Deserialize)]
        struct Point<'a> {
            #[serde(borrow)]
            x: &'a RawValue,
            y: &'a RawValue,
        }
        let mut node = self.start(name, json, depth)?;
        let mut points = String::new();
        for Point { x, y } in serde_json::from_str::<Vec<Point>>(json).context(|| &node)? {
            write!(points, "{},{} ", plain(x.get())?, plain(y.get())?)?;
        }
        node.set("points", points);
        Ok(node)
    }

    /// A list of typed properties, or an object of bare values, as a class or an old file has.
    fn properties(&mut self, json: &'a str, depth: usize) -> Result<Node<'a>> {
        let mut node = self.start("properties", json, depth)?;
        let is_typed = json.starts_with('[');
        let read = self.text.for_each(json, |name, json| {
            let mut property = self.start("property", json, depth + 1)?;
            if is_typed {
                self.typed_value(&mut property, json, depth + 1)?;
            } else {
                property.set("name", name);
                self.value(&mut property, json, depth + 1)?;
            }
            node.children.push(property);
            Ok(())
        });
        read.context(|| node.place)?;
        Ok(node)
    }

    fn typed_value(&mut self, node: &mut Node<'a>, json: &'a str, depth: usize) -> Result {
        let mut value = "\"\"";
        self.text.for_each(json, |key, json| {
            match key {
                "value" => value = json,
                _ => node.set(key, plain(json)?),
            }
            self.progress.count(depth)
        })?;
        self.value(node, value, depth)
    }

    /// Gives a property its value, and the type that this looks like unless it has one.
    fn value(&mut self, node: &mut Node<'a>, json: &'a str, depth: usize) -> Result {
        let kind = match json.as_bytes()[0] {
            b'{' => "class",
            b'[' => "list",
            b'"' | b'n' => "string",
            b't' | b'f' => "bool",
            _ if json.parse::<i64>().is_ok() => "int",
            _ => "float",
        };
        node.set("type", kind);
        match kind {
            "class" => node.children.push(self.properties(json, depth + 1)?),
            "list" => self.text.for_each(json, |_, json| {
                let mut item = self.start("item", json, depth + 1)?;
                match json.starts_with('{') {
                    true => self.typed_value(&mut item, json, depth + 1)?,
                    false => self.value(&mut item, json, depth + 1)?,
                }
                node.children.push(item);
                Ok(())
            })?,
            _ if json == "null" => {}
            _ => node.set("value", plain(json)?),
        }
        Ok(())
    }
}

/// Moves what JSON keeps in an element's members to the child where TMX has it.
fn finish(node: &mut Node) -> Result {
    if let Some(source) = node.given("image") {
        let mut image = Node::new("image", node.place);
        image.set("source", source);
        image.set("width", node.string("imagewidth"));
        image.set("height", node.string("imageheight"));
        image.set("trans", node.string("transparentcolor"));
        node.children.push(image);
    }
    if node.name == "layer" {
        let kinds = [
            ("tilelayer", "layer"),
            ("objectgroup", "objectgroup"),
            ("imagelayer", "imagelayer"),
            ("group", "group"),
        ];
        node.name = node.choice("type", &kinds)?.into();
    }
    match &*node.name {
        "text" => node.text = node.string("text").to_owned().into(),
        "layer" => {
            let mut data = Node::new("data", node.place);
            data.set("encoding", node.string("encoding"));
            data.set("compression", node.string("compression"));
            data.text = std::mem::take(&mut node.text);
            data.children.extend(node.children.extract_if(.., |child| child.name == "chunk"));
            node.children.push(data);
        }
        _ => {}
    }
    Ok(())
}
