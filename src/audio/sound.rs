use std::borrow::Cow;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::{Bound, Range, RangeBounds};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::file;
use super::limits::{MAX_SAMPLES, check_length, check_sample_rate};
#[cfg(feature = "sound-timing")]
use super::recording::Recording;
use crate::base::files::shown;
use crate::base::{Asset, Context, Error, Files, Result};

const WHOLE: Range<Duration> = Duration::ZERO..Duration::MAX;

/// A sound effect or a piece of music. Clones are cheap. A short one is decoded when it is loaded, and a
/// long one as it plays.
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
#[doc(alias("audio", "music"))]
#[derive(Clone)]
pub struct Sound {
    fingerprint: u64,
    pub(super) max_voices: usize,
    #[cfg_attr(not(feature = "sound-timing"), expect(dead_code, reason = "nothing is decoded"))]
    loop_points: Range<Duration>,
    #[cfg(feature = "sound-timing")]
    pub(super) recording: Recording,
}

impl Sound {
    /// Loads a WAV, Ogg Vorbis, MP3 or FLAC file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Files::disk().load(path)
    }

    /// Reads the bytes of a WAV, Ogg Vorbis, MP3 or FLAC file. A long sound keeps a copy of them, which
    /// [`embed!`](crate::embed) avoids.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_file(bytes.to_vec().into(), "a sound")
    }

    /// A mono sound from samples between -1 and 1, of which `sample_rate` make a second.
    pub fn from_samples(sample_rate: u32, samples: impl IntoIterator<Item = f32>) -> Result<Self> {
        let samples: Vec<f32> = samples.into_iter().take(MAX_SAMPLES + 1).collect();
        check_sample_rate(sample_rate)?;
        check_length(samples.len() as u64)?;
        Ok(Self {
            fingerprint: fingerprint((sample_rate, bytemuck::cast_slice::<f32, u8>(&samples))),
            max_voices: usize::MAX,
            loop_points: WHOLE,
            #[cfg(feature = "sound-timing")]
            recording: Recording::mono(sample_rate, &samples),
        })
    }

    /// Sets the part that a [`looping`](crate::SoundControl::looping) voice repeats, to the nearest sample.
    /// What comes before it is an introduction, and what comes after is heard once looping is turned off.
    /// If the part has no samples, the whole sound repeats.
    ///
    /// ```
    /// # use {keyblit::Sound, std::time::Duration};
    /// # let music = Sound::from_samples(8000, [0.0; 80_000])?;
    /// let music = music.with_loop(Duration::from_millis(4800)..);
    /// # Ok::<(), keyblit::Error>(())
    /// ```
    #[doc(alias = "loop_points")]
    #[must_use]
    pub fn with_loop(self, part: impl RangeBounds<Duration>) -> Self {
        let time = |bound: Bound<&Duration>, open| match bound {
            Bound::Included(time) | Bound::Excluded(time) => *time,
            Bound::Unbounded => open,
        };
        let loop_points = time(part.start_bound(), WHOLE.start)..time(part.end_bound(), WHOLE.end);
        Self { loop_points, ..self }
    }

    /// Lets at most `count` plays of this sound, and at least one, be heard at once. One more ends the oldest.
    #[doc(alias = "polyphony")]
    #[must_use]
    pub fn with_max_voices(self, count: usize) -> Self {
        Self { max_voices: count.max(1), ..self }
    }

    /// How long the sound is at a pitch of 1. Needs the `sound-timing` feature, which `audio` includes.
    #[doc(alias = "length")]
    #[cfg(feature = "sound-timing")]
    pub fn duration(&self) -> Duration {
        self.recording.time_of(self.recording.length)
    }

    /// The samples that a looping play repeats. It is empty only if the sound is.
    #[cfg(feature = "sound-timing")]
    pub(super) fn looped_samples(&self) -> Range<usize> {
        let part =
            self.recording.sample_at(self.loop_points.start)..self.recording.sample_at(self.loop_points.end);
        if part.is_empty() { 0..self.recording.length } else { part }
    }

    fn from_file(bytes: Cow<'static, [u8]>, name: impl fmt::Display) -> Result<Self> {
        let bytes = Arc::new(bytes);
        let stream = file::find_stream(&bytes)?;
        #[cfg(feature = "sound-timing")]
        let (recording, is_damaged) = Recording::read(file::Source::new(&bytes, &stream))?;
        #[cfg(not(feature = "sound-timing"))]
        let is_damaged = false;
        if stream.is_cut || is_damaged {
            log::warn!("{name} is cut short or damaged; what is left of it plays");
        }
        Ok(Self {
            fingerprint: fingerprint(&bytes[..]),
            max_voices: usize::MAX,
            loop_points: WHOLE,
            #[cfg(feature = "sound-timing")]
            recording,
        })
    }
}

impl Asset for Sound {
    fn load_from(files: &Files, path: &Path) -> Result<Self> {
        Self::from_file(files.read(path)?, shown(path)).context(|| shown(path)).map_err(Error::shortened)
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
