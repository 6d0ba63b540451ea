//! Tiled's `.world` files, which place maps by name or by a pattern of names.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{IVec2, Vec2};
use regex_lite::RegexBuilder;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{load_map, stated_size};
use crate::art::Properties;
use crate::art::map::world::{Level, Project, World};
use crate::base::files::without_dots;
use crate::base::{Color, Context, Files, Rect, Result, bail};
use crate::formats::maps::image_cache::ImageCache;
use crate::formats::maps::json::{Json, Uncounted, Whole};
use crate::formats::maps::limits::excerpt;

/// Each is tried on every file of the folder.
const MAX_PATTERNS: usize = 256;
/// Of one pattern once it is compiled, which bounds the time that a try takes.
const MAX_PATTERN_BYTES: usize = 1 << 16;

#[derive(Deserialize)]
struct Root<'a> {
    #[serde(borrow)]
    maps: Option<Vec<&'a RawValue>>,
    patterns: Option<Vec<&'a RawValue>>,
    r#type: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a map's name and place")]
struct Entry {
    file_name: String,
    #[serde(default)]
    x: Whole,
    #[serde(default)]
    y: Whole,
    #[serde(default)]
    width: Whole,
    #[serde(default)]
    height: Whole,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a pattern")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<Whole>,
    multiplier_y: Option<Whole>,
    #[serde(default)]
    offset_x: Whole,
    #[serde(default)]
    offset_y: Whole,
    map_width: Option<Whole>,
    map_height: Option<Whole>,
}

pub(in crate::formats) fn read(files: &Files, path: &Path, json: Json) -> Result<Project> {
    let root: Root = json.read(json.0, Uncounted::default())?;
    let is_world = root.r#type.is_some_and(|kind| kind.trim().eq_ignore_ascii_case("world"));
    if !is_world && root.maps.is_none() && root.patterns.is_none() {
        bail!("it has neither `maps` nor `patterns`, so it is not a Tiled world");
    }
    let mut places = listed(files, path, json, &root.maps.unwrap_or_default())?;
    add_matches(&mut places, files, path, json, &root.patterns.unwrap_or_default())?;

    let shared = Arc::new((files.share(), path.to_owned(), ImageCache::default()));
    let levels = places.into_iter().map(|(file_name, bounds)| {
        let (shared, file_name) = (shared.clone(), Arc::<str>::from(file_name));
        Level {
            name: stem(&Files::resolve(path, &file_name)).into(),
            iid: file_name.clone(),
            index: 0,
            bounds,
            depth: 0,
            background_color: Color::TRANSPARENT,
            properties: Properties::default(),
            load: Arc::new(move || {
                let (files, path, images) = &*shared;
                load_map(files, &Files::resolve(path, &file_name), images)
            }),
        }
    });
    Ok(Project { worlds: vec![World::new(stem(path), levels.collect())] })
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn listed(files: &Files, path: &Path, json: Json, entries: &[&RawValue]) -> Result<Vec<(String, Rect)>> {
    let entries: Vec<Entry> = entries.iter().map(|entry| json.parse(entry.get())).collect::<Result<_>>()?;
    let mut sizes = HashMap::<PathBuf, Vec2>::new();
    let place = |Entry { file_name, x, y, width, height }| {
        let mut size = IVec2::new(width.0, height.0).as_vec2();
        if size.min_element() <= 0.0 {
            // A map that cannot be measured gives its error when it is loaded.
            let map = Files::resolve(path, &file_name);
            size = *sizes
                .entry(without_dots(&map))
                .or_insert_with(|| stated_size(files, &map).unwrap_or_default());
        }
        (file_name, Rect::at(IVec2::new(x.0, y.0).as_vec2(), size))
    };
    Ok(entries.into_iter().map(place).collect())
}

/// Adds the files beside the world that a pattern matches. The first place that a file is given holds.
fn add_matches(
    places: &mut Vec<(String, Rect)>,
    files: &Files,
    path: &Path,
    json: Json,
    patterns: &[&RawValue],
) -> Result {
    if let Some(extra) = patterns.get(MAX_PATTERNS) {
        bail!("{}: there are more than the limit of {MAX_PATTERNS} patterns", json.place_of(extra.get()));
    }
    if patterns.is_empty() {
        return Ok(());
    }
    let mut names = files.names_in(path.parent().unwrap_or(Path::new("")))?;
    let listed: HashSet<_> = places.iter().map(|(name, _)| without_dots(Path::new(name))).collect();
    names.retain(|name| !listed.contains(Path::new(name)));
    for text in patterns.iter().map(|pattern| pattern.get()) {
        let pattern: Pattern = json.parse(text)?;
        let whereabouts = || format!("{}, pattern {:?}", json.place_of(text), excerpt(&pattern.regexp));
        let regex =
            RegexBuilder::new(&pattern.regexp).size_limit(MAX_PATTERN_BYTES).build().context(whereabouts)?;
        if regex.captures_len() != 3 {
            bail!("{}: it must capture two numbers, x and y", whereabouts());
        }
        names.retain(|name| {
            let Some(captures) = regex.captures(name) else { return true };
            // As in Tiled, what is not a number counts as 0.
            let number = |group| captures.get(group).and_then(|text| text.as_str().parse().ok()).unwrap_or(0);
            places.push((name.clone(), pattern.place(IVec2::new(number(1), number(2)))));
            false
        });
    }
    Ok(())
}

impl Pattern {
    fn place(&self, numbers: IVec2) -> Rect {
        let or = |given: Option<Whole>, default: f32| given.map_or(default, |given| given.0 as f32);
        let step = Vec2::new(or(self.multiplier_x, 1.0), or(self.multiplier_y, 1.0));
        let size = Vec2::new(or(self.map_width, step.x), or(self.map_height, step.y)).abs();
        Rect::at(numbers.as_vec2() * step + IVec2::new(self.offset_x.0, self.offset_y.0).as_vec2(), size)
    }
}
