//! Animated GIF, timed as browsers time it.

use std::io::{Cursor, Read};
use std::time::Duration;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use crate::art::image::checked_size;
use crate::art::{Image, Repeat, SheetFrame, SpriteSheet};
use crate::base::{Context, Result, bail};
use crate::formats::bitmap::plainly;
use crate::formats::bitmap::unused::plain_gif;
use crate::formats::frames::{PIXELS_WORTH_A_CHECK, check_total_pixels};
use crate::formats::refusals::CUT_SHORT;

/// Browsers take a delay this short to mean that none was chosen.
const TOO_SHORT: Duration = Duration::from_millis(10);

/// As in an Aseprite file.
const MAX_FRAMES: usize = 65_535;

/// No code of the compression stands for more, and the longest take more than a byte.
const MOST_PIXELS_A_BYTE: usize = 4096;

/// Ends a file. Some encoders leave it out.
const TRAILER: &[u8] = b";";

pub(super) fn sheet(bytes: &[u8]) -> Result<SpriteSheet> {
    decode(&plain_gif(bytes)).context(|| "cannot decode this GIF image")
}

fn decode(bytes: &[u8]) -> Result<SpriteSheet> {
    let (count, repeat) = survey(bytes)?;
    let mut frames = Vec::new();
    for frame in GifDecoder::new(Cursor::new(bytes)).map_err(plainly)?.into_frames().take(count) {
        let frame = frame.map_err(plainly).context(|| format!("frame {}", frames.len()))?;
        let time = Some(Duration::from(frame.delay())).filter(|&time| time > TOO_SHORT);
        let rgba = frame.into_buffer();
        let image = Image::from_rgba(rgba.width(), rgba.height(), rgba.into_raw())?;
        frames.push(SheetFrame::new(image, time.unwrap_or_default()));
    }
    if frames.is_empty() {
        bail!("it has no frames");
    }
    Ok(SpriteSheet { repeat, ..SpriteSheet::new(frames) })
}

/// Checks the limits and finds the number of frames and of loops, without painting any pixels.
fn survey(bytes: &[u8]) -> Result<(usize, Repeat)> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes.chain(TRAILER)).or_else(complaint)?;
    let area =
        |width: u16, height: u16| checked_size(width.into(), height.into()).map(|size| size.x * size.y);
    let screen = area(decoder.width(), decoder.height())?;
    if screen == 0 {
        bail!("it has no pixels");
    }
    let (mut count, mut pixels) = (0, 0);
    while let Some(frame) = decoder.next_frame_info().or_else(complaint)? {
        count += 1;
        let drawn = area(frame.width, frame.height)?;
        if drawn as usize / MOST_PIXELS_A_BYTE > bytes.len() {
            bail!("{} bytes cannot hold {}x{} pixels", bytes.len(), frame.width, frame.height);
        }
        pixels += u64::from(screen.max(drawn));
        if count > MAX_FRAMES {
            bail!("it has more than the limit of {MAX_FRAMES} frames");
        }
    }
    check_total_pixels(pixels)?;
    if pixels > PIXELS_WORTH_A_CHECK {
        check_compression(bytes, count)?;
    }
    let repeat = match decoder.repeat() {
        gif::Repeat::Infinite => Repeat::Forever,
        gif::Repeat::Finite(again) => Repeat::Times(1 + u32::from(again)),
    };
    Ok((count, repeat))
}

fn check_compression(bytes: &[u8], count: usize) -> Result {
    let mut options = gif::DecodeOptions::new();
    options.set_memory_limit(gif::MemoryLimit::Unlimited);
    let mut decoder = options.read_info(bytes.chain(TRAILER)).or_else(complaint)?;
    for index in 0..count {
        decoder.read_next_frame().or_else(complaint).context(|| format!("frame {index}"))?;
    }
    Ok(())
}

fn complaint<T>(error: gif::DecodingError) -> Result<T> {
    match error {
        // Reading from memory can fail in no other way.
        gif::DecodingError::UnexpectedEof | gif::DecodingError::Io(_) => bail!("{CUT_SHORT}"),
        other => Err(other.into()),
    }
}
