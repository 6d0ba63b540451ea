//! A file that is written in a browser becomes a download.

use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::Path;

use super::page::Download;

/// The page holds the bytes, so that they outlive a panic.
#[derive(Debug)]
pub(crate) struct Output {
    download: Download,
    position: usize,
}

impl Output {
    pub fn create(path: &Path) -> io::Result<Self> {
        let name = path.file_name().ok_or(ErrorKind::InvalidFilename)?;
        Ok(Self { download: Download::new(&name.to_string_lossy()), position: 0 })
    }

    /// Puts a button for the file on the page. What is written later is part of it too.
    pub fn publish(&mut self) -> io::Result<()> {
        self.download.offer();
        Ok(())
    }

    pub fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.download.truncate(length as usize);
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.download.write(self.position, bytes);
        self.position += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Output {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Start(position) => position as usize,
            SeekFrom::Current(step) => self.position.saturating_add_signed(step as isize),
            SeekFrom::End(_) => return Err(ErrorKind::Unsupported.into()),
        };
        Ok(self.position as u64)
    }
}
