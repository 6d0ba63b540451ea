//! The operating system's files, clock and command line.

pub(crate) mod output;

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Write};
use std::path::Path;
pub(crate) use std::time::Instant;

/// Whether this thread may wait, as for the GPU.
pub(crate) const CAN_WAIT: bool = true;

/// A file, and its length in bytes.
pub(crate) fn open(path: &Path) -> io::Result<(impl Read + use<>, u64)> {
    // Asked before opening, since opening a pipe can wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is a folder or a device, not a file"));
    }
    let file = output::patiently(|| File::open(path))?;
    let length = file.metadata()?.len();
    Ok((file, length))
}

#[cfg(feature = "tiled")]
pub(crate) fn files_in(folder: &Path) -> io::Result<Vec<std::path::PathBuf>> {
    Ok(folder.read_dir()?.flatten().map(|entry| entry.path()).filter(|path| path.is_file()).collect())
}

pub(crate) fn create_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// Writes a line to stderr. If that fails, there is nowhere left to say so.
pub(crate) fn say(line: &str) {
    _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Nothing to do: Rust prints the error that `main` returns.
pub(crate) fn note_error(_message: &str) {}

/// The standard hasher is keyed by the operating system's random numbers.
pub(crate) fn random_number() -> u32 {
    (RandomState::new().hash_one(0) >> 32) as u32
}

/// Only a page has an address.
pub(crate) fn address_parameters() -> Vec<(String, String)> {
    Vec::new()
}

pub(crate) fn exit_with_usage(usage: &clap::Error) -> ! {
    usage.exit()
}
