use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use super::file;
use super::limits::{MAX_SAMPLES, check_length, check_sample_rate};
use crate::base::files::shown;
use crate::base::{Asset, Files, Result};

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
    pub(super) samples: super::samples::Samples,
}

impl Sound {
    /// Loads a WAV, Ogg Vorbis, MP3 or FLAC file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Files::disk().load(path)
    }

    /// Decodes the bytes of a WAV, Ogg Vorbis, MP3 or FLAC file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_file(bytes, "a sound")
    }

    /// A mono sound from samples between -1 and 1, of which `sample_rate` make a second.
    pub fn from_samples(sample_rate: u32, samples: impl IntoIterator<Item = f32>) -> Result<Self> {
        let samples: Vec<f32> = samples.into_iter().take(MAX_SAMPLES + 1).collect();
        check_sample_rate(sample_rate)?;
        check_length(samples.len() as u64)?;
        Ok(Self {
            fingerprint: fingerprint((sample_rate, bytemuck::cast_slice::<f32, u8>(&samples))),
            #[cfg(feature = "audio")]
            samples: super::samples::Samples::mono(sample_rate, &samples),
        })
    }

    fn from_file(bytes: &[u8], name: impl fmt::Display) -> Result<Self> {
        let stream = file::find_stream(bytes)?;
        #[cfg(feature = "audio")]
        let (samples, is_damaged) = file::decode(&stream)?;
        #[cfg(not(feature = "audio"))]
        let is_damaged = false;
        if stream.is_cut || is_damaged {
            log::warn!("{name} is cut short or damaged; what is left of it plays");
        }
        Ok(Self {
            fingerprint: fingerprint(bytes),
            #[cfg(feature = "audio")]
            samples,
        })
    }
}

impl Asset for Sound {
    fn load_from(files: &Files, path: &Path) -> Result<Self> {
        files.parse(path, |bytes| Self::from_file(bytes, shown(path)))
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

fn fingerprint(content: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    hasher.finish()
}
