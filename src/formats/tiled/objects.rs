//! Objects and the templates that they start from.

use std::path::Path;
use std::sync::Arc;

use glam::{Affine2, Vec2};

use super::faults::{Fault, is_object_seen};
use super::node::{Node, excerpt, parse_float};
use super::references::{Lookup, References};
use super::{Reader, properties};
use crate::art::{MapObject, ObjectShape, Tile};
use crate::base::files::without_dots;
use crate::base::{Files, Rect, Result, bail};

/// What an object is placed on. Only a layer's objects follow the map's orientation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Holder {
    Layer,
    Tile,
}

/// An object that has no position yet, and has taken nothing from its tile.
#[derive(Clone)]
pub(super) struct Draft {
    object: MapObject,
    /// Why its tile is missing.
    fault: Option<Fault>,
}

impl Reader<'_> {
    /// A hidden object does without a template or a tile that is broken.
    pub(super) fn read_object(
        &mut self,
        node: &Node,
        references: &References,
        holder: Holder,
        is_holder_seen: bool,
    ) -> Result<MapObject> {
        let template = node.given("template").map(|template| Files::resolve(references.path, template));
        let start = match template.map(|path| self.read_template(node, &path, holder)).transpose() {
            Ok(start) => start,
            Err(error) if is_holder_seen && node.flag("visible", true)? => return Err(error),
            Err(error) => self.excuse(error).map(|_| None)?,
        };
        let space = self.space_of(holder);
        let Draft { mut object, fault } = self.read_draft(node, start, references, space)?;
        if let Some(error) = fault.map(|fault| fault.to_error().context(node)) {
            if is_holder_seen && is_object_seen(&object) {
                return Err(error);
            }
            self.excuse(error)?;
        }
        object.id = node.number("id")?.unwrap_or(0);
        object.position = space.transform_point2(node.vector("x", "y", 0.0)?);
        let plain_box = Rect::at(Vec2::ZERO, object.size);
        match object.shape {
            ObjectShape::Tile(tile) => self.take_from_tile(&mut object, tile),
            ObjectShape::Polygon(_) | ObjectShape::Polyline(_) => {}
            ObjectShape::Point => object.frame = Rect::default(),
            ObjectShape::Text(_) => object.frame = plain_box,
            _ => {
                object.frame = Rect::around(plain_box.corners().map(|corner| space.transform_vector2(corner)))
            }
        }
        Ok(object)
    }

    fn space_of(&self, holder: Holder) -> Affine2 {
        if holder == Holder::Layer { self.map.grid.object_space() } else { Affine2::IDENTITY }
    }

    fn read_template(&mut self, referrer: &Node, path: &Path, holder: Holder) -> Result<Draft> {
        let key = (without_dots(path), holder);
        if !self.templates.contains_key(&key) {
            let read = self.read_template_file(referrer, path, holder);
            self.templates.insert(key.clone(), Fault::keep(read)?);
        }
        self.templates[&key].clone().map_err(|fault| fault.to_error().context(referrer))
    }

    fn read_template_file(&mut self, referrer: &Node, path: &Path, holder: Holder) -> Result<Draft> {
        self.read_file(path, referrer, "template", |reader, root| {
            let Some(node) = root.child("object") else { bail!("{root}: it has no object") };
            if node.given("template").is_some() {
                bail!("{node}: a template cannot name a template");
            }
            let references = reader.read_references(root, path)?;
            reader.read_draft(node, None, &references, reader.space_of(holder))
        })
    }

    /// What `node` says, over what its template said.
    fn read_draft(
        &mut self,
        node: &Node,
        template: Option<Draft>,
        references: &References,
        space: Affine2,
    ) -> Result<Draft> {
        let Draft { mut object, mut fault } =
            template.unwrap_or_else(|| Draft { object: MapObject::plain(), fault: None });
        object.name = node.given("name").map_or(object.name, Arc::from);
        object.class = node.class().map_or(object.class, Arc::from);
        object.size.x = node.float("width")?.unwrap_or(object.size.x);
        object.size.y = node.float("height")?.unwrap_or(object.size.y);
        object.rotation = node.float("rotation")?.map_or(object.rotation, f32::to_radians);
        object.opacity = node.float("opacity")?.unwrap_or(object.opacity).clamp(0.0, 1.0);
        object.visible = node.flag("visible", object.visible)?;
        object.properties.sources.splice(..0, properties::read(node, references.path)?.sources);

        for child in &node.children {
            object.shape = match &*child.name {
                "ellipse" => ObjectShape::Ellipse,
                "capsule" => ObjectShape::Capsule,
                "point" => ObjectShape::Point,
                "text" => ObjectShape::Text(Arc::from(&*child.text)),
                name @ ("polygon" | "polyline") => {
                    let points = read_points(child, space)?;
                    let dots = points.iter().map(|&point| Rect::at(point, Vec2::ZERO));
                    object.frame = dots.reduce(Rect::union).unwrap_or_default();
                    if name == "polygon" {
                        ObjectShape::Polygon(points)
                    } else {
                        ObjectShape::Polyline(points)
                    }
                }
                _ => continue,
            };
            fault = None;
        }
        let gid = node.number("gid")?.unwrap_or(0);
        match references.look_up(gid, &self.map) {
            Lookup::Empty => {}
            Lookup::Found(tile) => (object.shape, fault) = (ObjectShape::Tile(tile), None),
            Lookup::Missing => {
                fault = Some(Fault::of(self.why_missing(gid, references))?);
                object.shape = ObjectShape::Tile(self.blank_tile());
            }
        }
        Ok(Draft { object, fault })
    }

    fn take_from_tile(&self, object: &mut MapObject, tile: Tile) {
        let info = &self.map.tiles[tile.index() as usize];
        let tileset = self.map.tilesets.partition_point(|tileset| tileset.first_index <= tile.index());
        // The blank tile may come before any tileset.
        let anchor = tileset.checked_sub(1).map_or(Vec2::Y, |place| self.anchors[place]);
        object.size = Vec2::select(object.size.cmpeq(Vec2::ZERO), info.image.size(), object.size);
        let offset = info.fit.offset * info.fit.scale(info.image.size(), object.size);
        object.frame = Rect::at(offset - anchor * object.size, object.size);
        if let Some(details) = &info.details {
            object.properties.sources.extend_from_slice(&details.properties.sources);
            if object.class.is_empty() {
                object.class = details.class.clone();
            }
        }
    }
}

fn read_points(node: &Node, space: Affine2) -> Result<Arc<[Vec2]>> {
    let read = |pair: &str| match pair.split_once(',').map(|(x, y)| (parse_float(x), parse_float(y))) {
        Some((Some(x), Some(y))) => Ok(space.transform_vector2(Vec2::new(x, y))),
        _ => bail!("{node}: {:?} is not a point like 8,-2.5", excerpt(pair)),
    };
    node.string("points").split_ascii_whitespace().map(read).collect()
}
