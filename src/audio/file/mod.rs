//! Sound files. Finding the sound in a file needs no feature, so that the same files load with and
//! without `audio`. Only decoding needs it.

#[cfg(feature = "audio")]
mod decode;
#[cfg(feature = "audio")]
mod downmix;
mod flac;
mod mp3;
mod stream;
mod tags;
mod wav;

#[cfg(feature = "audio")]
pub(super) use decode::decode;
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
