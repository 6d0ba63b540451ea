//! The sounds and the settings that are accepted.

use std::ops::{Range, RangeInclusive};

use crate::base::{Result, bail};

/// Samples per second. Outside this range a header is broken.
const SAMPLE_RATES: RangeInclusive<u32> = 1_000..=768_000;

/// The most samples in one channel: 23 minutes at 48 kHz.
pub(super) const MAX_SAMPLES: usize = 1 << 26;

/// Those of a low-pass filter, in hertz. At the end it is off.
pub(super) const CUTOFFS: Range<f32> = 20.0..20_000.0;

pub(super) fn check_sample_rate(sample_rate: u32) -> Result {
    if !SAMPLE_RATES.contains(&sample_rate) {
        bail!("the sample rate is {sample_rate} Hz, outside {SAMPLE_RATES:?}");
    }
    Ok(())
}

pub(super) fn check_length(samples: u64) -> Result {
    if samples > MAX_SAMPLES as u64 {
        bail!("the sound is longer than the limit of {MAX_SAMPLES} samples (23 minutes at 48 kHz)");
    }
    Ok(())
}
