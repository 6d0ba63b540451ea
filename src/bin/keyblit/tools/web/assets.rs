//! Reads a folder's files.

use std::fs;
use std::path::{Path, PathBuf};

use keyblit::{Error, Files, Result};

/// What itch.io takes. A page holds all assets in memory.
const MAX_BYTES: u64 = 500_000_000;

#[derive(Debug, PartialEq)]
pub struct File {
    /// With slashes.
    pub path: String,
    pub bytes: Vec<u8>,
}

/// A game's assets, named like `assets/hero.png`. It may have none.
pub fn read(folder: &Path) -> Result<Vec<File>> {
    if folder.exists() { read_under(folder, "assets/") } else { Ok(Vec::new()) }
}

/// Every file but the hidden ones, in order, with `prefix` before its path within the folder.
pub fn read_under(folder: &Path, prefix: &str) -> Result<Vec<File>> {
    let mut listing = Listing::default();
    listing
        .add(folder, prefix)
        .map_err(|error| error.context(format_args!("cannot read {}", folder.display())))?;
    listing.files.sort();
    let read = |(path, source)| Ok(File { path, bytes: Files::disk().read(source)?.into_owned() });
    listing.files.into_iter().map(read).collect()
}

#[derive(Default)]
struct Listing {
    files: Vec<(String, PathBuf)>,
    bytes: u64,
    /// The real paths of the folders that are being listed, outermost first.
    open_folders: Vec<PathBuf>,
}

impl Listing {
    fn add(&mut self, folder: &Path, prefix: &str) -> Result {
        let real = folder.canonicalize()?;
        if self.open_folders.contains(&real) {
            return Err(Error::new(format_args!("{prefix} is a link to a folder that it is in")));
        }
        self.open_folders.push(real);
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (source, name) = (entry.path(), entry.file_name());
            if name.as_encoded_bytes().starts_with(b".") {
                continue;
            }
            let Some(path) = name.to_str().map(|name| format!("{prefix}{name}")) else {
                return Err(Error::new(format_args!("the name of {} is not UTF-8", source.display())));
            };
            let metadata = source.metadata().map_err(|error| Error::from(error).context(&path))?;
            if metadata.is_dir() {
                self.add(&source, &format!("{path}/"))?;
                continue;
            }
            self.bytes += metadata.len();
            if self.bytes > MAX_BYTES {
                return Err(Error::new(format_args!(
                    "it holds more than the limit of {} MB",
                    MAX_BYTES / 1_000_000
                )));
            }
            self.files.push((path, source));
        }
        self.open_folders.pop();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_are_entered_and_hidden_files_left_out() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("maps")).unwrap();
        for name in ["z é.png", "maps/a.tmx", ".DS_Store"] {
            fs::write(root.path().join(name), name).unwrap();
        }
        let paths: Vec<_> = read(root.path()).unwrap().into_iter().map(|file| file.path).collect();
        assert_eq!(paths, ["assets/maps/a.tmx", "assets/z é.png"]);
        assert_eq!(read(&root.path().join("missing")).unwrap(), []);
    }

    #[cfg(unix)]
    #[test]
    fn a_circle_of_links_is_an_error() {
        let root = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(".", root.path().join("again")).unwrap();
        assert!(read(root.path()).unwrap_err().to_string().contains("assets/again/ is a link"));
    }
}
