//! Many levels and their places, whichever editor they come from.

use std::fmt;
use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::object_tree::ObjectTree;
use super::{Properties, TileMap};
use crate::base::{Color, Rect, Result, bail};

/// How many names a message lists.
const MAX_NAMES_SHOWN: usize = 20;

/// The worlds of an LDtk project, or the one world of a Tiled `.world` file.
#[derive(Clone, Debug)]
pub struct Project {
    /// At least one.
    pub(crate) worlds: Vec<World>,
}

/// Levels that lie side by side. Places are in the world's pixels.
///
/// ```
/// # use keyblit::{Canvas, TileMap, world::World};
/// /// `maps` has the loaded levels, each at its index.
/// fn draw(canvas: &mut Canvas, world: &World, maps: &[Option<TileMap>]) {
///     for level in world.levels_in(canvas.visible()) {
///         if let Some(map) = &maps[level.index()] {
///             canvas.map(map, level.bounds().position());
///         }
///     }
/// }
/// ```
#[derive(Clone)]
pub struct World {
    name: String,
    levels: Vec<Level>,
    places: ObjectTree,
}

/// A level's name and place. Its layers are read when it is [loaded](Self::load).
#[derive(Clone)]
pub struct Level {
    pub(crate) name: Arc<str>,
    pub(crate) iid: Arc<str>,
    pub(crate) index: usize,
    pub(crate) bounds: Rect,
    pub(crate) depth: i32,
    pub(crate) background_color: Color,
    pub(crate) properties: Properties,
    pub(crate) load: Arc<dyn Fn() -> Result<TileMap> + Send + Sync>,
}

impl Project {
    /// Its worlds, of which there is at least one.
    pub fn worlds(&self) -> &[World] {
        &self.worlds
    }

    /// Its first world. Most projects have no other.
    pub fn world(&self) -> &World {
        &self.worlds[0]
    }

    /// The level with this name or [iid](Level::iid). Where several worlds have a level of one name,
    /// write `World/Level`. The error lists the names that there are.
    pub fn find_level(&self, name: &str) -> Result<&Level> {
        let in_worlds = self.worlds.iter().filter_map(|world| {
            let own = name.strip_prefix(&*world.name).and_then(|rest| rest.strip_prefix('/'));
            let is_meant = |level: &&Level| [name, own.unwrap_or(name)].contains(&&*level.name);
            let by_iid = world.levels.iter().find(|level| *level.iid == *name);
            Some((world, by_iid.or_else(|| world.levels.iter().find(is_meant))?))
        });
        match in_worlds.collect::<Vec<_>>()[..] {
            [(_, level)] => Ok(level),
            [] => {
                let all =
                    self.worlds.iter().flat_map(|world| world.levels.iter().map(move |level| (world, level)));
                bail!("there is no level named {name:?}, only {}", self.listed(all))
            }
            ref several => {
                bail!(
                    "several worlds have a level {name:?}; choose from {}",
                    self.listed(several.iter().copied())
                )
            }
        }
    }

    fn listed<'a>(&self, mut levels: impl Iterator<Item = (&'a World, &'a Level)>) -> String {
        let name = |(world, level): (&World, &Level)| match self.worlds.len() {
            1 => level.name.to_string(),
            _ => format!("{}/{}", world.name, level.name),
        };
        let names: Vec<_> = levels.by_ref().take(MAX_NAMES_SHOWN).map(name).collect();
        match levels.count() {
            0 => format!("{names:?}"),
            more => format!("{names:?} and {more} more"),
        }
    }
}

impl World {
    pub(crate) fn new(name: String, mut levels: Vec<Level>) -> Self {
        for (index, level) in levels.iter_mut().enumerate() {
            level.index = index;
        }
        let places = ObjectTree::new(levels.iter().map(Level::bounds).enumerate());
        Self { name, levels, places }
    }

    /// Its identifier in LDtk, which is `World` unless there are several, or the name of Tiled's file
    /// without the extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its levels, in the order of the file.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The rectangle around all its levels.
    pub fn bounds(&self) -> Rect {
        self.levels.iter().map(Level::bounds).reduce(Rect::union).unwrap_or_default()
    }

    /// The levels of every depth that overlap an area, in the order of the file.
    pub fn levels_in(&self, area: impl Into<Rect>) -> impl Iterator<Item = &Level> {
        self.places.overlapping(area.into()).map(|index| &self.levels[index])
    }

    /// The first level that holds a point. Where levels lie at several depths, use
    /// [`levels_in`](Self::levels_in).
    pub fn level_at(&self, point: impl Into<Vec2>) -> Option<&Level> {
        let point = point.into();
        self.levels_in(Rect::at(point, Vec2::ZERO).grown(1.0)).find(|level| level.bounds.contains(point))
    }

    /// The levels that touch or overlap one of this world's at its depth, and those that overlap it one
    /// depth up or down. Each comes after its direction: (1, 0) is to the right, (-1, -1) is at the top
    /// left corner, and (0, 0) overlaps.
    #[doc(alias("neighbours"))]
    pub fn neighbors(&self, level: &Level) -> impl Iterator<Item = (IVec2, &Level)> + use<'_> {
        let Level { index, bounds, depth, .. } = *level;
        self.levels_in(bounds.grown(1.0)).filter_map(move |other| {
            let (start, end) = (other.bounds.position(), other.bounds.end());
            let direction =
                IVec2::from(start.cmpge(bounds.end())) - IVec2::from(end.cmple(bounds.position()));
            let reach = u32::from(direction == IVec2::ZERO);
            (other.index != index && other.depth.abs_diff(depth) <= reach).then_some((direction, other))
        })
    }
}

impl Level {
    /// Reads the level as a map, whose point (0, 0) belongs at the top left of [`bounds`](Self::bounds).
    /// Each call gives a new map. The maps of a project share their images.
    pub fn load(&self) -> Result<TileMap> {
        (self.load)()
    }

    /// Its identifier in LDtk, or the name of Tiled's map file without the folder and the extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What tells it from every other level: its iid in LDtk (its uid before LDtk 1.0), or its path as
    /// Tiled's world file gives it.
    pub fn iid(&self) -> &str {
        &self.iid
    }

    /// Its place among its world's [levels](World::levels).
    pub fn index(&self) -> usize {
        self.index
    }

    /// Where it lies in its world, in pixels.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Which of LDtk's world layers it is on. Greater is above, and the default is 0.
    pub fn depth(&self) -> i32 {
        self.depth
    }

    /// Its background colour in LDtk. That of a Tiled map is known only from the loaded map.
    pub fn background_color(&self) -> Color {
        self.background_color
    }

    /// Its fields in LDtk. The properties of a Tiled map are known only from the loaded map.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "World({:?}, {:?})", self.name, self.levels)
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Level({:?}, {:?})", self.name, self.bounds)
    }
}
