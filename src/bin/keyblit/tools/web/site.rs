//! The files of a game's page, and their folder.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path};

use keyblit::{Error, Files, Result};
use serde_json::{Value, json};

use super::assets::File;

/// Tells the loader what to fetch, and the next build what it may replace. web/types.d.ts describes it.
const MANIFEST: &str = "keyblit.json";

const PAGE: [(&str, &str); 2] = [
    ("index.html", include_str!("../../../../../web/index.html")),
    ("loader.js", include_str!("../../../../../web/loader.js")),
];

/// itch.io takes 1,000 files, with paths of 240 characters. Assets that come near that become one file.
const MAX_LOOSE_ASSETS: usize = 900;
const MAX_PATH_BYTES: usize = 240;

pub struct Site {
    /// The manifest is first, so that a folder that is half written is known as ours.
    pub files: Vec<File>,
}

impl Site {
    /// `program` is what wasm-bindgen has written.
    pub fn new(name: &str, program: Vec<File>, assets: Vec<File>) -> Result<Self> {
        let find = |path: &str| program.iter().find(|file| file.path == path).map(listed);
        let mut manifest = json!({
            "name": name,
            "script": find("game.js"),
            "program": find("game_bg.wasm"),
            "assets": assets.iter().map(listed).collect::<Value>(),
        });
        let mut files = program;
        files.extend(PAGE.map(|(path, text)| File { path: path.into(), bytes: text.into() }));
        if assets.len() > MAX_LOOSE_ASSETS || assets.iter().any(|file| file.path.len() > MAX_PATH_BYTES) {
            let pack = File {
                path: "assets.pack".into(),
                bytes: assets.into_iter().flat_map(|file| file.bytes).collect(),
            };
            manifest["pack"] = listed(&pack);
            files.push(pack);
        } else {
            files.extend(assets);
        }
        manifest["written"] = files.iter().map(|file| file.path.as_str()).collect();
        files.insert(0, File { path: MANIFEST.into(), bytes: serde_json::to_vec(&manifest)? });
        Ok(Self { files })
    }

    /// Replaces the last build in `folder`, and touches nothing else there.
    pub fn write(&self, folder: &Path) -> Result {
        let mut old = last_build(folder);
        if let Some(taken) =
            self.files.iter().find(|file| !old.contains(&file.path) && folder.join(&file.path).is_file())
        {
            let path = folder.join(&taken.path);
            return Err(Error::new(format_args!(
                "{} is not from `keyblit web`, and would be replaced; move it, or choose another --out",
                path.display()
            )));
        }
        self.files.iter().for_each(|file| _ = old.remove(&file.path));
        for stale in old {
            // What cannot be removed does no harm, and only an empty folder goes.
            _ = fs::remove_file(folder.join(&stale));
            let parents = Path::new(&stale).ancestors().skip(1).filter(|parent| *parent != Path::new(""));
            parents.for_each(|parent| _ = fs::remove_dir(folder.join(parent)));
        }
        for file in &self.files {
            let path = folder.join(&file.path);
            let parent = path.parent().unwrap_or(folder);
            fs::create_dir_all(parent).map_err(|error| {
                Error::from(error).context(format_args!("cannot make {}", parent.display()))
            })?;
            Files::disk().write(path, &file.bytes)?;
        }
        Ok(())
    }
}

/// Whether a path can only lead to something within the folder that it starts from.
pub fn stays_inside(path: &str) -> bool {
    Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}

fn listed(file: &File) -> Value {
    json!({ "path": file.path, "size": file.bytes.len(), "version": format!("{:08x}", crc32fast::hash(&file.bytes)) })
}

/// The paths that the last build wrote in `folder`.
fn last_build(folder: &Path) -> HashSet<String> {
    let manifest =
        fs::read(folder.join(MANIFEST)).ok().and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
    let Some(written) = manifest.as_ref().and_then(|manifest| manifest["written"].as_array()) else {
        return HashSet::new();
    };
    let paths = written.iter().filter_map(Value::as_str).filter(|path| stays_inside(path));
    paths.chain([MANIFEST]).map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site<'a>(assets: impl IntoIterator<Item = &'a str>) -> Site {
        let file = |path: &str| File { path: path.into(), bytes: path.into() };
        Site::new(
            "game",
            ["game.js", "game_bg.wasm"].map(file).into(),
            assets.into_iter().map(file).collect(),
        )
        .unwrap()
    }

    #[test]
    fn a_build_replaces_the_last_and_nothing_else() {
        let out = tempfile::tempdir().unwrap();
        fs::write(out.path().join("CNAME"), "mine").unwrap();
        site(["assets/old/a.png"]).write(out.path()).unwrap();
        site(["assets/b.png"]).write(out.path()).unwrap();
        let exists = |path| out.path().join(path).exists();
        assert_eq!(["assets/old", "assets/b.png", "CNAME"].map(exists), [false, true, true]);

        fs::write(out.path().join("assets/c.png"), "mine").unwrap();
        let error = site(["assets/c.png"]).write(out.path()).unwrap_err().to_string();
        assert!(error.contains("c.png is not from `keyblit web`"), "{error}");
        assert_eq!(fs::read(out.path().join("assets/c.png")).unwrap(), b"mine");
    }

    #[test]
    fn more_assets_than_itch_takes_become_one_file() {
        let site = site(["assets/a"; 1000]);
        let pack = site.files.last().unwrap();
        assert_eq!((site.files.len(), &*pack.path, pack.bytes.len()), (6, "assets.pack", 8000));
    }
}
