//! A sound's samples, or the file that they will come from.

use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;

use super::file::{Decoder, Source};
use super::limits::check_length;
use crate::base::Result;

/// A longer file is decoded as it plays. This is 22 seconds at 48 kHz, and 8 MiB.
const MOST_DECODED: usize = 1 << 20;

#[derive(Clone)]
pub(super) struct Recording {
    pub sample_rate: u32,
    /// In samples per channel.
    pub length: usize,
    #[cfg(feature = "audio")]
    pub content: Content,
}

#[derive(Clone)]
#[cfg_attr(not(feature = "audio"), expect(dead_code, reason = "only the length is kept"))]
pub(super) enum Content {
    /// Left is `x` and right is `y`.
    Decoded(Arc<[Vec2]>),
    Streamed(Arc<Source>),
}

impl Recording {
    pub fn mono(sample_rate: u32, samples: &[f32]) -> Self {
        let frames = samples.iter().copied().map(Vec2::splat).collect();
        Self::new(sample_rate, samples.len(), Content::Decoded(frames))
    }

    /// Also tells whether part of the sound was lost.
    pub fn read(source: Source) -> Result<(Self, bool)> {
        Decoder::guard(|| {
            let (length, is_damaged) = measure(&source)?;
            if length <= MOST_DECODED {
                return Self::decode(&source, length);
            }
            let sample_rate = first_samples(&source)?.sample_rate();
            Ok((Self::new(sample_rate, length, Content::Streamed(source.into())), is_damaged))
        })
    }

    pub fn time_of(&self, sample: usize) -> Duration {
        Duration::from_secs(sample as u64) / self.sample_rate
    }

    /// The nearest sample, or the length for a time past the end.
    pub fn sample_at(&self, time: Duration) -> usize {
        ((time.as_secs_f64() * f64::from(self.sample_rate)).round() as usize).min(self.length)
    }

    fn decode(source: &Source, expected_length: usize) -> Result<(Self, bool)> {
        let (mut decoder, mut frames) = (Decoder::open(source)?, Vec::with_capacity(expected_length));
        while let Some(packet) = decoder.next_packet()? {
            decoder.append(&packet, &mut frames);
            check_length(frames.len() as u64)?;
        }
        frames.truncate(source.length.unwrap_or(usize::MAX));
        let is_damaged = decoder.is_damaged(frames.len());
        if frames.is_empty() && is_damaged {
            return Err(decoder.into_error());
        }
        Ok((Self::new(decoder.sample_rate(), frames.len(), Content::Decoded(frames.into())), is_damaged))
    }

    #[cfg_attr(not(feature = "audio"), expect(unused_variables, reason = "only the length is kept"))]
    fn new(sample_rate: u32, length: usize, content: Content) -> Self {
        Self {
            sample_rate,
            length,
            #[cfg(feature = "audio")]
            content,
        }
    }
}

/// The length, and whether packets are missing. Headers can be wrong or silent about it, and counting
/// the packets is much quicker than decoding them.
fn measure(source: &Source) -> Result<(usize, bool)> {
    let (mut decoder, mut length) = (Decoder::open(source)?, 0_usize);
    while let Some(packet) = decoder.next_packet()? {
        length = length.saturating_add(decoder.length_of(&packet));
        check_length(length as u64)?;
    }
    Ok((length.min(source.length.unwrap_or(length)), decoder.is_damaged(length)))
}

/// A decoder that has given some samples, or an error if none can be had.
fn first_samples(source: &Source) -> Result<Decoder> {
    let (mut decoder, mut frames) = (Decoder::open(source)?, Vec::new());
    while frames.is_empty() {
        match decoder.next_packet()? {
            Some(packet) => decoder.append(&packet, &mut frames),
            None => return Err(decoder.into_error()),
        }
    }
    Ok(decoder)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::file::test_sources;

    #[test]
    fn counting_packets_gives_the_length_that_decoding_does() {
        for (name, source) in test_sources() {
            let (recording, is_damaged) = Recording::decode(&source, 0).unwrap();
            assert_eq!(measure(&source).unwrap(), (recording.length, is_damaged), "{name}");
        }
    }
}
