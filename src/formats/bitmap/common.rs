//! The formats that the `image` crate decodes, with the checks that it leaves out.

use std::io::{Cursor, ErrorKind};

use glam::UVec2;
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, ImageResult};

use super::unused::{plain_gif, plain_jpeg, plain_png, plain_webp};
use super::wholeness::{check_png_chunks, jpeg_has_its_end, tga_has_its_runs, whole_qoi};
use crate::art::Image;
use crate::art::image::{MAX_SIDE, checked_size};
use crate::base::{Error, Result, bail};
use crate::formats::refusals::CUT_SHORT;

/// How many pixels are turned into RGBA at a time.
const STRIP_PIXELS: usize = 1 << 14;

/// Reads the header, and checks the size that it gives.
pub(super) fn open(bytes: &[u8], format: ImageFormat) -> Result<(impl ImageDecoder, UVec2)> {
    if format == ImageFormat::Jpeg && !jpeg_has_its_end(bytes) {
        bail!("{CUT_SHORT}");
    }
    let plain = match format {
        ImageFormat::Gif => plain_gif(bytes),
        ImageFormat::Jpeg => plain_jpeg(bytes),
        ImageFormat::Png => plain_png(bytes),
        ImageFormat::WebP => plain_webp(bytes),
        _ => bytes.into(),
    };
    let decoder = ImageReader::with_format(Cursor::new(plain), format).into_decoder().map_err(plainly)?;
    let (width, height) = decoder.dimensions();
    let size = checked_size(width, height)?;
    if size.min_element() == 0 {
        bail!("it is {width}x{height}, so it has no pixels");
    }
    if format == ImageFormat::Png {
        check_png_chunks(bytes)?;
    }
    // Each block of 8x8 takes at least a bit, and the decoder would make up the missing ones.
    if format == ImageFormat::Jpeg && bytes.len() < size.element_product() as usize / (64 * 8) {
        bail!("{} bytes cannot hold {width}x{height} pixels", bytes.len());
    }
    Ok((decoder, size))
}

pub(super) fn decode(bytes: &[u8], format: ImageFormat) -> Result<Image> {
    let (decoder, size) = open(bytes, format)?;
    let count = size.element_product() as usize;
    let rgba = match format {
        ImageFormat::Qoi => {
            let Some(whole) = whole_qoi(bytes, count) else { bail!("{CUT_SHORT}") };
            read_rgba(open(&whole, format)?.0, count)
        }
        ImageFormat::Tga if !tga_has_its_runs(bytes, count) => bail!("{CUT_SHORT}"),
        _ => read_rgba(decoder, count),
    };
    Image::from_rgba(size.x, size.y, rgba.map_err(plainly)?)
}

/// Converts within one buffer, since a whole second copy would double the memory that loading takes.
/// The file's pixels lie at its end, where the RGBA that is written from the start never overtakes them.
fn read_rgba(decoder: impl ImageDecoder, count: usize) -> ImageResult<Vec<u8>> {
    let color = decoder.color_type();
    let pixel_bytes = usize::from(color.bytes_per_pixel());
    let mut bytes = vec![0; count * pixel_bytes.max(4)];
    let start = bytes.len() - count * pixel_bytes;
    decoder.read_image(&mut bytes[start..])?;
    if color == ColorType::Rgba8 {
        return Ok(bytes);
    }
    for first in (0..count).step_by(STRIP_PIXELS) {
        let length = STRIP_PIXELS.min(count - first) * pixel_bytes;
        let strip = Strip { color, bytes: &bytes[start + first * pixel_bytes..][..length] };
        let rgba = DynamicImage::from_decoder(strip)?.into_rgba8().into_raw();
        bytes[4 * first..][..rgba.len()].copy_from_slice(&rgba);
    }
    bytes.truncate(4 * count);
    Ok(bytes)
}

/// Decoded pixels as a picture of one row, which the crate can then convert from any colour type.
struct Strip<'a> {
    color: ColorType,
    bytes: &'a [u8],
}

impl ImageDecoder for Strip<'_> {
    fn dimensions(&self) -> (u32, u32) {
        (self.bytes.len() as u32 / u32::from(self.color.bytes_per_pixel()), 1)
    }

    fn color_type(&self) -> ColorType {
        self.color
    }

    fn read_image(self, buffer: &mut [u8]) -> ImageResult<()> {
        buffer.copy_from_slice(self.bytes);
        Ok(())
    }

    fn read_image_boxed(self: Box<Self>, buffer: &mut [u8]) -> ImageResult<()> {
        (*self).read_image(buffer)
    }
}

/// The decoder's complaint, without its wrapping.
pub(in crate::formats) fn plainly(error: ImageError) -> Error {
    match &error {
        ImageError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => Error::new(CUT_SHORT),
        ImageError::Decoding(cause) => match std::error::Error::source(cause) {
            Some(cause) => Error::new(cause),
            None => Error::new(cause),
        },
        ImageError::Limits(_) => Error::new(format_args!("it is larger than the limit of {MAX_SIDE} a side")),
        _ => Error::new(error),
    }
}
