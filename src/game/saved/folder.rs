use std::path::{Path, PathBuf};

use super::{Saved, platform};
use crate::base::files::shown;
use crate::base::{Context, Error, Result, bail, say};

const FORMAT: u32 = 1;

/// A game's folder of saved files. Each is one line of header, then the data.
#[derive(Debug)]
pub(crate) struct SaveFolder(PathBuf);

impl SaveFolder {
    /// A folder in the platform's data folder.
    pub fn named(name: &str) -> Self {
        let name = if name.is_empty() { "untitled" } else { name };
        Self::at(platform::data_folder().join(file_name(name)))
    }

    pub fn at(path: PathBuf) -> Self {
        Self(path)
    }

    #[allow(dead_code, reason = "a browser writes no crash replay")]
    pub fn into_path(self) -> PathBuf {
        self.0
    }

    /// Removes what saves that were killed have left behind.
    pub fn sweep(&self) {
        platform::sweep(&self.0);
    }

    /// Reads a file. One that is damaged is set aside, and counts as missing.
    pub fn read(&self, name: &str) -> Result<Option<Saved>> {
        let path = self.path(name);
        if !platform::exists(&path).context(|| format!("cannot read {}", shown(&path)))? {
            return Ok(None);
        }
        match decode(&platform::read(&path)?) {
            Ok(saved) => Ok(Some(saved)),
            Err(cause) => set_aside(&path, &cause).map(|()| None),
        }
    }

    /// Replaces a file in one step, so that a crash leaves the old data or the new.
    pub fn write(&self, name: &str, saved: &Saved) -> Result {
        let path = self.path(name);
        let write = || -> Result {
            if self.read(name)?.is_some_and(|old| old.version > saved.version) {
                set_aside(&path, &Error::new("a newer version of the game wrote it"))?;
            }
            platform::write(&path, &header(saved), &saved.bytes)
        };
        write().context(|| format!("cannot save {} ({})", shown(&path), platform::ADVICE))
    }

    /// Moves a file out of the way, if it can be read by now, so that nothing is written over it.
    pub fn keep_unseen(&self, name: &str) -> Result {
        if self.read(name)?.is_none() {
            return Ok(());
        }
        set_aside(&self.path(name), &Error::new("it could not be read when the game asked for it"))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.join(file_name(name) + ".save")
    }
}

/// A name that stays inside its folder, and differs from others on every file system.
fn file_name(name: &str) -> String {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let windows_device = ["aux", "com", "con", "lpt", "nul", "prn"].contains(&stem);
    let escape = |byte: u8| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_' if !windows_device => char::from(byte).to_string(),
        _ => format!("%{byte:02x}"),
    };
    name.bytes().map(escape).collect()
}

fn header(saved: &Saved) -> String {
    let checksum = crc32fast::hash(&saved.bytes);
    format!("keyblit saved {FORMAT} version {} crc32 {checksum:08x}", saved.version)
}

fn decode(file: &[u8]) -> Result<Saved> {
    let end = file.iter().take(200).position(|&byte| byte == b'\n').unwrap_or(0);
    let line = String::from_utf8_lossy(&file[..end]);
    let ["keyblit", "saved", format, rest @ ..] = &line.split(' ').collect::<Vec<_>>()[..] else {
        bail!("its header is damaged");
    };
    if format.parse().is_ok_and(|format: u32| format > FORMAT) {
        bail!("a newer version of keyblit wrote it");
    }
    let version = rest.get(1).and_then(|version| version.parse().ok());
    let saved = version.map(|version| Saved::new(version, &file[end + 1..]));
    saved.filter(|saved| header(saved) == line).ok_or_else(|| Error::new("it is damaged or was edited"))
}

fn set_aside(path: &Path, cause: &Error) -> Result {
    let mut names = (1..).map(|number: u32| path.with_extension(format!("save.aside-{number}")));
    let aside = names.find(|name| !platform::exists(name).unwrap_or(false)).unwrap_or_default();
    platform::rename(path, &aside).context(|| format!("cannot set aside {}, though {cause}", shown(path)))?;
    say!("cannot use {}: {cause}; it is kept as {}", shown(path), shown(&aside));
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn folder() -> (tempfile::TempDir, SaveFolder) {
        let root = tempfile::tempdir().unwrap();
        let folder = SaveFolder::at(root.path().to_owned());
        (root, folder)
    }

    #[test]
    fn the_format_is_a_header_and_the_data() {
        let (root, folder) = folder();
        assert_eq!(folder.read("best").unwrap(), None);
        folder.write("best", &Saved::new(1, b"old")).unwrap();
        folder.write("best", &Saved::new(2, b"123456789")).unwrap();
        // cbf43926 is the published check value of CRC-32.
        let expected = "keyblit saved 1 version 2 crc32 cbf43926\n123456789";
        assert_eq!(fs::read_to_string(root.path().join("best.save")).unwrap(), expected);
        assert_eq!(fs::read_dir(&root).unwrap().count(), 1);
        assert_eq!(folder.read("best").unwrap(), Some(Saved::new(2, b"123456789")));
    }

    #[test]
    fn damaged_and_newer_files_are_set_aside_whether_read_or_written() {
        let (root, folder) = folder();
        let files = [
            "",
            "\0\0\0\0",
            "keyblit saved 1 version 1 crc32 cbf43926\n1234",
            "keyblit saved 2 version 1 crc32 cbf43926\n123456789",
            "keyblit saved 1 version 9 crc32 cbf43926\n123456789",
        ];
        for (index, file) in files.iter().enumerate() {
            fs::write(root.path().join("best.save"), file).unwrap();
            if index % 2 == 1 {
                assert_eq!(folder.read("best").unwrap(), None);
            }
            folder.write("best", &Saved::new(1, b"new")).unwrap();
        }
        for (file, number) in files.iter().zip(1..) {
            let aside = root.path().join(format!("best.save.aside-{number}"));
            assert_eq!(&fs::read_to_string(aside).unwrap(), file);
        }
    }

    #[test]
    fn a_file_of_the_first_release_opens_whole() {
        let (root, folder) = folder();
        fs::copy("tests/compat/0.1/progress.save", root.path().join("progress.save")).unwrap();
        assert_eq!(folder.read("progress").unwrap(), Some(Saved::new(7, b"level=3\ncoins=120\n\xff\0")));
    }

    #[test]
    fn the_bindings_and_options_of_the_second_release_open_whole() {
        let (root, folder) = folder();
        for name in ["controls", "options"] {
            let file = fs::read_to_string(format!("tests/compat/0.2/{name}.save")).unwrap();
            fs::write(root.path().join(format!("{name}.save")), &file).unwrap();
            let (_, data) = file.split_once('\n').unwrap();
            assert_eq!(folder.read(name).unwrap(), Some(Saved::new(1, data.as_bytes())));
        }
    }

    #[test]
    fn names_cannot_leave_the_folder() {
        assert_eq!(file_name("../Best 1"), "%2e%2e%2f%42est%201");
        assert_eq!(file_name("com1"), "%63%6f%6d%31");
    }
}
