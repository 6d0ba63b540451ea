//! The page as a zip, with index.html at its top as itch.io wants it.

use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::DeflateEncoder;
use keyblit::{Files, Result};
use rawzip::{CompressionMethod, ZipArchiveWriter};

use super::assets::File;

/// Writes FOLDER.zip, and returns its path.
pub fn write_beside(folder: &Path, files: &[File]) -> Result<PathBuf> {
    // A folder like `.` has no name to add to.
    let folder =
        if folder.file_name().is_some() { folder.components().collect() } else { folder.canonicalize()? };
    let path = folder.with_added_extension("zip");
    Files::disk().write(&path, zipped(files)?)?;
    Ok(path)
}

fn zipped(files: &[File]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut archive = ZipArchiveWriter::new(&mut bytes);
    for file in files {
        let (mut entry, settings) =
            archive.new_file(&file.path).compression_method(CompressionMethod::DEFLATE).start()?;
        // The site unpacks it, so its size is not the players' concern.
        let mut writer = settings.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        writer.write_all(&file.bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    archive.finish()?;
    Ok(bytes)
}
