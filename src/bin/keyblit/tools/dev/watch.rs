//! Notices that a file was saved. It asks for each file's time, which works with every editor and disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A file's time and length, or `None` if it is missing.
pub type Stamp = Option<(SystemTime, u64)>;

pub fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

#[derive(Default)]
pub struct Watch {
    /// As they were at the last look.
    files: BTreeMap<PathBuf, Stamp>,
    /// A folder in which any Rust file or manifest counts, and one in it that is left out.
    searched: Option<(PathBuf, PathBuf)>,
    /// Whether something has changed that is not yet reported.
    is_stirred: bool,
}

impl Watch {
    /// Adds files that a build has read. One that was saved after it `started` counts as changed.
    pub fn add(&mut self, files: impl IntoIterator<Item = PathBuf>, started: SystemTime) {
        for file in files {
            self.files.entry(file).or_insert_with_key(|file| {
                let stamp = stamp(file);
                self.is_stirred |= stamp.is_some_and(|(time, _)| time > started);
                stamp
            });
        }
    }

    /// Adds all Rust files and manifests under `folder`, and until `end_search` any new ones.
    pub fn search(&mut self, folder: &Path, left_out: &Path, started: SystemTime) {
        self.searched = Some((folder.to_owned(), left_out.to_owned()));
        self.add(sources_in(folder, left_out), started);
    }

    pub fn end_search(&mut self) {
        self.searched = None;
    }

    /// Whether files have changed, and have then stayed as they are since the last call. An editor
    /// may take several steps to save.
    pub fn has_changed(&mut self) -> bool {
        for file in self.searched.iter().flat_map(|(folder, left_out)| sources_in(folder, left_out)) {
            self.files.entry(file).or_default();
        }
        let mut is_changing = false;
        for (file, old) in &mut self.files {
            let new = stamp(file);
            is_changing |= std::mem::replace(old, new) != new;
        }
        std::mem::replace(&mut self.is_stirred, is_changing) && !is_changing
    }
}

/// Hidden files and folders are left out, and links to folders.
fn sources_in(folder: &Path, left_out: &Path) -> Vec<PathBuf> {
    let mut sources = Vec::new();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), entry.file_name());
        if name.as_encoded_bytes().starts_with(b".") || path == left_out {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            sources.extend(sources_in(&path, left_out));
        } else if name == "Cargo.toml" || path.extension().is_some_and(|end| end == "rs") {
            sources.push(path);
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::time::Duration;

    use super::*;

    fn looks(watch: &mut Watch) -> [bool; 3] {
        [(); 3].map(|()| watch.has_changed())
    }

    #[test]
    fn a_change_is_told_once_when_it_has_settled() {
        let folder = tempfile::tempdir().unwrap();
        let (file, later) = (folder.path().join("main.rs"), SystemTime::now() + Duration::from_secs(3600));
        fs::write(&file, "a").unwrap();
        let mut watch = Watch::default();
        watch.add([file.clone()], later);
        assert_eq!(looks(&mut watch), [false; 3]);

        fs::remove_file(&file).unwrap();
        assert!(!watch.has_changed());
        fs::write(&file, "ab").unwrap();
        assert_eq!(looks(&mut watch), [false, true, false]);

        let mut during_a_build = Watch::default();
        during_a_build.add([file], SystemTime::UNIX_EPOCH);
        assert_eq!(looks(&mut during_a_build), [true, false, false]);
    }

    #[test]
    fn a_search_finds_new_rust_files_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        ["src", "target"].iter().for_each(|name| fs::create_dir(path(*name)).unwrap());
        let mut watch = Watch::default();
        watch.search(folder.path(), &path("target"), SystemTime::now());
        for name in ["target/made.rs", "src/.#main.rs", "play-1.replay"] {
            fs::write(path(name), "").unwrap();
        }
        assert_eq!(looks(&mut watch), [false; 3]);
        fs::write(path("src/hero.rs"), "").unwrap();
        assert_eq!(looks(&mut watch), [false, true, false]);
    }
}
