//! Sound files. Finding the sound in a file needs no feature, so that the same files load with and
//! without `audio`. Decoding needs `sound-timing`.

#[cfg(feature = "sound-timing")]
mod decode;
#[cfg(feature = "sound-timing")]
mod downmix;
mod flac;
mod mp3;
#[cfg(feature = "sound-timing")]
mod source;
mod stream;
mod tags;
mod wav;

#[cfg(feature = "sound-timing")]
pub(super) use decode::Decoder;
#[cfg(feature = "sound-timing")]
pub(super) use source::Source;
use stream::{Format, Stream};

use crate::base::{Result, bail};

/// Tells the format from the content, and leaves out all that is not sound.
pub(super) fn find_stream(file: &[u8]) -> Result<Stream<'_>> {
    let bytes = tags::without_leading(file);
    match bytes.first_chunk() {
        Some(b"RIFF" | b"RF64" | b"BW64") if bytes.get(8..12) == Some(b"WAVE") => wav::stream(bytes),
        Some(b"RIFX") => bail!("the sound is a big-endian WAV; convert it to an ordinary one"),
        Some(b"OggS") => Ok(Stream::new(Format::Ogg, bytes)),
        Some(b"fLaC") => flac::stream(tags::without_trailing(bytes)),
        _ => match mp3::stream(tags::without_trailing(bytes)).or_else(|| ogg_in_tag(file)) {
            Some(stream) => Ok(stream),
            None => bail!("not a WAV, Ogg Vorbis, MP3 or FLAC sound; convert it to one of those"),
        },
    }
}

/// An Ogg stream after an ID3 tag that states the wrong length.
fn ogg_in_tag(file: &[u8]) -> Option<Stream<'_>> {
    const FIRST_PAGE: &[u8] = b"OggS\0\x02";
    let rest = file.strip_prefix(b"ID3")?;
    let start = rest.windows(FIRST_PAGE.len()).position(|window| window == FIRST_PAGE)?;
    Some(Stream::new(Format::Ogg, &rest[start..]))
}

/// A file of every format, and some that are long enough to skip packets in.
#[cfg(all(test, feature = "sound-timing"))]
pub(super) fn test_sources() -> impl Iterator<Item = (String, Source)> {
    const FOLDER: &str = "tests/data/sounds/formats";
    let names = std::fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path().display().to_string());
    let joined =
        ["gapless.mp3", "variable-rate.mp3", "vorbis.ogg"].map(|name| (format!("{FOLDER}/{name}"), 50));
    let files = names.filter(|name| !name.ends_with(".raw")).map(|name| (name, 1)).chain(joined);
    files.chain([("examples/assets/sound/music.ogg".to_owned(), 1)]).map(|(name, copies)| {
        let file = std::sync::Arc::new(std::fs::read(&name).unwrap().repeat(copies).into());
        (name, Source::new(&file, &find_stream(&file).unwrap()))
    })
}
