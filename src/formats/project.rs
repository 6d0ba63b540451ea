//! Tells an LDtk project from a Tiled world, and hands it to its reader.

use std::borrow::Cow;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::maps::json::Json;
use crate::art::map::world::Project;
use crate::base::files::shown;
use crate::base::{Asset, Context, Error, Files, Result};

impl Project {
    /// Loads an LDtk project or a Tiled `.world` file. Each level is read when it is
    /// [loaded](crate::world::Level::load), from the same [`Files`], so [`embed!`](crate::embed) and
    /// [`Watched`](crate::Watched) work too.
    ///
    /// ```no_run
    /// let project = keyblit::world::Project::load("assets/caves.ldtk")?;
    /// let map = project.find_level("Entrance")?.load()?;
    /// let walls = map.find_layer("Walls")?;
    /// # Ok::<(), keyblit::Error>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Files::disk().load(path)
    }
}

impl Asset for Project {
    fn load_from(files: &Files, path: &Path) -> Result<Self> {
        read(files, path, files.read(path)?).context(|| shown(path)).map_err(Error::shortened)
    }
}

fn read(files: &Files, path: &Path, bytes: Cow<'static, [u8]>) -> Result<Project> {
    let json = Json::new(&bytes, "an LDtk project or a Tiled world")?;
    match is_tiled_world(path, json)? {
        #[cfg(feature = "tiled")]
        true => super::tiled::world::read(files, path, json),
        #[cfg(not(feature = "tiled"))]
        true => Err(super::refusals::feature_is_off("tiled")),
        #[cfg(feature = "ldtk")]
        false => super::ldtk::read(files, path, into_text(bytes)?),
        #[cfg(not(feature = "ldtk"))]
        false => Err(super::refusals::feature_is_off("ldtk")),
    }
}

/// Either may be saved as `.json`, and then the content decides.
fn is_tiled_world(path: &Path, json: Json) -> Result<bool> {
    #[derive(Deserialize)]
    struct Members {
        maps: Option<IgnoredAny>,
        patterns: Option<IgnoredAny>,
    }

    let is_named = |extension| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    if is_named("ldtk") || is_named("world") {
        return Ok(is_named("world"));
    }
    let Members { maps, patterns } = json.parse(json.0)?;
    Ok(maps.or(patterns).is_some())
}

#[cfg(feature = "ldtk")]
fn into_text(bytes: Cow<'static, [u8]>) -> Result<Cow<'static, str>> {
    Ok(match bytes {
        Cow::Borrowed(bytes) => str::from_utf8(bytes)?.into(),
        Cow::Owned(bytes) => String::from_utf8(bytes)?.into(),
    })
}
