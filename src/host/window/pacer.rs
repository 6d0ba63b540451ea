//! When to tick, draw and sleep. Times are since the window opened, and the caller reads the clock.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::desktop::Desktop;
use crate::game::FixedStep;

/// Frames run the ticks. When none comes for this long, ticks run by themselves.
const FRAME_PATIENCE: Duration = Duration::from_millis(50);

/// With vsync, frames are also held to this much of the display's rate, since some drivers
/// never wait. It is above 1 so that a display that does wait sets the pace.
const VSYNC_HEADROOM: f64 = 1.05;

/// A shorter wait for the next frame is slept through, and a longer one is left to the event loop.
const SHORT_WAIT: Duration = Duration::from_millis(20);

/// What displays really run at. Windows reports 0 or 1 Hz for "the hardware's default".
const LIKELY_HERTZ: RangeInclusive<f64> = 20.0..=2000.0;
const USUAL_HERTZ: f64 = 60.0;

/// The fastest display sets the pace, since the window may be on any of them.
pub(super) fn refresh_hertz(reported_millihertz: impl Iterator<Item = u32>) -> f64 {
    let reported = reported_millihertz.map(|rate| f64::from(rate) / 1000.0);
    reported.filter(|hertz| LIKELY_HERTZ.contains(hertz)).reduce(f64::max).unwrap_or(USUAL_HERTZ)
}

#[derive(Debug)]
pub(super) struct Pacer {
    step: FixedStep,
    ticked_at: Duration,
    drawn_at: Duration,
    next_frame: Duration,
    frame_interval: Duration,
}

impl Pacer {
    pub fn new(tick_rate: u32) -> Self {
        let zero = Duration::ZERO;
        let step = FixedStep::new(tick_rate);
        Self {
            step,
            ticked_at: zero,
            drawn_at: zero,
            next_frame: zero,
            frame_interval: zero,
        }
    }

    /// `refresh_hertz` is the display's rate if vsync is on.
    pub fn limit_frames(&mut self, refresh_hertz: Option<f64>, max_fps: Option<u32>) {
        let limits = [refresh_hertz.map(|hertz| hertz * VSYNC_HEADROOM), max_fps.map(f64::from)];
        let intervals = limits.into_iter().flatten().map(|hertz| Duration::from_secs_f64(1.0 / hertz));
        self.frame_interval = intervals.max().unwrap_or_default();
    }

    pub fn ticks_due(&mut self, now: Duration, tick_rate: u32) -> u32 {
        self.step.rate = tick_rate;
        self.step.advance(now - std::mem::replace(&mut self.ticked_at, now))
    }

    /// Lets the time up to `now` go by without ticks.
    pub fn skip_to(&mut self, now: Duration) {
        self.ticked_at = now;
    }

    pub fn fraction(&self) -> f32 {
        self.step.fraction()
    }

    pub fn frame_drawn(&mut self, started: Duration, ended: Duration) {
        // Counted from the last deadline, so that waking late does not lower the rate.
        let on_time = self.next_frame + self.frame_interval;
        self.next_frame = if on_time > started { on_time } else { started + self.frame_interval };
        self.next_frame = self.next_frame.min(started + self.frame_interval);
        self.drawn_at = ended;
    }

    /// Has the next frame wait until `time`.
    pub fn pause_frames(&mut self, time: Duration) {
        self.next_frame = time;
    }

    pub fn next_frame(&self) -> Duration {
        self.next_frame
    }

    /// The desktop asks for frames too. A limit holds for those as well, though less strictly.
    pub fn is_frame_due(&self, now: Duration, desktop_asked: bool) -> bool {
        self.next_frame <= if desktop_asked { now + SHORT_WAIT } else { now }
    }

    /// How long to sleep at the end of one redraw before asking for another. With `None`, the event
    /// loop's timer is left to do that.
    ///
    /// While a window is dragged on Windows, redraws are all that comes. So there they never stop.
    pub fn nap(&self, now: Duration, desktop: Desktop) -> Option<Duration> {
        if desktop == Desktop::Browser {
            // It cannot sleep, and need not: it grants one redraw per frame of the display.
            return Some(Duration::ZERO);
        }
        let wait = self.next_frame.saturating_sub(now);
        (wait <= SHORT_WAIT || desktop == Desktop::Windows).then_some(wait.min(SHORT_WAIT))
    }

    /// When ticks must run, if no frame has run them by then.
    pub fn next_lone_tick(&self) -> Duration {
        (self.ticked_at + self.step.until_next_tick()).max(self.drawn_at + FRAME_PATIENCE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LATE: Duration = Duration::from_micros(200);

    #[test]
    fn hidden_for_five_seconds_it_wakes_no_more_often_than_it_ticks() {
        let mut pacer = Pacer::new(60);
        let (mut now, mut wakes, mut ticks) = (Duration::ZERO, 0, 0);
        while now < Duration::from_secs(5) {
            now = pacer.next_lone_tick() + LATE;
            (wakes, ticks) = (wakes + 1, ticks + pacer.ticks_due(now, 60));
        }
        assert_eq!(ticks, 300);
        assert!(wakes <= ticks, "{wakes}");
    }

    fn frames_in_a_second(refresh_hertz: Option<f64>, max_fps: Option<u32>) -> u32 {
        let mut pacer = Pacer::new(60);
        pacer.limit_frames(refresh_hertz, max_fps);
        let (mut now, mut frames) = (Duration::ZERO, 0);
        while now < Duration::from_secs(1) {
            pacer.frame_drawn(now, now);
            (now, frames) = (pacer.next_frame().max(now) + LATE, frames + 1);
        }
        frames
    }

    #[test]
    fn absurd_refresh_rates_are_ignored() {
        let hertz = |reported: &[u32]| refresh_hertz(reported.iter().copied());
        assert_eq!([hertz(&[]), hertz(&[0]), hertz(&[1000]), hertz(&[u32::MAX])], [60.0; 4]);
        assert_eq!([hertz(&[1000, 24_000]), hertz(&[60_000, 144_000, 9_999_000])], [24.0, 144.0]);
    }

    #[test]
    fn a_window_that_is_dragged_on_windows_keeps_its_frame_limit_without_a_timer() {
        for max_fps in [1, 10, 30, 100] {
            let mut pacer = Pacer::new(60);
            pacer.limit_frames(Some(144.0), Some(max_fps));
            let (mut now, mut frames) = (Duration::ZERO, 0);
            while now < Duration::from_millis(1999) {
                if pacer.is_frame_due(now, false) {
                    pacer.frame_drawn(now, now);
                    frames += 1;
                }
                let nap = pacer.nap(now, Desktop::Windows).unwrap();
                assert!(nap <= SHORT_WAIT, "the drag would stutter");
                now += nap + LATE;
            }
            assert_eq!(frames, 2 * max_fps);
        }
    }

    #[test]
    fn the_lower_limit_holds_even_if_the_driver_never_waits() {
        assert_eq!(frames_in_a_second(Some(60.0), None), 63);
        assert_eq!(frames_in_a_second(Some(60.0), Some(30)), 30);
        assert_eq!(frames_in_a_second(None, Some(200)), 200);
        assert_eq!(frames_in_a_second(None, None), 5000);
    }
}
