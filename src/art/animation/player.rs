use std::sync::{Arc, LazyLock};
use std::time::Duration;

use crate::art::Image;

pub(crate) const DEFAULT_FRAME_TIME: Duration = Duration::from_millis(100);

/// Speeds are rounded to one part in this many, so that progress is a sum of whole numbers and
/// cannot drift. It divides by 3, 8, 9 and 10,000, which makes the usual speeds exact.
const NORMAL_SPEED: u32 = 360_000;

static NO_FRAME: LazyLock<Image> = LazyLock::new(Image::default);

/// The order in which an [`Animation`] shows its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Playback {
    /// First to last: 0, 1, 2, 0, 1, 2.
    #[default]
    Forward,
    /// Last to first: 2, 1, 0, 2, 1, 0.
    Reverse,
    /// Ping-pong, without doubling the ends: 0, 1, 2, 1, 0, 1.
    #[doc(alias("ping-pong"))]
    Oscillate,
    /// Back and there: 2, 1, 0, 1, 2, 1.
    OscillateReverse,
}

/// How many passes an [`Animation`] makes over its frames. When it oscillates, each way is a pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Repeat {
    /// It loops, and never finishes.
    #[default]
    Forever,
    /// It stays on its last frame after this many passes, at least one.
    Times(u32),
}

impl Repeat {
    /// A single pass.
    pub const ONCE: Self = Self::Times(1);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Unit {
    Nanoseconds,
    Ticks,
}

/// Frames that follow one another on game time. Clones share the frames and play separately.
///
/// Call [`update`](Self::update) once per tick, and draw [`image`](Self::image).
///
/// ```
/// use keyblit::{Animation, Color, Image, Playback};
///
/// let strip = Image::new(16, 64, Color::RED)?;
/// let mut walk = Animation::new(strip.split(16, 16)?).with_frame_ticks(6).with_playback(Playback::Reverse);
/// assert_eq!(walk.frame(), 3);
/// walk.set_frame(1);
/// assert_eq!(walk.image(), &walk.frames()[1]);
/// # Ok::<(), keyblit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Animation {
    frames: Arc<[Image]>,
    pub(super) name: Arc<str>,
    /// Where each frame is in its sheet. Empty if there is no sheet.
    pub(super) sheet_frames: Arc<[usize]>,
    /// One for each frame, in `unit`.
    lengths: Arc<[u64]>,
    unit: Unit,
    playback: Playback,
    repeat: Repeat,
    speed: u32,
    paused: bool,
    place: Playhead,
}

#[derive(Clone, Copy, Debug, Default)]
struct Playhead {
    pass: u64,
    /// Frames since the end that this pass starts from.
    step: usize,
    /// Time spent on the frame, in `unit` times `NORMAL_SPEED`.
    progress: u128,
    finished: bool,
}

impl Animation {
    /// Loops over `frames` at 100 ms each. [`Image::split`] cuts them from a strip or a grid.
    pub fn new(frames: impl IntoIterator<Item = Image>) -> Self {
        let frames: Arc<[Image]> = frames.into_iter().collect();
        Self {
            lengths: vec![nanoseconds(DEFAULT_FRAME_TIME); frames.len()].into(),
            frames,
            name: Arc::default(),
            sheet_frames: Arc::default(),
            unit: Unit::Nanoseconds,
            playback: Playback::default(),
            repeat: Repeat::default(),
            speed: NORMAL_SPEED,
            paused: false,
            place: Playhead::default(),
        }
    }

    /// Shows every frame for `time`.
    #[must_use]
    pub fn with_frame_time(self, time: Duration) -> Self {
        self.with_frame_times([time])
    }

    /// Shows each frame for its own time. The last time serves for any frames that are left.
    #[must_use]
    pub fn with_frame_times(self, times: impl IntoIterator<Item = Duration>) -> Self {
        self.with_lengths(Unit::Nanoseconds, times.into_iter().map(nanoseconds))
    }

    /// Shows every frame for `ticks` ticks.
    #[must_use]
    pub fn with_frame_ticks(self, ticks: u32) -> Self {
        self.with_frame_tick_counts([ticks])
    }

    /// Shows each frame for its own number of ticks. The last serves for any frames that are left.
    #[must_use]
    pub fn with_frame_tick_counts(self, counts: impl IntoIterator<Item = u32>) -> Self {
        self.with_lengths(Unit::Ticks, counts.into_iter().map(u64::from))
    }

    /// Plays in this order, from its start.
    #[must_use]
    pub fn with_playback(self, playback: Playback) -> Self {
        Self { playback, place: Playhead::default(), ..self }
    }

    /// Plays this many times, from its start.
    #[must_use]
    pub fn with_repeat(self, repeat: Repeat) -> Self {
        Self { repeat, place: Playhead::default(), ..self }
    }

    /// The name that [`SpriteSheet::animation`](crate::SpriteSheet::animation) found it by, and otherwise
    /// empty. Compare it before changing pose, so that the one that is playing does not start again.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The frame to draw now. Without frames it is an empty image.
    pub fn image(&self) -> &Image {
        self.frames.get(self.frame()).unwrap_or_else(|| &NO_FRAME)
    }

    /// All the frames, in the order in which they were given.
    pub fn frames(&self) -> &[Image] {
        &self.frames
    }

    /// The index of the current frame among [`frames`](Self::frames).
    pub fn frame(&self) -> usize {
        self.along_pass(self.place.step)
    }

    /// The index of the current frame in the [`SpriteSheet`](crate::SpriteSheet) that this animation came
    /// from, by which its slices and pivot are found. Without a sheet it equals [`frame`](Self::frame).
    pub fn sheet_frame(&self) -> usize {
        self.sheet_frames.get(self.frame()).copied().unwrap_or_else(|| self.frame())
    }

    /// Goes to the start of a frame and plays on from there. An index out of range is ignored.
    pub fn set_frame(&mut self, index: usize) {
        if index < self.frames.len() {
            self.place = Playhead {
                pass: self.place.pass,
                step: self.along_pass(index),
                ..Playhead::default()
            };
        }
    }

    /// Goes back to the start of the first pass.
    pub fn restart(&mut self) {
        self.place = Playhead::default();
    }

    /// Whether the last frame of the last pass has had its time.
    pub fn finished(&self) -> bool {
        self.place.finished
    }

    /// Whether updates are ignored.
    pub fn paused(&self) -> bool {
        self.paused
    }

    /// Stops at the current frame, or goes on.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// How fast it plays: 1 is as timed, and 2 is twice as fast.
    pub fn speed(&self) -> f32 {
        (f64::from(self.speed) / f64::from(NORMAL_SPEED)) as f32
    }

    /// Changes the speed. Below 0 counts as 0: [`Playback::Reverse`] plays backwards.
    pub fn set_speed(&mut self, speed: f32) {
        self.speed = (f64::from(speed) * f64::from(NORMAL_SPEED)).round() as u32;
    }

    /// Advances by one tick that lasts `delta`.
    pub(crate) fn advance(&mut self, delta: Duration) {
        if self.paused || self.place.finished {
            return;
        }
        if self.frames.is_empty() {
            self.place.finished = self.repeat != Repeat::Forever;
            return;
        }
        let amount = match self.unit {
            Unit::Nanoseconds => nanoseconds(delta),
            Unit::Ticks => 1,
        };
        self.place.progress += u128::from(amount) * u128::from(self.speed);
        while let Some(left) = self.place.progress.checked_sub(self.length(self.frame())) {
            self.place.progress = left;
            if self.place.step + 1 < self.frames.len() {
                self.place.step += 1;
            } else if !self.start_next_pass() {
                break;
            }
        }
    }

    /// Returns whether there is any use in playing on.
    fn start_next_pass(&mut self) -> bool {
        let passes_left = match self.repeat {
            Repeat::Forever => u64::MAX,
            Repeat::Times(times) => u64::from(times).saturating_sub(self.place.pass + 1),
        };
        let last = self.frames.len() - 1;
        let turns = self.oscillates() && last > 0;
        let all: u128 = (0..=last).map(|frame| self.length(frame)).sum();
        if passes_left == 0 || all == 0 {
            self.place.finished = self.repeat != Repeat::Forever;
            self.place.progress = 0;
            return false;
        }
        // Whole rounds are skipped, so that one tick never costs more than a few passes.
        let (round, passes) =
            if turns { (2 * all - self.length(0) - self.length(last), 2) } else { (all, 1) };
        let rounds = (self.place.progress / round).min(u128::from((passes_left - 1) / passes));
        self.place.progress -= rounds * round;
        self.place.pass = self.place.pass.wrapping_add(rounds as u64 * passes + 1);
        self.place.step = usize::from(turns);
        true
    }

    fn with_lengths(self, unit: Unit, lengths: impl Iterator<Item = u64>) -> Self {
        let mut lengths: Vec<u64> = lengths.take(self.frames.len()).collect();
        let Some(&last) = lengths.last() else { return self };
        lengths.resize(self.frames.len(), last);
        Self {
            lengths: lengths.into(),
            unit,
            place: Playhead { progress: 0, ..self.place },
            ..self
        }
    }

    fn length(&self, frame: usize) -> u128 {
        u128::from(self.lengths[frame]) * u128::from(NORMAL_SPEED)
    }

    fn oscillates(&self) -> bool {
        matches!(self.playback, Playback::Oscillate | Playback::OscillateReverse)
    }

    /// Turns a step of the current pass into a frame's index, and the other way round.
    fn along_pass(&self, index: usize) -> usize {
        let starts_backwards = matches!(self.playback, Playback::Reverse | Playback::OscillateReverse);
        let has_turned = self.oscillates() && self.place.pass % 2 == 1;
        if starts_backwards == has_turned { index } else { self.frames.len().saturating_sub(index + 1) }
    }
}

/// An animation without frames, which draws nothing.
impl Default for Animation {
    fn default() -> Self {
        Self::new([])
    }
}

/// A still picture.
impl From<Image> for Animation {
    fn from(image: Image) -> Self {
        Self::new([image])
    }
}

fn nanoseconds(time: Duration) -> u64 {
    u64::try_from(time.as_nanos()).unwrap_or(u64::MAX)
}
