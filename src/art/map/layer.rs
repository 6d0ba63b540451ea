use std::fmt;

use glam::{BVec2, Vec2};

use super::grid::Grid;
use super::object_tree::ObjectTree;
use super::stack::Pass;
pub(crate) use super::tile_sheets::TileLayer;
use super::{MapObject, Properties};
use crate::art::Image;
use crate::base::{Color, Rect};

/// What a layer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayerKind {
    /// Cells.
    Tiles,
    /// [Objects](MapLayer::objects).
    Objects,
    /// One [picture](MapLayer::image), which may repeat.
    Image,
    /// The layers that name it as their [parent](MapLayer::parent).
    Group,
}

#[derive(Clone)]
#[cfg_attr(not(feature = "tiled"), expect(dead_code, reason = "only Tiled has every kind of layer"))]
pub(crate) enum Content {
    Tiles(TileLayer),
    Objects(ObjectLayer),
    Image { image: Image, repeat: BVec2 },
    Group,
}

/// What a layer from LDtk has beyond one from Tiled.
#[derive(Clone)]
pub(crate) struct Extras {
    pub grid: Grid,
    /// The level, in the layer's own pixels. Nothing is drawn outside it.
    pub crop: Rect,
    /// Whether anything would be, so that it takes a clip.
    pub spills: bool,
    /// Whether parallax also scales the layer about the middle of the view, by its speed in x.
    pub parallax_scales: bool,
    /// Of an image layer's picture.
    pub scale: Vec2,
    /// If there are any, they are drawn in place of the layer's cells, which hold each stack's lowest tile.
    pub passes: Vec<Pass>,
}

impl Extras {
    #[cfg(feature = "ldtk")]
    pub fn new(grid: Grid, crop: Rect, spills: bool) -> Self {
        Self {
            grid,
            crop,
            spills,
            parallax_scales: false,
            scale: Vec2::ONE,
            passes: Vec::new(),
        }
    }
}

#[derive(Clone)]
pub(crate) struct ObjectLayer {
    pub objects: Vec<MapObject>,
    /// Only the tile objects, since no others are drawn.
    pub drawn: ObjectTree,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "tiled"), expect(dead_code, reason = "only files choose a layer's blend mode"))]
pub(crate) enum LayerBlend {
    Normal,
    Add,
    Multiply,
    Screen,
}

/// What a group hands down to the layers within it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inherited {
    pub visible: bool,
    pub opacity: f32,
    pub tint: Color,
    pub offset: Vec2,
    pub parallax: Vec2,
}

impl Inherited {
    pub const PLAIN: Self = Self {
        visible: true,
        opacity: 1.0,
        tint: Color::WHITE,
        offset: Vec2::ZERO,
        parallax: Vec2::ONE,
    };

    pub fn within(self, group: Self) -> Self {
        Self {
            visible: self.visible && group.visible,
            opacity: self.opacity * group.opacity,
            tint: self.tint.multiply(group.tint),
            offset: self.offset + group.offset,
            parallax: self.parallax * group.parallax,
        }
    }
}

/// One layer of a [`TileMap`](super::TileMap).
///
/// The values here are the layer's own. When it is drawn, its groups' offsets add to them, their
/// opacity, tint and parallax multiply them, and a hidden group hides it.
#[derive(Clone)]
pub struct MapLayer {
    pub(crate) name: String,
    pub(crate) class: String,
    pub(crate) properties: Properties,
    pub(crate) parent: Option<usize>,
    pub(crate) look: Inherited,
    pub(crate) blend: LayerBlend,
    pub(crate) content: Content,
    pub(crate) extras: Option<Box<Extras>>,
}

impl MapLayer {
    pub(crate) fn plain(name: String, content: Content) -> Self {
        Self {
            name,
            class: String::new(),
            properties: Properties::default(),
            parent: None,
            look: Inherited::PLAIN,
            blend: LayerBlend::Normal,
            content,
            extras: None,
        }
    }

    /// Its name, which need not be unique.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its class, which may be empty. From LDtk it is `Tiles`, `AutoLayer`, `IntGrid` or `Entities`.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// What it holds.
    pub fn kind(&self) -> LayerKind {
        match self.content {
            Content::Tiles(_) => LayerKind::Tiles,
            Content::Objects(_) => LayerKind::Objects,
            Content::Image { .. } => LayerKind::Image,
            Content::Group => LayerKind::Group,
        }
    }

    /// The index of the group that it is in. A group comes just before its layers.
    pub fn parent(&self) -> Option<usize> {
        self.parent
    }

    /// Its objects, in the order of the file. Other kinds of layer have none.
    pub fn objects(&self) -> &[MapObject] {
        match &self.content {
            Content::Objects(layer) => &layer.objects,
            _ => &[],
        }
    }

    /// Its objects, to show or hide them.
    pub fn objects_mut(&mut self) -> &mut [MapObject] {
        match &mut self.content {
            Content::Objects(layer) => &mut layer.objects,
            _ => &mut [],
        }
    }

    /// The picture of an image layer.
    pub fn image(&self) -> Option<&Image> {
        match &self.content {
            Content::Image { image, .. } => Some(image),
            _ => None,
        }
    }

    /// Whether it is drawn.
    pub fn visible(&self) -> bool {
        self.look.visible
    }

    /// Shows or hides it. A hidden layer can still be read and collided with.
    pub fn set_visible(&mut self, visible: bool) {
        self.look.visible = visible;
    }

    /// Its opacity, from 0 to 1.
    pub fn opacity(&self) -> f32 {
        self.look.opacity
    }

    /// Sets the opacity of each of its tiles. The default is 1.
    pub fn set_opacity(&mut self, opacity: f32) {
        self.look.opacity = opacity.clamp(0.0, 1.0);
    }

    /// The colour that multiplies it.
    pub fn tint(&self) -> Color {
        self.look.tint
    }

    /// Multiplies it by a colour. The default is white.
    pub fn set_tint(&mut self, tint: Color) {
        self.look.tint = tint;
    }

    /// How far it is moved, in pixels.
    pub fn offset(&self) -> Vec2 {
        self.look.offset
    }

    /// Moves it, in pixels.
    pub fn set_offset(&mut self, offset: impl Into<Vec2>) {
        self.look.offset = offset.into();
    }

    /// How fast it scrolls, in x and in y.
    pub fn parallax(&self) -> Vec2 {
        self.look.parallax
    }

    /// Sets how fast it scrolls: 1, the default, is with the world, and 0 is not at all.
    /// It also ends LDtk's parallax scaling.
    pub fn set_parallax(&mut self, parallax: impl Into<Vec2>) {
        self.look.parallax = parallax.into();
        if let Some(extras) = &mut self.extras {
            extras.parallax_scales = false;
        }
    }

    pub(crate) fn passes(&self) -> &[Pass] {
        self.extras.as_ref().map_or(&[], |extras| &extras.passes)
    }

    pub(crate) fn tiles(&self) -> Option<&TileLayer> {
        match &self.content {
            Content::Tiles(layer) => Some(layer),
            _ => None,
        }
    }
}

impl fmt::Debug for MapLayer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "MapLayer({:?}, {:?})", self.name, self.kind())
    }
}
