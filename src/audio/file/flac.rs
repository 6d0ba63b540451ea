//! A FLAC file without its comments, pictures and seek table, so that a fault in one does not matter.

use super::stream::{Format, Stream};
use crate::base::{Result, bail};

/// "fLaC" and the first block, which describes the samples.
const HEADER_LENGTH: usize = 42;

/// In a block's first byte, marks the last block before the samples.
const LAST_BLOCK: u8 = 0x80;

pub(super) fn stream(file: &[u8]) -> Result<Stream<'_>> {
    let mut rest = file.get(4..).unwrap_or_default();
    while let Some((&[kind, high, middle, low], block)) = rest.split_first_chunk() {
        let length = u32::from_be_bytes([0, high, middle, low]) as usize;
        let (Some(header), Some(after)) = (file.get(..HEADER_LENGTH), block.get(length..)) else { break };
        if kind & LAST_BLOCK != 0 {
            let mut header = header.to_vec();
            header[4] |= LAST_BLOCK;
            return Ok(Stream { header, ..Stream::new(Format::Flac, after) });
        }
        rest = after;
    }
    bail!("the sound is broken or cut short before its samples")
}
