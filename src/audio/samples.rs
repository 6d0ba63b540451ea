//! A decoded sound, as kira's frames.

use std::sync::Arc;

use kira::Frame;
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};

#[derive(Clone)]
pub(super) struct Samples {
    sample_rate: u32,
    frames: Arc<[Frame]>,
}

impl Samples {
    pub fn new(sample_rate: u32, mut frames: Vec<Frame>) -> Self {
        // One NaN would spread through the whole mix.
        let finite = |sample: f32| if sample.is_finite() { sample.clamp(-16.0, 16.0) } else { 0.0 };
        for frame in &mut frames {
            *frame = Frame::new(finite(frame.left), finite(frame.right));
        }
        Self { sample_rate, frames: frames.into() }
    }

    pub fn mono(sample_rate: u32, samples: &[f32]) -> Self {
        Self::new(sample_rate, samples.iter().copied().map(Frame::from_mono).collect())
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
