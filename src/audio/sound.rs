use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;
use std::path::Path;

use crate::base::{Asset, Files, Result, bail};

/// Samples a second. Outside this range a header is broken.
const SAMPLE_RATES: RangeInclusive<u32> = 1_000..=768_000;

/// The most samples in one channel: 23 minutes at 48 kHz, which take 512 MiB once decoded.
const MAX_SAMPLES: usize = 1 << 26;

/// A sound effect or a piece of music, decoded into memory. Clones are cheap.
///
/// It is heard only with the `audio` feature. Without it the same code compiles, loading checks
/// only a file's headers, and a test can still tell which sounds were played.
/// Sounds are equal when they were made from the same bytes or samples.
///
/// ```
/// use keyblit::{Sound, Tick};
///
/// // A tenth of a second of a square wave that dies away.
/// let wave = (0..2205).map(|n| (if n % 50 < 25 { 0.3 } else { -0.3 }) * (1.0 - n as f32 / 2205.0));
/// let beep = Sound::from_samples(22_050, wave)?;
///
/// fn jump(tick: &mut Tick, beep: &Sound) {
///     tick.play(beep).pitch(1.5);
/// }
/// # Ok::<(), keyblit::Error>(())
/// ```
#[derive(Clone)]
pub struct Sound {
    fingerprint: u64,
    #[cfg(feature = "audio")]
    pub(super) samples: super::decode::Samples,
}

impl Sound {
    /// Loads a mono or stereo WAV or Ogg Vorbis file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Files::disk().load(path)
    }

    /// Decodes the bytes of a mono or stereo WAV or Ogg Vorbis file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let is_wav = bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE");
        if !is_wav && !bytes.starts_with(b"OggS") {
            bail!("not a WAV or Ogg Vorbis sound; convert it to one of those");
        }
        let bytes = if is_wav { &super::wav::checked(bytes)? } else { bytes };
        Ok(Self {
            fingerprint: fingerprint(bytes),
            #[cfg(feature = "audio")]
            samples: super::decode::Samples::decode(bytes)?,
        })
    }

    /// A mono sound from samples between -1 and 1, of which `sample_rate` make a second.
    pub fn from_samples(sample_rate: u32, samples: impl IntoIterator<Item = f32>) -> Result<Self> {
        let samples: Vec<f32> = samples.into_iter().take(MAX_SAMPLES + 1).collect();
        check_sample_rate(sample_rate)?;
        check_length(samples.len())?;
        Ok(Self {
            fingerprint: fingerprint((sample_rate, bytemuck::cast_slice::<f32, u8>(&samples))),
            #[cfg(feature = "audio")]
            samples: super::decode::Samples::mono(sample_rate, &samples),
        })
    }
}

impl Asset for Sound {
    fn load_from(files: &Files, path: &Path) -> Result<Self> {
        files.parse(path, Self::from_bytes)
    }
}

impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl Eq for Sound {}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Sound({:016x})", self.fingerprint)
    }
}

pub(super) fn check_sample_rate(sample_rate: u32) -> Result {
    if !SAMPLE_RATES.contains(&sample_rate) {
        bail!("the sample rate is {sample_rate} Hz, outside {SAMPLE_RATES:?}");
    }
    Ok(())
}

pub(super) fn check_length(samples: usize) -> Result {
    if samples > MAX_SAMPLES {
        bail!("the sound is longer than the limit of {MAX_SAMPLES} samples (23 minutes at 48 kHz)");
    }
    Ok(())
}

fn fingerprint(content: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    hasher.finish()
}
