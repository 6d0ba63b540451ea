//! The values that a slider can take.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A number that a slider can change: any of Rust's integers up to 64 bits, `f32` or `f64`.
pub trait Number: Copy + PartialEq + Display + FromStr + sealed::Sealed {}

mod sealed {
    pub trait Sealed {
        const IS_WHOLE: bool;
    }
}

macro_rules! numbers {
    ($is_whole:literal: $($type:ty),*) => {$(
        impl Number for $type {}

        impl sealed::Sealed for $type {
            const IS_WHOLE: bool = $is_whole;
        }
    )*};
}

numbers!(true: i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);
numbers!(false: f32, f64);

/// The part of a step by which a value may miss a notch, and still be on it.
const SLACK: f64 = 1e-4;

/// A slider's notches. Numbers pass through their decimal form, so that nine steps of 0.1 are 0.9.
pub(super) struct Scale<N> {
    range: RangeInclusive<N>,
    start: f64,
    end: f64,
    step: f64,
    decimals: usize,
}

impl<N: Number> Scale<N> {
    pub fn new(range: RangeInclusive<N>, step: N) -> Self {
        let (start, end, mut step) = (exact(*range.start()), exact(*range.end()), exact(step));
        if !(step.is_finite() && step > 0.0) {
            step = if N::IS_WHOLE { 1.0 } else { (end - start) / 20.0 };
        }
        Self { range, start, end, step, decimals: decimals(step).max(decimals(start)) }
    }

    /// Whether there is more than one value to choose from.
    pub fn has_room(&self) -> bool {
        self.start < self.end && (self.end - self.start).is_finite()
    }

    /// How far along `value` lies, from 0 to 1.
    pub fn fraction(&self, value: N) -> f32 {
        if self.has_room() { (self.offset(value) / (self.end - self.start)) as f32 } else { 0.0 }
    }

    /// The next notch above or below `value`.
    pub fn stepped(&self, value: N, is_up: bool) -> N {
        let notch = self.offset(value) / self.step;
        self.notch(if is_up { (notch + SLACK).floor() + 1.0 } else { (notch - SLACK).ceil() - 1.0 })
    }

    /// The notch nearest to `fraction` of the way along. The end is one, even between steps.
    pub fn nearest(&self, fraction: f32) -> N {
        let last = (self.end - self.start) / self.step;
        let notch = f64::from(fraction) * last;
        self.notch(if last - notch < (notch - notch.round()).abs() { last.ceil() } else { notch.round() })
    }

    /// A share of 1 is written as a percentage.
    pub fn text(&self, value: N) -> String {
        if !N::IS_WHOLE && self.start == 0.0 && self.end == 1.0 {
            format!("{:.0}%", 100.0 * exact(value))
        } else {
            format!("{:.*}", self.decimals.min(3), exact(value))
        }
    }

    /// The texts of both ends, between which the widest lies.
    pub fn end_texts(&self) -> [String; 2] {
        [*self.range.start(), *self.range.end()].map(|end| self.text(end))
    }

    fn offset(&self, value: N) -> f64 {
        exact(value).max(self.start).min(self.end) - self.start
    }

    fn notch(&self, notch: f64) -> N {
        let value = self.start + notch * self.step;
        if value <= self.start {
            return *self.range.start();
        }
        // A sum that is a hair under zero must not become "-0".
        let value = if value.abs() < SLACK * self.step { 0.0 } else { value };
        let rounded = format!("{value:.*}", self.decimals).parse().ok();
        rounded.filter(|_| value < self.end).unwrap_or(*self.range.end())
    }
}

fn exact(number: impl Number) -> f64 {
    number.to_string().parse().unwrap_or(f64::NAN)
}

fn decimals(number: f64) -> usize {
    number.to_string().split_once('.').map_or(0, |(_, digits)| digits.len())
}
