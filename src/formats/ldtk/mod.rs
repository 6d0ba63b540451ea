//! LDtk's projects.
//!
//! Loading a project reads its definitions and the heads of its levels, and steps over their layers.
//! Those are read from the kept text, or from the level's own file, when a level is asked for.

mod background;
mod cut;
mod definitions;
mod fields;
mod int_grid;
mod layers;
mod level;
mod schema;
mod stacking;
mod text;
mod tilesets;

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{IVec2, Vec2};

use self::definitions::{Definitions, square_grid};
use self::level::Head;
use self::text::is;
use super::maps::json::Json;
use crate::art::TileMap;
use crate::art::map::world::{Level, Project, World};
use crate::base::files::shown;
use crate::base::{Context, Error, Files, Rect, Result, bail};

/// What LDtk calls the world of a project that has only one.
const ONLY_WORLD: &str = "World";

/// What every level of a project holds on to.
struct Kept {
    text: Arc<Cow<'static, str>>,
    definitions: Definitions,
}

/// Where a level's layers are.
enum Body {
    /// In these bytes of the project's text.
    Inline(Range<usize>),
    External(PathBuf),
}

pub(super) fn read(files: &Files, path: &Path, text: Cow<'static, str>) -> Result<Project> {
    let text = Arc::new(text);
    let json = json_of(&text);
    let project: schema::Project = json.read(json.0, schema::APART_IN_PROJECT)?;
    let Some(all) = project.defs else {
        bail!(
            "it has no `defs`, so it is not an LDtk project; a level's own file is loaded through its project"
        );
    };
    let mut worlds = project.worlds.unwrap_or_default();
    match project.levels {
        Some(levels) if worlds.is_empty() || !levels.is_empty() => {
            let identifier = ONLY_WORLD.to_owned();
            worlds.insert(0, schema::World { identifier, levels, world_layout: project.world_layout });
        }
        None if worlds.is_empty() => bail!("it has neither `levels` nor `worlds`"),
        _ => {}
    }

    let mut definitions = Definitions::read(files, path, json, &all)?;
    if let Some(size) = project.default_grid_size {
        definitions.default_grid = square_grid(size).context(|| "`defaultGridSize`")?;
    }
    definitions.has_backgrounds =
        worlds.iter().flat_map(|world| &world.levels).any(|level| level.bg_rel_path.is_some());
    let kept = Arc::new(Kept { text: text.clone(), definitions });
    let worlds = worlds.into_iter().map(|world| read_world(json, world, &kept));
    Ok(Project { worlds: worlds.collect::<Result<_>>()? })
}

fn json_of(text: &str) -> Json<'_> {
    Json(text.trim_start_matches('\u{feff}'))
}

fn read_world<'a>(json: Json<'a>, world: schema::World<'a>, kept: &Arc<Kept>) -> Result<World> {
    // LDtk saves no places for a linear layout, so its levels are put edge to edge.
    let line = match world.world_layout.as_deref() {
        Some(layout) if is(layout, "LinearHorizontal") => Some(Vec2::X),
        Some(layout) if is(layout, "LinearVertical") => Some(Vec2::Y),
        _ => None,
    };
    let (mut levels, mut end_of_line) = (Vec::new(), Vec2::ZERO);
    for level in &world.levels {
        let mut level = read_level(json, level, kept)?;
        if let Some(along) = line {
            level.bounds = Rect::at(end_of_line, level.bounds.size());
            end_of_line += along * level.bounds.size();
        }
        levels.push(level);
    }
    Ok(World::new(world.identifier, levels))
}

fn read_level<'a>(json: Json<'a>, level: &schema::Level<'a>, kept: &Arc<Kept>) -> Result<Level> {
    let head = Head::read(json, level, &kept.definitions)?;
    let body = match (level.layer_instances, &level.external_rel_path) {
        (Some(list), _) => {
            Body::Inline(json.offset_of(list.get())..json.offset_of(list.get()) + list.get().len())
        }
        (None, Some(name)) => Body::External(Files::resolve(&kept.definitions.path, name)),
        (None, None) => bail!("{}: it has neither `layerInstances` nor `externalRelPath`", head.about(json)),
    };
    let kept = kept.clone();
    Ok(Level {
        name: head.name.as_str().into(),
        iid: level.iid.clone().unwrap_or_else(|| level.uid.0.to_string()).into(),
        index: 0,
        bounds: Rect::at(IVec2::new(level.world_x.0, level.world_y.0).as_vec2(), head.size),
        depth: level.world_depth.0,
        background_color: head.background_color,
        properties: head.properties.clone(),
        load: Arc::new(move || kept.load(&head, &body)),
    })
}

impl Kept {
    fn load(&self, head: &Head, body: &Body) -> Result<TileMap> {
        let json = json_of(&self.text);
        let map = match body {
            Body::Inline(list) => head.map(json, &json.0[list.clone()], &self.definitions),
            Body::External(path) => {
                level::load_external(path, &self.definitions).context(|| head.about(json))
            }
        };
        map.context(|| shown(&self.definitions.path)).map_err(Error::shortened)
    }
}
