use std::sync::Arc;

use glam::Vec2;

use super::{Properties, Tile};
use crate::art::Image;
use crate::base::Rect;

/// What kind of thing an object is. Only tiles are drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// A box of the object's size.
    Rectangle,
    /// The ellipse that fills that box.
    Ellipse,
    /// That box with its shorter sides made into half circles.
    Capsule,
    /// The position alone.
    Point,
    /// A closed outline. The points are in pixels from the position, before rotation.
    Polygon(Arc<[Vec2]>),
    /// An open line, with points like a polygon's.
    Polyline(Arc<[Vec2]>),
    /// Words in a box.
    Text(Arc<str>),
    /// A tile's picture, stretched to the object's size.
    Tile(Tile),
}

/// Something placed freely on an object layer, such as an entity from LDtk, or one of a tile's collision shapes.
///
/// Its place is in pixels as the map is drawn, in every orientation, and leaves out the layer's
/// offset. A collision shape is measured from the top left corner of its tile, unflipped.
#[derive(Clone, Debug, PartialEq)]
pub struct MapObject {
    pub(crate) id: u32,
    pub(crate) name: Arc<str>,
    pub(crate) class: Arc<str>,
    pub(crate) position: Vec2,
    pub(crate) size: Vec2,
    pub(crate) rotation: f32,
    pub(crate) opacity: f32,
    pub(crate) visible: bool,
    pub(crate) shape: ObjectShape,
    pub(crate) properties: Properties,
    /// The box around the shape, from the position and before rotation.
    pub(crate) frame: Rect,
    pub(crate) entity: Option<Box<Entity>>,
}

/// What only an object from LDtk has.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entity {
    pub iid: Box<str>,
    pub image: Option<Image>,
}

impl MapObject {
    /// An object of which a file says nothing.
    #[cfg(any(feature = "ldtk", feature = "tiled"))]
    pub(crate) fn plain() -> Self {
        Self {
            id: 0,
            name: Arc::default(),
            class: Arc::default(),
            position: Vec2::ZERO,
            size: Vec2::ZERO,
            rotation: 0.0,
            opacity: 1.0,
            visible: true,
            shape: ObjectShape::Rectangle,
            properties: Properties::default(),
            frame: Rect::default(),
            entity: None,
        }
    }

    /// The number that Tiled gave it, which is unique in the map. Entities count from 1 in each level.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// An entity's iid, which is unique in the project and outlasts edits. It is empty before LDtk 1.0,
    /// and in Tiled.
    pub fn iid(&self) -> &str {
        self.entity.as_ref().map_or("", |entity| &entity.iid)
    }

    /// The picture that LDtk shows for an entity, if it has one. Drawing the map leaves it out.
    pub fn image(&self) -> Option<&Image> {
        self.entity.as_ref()?.image.as_ref()
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its class (once called its type), or else that of its template or its tile.
    /// An entity's is its identifier.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// The point that it turns about. That is the top left of a box, and by default the bottom left
    /// of a tile (the bottom centre on an isometric map). [`bounds`](Self::bounds) is the same for all.
    /// An entity's is its pivot.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Its width and height as Tiled gives them.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Its rotation in radians, clockwise.
    pub fn rotation(&self) -> f32 {
        self.rotation
    }

    /// An upright rectangle around it.
    pub fn bounds(&self) -> Rect {
        if self.rotation == 0.0 {
            return self.frame.moved(self.position);
        }
        let turn = Vec2::from_angle(self.rotation);
        Rect::around(self.frame.corners().map(|corner| turn.rotate(corner))).moved(self.position)
    }

    /// What kind of thing it is.
    pub fn shape(&self) -> &ObjectShape {
        &self.shape
    }

    /// Its opacity, from 0 to 1.
    pub fn opacity(&self) -> f32 {
        self.opacity
    }

    /// Whether it is shown.
    pub fn visible(&self) -> bool {
        self.visible
    }

    /// Shows or hides it, as when a coin is picked up.
    pub fn set_visible(&mut self, visible: bool) {
        self.visible = visible;
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }
}
