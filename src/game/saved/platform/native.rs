//! Saved files on the disk.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::base::output::{self, Output, patiently};
use crate::base::{Files, Result};

pub(crate) const ADVICE: &str = "is the disk full, or read-only?";

/// The platform's data folder, or for a user without one, the current folder.
pub(crate) fn data_folder() -> PathBuf {
    dirs::data_dir().unwrap_or_default()
}

/// Removes what saves that were killed have left behind.
pub(crate) fn sweep(folder: &Path) {
    // keyblit 0.1 named its drafts like .tmpA1b2C3.
    let is_random = |rest: &str| rest.len() == 6 && rest.bytes().all(|byte| byte.is_ascii_alphanumeric());
    output::sweep(folder, |name| name.strip_prefix(".tmp").is_some_and(is_random));
}

pub(crate) fn exists(path: &Path) -> Result<bool> {
    Ok(path.try_exists()?)
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    Ok(Files::disk().read(path)?.into_owned())
}

/// Replaces a file in one step, so that a crash leaves the old data or the new.
pub(crate) fn write(path: &Path, header: &str, data: &[u8]) -> Result {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut file = Output::for_saved_data(path)?;
    writeln!(file, "{header}")?;
    file.write_all(data)?;
    Ok(file.publish()?)
}

pub(crate) fn rename(from: &Path, to: &Path) -> Result {
    Ok(patiently(|| fs::rename(from, to))?)
}
