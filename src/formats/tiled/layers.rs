//! The four kinds of layer.

use glam::{BVec2, Vec2};

use super::faults::is_seen;
use super::node::{Node, parse_color};
use super::objects::Holder;
use super::references::References;
use super::{Reader, properties};
use crate::art::map::layer::{Content, Inherited, LayerBlend, ObjectLayer, TileLayer};
use crate::art::map::object_tree::ObjectTree;
use crate::art::{MapLayer, ObjectShape};
use crate::base::files::shown;
use crate::base::{Color, Result};

const KINDS: [&str; 4] = ["layer", "objectgroup", "imagelayer", "group"];

impl Reader<'_> {
    /// Adds the layers within a map or a group to the map's list.
    pub(super) fn read_layers(
        &mut self,
        holder: &Node,
        parent: Option<usize>,
        references: &References,
    ) -> Result {
        let outer_look = parent.map_or(Inherited::PLAIN, |group| self.map.look(group));
        for node in holder.children.iter().filter(|node| KINDS.contains(&&*node.name)) {
            let look = read_look(node)?;
            let is_seen = is_seen(look.within(outer_look));
            let content = match &*node.name {
                "layer" => Content::Tiles(TileLayer::unsurveyed(self.read_cells(node, references, is_seen)?)),
                "objectgroup" => Content::Objects(self.read_objects(node, references, is_seen)?),
                "imagelayer" => Content::Image {
                    image: self.read_image(node, references.path)?.unwrap_or_default(),
                    repeat: BVec2::new(node.flag("repeatx", false)?, node.flag("repeaty", false)?),
                },
                _ => Content::Group,
            };
            self.map.layers.push(MapLayer {
                name: node.string("name").to_owned(),
                class: node.string("class").to_owned(),
                properties: properties::read(node, references.path)?,
                parent,
                look,
                blend: read_blend(node, references),
                content,
                extras: None,
            });
            if node.name == "group" {
                self.read_layers(node, Some(self.map.layers.len() - 1), references)?;
            }
        }
        Ok(())
    }

    fn read_objects(&mut self, node: &Node, references: &References, is_seen: bool) -> Result<ObjectLayer> {
        let mut objects = Vec::new();
        // Each tile object's index, and its y before the map's orientation is applied.
        let mut drawn = Vec::new();
        for node in node.children_named("object") {
            let object = self.read_object(node, references, Holder::Layer, is_seen)?;
            if let ObjectShape::Tile(_) = object.shape {
                drawn.push((objects.len(), node.float("y")?.unwrap_or(0.0)));
            }
            objects.push(object);
        }
        if node.choice("draworder", &[("topdown", true), ("index", false)])? {
            drawn.sort_by(|(_, a), (_, b)| a.total_cmp(b));
        }
        let drawn = ObjectTree::new(drawn.into_iter().map(|(index, _)| (index, objects[index].bounds())));
        Ok(ObjectLayer { objects, drawn })
    }
}

fn read_look(node: &Node) -> Result<Inherited> {
    // Before Tiled 0.15 an image layer's offset was its position.
    let is_old = node.name == "imagelayer" && node.given("offsetx").or(node.given("offsety")).is_none();
    let offset: Vec2 =
        if is_old { node.vector("x", "y", 0.0)? } else { node.vector("offsetx", "offsety", 0.0)? };
    // Tiled ignores a tint that it cannot read, such as one without its `#`.
    let tint = node.given("tintcolor").filter(|tint| tint.starts_with('#')).and_then(parse_color);
    Ok(Inherited {
        visible: node.flag("visible", true)?,
        opacity: node.float("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0),
        tint: tint.unwrap_or(Color::WHITE),
        offset,
        parallax: node.vector("parallaxx", "parallaxy", 1.0)?,
    })
}

fn read_blend(node: &Node, references: &References) -> LayerBlend {
    let modes = [
        ("normal", LayerBlend::Normal),
        ("add", LayerBlend::Add),
        ("multiply", LayerBlend::Multiply),
        ("screen", LayerBlend::Screen),
    ];
    node.choice("mode", &modes).unwrap_or_else(|error| {
        log::warn!("{}: {error}; it is drawn as normal", shown(references.path));
        LayerBlend::Normal
    })
}
