//! Writes files so that a kill or a full disk leaves the old one or the new one, whole.

mod retry;
mod sweep;
#[cfg(test)]
mod tests;

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub(crate) use retry::patiently;
pub(crate) use sweep::sweep;
use tempfile::TempPath;

/// Linux follows no more symbolic links than this in one path.
const MAX_LINKS: usize = 40;

/// A file that is being written. Until [`publish`](Self::publish) it is a draft beside its target,
/// and dropping it leaves the target as it was.
///
/// A target that cannot be replaced, such as a pipe or /dev/stdout, is written in place.
#[derive(Debug)]
pub(crate) struct Output {
    file: File,
    draft: Option<Draft>,
    /// From `ulimit -f`. Writing past it would not fail, but kill the program by SIGXFSZ.
    size_limit: Option<u64>,
}

#[derive(Debug)]
struct Draft {
    path: TempPath,
    target: PathBuf,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Plain,
    /// Private to its user, on the disk before it is published, and never written in place.
    SavedData,
}

impl Output {
    /// Starts a file wherever `File::create` could.
    pub fn create(path: &Path) -> io::Result<Self> {
        match Self::draft_if_replaceable(path)? {
            Some(output) => Ok(output),
            None => Ok(Self::new(File::create(path)?, None)),
        }
    }

    pub fn for_saved_data(path: &Path) -> io::Result<Self> {
        Self::draft(follow_links(path)?.unwrap_or_else(|| path.to_owned()), Kind::SavedData)
    }

    /// Fails if [`create`](Self::create) would, and changes nothing.
    pub fn check(path: &Path) -> io::Result<()> {
        // Opening and closing a pipe would tell its reader that the file has ended.
        let is_stream = path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir());
        if !is_stream && Self::draft_if_replaceable(path)?.is_none() {
            File::options().write(true).open(path)?;
        }
        Ok(())
    }

    /// Puts the file in its target's place. What is written later goes straight there.
    pub fn publish(&mut self) -> io::Result<()> {
        let Some(Draft { mut path, target, kind }) = self.draft.take() else { return Ok(()) };
        // Otherwise a power cut could take both the old bytes and the new.
        if kind == Kind::SavedData || target.exists() {
            self.file.sync_all()?;
        }
        match patiently(|| fs::rename(&path, &target)) {
            Ok(()) => {
                path.disable_cleanup(true);
                // On Windows the lock would keep readers from a replay that is still growing.
                _ = self.file.unlock();
            }
            // A file that is mounted into a container, or another user's in /tmp, can only be written over.
            Err(error) if kind == Kind::Plain && forbids_replacing(&error) => {
                let mut in_place = File::create(&target)?;
                self.file.rewind()?;
                io::copy(&mut self.file, &mut in_place)?;
                self.file = in_place;
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    pub fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.file.set_len(length)
    }

    fn new(file: File, draft: Option<Draft>) -> Self {
        let size_limit =
            if file.metadata().is_ok_and(|metadata| metadata.is_file()) { size_limit() } else { None };
        Self { file, draft, size_limit }
    }

    fn draft_if_replaceable(path: &Path) -> io::Result<Option<Self>> {
        let exists = match path.metadata() {
            Ok(metadata) if metadata.is_file() => true,
            Err(error) if error.kind() == ErrorKind::NotFound && ends_in_a_name(path) => false,
            _ => return Ok(None),
        };
        let Some(target) = follow_links(path)? else { return Ok(None) };
        if exists {
            // A rename would replace even a read-only file.
            patiently(|| File::options().write(true).open(&target))?;
        }
        match Self::draft(target, Kind::Plain) {
            Err(error) if exists && forbids_replacing(&error) => Ok(None),
            result => result.map(Some),
        }
    }

    fn draft(target: PathBuf, kind: Kind) -> io::Result<Self> {
        let target = std::path::absolute(target)?;
        let folder = target.parent().unwrap_or(&target);
        sweep::sweep_once(folder);

        let mut options = File::options();
        options.read(true).write(true).create_new(true);
        #[cfg(unix)]
        if kind == Kind::SavedData {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        let mut names = tempfile::Builder::new();
        names.prefix(sweep::DRAFT_PREFIX).suffix(sweep::DRAFT_SUFFIX);
        let (file, path) = names.make_in(folder, |path| options.open(path))?.into_parts();
        // The lock keeps sweepers away. Where there are no locks, they get none either, and remove nothing.
        _ = file.try_lock();
        if let Ok(old) = target.metadata() {
            inherit(&file, &old);
        }
        Ok(Self::new(file, Some(Draft { path, target, kind })))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // A write that starts below the limit is cut short there, without a signal.
        if let Some(limit) = self.size_limit
            && self.file.stream_position()? >= limit
        {
            return Err(io::Error::new(ErrorKind::FileTooLarge, "it is larger than `ulimit -f` allows"));
        }
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for Output {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

fn ends_in_a_name(path: &Path) -> bool {
    let name = path.file_name().map(|name| name.as_encoded_bytes());
    name.is_some_and(|name| path.as_os_str().as_encoded_bytes().ends_with(name))
}

fn forbids_replacing(error: &io::Error) -> bool {
    use ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
    matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem | ResourceBusy)
}

/// Where `path` leads, whether or not a file is there. `None` is an open descriptor, such as
/// /dev/stdout: whoever holds it would never see a new file.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let folder = path.parent().unwrap_or(&path);
        if folder.canonicalize().is_ok_and(|real| real.starts_with("/proc") || real == Path::new("/dev/fd")) {
            return Ok(None);
        }
        let Ok(link) = path.read_link() else { break };
        path = folder.join(link);
    }
    Ok(Some(path))
}

/// Gives a draft the owner and permissions of the file that it replaces, as far as the system lets it.
#[cfg(unix)]
fn inherit(draft: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    _ = fchown(draft, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(draft, None, Some(old.gid())));
    _ = draft.set_permissions(old.permissions());
}

/// Windows takes a file's permissions from its folder.
#[cfg(not(unix))]
fn inherit(_: &File, _: &Metadata) {}

#[cfg(unix)]
fn size_limit() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::Fsize).current
}

#[cfg(not(unix))]
fn size_limit() -> Option<u64> {
    None
}
