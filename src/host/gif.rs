//! Writes a run as an animated GIF while it goes, holding only the latest picture.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use glam::{IVec2, UVec2};

use crate::art::Image;
use crate::base::{Color, Context, Rect, Result};

/// The shortest frame, in the format's hundredths of a second. Browsers slow down any under 2.
const MIN_DELAY: u64 = 3;

/// The `gif` crate's recommended trade of quality for time, for frames of over 256 colours.
const QUANTIZER_SPEED: i32 = 10;

pub(super) struct GifWriter {
    /// `None` once the file is complete.
    encoder: Option<Encoder<BufWriter<File>>>,
    path: PathBuf,
    latest: Image,
    /// The part of `latest` that differs from the picture before. It waits for its delay to be known.
    changed: Rect,
    /// When `latest` first showed and when a picture was last taken, in hundredths of a second.
    since: u64,
    taken: u64,
}

impl GifWriter {
    pub fn create(path: &Path, first: Image) -> Result<Self> {
        let start = || -> Result<_> {
            let file = BufWriter::new(File::create(path)?);
            let mut encoder = Encoder::new(file, first.width() as u16, first.height() as u16, &[])?;
            encoder.set_repeat(Repeat::Infinite)?;
            Ok(encoder)
        };
        let encoder = Some(start().context(|| cannot_write(path))?);
        let changed = Rect::at((0.0, 0.0), first.size());
        Ok(Self {
            encoder,
            path: path.to_owned(),
            latest: first,
            changed,
            since: 0,
            taken: 0,
        })
    }

    pub fn wants_frame(&self, time: Duration) -> bool {
        hundredths(time) >= self.taken + MIN_DELAY
    }

    pub fn add(&mut self, picture: &Image, time: Duration) -> Result {
        self.taken = hundredths(time);
        let picture = fitted(picture, self.latest.area.size)?;
        if let Some(changed) = difference(&self.latest, &picture) {
            self.write_latest(self.taken)?;
            (self.latest, self.changed, self.since) = (picture, changed, self.taken);
        }
        Ok(())
    }

    pub fn finish(mut self, last: &Image, time: Duration) -> Result {
        self.add(last, time)?;
        self.end()
    }

    fn end(&mut self) -> Result {
        self.write_latest(self.taken)?;
        let Some(encoder) = self.encoder.take() else { return Ok(()) };
        let end = || -> Result { Ok(encoder.into_inner()?.flush()?) };
        end().context(|| cannot_write(&self.path))
    }

    fn write_latest(&mut self, until: u64) -> Result {
        let Some(encoder) = &mut self.encoder else { return Ok(()) };
        let part = self.latest.region(self.changed);
        let over_black = |color: Color| {
            [color.r, color.g, color.b].map(|channel| (u16::from(channel) * u16::from(color.a) / 255) as u8)
        };
        let rgb: Vec<u8> = part.colors().flat_map(over_black).collect();
        let mut frame =
            Frame::from_rgb_speed(part.width() as u16, part.height() as u16, &rgb, QUANTIZER_SPEED);
        (frame.left, frame.top) = (self.changed.x as u16, self.changed.y as u16);
        frame.dispose = DisposalMethod::Keep;
        frame.delay = (until - self.since).clamp(2, u16::MAX.into()) as u16;
        encoder.write_frame(&frame).context(|| cannot_write(&self.path))
    }
}

/// The film of a game that failed or panicked runs up to that moment.
impl Drop for GifWriter {
    fn drop(&mut self) {
        // The game's own failure is the one to report.
        _ = self.end();
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn hundredths(time: Duration) -> u64 {
    (time.as_millis() / 10) as u64
}

/// A GIF has one size, so after the game changes its own the picture is scaled and letterboxed.
fn fitted(picture: &Image, size: UVec2) -> Result<Image> {
    if picture.area.size == size {
        return Ok(picture.clone());
    }
    let step = (picture.size() / size.as_vec2()).max_element();
    Image::from_fn(size.x, size.y, |x, y| {
        let from_center = IVec2::new(x, y).as_vec2() + 0.5 - size.as_vec2() / 2.0;
        let source = picture.size() / 2.0 + from_center * step;
        picture.pixel(source.floor().as_ivec2()).unwrap_or(Color::BLACK)
    })
}

/// The rectangle around all pixels that differ.
fn difference(old: &Image, new: &Image) -> Option<Rect> {
    let (mut start, mut end) = (UVec2::MAX, UVec2::ZERO);
    for (y, (old, new)) in old.rows().zip(new.rows()).enumerate() {
        let differs = |&x: &usize| old[x] != new[x];
        if let (Some(first), Some(last)) = ((0..old.len()).find(differs), (0..old.len()).rfind(differs)) {
            start = start.min(UVec2::new(first as u32, y as u32));
            end = end.max(UVec2::new(last as u32, y as u32) + 1);
        }
    }
    (end != UVec2::ZERO).then(|| Rect::at(start.as_vec2(), (end - start).as_vec2()))
}
