//! Leaves out the parts of a file that do not change its pixels, but that its decoder would stop at.

use std::borrow::Cow;
use std::ops::Range;

/// A PNG with no optional chunk before its pixels but the one for transparency, since the decoder would
/// unpack a colour profile of any size. After the pixels it needs only the start of another chunk.
pub(super) fn plain_png(bytes: &[u8]) -> Cow<'_, [u8]> {
    const SIGNATURE_BYTES: usize = 8;
    /// Its length, kind and checksum.
    const BYTES_AROUND_DATA: usize = 12;
    const START_OF_LAST_CHUNK: &[u8] = b"\0\0\0\0IEND";
    let (mut start, mut has_pixels) = (SIGNATURE_BYTES, false);
    let chunks = std::iter::from_fn(|| {
        let (length, rest) = bytes.get(start..)?.split_first_chunk()?;
        let kind: &[u8; 4] = rest.first_chunk().filter(|&kind| !has_pixels || kind == b"IDAT")?;
        has_pixels = kind == b"IDAT";
        let end = (start + BYTES_AROUND_DATA).checked_add(u32::from_be_bytes(*length) as usize)?;
        let is_optional = kind[0].is_ascii_lowercase() && kind.iter().all(u8::is_ascii_alphabetic);
        Some((std::mem::replace(&mut start, end)..end, !is_optional || kind == b"tRNS"))
    });
    let plain = only_used(bytes, chunks);
    match bytes.get(start..) {
        Some(rest) if has_pixels && rest.len() < START_OF_LAST_CHUNK.len() => {
            [&plain[..plain.len() - rest.len()], START_OF_LAST_CHUNK].concat().into()
        }
        _ => plain,
    }
}

/// A WebP that announces no colour profile, EXIF or XMP. Programs that strip those may forget to say so.
pub(super) fn plain_webp(bytes: &[u8]) -> Cow<'_, [u8]> {
    const FLAGS_AT: usize = 20;
    const NOTE_FLAGS: u8 = 0x2c;
    let mut plain = Cow::Borrowed(bytes);
    if bytes.get(12..16) == Some(b"VP8X") && bytes.get(FLAGS_AT).is_some_and(|flags| flags & NOTE_FLAGS != 0)
    {
        plain.to_mut()[FLAGS_AT] &= !NOTE_FLAGS;
    }
    plain
}

/// A JPEG without the EXIF, XMP and other notes of the programs that wrote it.
pub(super) fn plain_jpeg(bytes: &[u8]) -> Cow<'_, [u8]> {
    const START_OF_SCAN: u8 = 0xda;
    let mut start = 2;
    let segments = std::iter::from_fn(|| match *bytes.get(start..)? {
        [0xff, marker @ 0xc0..=0xfe, high, low, ..] if marker != START_OF_SCAN => {
            let end = start + 2 + usize::from(u16::from_be_bytes([high, low]));
            // The applications' segments on either side of these tell the colour space.
            Some((std::mem::replace(&mut start, end)..end, !matches!(marker, 0xe1..=0xed)))
        }
        _ => None,
    });
    only_used(bytes, segments)
}

/// A GIF without extensions of unknown kinds, and without the zeros that some encoders leave between blocks.
pub(in crate::formats) fn plain_gif(bytes: &[u8]) -> Cow<'_, [u8]> {
    const HEADER_BYTES: usize = 13;
    /// With the byte that starts its compressed pixels.
    const FRAME_HEADER_BYTES: usize = 11;
    const KNOWN_EXTENSIONS: [u8; 4] = [0x01, 0xf9, 0xfe, 0xff];
    let palette_bytes = |flags: u8| if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) };
    let after_data = |mut offset: usize| loop {
        let length = usize::from(*bytes.get(offset)?);
        offset += 1 + length;
        if length == 0 {
            return Some(offset);
        }
    };
    let mut start = HEADER_BYTES + bytes.get(10).map_or(0, |&flags| palette_bytes(flags));
    let blocks = std::iter::from_fn(|| {
        let (end, is_known) = match *bytes.get(start..)? {
            [b'!', kind, ..] => (after_data(start + 2)?, KNOWN_EXTENSIONS.contains(&kind)),
            [b',', _, _, _, _, _, _, _, _, flags, ..] => {
                (after_data(start + FRAME_HEADER_BYTES + palette_bytes(flags))?, true)
            }
            [0, ..] => (start + 1, false),
            _ => return None,
        };
        Some((std::mem::replace(&mut start, end)..end, is_known))
    });
    only_used(bytes, blocks)
}

/// The `parts` are in order, each with whether it is used. One that is cut short is left for the decoder to refuse.
fn only_used(bytes: &[u8], parts: impl Iterator<Item = (Range<usize>, bool)>) -> Cow<'_, [u8]> {
    let (mut kept, mut from) = (Vec::new(), 0);
    for (part, _) in parts.take_while(|(part, _)| part.end <= bytes.len()).filter(|(_, is_used)| !is_used) {
        kept.extend_from_slice(&bytes[from..part.start]);
        from = part.end;
    }
    if from == 0 {
        return bytes.into();
    }
    kept.extend_from_slice(&bytes[from..]);
    kept.into()
}
