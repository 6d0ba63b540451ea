//! The sounds that are accepted, from a file or from code.

use std::ops::RangeInclusive;

use crate::base::{Result, bail};

/// Samples per second. Outside this range a header is broken.
const SAMPLE_RATES: RangeInclusive<u32> = 1_000..=768_000;

/// The most samples in one channel: 23 minutes at 48 kHz, which take 512 MiB once decoded.
pub(super) const MAX_SAMPLES: usize = 1 << 26;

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
