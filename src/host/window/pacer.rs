//! When to tick, draw and sleep. Times are since the window opened, and the caller reads the clock.

use std::time::Duration;

use crate::game::FixedStep;

/// Frames run the ticks. When none comes for this long, ticks run by themselves.
const FRAME_PATIENCE: Duration = Duration::from_millis(50);

/// With vsync, frames are also held to this much of the display's rate, since some drivers
/// never wait. It is above 1 so that a display that does wait sets the pace.
const VSYNC_HEADROOM: f64 = 1.05;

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
    fn the_lower_limit_holds_even_if_the_driver_never_waits() {
        assert_eq!(frames_in_a_second(Some(60.0), None), 63);
        assert_eq!(frames_in_a_second(Some(60.0), Some(30)), 30);
        assert_eq!(frames_in_a_second(None, Some(200)), 200);
        assert_eq!(frames_in_a_second(None, None), 5000);
    }
}
