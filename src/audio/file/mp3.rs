//! Recognises MP3, which has no signature: it is a row of frames, each with a header of four bytes.

use super::stream::{Format, Stream};

/// How far into a file the first frame is looked for. A recorded stream starts within a frame.
const REACH: usize = 1 << 16;

/// Other data does not have this many frames in a row by chance.
const CONVINCING_FRAMES: usize = 3;

/// Kilobits per second, by the header's index from 1, for MPEG-1 and for the later versions.
const BIT_RATES: [[usize; 14]; 2] = [
    [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
    [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
];

/// Those of MPEG-1. MPEG-2 halves them, and MPEG-2.5 quarters them.
const SAMPLE_RATES: [usize; 3] = [44_100, 48_000, 32_000];

pub(super) fn stream(bytes: &[u8]) -> Option<Stream<'_>> {
    let start = (0..bytes.len().min(REACH)).find(|&start| {
        let mut rest = &bytes[start..];
        (0..CONVINCING_FRAMES).all(|_| match after_frame(rest) {
            Some(after) => {
                rest = after;
                true
            }
            // A very short sound is all frames.
            None => start == 0 && rest.is_empty(),
        })
    })?;
    Some(Stream::new(Format::Mp3, &bytes[start..]))
}

/// What follows the layer III frame at the start of `bytes`, if there is one.
fn after_frame(bytes: &[u8]) -> Option<&[u8]> {
    let &[0xff, kind, rates, ..] = bytes else { return None };
    // Three more bits of the sync word, the version and the layer. The last bit tells of a checksum.
    let (bit_rates, samples, divisor) = match kind & !1 {
        0b1111_1010 => (BIT_RATES[0], 1152, 1),
        0b1111_0010 => (BIT_RATES[1], 576, 2),
        0b1110_0010 => (BIT_RATES[1], 576, 4),
        _ => return None,
    };
    let bits_per_second = 1000 * bit_rates.get(usize::from(rates >> 4).checked_sub(1)?)?;
    let sample_rate = SAMPLE_RATES.get(usize::from(rates >> 2 & 3))? / divisor;
    let padding = usize::from(rates >> 1 & 1);
    bytes.get(samples / 8 * bits_per_second / sample_rate + padding..)
}
