//! Writes a run as an animated GIF while it goes, holding only the latest picture.

use std::io::{BufWriter, IntoInnerError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use glam::{IVec2, UVec2};

use crate::art::Image;
use crate::base::files::shown;
use crate::base::output::Output;
use crate::base::{Color, Context, Error, Rect, Result, warn_aloud};

/// The shortest frame, in the format's hundredths of a second. Browsers slow down any under 2.
const MIN_DELAY: u64 = 3;

/// The `gif` crate's recommended trade of quality for time, for frames of over 256 colours.
const QUANTIZER_SPEED: i32 = 10;

/// The GIF of a run. If it cannot be written the run goes on, and the file stays as it was.
pub(super) struct Film {
    path: PathBuf,
    /// `None` until the first picture, and after a failure.
    writer: Option<GifWriter>,
    failure: Option<Error>,
}

impl Film {
    pub fn new(path: PathBuf) -> Self {
        Self { path, writer: None, failure: None }
    }

    pub fn wants_frame(&self, time: Duration) -> bool {
        let is_due = |writer: &GifWriter| hundredths(time) >= writer.taken + MIN_DELAY;
        self.failure.is_none() && self.writer.as_ref().is_none_or(is_due)
    }

    pub fn add(&mut self, picture: Image, time: Duration) {
        let added = match &mut self.writer {
            Some(writer) => writer.add(&picture, time),
            None if self.failure.is_some() => return,
            None => GifWriter::create(&self.path, picture).map(|writer| self.writer = Some(writer)),
        };
        if let Err(error) = added {
            warn_aloud!("cannot write {}: {error}; the game plays on unfilmed", shown(&self.path));
            (self.writer, self.failure) = (None, Some(error));
        }
    }

    pub fn finish(self) -> Result {
        let finished = self.failure.map_or_else(|| self.writer.map_or(Ok(()), GifWriter::finish), Err);
        finished.context(|| format!("cannot write {}", shown(&self.path)))
    }
}

struct GifWriter {
    encoder: Encoder<BufWriter<Output>>,
    latest: Image,
    /// The part of `latest` that differs from the picture before. It waits for its delay to be known.
    changed: Rect,
    /// When `latest` first showed and when a picture was last taken, in hundredths of a second.
    since: u64,
    taken: u64,
}

impl GifWriter {
    fn create(path: &Path, first: Image) -> Result<Self> {
        let file = BufWriter::new(Output::create(path)?);
        let mut encoder = Encoder::new(file, first.width() as u16, first.height() as u16, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        let changed = Rect::at((0.0, 0.0), first.size());
        Ok(Self { encoder, latest: first, changed, since: 0, taken: 0 })
    }

    fn add(&mut self, picture: &Image, time: Duration) -> Result {
        self.taken = hundredths(time);
        let picture = fitted(picture, self.latest.area.size)?;
        if let Some(changed) = difference(&self.latest, &picture) {
            self.write_latest(self.taken)?;
            (self.latest, self.changed, self.since) = (picture, changed, self.taken);
        }
        Ok(())
    }

    fn finish(mut self) -> Result {
        self.write_latest(self.taken)?;
        let mut output = self.encoder.into_inner()?.into_inner().map_err(IntoInnerError::into_error)?;
        Ok(output.publish()?)
    }

    fn write_latest(&mut self, until: u64) -> Result {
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
        Ok(self.encoder.write_frame(&frame)?)
    }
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
