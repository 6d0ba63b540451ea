//! A bus's volume and low-pass filter.

use std::time::Duration;

use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::effect::{Effect, EffectBuilder};
use kira::info::Info;
use kira::{Frame, Tween};

use crate::audio::command::BusSettings;
use crate::audio::glide::{Aim, Glide, amplitude, decibels};
use crate::audio::limits::CUTOFFS;

/// With it kira's filter is a Butterworth one: flat below the cutoff, and 3 dB down at it.
const RESONANCE: f64 = (2.0 - std::f64::consts::SQRT_2) / 1.9;

/// The highest cutoff at which the filter is stable, as a part of the sample rate.
const HIGHEST_CUTOFF: f64 = 0.45;

/// The filter runs unheard for this long when it comes on.
const SETTLING_SAMPLES: usize = 128;

#[derive(Clone, Copy)]
struct Aims {
    decibels: Aim,
    /// How many octaves the cutoff is below the top, so that a sweep is even to the ear.
    depth: Aim,
}

/// The game's end of a strip.
pub(super) struct StripHandle {
    aims: Aims,
    writer: CommandWriter<Aims>,
}

impl StripHandle {
    pub fn new() -> (Self, Box<dyn Effect>) {
        let (writer, reader) = command_writer_and_reader();
        let (filter, filter_handle) = FilterBuilder::new().resonance(RESONANCE).build();
        let (decibels, depth) = (Glide::at(0.0), Glide::at(0.0));
        let strip = Strip { reader, decibels, depth, filter, filter_handle, filtered: Vec::new() };
        (Self { aims: Aims { decibels: Aim::new(0.0), depth: Aim::new(0.0) }, writer }, Box::new(strip))
    }

    pub fn adjust(&mut self, settings: &BusSettings, fade: Duration) {
        if let Some(volume) = settings.volume {
            self.aims.decibels.ask(decibels(volume), fade);
        }
        if let Some(cutoff) = settings.cutoff {
            self.aims.depth.ask((CUTOFFS.end / cutoff).log2(), fade);
        }
        self.writer.write(self.aims);
    }
}

/// The audio thread's end of a strip.
struct Strip {
    reader: CommandReader<Aims>,
    decibels: Glide,
    depth: Glide,
    filter: Box<dyn Effect>,
    filter_handle: FilterHandle,
    filtered: Vec<Frame>,
}

impl Effect for Strip {
    fn init(&mut self, _sample_rate: u32, buffer_size: usize) {
        self.filtered.reserve(buffer_size);
    }

    fn on_start_processing(&mut self) {
        if let Some(aims) = self.reader.read() {
            self.decibels.follow(aims.decibels);
            self.depth.follow(aims.depth);
        }
    }

    fn process(&mut self, frames: &mut [Frame], dt: f64, info: &Info) {
        let (count, seconds) = (frames.len(), dt * frames.len() as f64);
        let (volume, wetness) = self.levels();
        self.decibels.advance(seconds);
        self.depth.advance(seconds);
        let (next_volume, next_wetness) = self.levels();

        if wetness > 0.0 || next_wetness > 0.0 {
            self.filter(frames, wetness == 0.0, dt, info);
            let parts = ramp(wetness, next_wetness, count);
            for ((frame, filtered), part) in frames.iter_mut().zip(&self.filtered).zip(parts) {
                *frame += (*filtered - *frame) * part;
            }
        }
        for (frame, volume) in frames.iter_mut().zip(ramp(volume, next_volume, count)) {
            *frame *= volume;
        }
    }
}

impl Strip {
    /// The volume, and how much of the filter is heard. It comes in over the top octave, so that it
    /// neither clicks nor costs anything while it is off.
    fn levels(&self) -> (f32, f32) {
        (amplitude(self.decibels.value as f32), self.depth.value.min(1.0) as f32)
    }

    fn filter(&mut self, frames: &[Frame], was_off: bool, dt: f64, info: &Info) {
        let cutoff = (f64::from(CUTOFFS.end) / self.depth.value.exp2()).min(HIGHEST_CUTOFF / dt);
        self.filter_handle.set_cutoff(cutoff, Tween { duration: Duration::ZERO, ..Tween::default() });
        self.filter.on_start_processing();
        if let Some(&first) = frames.first().filter(|_| was_off) {
            // It still has the cutoff and the levels of its last use, which would click.
            self.filtered.clear();
            self.filtered.resize(SETTLING_SAMPLES, first);
            self.filter.process(&mut self.filtered, dt, info);
        }
        self.filtered.clear();
        self.filtered.extend_from_slice(frames);
        self.filter.process(&mut self.filtered, dt, info);
    }
}

/// `count` even steps after `start`, of which the last is `end`.
fn ramp(start: f32, end: f32, count: usize) -> impl Iterator<Item = f32> {
    (1..=count).map(move |step| start + (end - start) * (step as f32 / count as f32))
}
