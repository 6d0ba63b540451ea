//! Decodes a long sound as it plays, a packet at a time. The file is in memory, so nothing waits for a disk
//! or a thread, and a test and a browser get the same samples as a device.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use crate::audio::file::{Decoder, Source};
use crate::base::Result;

/// A loop of up to this many samples (2 MiB) is kept once it has been heard.
const LONGEST_KEPT_LOOP: usize = 1 << 18;

/// Vorbis and MP3 packets build on those before them, so decoding starts this many samples early.
const RUN_UP: usize = 1 << 14;

/// The samples of silence that stand for a packet after the decoder has failed.
const SILENT_PACKET: usize = 1024;

pub(super) struct Streamer {
    source: Arc<Source>,
    looped: Range<usize>,
    tape: Tape,
    /// For a long loop, a second tape that is wound to its start little by little, so that the turn is no
    /// more work than any other moment.
    spare: Option<Tape>,
    /// How far the spare should have come.
    wound: usize,
    /// A short loop's samples.
    kept: Vec<Vec2>,
}

impl Streamer {
    pub fn new(source: &Arc<Source>, looped: Range<usize>) -> Self {
        let kept = Vec::with_capacity(if looped.len() <= LONGEST_KEPT_LOOP { looped.len() } else { 0 });
        Self {
            source: source.clone(),
            looped,
            tape: Tape::new(source),
            spare: None,
            wound: 0,
            kept,
        }
    }

    /// `index` follows the last one, or is the start of the loop.
    pub fn sample(&mut self, index: usize, looping: bool) -> Vec2 {
        if let Some(&sample) = index.checked_sub(self.looped.start).and_then(|index| self.kept.get(index)) {
            return sample;
        }
        if index < self.tape.start {
            self.tape = self.spare.take().unwrap_or_else(|| Tape::new(&self.source));
            self.wound = 0;
        }
        self.tape.wind(index, index);
        let sample = self.tape.samples[index - self.tape.start];
        if self.looped.len() > LONGEST_KEPT_LOOP {
            if looping {
                self.wind_spare();
            }
        } else if self.looped.contains(&index) {
            self.kept.push(sample);
        }
        sample
    }

    /// Keeps a pace at which the spare is ready within one lap.
    fn wind_spare(&mut self) {
        self.wound = (self.wound + 1 + self.looped.start / self.looped.len()).min(self.looped.start);
        self.spare.get_or_insert_with(|| Tape::new(&self.source)).wind(self.wound, self.looped.start);
    }
}

/// A decoder that only goes forward. Each packet takes the time that was counted for it at loading, so a
/// damaged one is silence.
struct Tape {
    /// `None` after its last packet.
    decoder: Option<Decoder>,
    /// The last packet's, if it was decoded.
    samples: Vec<Vec2>,
    /// Where in the sound `samples` start.
    start: usize,
}

impl Tape {
    fn new(source: &Source) -> Self {
        Self {
            decoder: Decoder::guard(|| Decoder::open(source)).ok(),
            samples: Vec::new(),
            start: 0,
        }
    }

    /// Reads up to the packet that holds sample `index`. Those well before `wanted` are not decoded.
    fn wind(&mut self, index: usize, wanted: usize) {
        while self.start + self.samples.len() <= index {
            self.start += self.samples.len();
            self.samples.clear();
            if !Decoder::guard(|| self.read_packet(wanted)).unwrap_or(false) {
                self.decoder = None;
                self.samples.resize(SILENT_PACKET, Vec2::ZERO);
            }
        }
    }

    /// Gives false at the end.
    fn read_packet(&mut self, wanted: usize) -> Result<bool> {
        let Some(decoder) = &mut self.decoder else { return Ok(false) };
        let Some(packet) = decoder.next_packet()? else { return Ok(false) };
        let length = decoder.length_of(&packet);
        if self.start + length + RUN_UP > wanted {
            decoder.append(&packet, &mut self.samples);
            self.samples.resize(length, Vec2::ZERO);
        } else {
            self.start += length;
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::file::test_sources;
    use crate::audio::recording::{Content, Recording};

    #[test]
    fn a_tape_gives_the_decoded_samples_from_wherever_it_is_wound_to() {
        for ((name, source), (_, copy)) in test_sources().zip(test_sources()) {
            let Content::Decoded(expected) = Recording::read(copy).unwrap().0.content else {
                panic!("{name}")
            };
            for start in [0, expected.len() * 2 / 3] {
                let mut tape = Tape::new(&source);
                for index in start..expected.len() {
                    tape.wind(index, index);
                    assert_eq!(tape.samples[index - tape.start], expected[index], "{name} at {index}");
                }
            }
        }
    }
}
