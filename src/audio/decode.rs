//! WAV and Ogg Vorbis files as kira's frames.

use std::io::Cursor;
use std::sync::Arc;

use kira::Frame;
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use kira::sound::streaming::StreamingSoundData;

use super::sound::{check_length, check_sample_rate};
use crate::base::{Context, Result, bail};

const ADVICE: &str = "the sound is broken, or is not mono or stereo PCM or Vorbis";

#[derive(Clone)]
pub(super) struct Samples {
    sample_rate: u32,
    frames: Arc<[Frame]>,
}

impl Samples {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        // In a debug build, a broken header can overflow the decoders' arithmetic.
        std::panic::catch_unwind(|| Self::decode_or_panic(bytes)).unwrap_or_else(|_| bail!("{ADVICE}"))
    }

    fn decode_or_panic(bytes: &[u8]) -> Result<Self> {
        // Opening a stream reads only the stated length, so a long file is refused at once.
        if let Ok(stream) = StreamingSoundData::from_cursor(Cursor::new(bytes.to_vec())) {
            check_length(stream.num_frames())?;
        }
        let data = StaticSoundData::from_cursor(Cursor::new(bytes)).context(|| ADVICE)?;
        check_sample_rate(data.sample_rate)?;
        check_length(data.frames.len())?;
        Ok(Self::new(data.sample_rate, data.frames))
    }

    pub fn mono(sample_rate: u32, samples: &[f32]) -> Self {
        Self::new(sample_rate, samples.iter().copied().map(Frame::from_mono).collect())
    }

    fn new(sample_rate: u32, mut frames: Arc<[Frame]>) -> Self {
        // One NaN would spread through the whole mix.
        let finite = |sample: f32| if sample.is_finite() { sample.clamp(-16.0, 16.0) } else { 0.0 };
        for frame in Arc::make_mut(&mut frames) {
            *frame = Frame::new(finite(frame.left), finite(frame.right));
        }
        Self { sample_rate, frames }
    }

    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    pub fn to_data(&self, settings: StaticSoundSettings) -> StaticSoundData {
        StaticSoundData {
            sample_rate: self.sample_rate,
            frames: self.frames.clone(),
            settings,
            slice: None,
        }
    }
}
