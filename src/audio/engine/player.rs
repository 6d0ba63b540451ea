//! Plays one sound on the audio thread. kira's own sounds fade and pause with a single level, so that each
//! ends the other, and they stream only where there are threads.

use std::convert::Infallible;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::Vec2;
use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::info::Info;
use kira::sound::SoundData;
use kira::{Frame, Panning, interpolate_frame};

use super::streamer::Streamer;
use crate::audio::progress::{Progress, Wishes};
use crate::audio::recording::Content;
use crate::audio::sound::Sound;
use crate::audio::voice::Performer;

/// A play for kira to start.
pub(super) struct Cue {
    pub sound: Sound,
    pub wishes: Wishes,
}

/// The game's end of a play.
pub(super) struct Remote {
    writer: CommandWriter<Wishes>,
    has_ended: Arc<AtomicBool>,
}

impl Performer for Remote {
    fn follow(&mut self, wishes: Wishes) {
        self.writer.write(wishes);
    }

    fn has_ended(&self) -> bool {
        self.has_ended.load(Ordering::Relaxed)
    }
}

impl SoundData for Cue {
    type Error = Infallible;
    type Handle = Remote;

    fn into_sound(self) -> Result<(Box<dyn kira::sound::Sound>, Remote), Infallible> {
        let (writer, reader) = command_writer_and_reader();
        let remote = Remote { writer, has_ended: Arc::default() };
        let progress = Progress::new(self.wishes);
        let player = Player {
            reader,
            gains: gains(&progress),
            progress,
            sample_rate: self.sound.recording.sample_rate.into(),
            resampler: Resampler::new(&self.sound, self.wishes.looping),
            has_ended: remote.has_ended.clone(),
        };
        Ok((Box::new(player), remote))
    }
}

/// The audio thread's end of a play.
struct Player {
    reader: CommandReader<Wishes>,
    progress: Progress,
    /// What the last sample's left and right were multiplied by.
    gains: Frame,
    sample_rate: f64,
    resampler: Resampler,
    has_ended: Arc<AtomicBool>,
}

impl kira::sound::Sound for Player {
    fn on_start_processing(&mut self) {
        if let Some(wishes) = self.reader.read() {
            self.progress.follow(wishes);
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _info: &Info) {
        out.fill(Frame::ZERO);
        if !self.finished() {
            let step = self.progress.advance(dt * out.len() as f64);
            let count = (step.seconds / dt).round() as usize;
            let (start, end) = (self.gains, gains(&self.progress));
            let (speed, looping) = (self.sample_rate * step.pitch * dt, self.progress.is_looping());
            for (index, frame) in out.iter_mut().take(count).enumerate() {
                let gains = start + (end - start) * ((index + 1) as f32 / count as f32);
                let sample = self.resampler.next(speed, looping);
                *frame = Frame::new(sample.left * gains.left, sample.right * gains.right);
            }
            self.gains = end;
        }
        self.has_ended.store(self.finished(), Ordering::Relaxed);
    }

    fn finished(&self) -> bool {
        self.progress.has_ended() || self.resampler.has_ended()
    }
}

fn gains(progress: &Progress) -> Frame {
    Frame::from_mono(progress.volume()).panned(Panning(progress.pan()))
}

enum Samples {
    Decoded(Arc<[Vec2]>),
    Streamed(Box<Streamer>),
}

/// Goes through a sound, and round its loop, at any speed.
struct Resampler {
    samples: Samples,
    length: usize,
    looped: Range<usize>,
    /// The sample before the position, the one at it, and the two after.
    window: [Frame; 4],
    /// How far the position is past its sample, from 0 to 1.
    fraction: f64,
    /// The next sample for the window. It goes on past the end while the window empties.
    next: usize,
}

impl Resampler {
    fn new(sound: &Sound, looping: bool) -> Self {
        let (length, looped) = (sound.recording.length, sound.looped_samples());
        let samples = match &sound.recording.content {
            Content::Decoded(frames) => Samples::Decoded(frames.clone()),
            Content::Streamed(source) => Samples::Streamed(Box::new(Streamer::new(source, looped.clone()))),
        };
        let mut resampler = Self {
            samples,
            length,
            looped,
            window: [Frame::ZERO; 4],
            fraction: 0.0,
            next: 0,
        };
        (0..3).for_each(|_| resampler.shift(looping));
        resampler
    }

    /// Gives the level at the position, and moves on by `speed` samples.
    fn next(&mut self, speed: f64, looping: bool) -> Frame {
        let [before, at, after, last] = self.window;
        let level = interpolate_frame(before, at, after, last, self.fraction as f32);
        self.fraction += speed;
        while self.fraction >= 1.0 {
            self.fraction -= 1.0;
            self.shift(looping);
        }
        level
    }

    fn shift(&mut self, looping: bool) {
        if looping && (self.next == self.looped.end || self.next >= self.length) {
            self.next = self.looped.start;
        }
        let sample = match &mut self.samples {
            _ if self.next >= self.length => Vec2::ZERO,
            Samples::Decoded(frames) => frames[self.next],
            Samples::Streamed(streamer) => streamer.sample(self.next, looping),
        };
        // One NaN would spread through the whole mix.
        let finite = |level: f32| if level.is_finite() { level.clamp(-16.0, 16.0) } else { 0.0 };
        let [_, at, after, last] = self.window;
        self.window = [at, after, last, Frame::new(finite(sample.x), finite(sample.y))];
        self.next += 1;
    }

    fn has_ended(&self) -> bool {
        self.next >= self.length + self.window.len()
    }
}
