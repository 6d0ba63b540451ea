//! Saved data: what a game keeps between runs.

mod folder;
mod platform;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub(crate) use folder::SaveFolder;

use crate::base::{Context, Result, bail, say};

/// The most bytes saved under one name.
pub(super) const MAX_BYTES: usize = 64 << 20;

/// The longest name, in bytes. Escaped, it still fits a file name.
const MAX_NAME_BYTES: usize = 64;

/// What a game saved under one name, from [`Tick::load`](crate::Tick::load).
///
/// ```
/// fn best_score(tick: &mut keyblit::Tick) -> u32 {
///     let saved = tick.load("best").filter(|saved| saved.version() == 1);
///     saved.and_then(|saved| saved.text().parse().ok()).unwrap_or(0)
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    version: u32,
    bytes: Arc<[u8]>,
}

impl Saved {
    pub(crate) fn new(version: u32, bytes: &[u8]) -> Self {
        Self { version, bytes: bytes.into() }
    }

    /// The version that the game gave when it saved.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// The data, exactly as it was saved.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The data as text. Anything that is not UTF-8 becomes U+FFFD.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }
}

/// Saved data in memory, and for a live play also on disk. Each file is read at most once, so
/// that a replay needs one copy of it.
#[derive(Debug, Default)]
pub(crate) struct Store {
    known: BTreeMap<String, Option<Saved>>,
    folder: Option<SaveFolder>,
    /// The names that the game took to be missing, because their files could not be read.
    unseen: BTreeSet<String>,
    unwritten: BTreeSet<String>,
}

impl Store {
    pub fn in_memory(saved: BTreeMap<String, Saved>) -> Self {
        let known = saved.into_iter().map(|(name, saved)| (name, Some(saved))).collect();
        Self { known, ..Self::default() }
    }

    pub fn on_disk(folder: SaveFolder) -> Self {
        folder.sweep();
        Self { folder: Some(folder), ..Self::default() }
    }

    pub fn contents(&self) -> BTreeMap<String, Saved> {
        self.known.iter().filter_map(|(name, saved)| Some((name.clone(), saved.clone()?))).collect()
    }

    pub fn knows(&self, name: &str) -> bool {
        self.known.contains_key(name)
    }

    pub fn load(&mut self, name: &str) -> Option<Saved> {
        if let (Some(folder), false) = (&self.folder, self.knows(name)) {
            let saved = folder.read(name).unwrap_or_else(|error| {
                say!("{error}");
                self.unseen.insert(name.into());
                None
            });
            self.known.insert(name.into(), saved);
        }
        self.known.get(name)?.clone()
    }

    /// Returns whether the data is safe. Only the game's own mistakes are errors, since a replay
    /// must get the same answer.
    pub fn save(&mut self, name: &str, version: u32, bytes: &[u8]) -> Result<bool> {
        if !(1..=MAX_NAME_BYTES).contains(&name.len()) {
            bail!("cannot save \"{name:.80}\": a name takes from 1 to {MAX_NAME_BYTES} bytes");
        }
        if bytes.len() > MAX_BYTES {
            bail!("cannot save \"{name}\": it is larger than the limit of {} MiB", MAX_BYTES >> 20);
        }
        self.known.insert(name.into(), Some(Saved::new(version, bytes)));
        Ok(self.write(name).inspect_err(|error| say!("{error}")).is_ok())
    }

    /// Tries again to write whatever could not be written.
    pub fn flush(&mut self) -> Result {
        let names = self.unwritten.clone();
        let results: Vec<Result> = names.iter().map(|name| self.write(name)).collect();
        results.into_iter().collect()
    }

    fn write(&mut self, name: &str) -> Result {
        if let (Some(folder), Some(Some(saved))) = (&self.folder, self.known.get(name)) {
            self.unwritten.insert(name.into());
            if self.unseen.contains(name) {
                folder.keep_unseen(name).context(|| "cannot save")?;
                self.unseen.remove(name);
            }
            folder.write(name, saved)?;
            self.unwritten.remove(name);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_save_is_kept_in_memory_and_tried_again() {
        let root = tempfile::tempdir().unwrap();
        let blocked = root.path().join("game");
        std::fs::write(&blocked, "a file where the folder should be").unwrap();
        let mut store = Store::on_disk(SaveFolder::at(blocked.clone()));
        assert!(!store.save("best", 1, b"9").unwrap());
        assert_eq!(store.load("best"), Some(Saved::new(1, b"9")));
        assert!(store.flush().unwrap_err().to_string().contains("best.save"));

        std::fs::remove_file(&blocked).unwrap();
        store.flush().unwrap();
        assert_eq!(Store::on_disk(SaveFolder::at(blocked)).load("best"), Some(Saved::new(1, b"9")));
    }

    #[test]
    fn a_file_that_was_unreadable_for_a_while_is_not_lost() {
        let root = tempfile::tempdir().unwrap();
        let (path, folder) = (root.path().join("best.save"), || SaveFolder::at(root.path().to_owned()));
        std::fs::create_dir(&path).unwrap();
        let mut store = Store::on_disk(folder());
        assert_eq!(store.load("best"), None);
        assert!(!store.save("best", 1, b"1").unwrap());

        std::fs::remove_dir(&path).unwrap();
        folder().write("best", &Saved::new(1, b"900")).unwrap();
        assert!(store.save("best", 1, b"2").unwrap() && store.save("best", 1, b"3").unwrap());
        assert!(std::fs::read_to_string(root.path().join("best.save.aside-1")).unwrap().ends_with("\n900"));
        assert_eq!(folder().read("best").unwrap(), Some(Saved::new(1, b"3")));
        assert_eq!(std::fs::read_dir(&root).unwrap().count(), 2);
    }
}
