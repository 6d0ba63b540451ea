/// Counts ticks: a cooldown, a delay or a beat. The default timer has finished.
///
/// ```
/// use keyblit::motion::Timer;
///
/// let mut fuse = Timer::new(3);
/// assert_eq!([fuse.update(), fuse.update(), fuse.update(), fuse.update()], [false, false, true, false]);
/// assert!(fuse.finished());
/// ```
#[doc(alias("cooldown"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Timer {
    ticks: u32,
    left: u32,
    repeats: bool,
}

impl Timer {
    /// Fires once, after this many updates. With 0 it has already finished, and never fires.
    pub const fn new(ticks: u32) -> Self {
        Self { ticks, left: ticks, repeats: false }
    }

    /// Fires repeatedly at this interval, and never finishes. 0 counts as 1.
    pub const fn every(ticks: u32) -> Self {
        Self { repeats: true, ..Self::new(if ticks == 0 { 1 } else { ticks }) }
    }

    /// Advances by one tick, and returns whether it fired.
    pub fn update(&mut self) -> bool {
        let goes_off = self.left == 1;
        self.left = if goes_off && self.repeats { self.ticks } else { self.left.saturating_sub(1) };
        goes_off
    }

    /// Starts again from its full length.
    pub fn restart(&mut self) {
        self.left = self.ticks;
    }

    /// Ends the wait without firing. A timer that repeats stays finished until it is restarted.
    pub fn finish(&mut self) {
        self.left = 0;
    }

    /// Whether no tick is left.
    pub fn finished(&self) -> bool {
        self.left == 0
    }

    /// The number of updates until it fires.
    pub fn remaining(&self) -> u32 {
        self.left
    }

    /// The updates since it started or last repeated, up to its length.
    pub fn elapsed(&self) -> u32 {
        self.ticks - self.left
    }

    /// From 0 at its start to 1 when it has finished.
    pub fn progress(&self) -> f32 {
        if self.finished() { 1.0 } else { self.elapsed() as f32 / self.ticks as f32 }
    }
}
