//! Removes the drafts of programs that were killed while they wrote.

use std::collections::BTreeSet;
use std::fs::{self, DirEntry, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

pub(super) const DRAFT_PREFIX: &str = ".keyblit-";
pub(super) const DRAFT_SUFFIX: &str = ".tmp";

/// A file that has no lock to tell whether it is in use counts as abandoned after this long.
const STALE: Duration = Duration::from_secs(600);

/// Listing a folder at every write would make a thousand screenshots cost a million steps.
static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Sweeps `folder`, unless this program has done so before.
pub(super) fn sweep_once(folder: &Path) {
    if SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned()) {
        sweep(folder, |_| false);
    }
}

/// Removes abandoned drafts, and stale files with names that `is_leftover` knows.
/// Whatever fails is left for another time.
pub(crate) fn sweep(folder: &Path, is_leftover: impl Fn(&str) -> bool) {
    let sweep_entry = |entry: DirEntry| -> io::Result<()> {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        let is_draft = name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX);
        if !(is_draft || is_leftover(&name)) || !entry.file_type()?.is_file() {
            return Ok(());
        }
        let metadata = entry.metadata()?;
        let is_stale = metadata.modified()?.elapsed().is_ok_and(|age| age > STALE);
        // A draft is locked before its first byte is written, until its writer is done or dead.
        let has_been_locked = is_draft && metadata.len() > 0;
        if (has_been_locked || is_stale) && File::open(entry.path())?.try_lock().is_ok() {
            fs::remove_file(entry.path())?;
        }
        Ok(())
    };
    for entry in fs::read_dir(folder).into_iter().flatten() {
        _ = entry.and_then(sweep_entry);
    }
}
