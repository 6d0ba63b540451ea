//! PCX, read row by row because the crate's whole-picture call passes over a cut file.

use std::io::{self, ErrorKind};

use glam::UVec2;
use pcx::Reader;
use pcx::low_level::header::Version;

use super::CUT_SHORT;
use crate::art::Image;
use crate::art::image::checked_size;
use crate::art::pixels::Pixels;
use crate::base::{Color, Error, Result, bail};

/// What the versions without a palette mean by their 16 colours.
const EGA_COLORS: [u32; 16] = [
    0x000000, 0x0000aa, 0x00aa00, 0x00aaaa, 0xaa0000, 0xaa00aa, 0xaa5500, 0xaaaaaa, 0x555555, 0x5555ff,
    0x55ff55, 0x55ffff, 0xff5555, 0xff55ff, 0xffff55, 0xffffff,
];

/// A marker byte, then 256 colours.
const END_PALETTE_BYTES: usize = 1 + 256 * 3;

pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    let header = Reader::from_mem(bytes).map_err(plainly)?;
    let size = checked_size(header.width().into(), header.height().into())?;
    // Without the palette at the end, so that missing rows are not made up from it.
    let end_palette = if header.palette_length() == Some(256) { END_PALETTE_BYTES } else { 0 };
    let palette = palette(header)?;
    let reader = Reader::from_mem(&bytes[..bytes.len() - end_palette]);
    let colors = reader.and_then(|reader| read_rows(reader, size, &palette)).map_err(plainly)?;
    Ok(Image::whole(Pixels::new(size, colors)))
}

fn palette(mut reader: Reader<io::Cursor<&[u8]>>) -> Result<[Color; 256]> {
    let mut rgb = [[0; 3]; 256];
    let Ok(length) = reader.get_palette(rgb.as_flattened_mut()) else {
        bail!("the palette at its end is missing, so it may be cut short");
    };
    let mut palette = rgb.map(|[r, g, b]| Color::rgb(r, g, b));
    if length == 16 && matches!(reader.header.version, Version::V0 | Version::V3) {
        palette[..16].copy_from_slice(&EGA_COLORS.map(Color::hex));
    }
    Ok(palette)
}

fn read_rows(
    mut reader: Reader<impl io::Read>,
    size: UVec2,
    palette: &[Color; 256],
) -> io::Result<Vec<Color>> {
    let mut colors = Vec::with_capacity(size.element_product() as usize);
    let (mut indices, mut rgb) = (vec![0; size.x as usize], vec![[0; 3]; size.x as usize]);
    for _ in 0..size.y {
        if reader.is_paletted() {
            reader.next_row_paletted(&mut indices)?;
            colors.extend(indices.iter().map(|&index| palette[usize::from(index)]));
        } else {
            reader.next_row_rgb(rgb.as_flattened_mut())?;
            colors.extend(rgb.iter().map(|&[r, g, b]| Color::rgb(r, g, b)));
        }
    }
    Ok(colors)
}

fn plainly(error: io::Error) -> Error {
    if error.kind() == ErrorKind::UnexpectedEof { Error::new(CUT_SHORT) } else { error.into() }
}
