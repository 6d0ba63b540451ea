//! Tells a cut file from a whole one without unpacking it. A few megabytes can stand for a gigabyte of pixels.

use std::borrow::Cow;

use crate::base::{Result, bail};
use crate::formats::refusals::CUT_SHORT;

/// The decoder would find a cut or a changed byte only after unpacking all the pixels before it.
pub(super) fn check_png_chunks(bytes: &[u8]) -> Result {
    const SIGNATURE_BYTES: usize = 8;
    let mut rest = bytes.get(SIGNATURE_BYTES..).unwrap_or_default();
    let mut has_pixels = false;
    while let Some((length, after)) = rest.split_first_chunk() {
        let is_pixels = after.starts_with(b"IDAT");
        if has_pixels && !is_pixels {
            break;
        }
        // The checksum covers the four letters of the chunk's kind, and its data.
        let split = after.split_at_checked((u32::from_be_bytes(*length) as usize).saturating_add(4));
        let Some((chunk, Some((checksum, after)))) =
            split.map(|(chunk, after)| (chunk, after.split_first_chunk()))
        else {
            bail!("{CUT_SHORT}");
        };
        if is_pixels && crc32fast::hash(chunk) != u32::from_be_bytes(*checksum) {
            bail!("its pixels are damaged: their checksum is wrong");
        }
        (rest, has_pixels) = (after, is_pixels);
    }
    Ok(())
}

/// The decoder would fill the rest of a cut JPEG with grey. Segments are stepped over, since one may
/// hold a thumbnail with an end marker of its own.
pub(super) fn jpeg_has_its_end(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    let mut rest = &bytes[2..];
    while let &[0xff, marker @ 0xc0..=0xfe, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == [0xff, 0xd9])
}

/// The file with the end mark that the decoder insists on, or `None` if its pixels are cut short.
pub(super) fn whole_qoi(bytes: &[u8], pixel_count: usize) -> Option<Cow<'_, [u8]>> {
    const HEADER_BYTES: usize = 14;
    const END_MARK: [u8; 8] = [0, 0, 0, 0, 0, 0, 0, 1];
    let (mut offset, mut pixels) = (HEADER_BYTES, 0);
    // The mark would read as eight more pixels.
    let coded = bytes.strip_suffix(&END_MARK).unwrap_or(bytes);
    while pixels < pixel_count {
        let (length, run) = match *coded.get(offset)? {
            0x00..=0x7f => (1, 1),
            0x80..=0xbf => (2, 1),
            run @ 0xc0..=0xfd => (1, usize::from(run & 0x3f) + 1),
            0xfe => (4, 1),
            0xff => (5, 1),
        };
        (offset, pixels) = (offset + length, pixels + run);
    }
    let (coded, rest) = (coded.get(..offset)?, &bytes[offset..]);
    Some(if rest.starts_with(&END_MARK) { bytes.into() } else { [coded, &END_MARK].concat().into() })
}

/// Whether the packets of a run-length coded file add up to its pixels. Other kinds pass.
pub(super) fn tga_has_its_runs(bytes: &[u8], pixel_count: usize) -> bool {
    let Some((header, rest)) = bytes.split_first_chunk::<18>() else { return false };
    let &[id_bytes, has_palette, 9..=11, _, _, low, high, entry_bits, .., pixel_bits, _] = header else {
        return true;
    };
    let bytes_of = |bits: u8| usize::from(bits.div_ceil(8));
    let entries = if has_palette == 1 { u16::from_le_bytes([low, high]) } else { 0 };
    let (mut offset, mut pixels) = (usize::from(id_bytes) + usize::from(entries) * bytes_of(entry_bits), 0);
    while pixels < pixel_count {
        let Some(&packet) = rest.get(offset) else { return false };
        let (is_run, length) = (packet >= 0x80, usize::from(packet & 0x7f) + 1);
        offset += 1 + bytes_of(pixel_bits) * if is_run { 1 } else { length.min(pixel_count - pixels) };
        pixels += length;
    }
    offset <= rest.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_whole_of_a_tga_passes() {
        // An id of one byte and a palette of one colour, then a run of three pixels and two single ones.
        let header = [1, 1, 9, 0, 0, 1, 0, 24, 0, 0, 0, 0, 5, 0, 1, 0, 8, 0];
        let tga = [&header[..], &[7], &[9, 9, 9], &[0x82, 0], &[1, 0, 0]].concat();
        assert!((0..=tga.len()).filter(|&length| tga_has_its_runs(&tga[..length], 5)).eq([tga.len()]));
    }
}
