//! Where a play is by the game's clock. It depends on no device, so a game may ask.

use std::ops::Range;
use std::time::Duration;

use super::progress::{Progress, Wishes};
use super::sound::Sound;
use super::voice::Performer;

/// Ticks and samples are rounded to nanoseconds. With this start, a position that should be on a tick is
/// never just short of it.
pub(super) const HEAD_START: Duration = Duration::from_micros(10);

#[derive(Clone)]
pub(super) struct Playhead {
    pub position: Duration,
    length: Duration,
    looped: Range<Duration>,
    progress: Progress,
}

impl Playhead {
    pub fn new(sound: &Sound, wishes: Wishes) -> Self {
        let (length, looped) = times(sound);
        Self { position: HEAD_START, length, looped, progress: Progress::new(wishes) }
    }

    pub fn advance(&mut self, delta: Duration) {
        let step = self.progress.advance(delta.as_secs_f64());
        let turn = if self.position < self.looped.end { self.looped.end } else { self.length };
        self.position += Duration::from_secs_f64(step.seconds * step.pitch);
        if self.progress.is_looping()
            && let Some(beyond) = self.position.checked_sub(turn)
        {
            let lap = (self.looped.end - self.looped.start).as_nanos().max(1);
            self.position = self.looped.start + Duration::from_nanos((beyond.as_nanos() % lap) as u64);
        }
    }
}

impl Performer for Playhead {
    fn follow(&mut self, wishes: Wishes) {
        self.progress.follow(wishes);
    }

    fn has_ended(&self) -> bool {
        self.progress.has_ended() || (self.position >= self.length && !self.progress.is_looping())
    }
}

/// A sound's length, and the part that it repeats.
#[cfg(feature = "sound-timing")]
fn times(sound: &Sound) -> (Duration, Range<Duration>) {
    let Range { start, end } = sound.looped_samples();
    (sound.duration(), sound.recording.time_of(start)..sound.recording.time_of(end))
}

/// Without lengths only loops are followed, which tells whether a crossfade starts its sound.
#[cfg(not(feature = "sound-timing"))]
fn times(_sound: &Sound) -> (Duration, Range<Duration>) {
    Default::default()
}
