use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::io::{Read, Write};
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use super::output::Output;
use super::{Context, Error, Result, bail, platform};

/// The largest file that is read, in bytes.
const MAX_FILE_BYTES: u64 = 512 << 20;

/// When each file was last written, and its length. A missing file has `None`.
pub(crate) type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

/// Something that is loaded from a file, and perhaps from others that the file names.
///
/// Implement it for a format of your own to have it compiled in or reloaded like the built-in ones.
pub trait Asset: Sized {
    /// Loads `path`, reading it and every file that it names through `files`.
    fn load_from(files: &Files, path: &Path) -> Result<Self>;
}

/// Where assets come from: the disk, or bytes compiled into the program.
///
/// ```
/// # const LEVEL: &[u8] = b"#@$.#";
/// let files = keyblit::Files::embedded(&[("levels/one.txt", LEVEL)]);
/// assert_eq!(&*files.read("levels/one.txt")?, LEVEL);
/// # Ok::<(), keyblit::Error>(())
/// ```
#[derive(Debug)]
pub struct Files {
    /// `None` reads the disk.
    embedded: Option<Arc<HashMap<PathBuf, &'static [u8]>>>,
    /// For reloading: each path that was tried, as it was just before.
    asked_for: Option<Arc<Mutex<Stamps>>>,
}

impl Files {
    /// The disk, with relative paths starting at the current folder. In a browser it holds the game's
    /// `assets` folder, and what is written is offered as a download.
    pub fn disk() -> Self {
        Self { embedded: None, asked_for: None }
    }

    /// Compiled-in bytes, each under the path by which the others refer to it. [`embed!`](crate::embed)
    /// writes this call for real files.
    pub fn embedded(files: &[(&str, &'static [u8])]) -> Self {
        let files = files.iter().map(|&(path, bytes)| (without_dots(Path::new(path)), bytes));
        Self { embedded: Some(Arc::new(files.collect())), ..Self::disk() }
    }

    /// Loads an image, map, sprite sheet, font or other [`Asset`].
    pub fn load<T: Asset>(&self, path: impl AsRef<Path>) -> Result<T> {
        T::load_from(self, path.as_ref())
    }

    /// The bytes of one file, of at most 512 MiB. An error names the file.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Cow<'static, [u8]>> {
        let path = path.as_ref();
        self.note(path);
        let Some(embedded) = &self.embedded else {
            return read_disk(path).map(Cow::Owned).context(|| format!("cannot read {}", shown(path)));
        };
        match embedded.get(&without_dots(path)) {
            Some(bytes) => Ok(Cow::Borrowed(bytes)),
            None => bail!("cannot read {}: it is not among the embedded files", shown(path)),
        }
    }

    /// Writes one file in one step, so that a kill or a full disk leaves the old file or the new, whole.
    /// An error names the file. Embedded files cannot be written.
    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result {
        let path = path.as_ref();
        let write = || -> Result {
            if self.embedded.is_some() {
                bail!("embedded files are read-only");
            }
            let mut output = Output::create(path)?;
            output.write_all(bytes.as_ref())?;
            Ok(output.publish()?)
        };
        write().context(|| format!("cannot write {}", shown(path)))
    }

    /// Reads `path` and parses it. An error names the file.
    pub(crate) fn parse<T>(&self, path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        parse(&self.read(path)?).context(|| shown(path)).map_err(Error::shortened)
    }

    /// The disk, with a note taken of every path that is tried.
    pub(crate) fn watching() -> Self {
        Self { asked_for: Some(Arc::default()), ..Self::disk() }
    }

    fn note(&self, path: &Path) {
        if let Some(asked_for) = &self.asked_for {
            let mut stamps = asked_for.lock().unwrap_or_else(PoisonError::into_inner);
            stamps.entry(path.to_owned()).or_insert_with(|| stamp(path));
        }
    }

    /// The paths that were tried since the last call, here or through a shared handle.
    pub(crate) fn take_stamps(&self) -> Stamps {
        let take = |stamps: &Mutex<Stamps>| {
            std::mem::take(&mut *stamps.lock().unwrap_or_else(PoisonError::into_inner))
        };
        self.asked_for.as_deref().map(take).unwrap_or_default()
    }

    /// A handle to the same files, for an asset that reads some of them later.
    #[cfg(any(feature = "ldtk", feature = "tiled"))]
    pub(crate) fn share(&self) -> Self {
        Self { embedded: self.embedded.clone(), asked_for: self.asked_for.clone() }
    }

    /// The names of the files in a folder, in order.
    #[cfg(feature = "tiled")]
    pub(crate) fn names_in(&self, folder: &Path) -> Result<Vec<String>> {
        let paths: Vec<PathBuf> = match &self.embedded {
            Some(embedded) => {
                let folder = without_dots(folder);
                embedded.keys().filter(|path| path.parent() == Some(&folder)).cloned().collect()
            }
            None => {
                let folder = Path::new(".").join(folder);
                self.note(&folder);
                platform::files_in(&folder).context(|| format!("cannot list {}", shown(&folder)))?
            }
        };
        let mut names: Vec<_> =
            paths.iter().filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect();
        names.sort();
        Ok(names)
    }

    /// The path that the file `referrer` means by `reference`, which may have backslashes.
    #[cfg(any(feature = "bmfont", feature = "ldtk", feature = "sheet-json", feature = "tiled"))]
    pub(crate) fn resolve(referrer: &Path, reference: &str) -> PathBuf {
        referrer.parent().unwrap_or(Path::new("")).join(reference.replace('\\', "/"))
    }
}

/// Compiles files of one folder into the program, as [`Files`]. The folder is relative to the source
/// file, as with `include_bytes!`.
///
/// ```standalone_crate
/// let files = keyblit::embed!("../../tests/data/allegro", ["primitives.png", "primitives.tsv"]);
/// let image: keyblit::Image = files.load("primitives.png")?;
/// assert_eq!(image.width(), 320);
/// # Ok::<(), keyblit::Error>(())
/// ```
// Among the merged doc tests that path would fail, and rustdoc would then link every one by itself.
#[macro_export]
macro_rules! embed {
    ($folder:literal, [$($name:literal),* $(,)?]) => {
        $crate::Files::embedded(&[$(($name, include_bytes!(concat!($folder, "/", $name)))),*])
    };
}

pub(crate) fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok()
}

fn read_disk(path: &Path) -> Result<Vec<u8>> {
    let (file, length) = platform::open(path)?;
    if length > MAX_FILE_BYTES {
        bail!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A path for a message. Files name each other with slashes, so Windows would mix two separators.
pub(crate) fn shown(path: &Path) -> String {
    with_slashes(path, MAIN_SEPARATOR)
}

fn with_slashes(path: &Path, separator: char) -> String {
    path.to_string_lossy().replace(separator, "/")
}

pub(crate) fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn embedded_paths_may_step_out_of_a_folder() {
        let files = Files::embedded(&[("./art/tiles.png", b"tiles")]);
        assert_eq!(&*files.read("maps/../art/tiles.png").unwrap(), b"tiles");
        let message = files.read("../art/tiles.png").unwrap_err().to_string();
        assert_eq!(message, "cannot read ../art/tiles.png: it is not among the embedded files");
    }

    #[test]
    fn a_windows_path_is_shown_with_one_separator() {
        assert_eq!(with_slashes(Path::new(r"C:\game/art\lost.png"), '\\'), "C:/game/art/lost.png");
    }

    #[test]
    fn a_long_message_keeps_the_file_and_the_cause() {
        let complain = |_: &[u8]| -> Result { bail!("{} is unknown", "é".repeat(100_000)) };
        let error = Files::embedded(&[("a.txt", b"")]).parse(Path::new("a.txt"), complain).unwrap_err();
        let message = error.to_string();
        assert!(message.starts_with("a.txt: é") && message.ends_with("é is unknown") && message.len() < 700);
    }

    #[test]
    fn embedded_files_are_not_written() {
        let message = Files::embedded(&[]).write("a.txt", "a").unwrap_err().to_string();
        assert_eq!(message, "cannot write a.txt: embedded files are read-only");
    }

    #[test]
    fn a_folder_is_named_as_one() {
        let message = Files::disk().read("src").unwrap_err().to_string();
        assert_eq!(message, "cannot read src: it is a folder or a device, not a file");
    }
}
