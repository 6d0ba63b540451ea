//! PCX, over the crate's header and run-length readers: its whole-picture call passes over a cut file,
//! and knows neither an alpha plane nor padding after the palette.

use std::io::{self, Read};

use glam::UVec2;
use pcx::low_level::header::Version;
use pcx::low_level::rle::Decompressor;
use pcx::low_level::{Header, PALETTE_START};

use crate::art::Image;
use crate::art::image::checked_size;
use crate::art::pixels::Pixels;
use crate::base::{Color, Result, bail};
use crate::formats::refusals::CUT_SHORT;

/// What the versions without a palette mean by their 16 colours.
const EGA_COLORS: [u32; 16] = [
    0x000000, 0x0000aa, 0x00aa00, 0x00aaaa, 0xaa0000, 0xaa00aa, 0xaa5500, 0xaaaaaa, 0x555555, 0x5555ff,
    0x55ff55, 0x55ffff, 0xff5555, 0xff55ff, 0xffff55, 0xffffff,
];

const HEADER_BYTES: usize = 128;
// Places in the header.
const DEPTH: usize = 3;
const PLANES: usize = 65;
const PALETTE_KIND: usize = 68;

const GRAY_PALETTE: u8 = 2;
/// A marker byte, then 256 colours.
const END_PALETTE_BYTES: usize = 1 + 256 * 3;

/// Reads the header, and checks the size that it gives.
pub(super) fn open(bytes: &[u8]) -> Result<(Header, UVec2)> {
    let Some(mut fields) = bytes.first_chunk::<HEADER_BYTES>().copied() else { bail!("{CUT_SHORT}") };
    // The crate checks the header, but must not see that there is an alpha plane.
    let planes = fields[PLANES];
    if (planes, fields[DEPTH]) == (4, 8) {
        fields[PLANES] = 3;
    }
    let header = Header { number_of_color_planes: planes, ..Header::load(&mut &fields[..])? };
    let size = checked_size(header.size.0.into(), header.size.1.into())?;
    Ok((header, size))
}

pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    let (header, size) = open(bytes)?;
    let (fields, data) = bytes.split_at(HEADER_BYTES);
    let (lane, planes) = (usize::from(header.lane_length), usize::from(header.number_of_color_planes));

    // A first pass finds where the rows end. Some writers leave out the last one's padding.
    let length = (lane * planes) as u64 * u64::from(size.y) - u64::from(header.lane_padding());
    let mut after_rows = data;
    if io::copy(&mut unpacked(&header, &mut after_rows).take(length), &mut io::sink()).ok() != Some(length) {
        bail!("{CUT_SHORT}");
    }
    let palette = match (planes, header.bit_depth) {
        (1, 8) => end_palette(after_rows, fields[PALETTE_KIND] == GRAY_PALETTE)?,
        (_, 8) => Vec::new(),
        _ => header_palette(&header),
    };

    let mut rows = unpacked(&header, data).take(length).chain(io::repeat(0));
    let (mut row, mut colors) = (vec![0; lane * planes], Vec::with_capacity(size.element_product() as usize));
    let depth = usize::from(header.bit_depth);
    for _ in 0..size.y {
        rows.read_exact(&mut row)?;
        colors.extend((0..size.x as usize).map(|x| {
            let sample = |plane| row[plane * lane + x * depth / 8] << (x * depth % 8) >> (8 - depth);
            match (planes, depth) {
                (3, 8) => Color::rgb(sample(0), sample(1), sample(2)),
                (4, 8) => Color::rgba(sample(0), sample(1), sample(2), sample(3)),
                _ => palette[(0..planes).map(|plane| usize::from(sample(plane)) << plane).sum::<usize>()],
            }
        }));
    }
    Ok(Image::whole(Pixels::new(size, colors)))
}

fn unpacked<'a>(header: &Header, data: impl Read + 'a) -> Box<dyn Read + 'a> {
    if header.is_compressed { Box::new(Decompressor::new(data)) } else { Box::new(data) }
}

fn header_palette(header: &Header) -> Vec<Color> {
    let has_none = matches!(header.version, Version::V0 | Version::V3);
    match header.palette_length() {
        // Many writers of black and white leave the palette blank.
        Some(2) if has_none || header.palette[0] == header.palette[1] => vec![Color::BLACK, Color::WHITE],
        Some(16) if has_none => EGA_COLORS.map(Color::hex).into(),
        _ => header.palette.map(|[r, g, b]| Color::rgb(r, g, b)).into(),
    }
}

/// It ends the file, unless a transfer padded that to whole blocks.
fn end_palette(after_rows: &[u8], is_gray: bool) -> Result<Vec<Color>> {
    let mut candidates = after_rows.windows(END_PALETTE_BYTES);
    let is_marked = |bytes: &&[u8]| bytes[0] == PALETTE_START;
    match candidates.next_back().filter(is_marked).or_else(|| candidates.find(is_marked)) {
        Some(bytes) => Ok(bytes[1..].as_chunks().0.iter().map(|&[r, g, b]| Color::rgb(r, g, b)).collect()),
        None if is_gray => Ok((0..=u8::MAX).map(|gray| Color::rgb(gray, gray, gray)).collect()),
        None => bail!("the palette at its end is missing, so it may be cut short"),
    }
}
