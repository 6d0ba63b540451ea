use super::{Ease, Mix};
use crate::art::{Playback, Repeat};

/// Animates a number, a vector, a rectangle or a colour from one value to another.
///
/// ```
/// use keyblit::motion::{Ease, Tween};
/// use keyblit::{Playback, Repeat, Vec2};
///
/// let mut lift = Tween::new(Vec2::new(40.0, 120.0), Vec2::new(40.0, 20.0), 90)
///     .with_ease(Ease::InOutSine)
///     .with_playback(Playback::Oscillate)
///     .with_repeat(Repeat::Forever);
/// for _ in 0..180 {
///     lift.update();
/// }
/// assert_eq!(lift.value(), Vec2::new(40.0, 120.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tween<T> {
    from: T,
    to: T,
    /// Of one pass.
    ticks: u32,
    delay: u32,
    ease: Ease,
    playback: Playback,
    repeat: Repeat,
    /// Since the start, so with the delay.
    elapsed: u64,
}

impl<T: Mix> Tween<T> {
    /// One pass at an even speed. With 0 ticks it is at its end at once, or after its delay.
    pub fn new(from: T, to: T, ticks: u32) -> Self {
        Self {
            from,
            to,
            ticks,
            delay: 0,
            ease: Ease::Linear,
            playback: Playback::Forward,
            repeat: Repeat::ONCE,
            elapsed: 0,
        }
    }

    /// The curve of a pass. A pass backwards runs the same curve backwards.
    #[must_use]
    pub fn with_ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// Waits for this many ticks before the first pass.
    #[must_use]
    pub fn with_delay(self, ticks: u32) -> Self {
        Self { delay: ticks, ..self }
    }

    /// Which way the passes go, as for an [`Animation`](crate::Animation).
    #[must_use]
    pub fn with_playback(self, playback: Playback) -> Self {
        Self { playback, ..self }
    }

    /// How many passes it makes; one by default. There and back is two.
    #[must_use]
    pub fn with_repeat(self, repeat: Repeat) -> Self {
        Self { repeat, ..self }
    }

    /// Advances by one tick, and returns whether that finished it.
    pub fn update(&mut self) -> bool {
        if self.finished() {
            return false;
        }
        self.elapsed += 1;
        self.finished()
    }

    /// Where it is now. At both ends of a pass that is exactly the value that was given.
    pub fn value(&self) -> T {
        let (pass, part) = self.pass();
        let is_backwards = match self.playback {
            Playback::Forward => false,
            Playback::Reverse => true,
            Playback::Oscillate => pass % 2 == 1,
            Playback::OscillateReverse => pass % 2 == 0,
        };
        self.from.mix(self.to, self.ease.at(if is_backwards { 1.0 - part } else { part }))
    }

    /// Whether its last pass is over.
    pub fn finished(&self) -> bool {
        let length = |passes| u64::from(self.delay) + passes * u64::from(self.ticks);
        self.passes().is_some_and(|passes| self.elapsed >= length(passes))
    }

    /// Goes back to the start, before the delay.
    pub fn restart(&mut self) {
        self.elapsed = 0;
    }

    /// Starts again forwards, from where it is now to another end. If that is its end already, it just goes
    /// on, so this can be called on every tick.
    pub fn go_to(&mut self, to: T)
    where
        T: PartialEq,
    {
        // A reversed tween ends at `from`.
        let end = if self.playback == Playback::Reverse { self.from } else { self.to };
        if to != end {
            let playback = match self.playback {
                Playback::Forward | Playback::Reverse => Playback::Forward,
                Playback::Oscillate | Playback::OscillateReverse => Playback::Oscillate,
            };
            *self = Self { from: self.value(), to, playback, elapsed: 0, ..*self };
        }
    }

    fn passes(&self) -> Option<u64> {
        match self.repeat {
            Repeat::Forever => None,
            Repeat::Times(times) => Some(times.max(1).into()),
        }
    }

    /// The number of the pass, and the part of it that is over.
    fn pass(&self) -> (u64, f32) {
        let Some(moving) = self.elapsed.checked_sub(self.delay.into()) else { return (0, 0.0) };
        let ticks = u64::from(self.ticks);
        if self.finished() || ticks == 0 {
            return (self.passes().map_or(0, |passes| passes - 1), 1.0);
        }
        (moving / ticks, (moving % ticks) as f32 / ticks as f32)
    }
}
