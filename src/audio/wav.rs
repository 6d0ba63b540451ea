//! The faults of a WAV that show without decoding it.

use std::borrow::Cow;

use crate::base::{Result, bail};

/// The length that a program states when it writes to a pipe, and so cannot go back to fill it in.
const UNKNOWN_LENGTH: u32 = u32::MAX;

/// Checks the chunks up to the samples, and gives the file with a length for those. A chunk is
/// a name, a length, and that many bytes padded to an even number.
pub(super) fn checked(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    let mut rest = bytes.get(12..).unwrap_or_default();
    while let Some((&[a, b, c, d, length @ ..], body)) = rest.split_first_chunk::<8>() {
        let length = u32::from_le_bytes(length);
        match (&[a, b, c, d], body) {
            (b"fmt ", &[_, _, low, high, ..]) if !matches!([low, high], [1 | 2, 0]) => {
                bail!(
                    "the sound has {} channels; convert it to mono or stereo",
                    u16::from_le_bytes([low, high])
                )
            }
            (b"data", _) if length == UNKNOWN_LENGTH => {
                let header = &bytes[..bytes.len() - body.len() - 4];
                return Ok([header, &(body.len() as u32).to_le_bytes(), body].concat().into());
            }
            (b"data", _) if length as usize > body.len() => {
                bail!("the sound is cut short: it has {} of its {length} bytes of samples", body.len())
            }
            (b"data", _) => return Ok(bytes.into()),
            _ => rest = body.get((length as usize).saturating_add(length as usize % 2)..).unwrap_or_default(),
        }
    }
    bail!("the sound is broken or cut short before its samples")
}
