//! Turns ticks into game time, and real time into ticks. Neither reads a clock.

use std::time::Duration;

const NANOS_A_SECOND: u64 = 1_000_000_000;

/// The most real time that one frame makes up for. The rest of a stall is dropped.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);

/// One tick, in the unit of `FixedStep::owed`.
const STEP: i64 = NANOS_A_SECOND as i64;

/// How early or late a tick may run to keep in step with the display.
const SLACK: i64 = STEP / 8;

/// The same for a display that shows several frames per tick. It is 1 ms at 60 ticks per second.
const FINE_SLACK: i64 = STEP / 16;

/// With more frames per tick than this, a tick that is a frame early or late is within the slack anyway.
const MAX_FRAMES_PER_TICK: i64 = 8;

/// About how many frames the usual length of a frame is averaged over.
const FRAMES_AVERAGED: i64 = 16;

/// The most ticks per second.
const MAX_TICK_RATE: u32 = 10_000;

/// Game time, which comes from the tick count alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timeline {
    pub count: u64,
    rate: u32,
    /// The tick at which the rate was last set, and the time then.
    since: (u64, Duration),
}

impl Timeline {
    pub fn new(rate: u32) -> Self {
        Self {
            count: 0,
            rate: rate.clamp(1, MAX_TICK_RATE),
            since: (0, Duration::ZERO),
        }
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    pub fn set_rate(&mut self, rate: u32) {
        let rate = rate.clamp(1, MAX_TICK_RATE);
        if rate != self.rate {
            *self = Self { rate, since: (self.count, self.time()), ..*self };
        }
    }

    pub fn time(&self) -> Duration {
        self.time_at(self.count)
    }

    pub fn delta(&self) -> Duration {
        self.time_at(self.count + 1) - self.time()
    }

    /// Rounded up, so that 6 ticks at 60 a second are never short of 100 ms.
    fn time_at(&self, count: u64) -> Duration {
        let (ticks, rate) = (count - self.since.0, u64::from(self.rate));
        let nanos = (ticks % rate * NANOS_A_SECOND).div_ceil(rate);
        self.since.1 + Duration::new(ticks / rate, nanos as u32)
    }
}

/// Decides how many ticks each frame runs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FixedStep {
    pub rate: u32,
    /// Real time not yet played, in billionths of a tick. Whole numbers cannot drift.
    owed: i64,
    /// The length of recent frames, in the same unit.
    usual_frame: i64,
    frames_since_tick: i64,
}

impl FixedStep {
    pub fn new(rate: u32) -> Self {
        Self { rate, owed: 0, usual_frame: 0, frames_since_tick: 0 }
    }

    /// The number of ticks to run, now that `elapsed` more real time has passed.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        let limit = (MAX_CATCH_UP.as_nanos() as i64 * i64::from(self.rate)).max(2 * STEP);
        let elapsed = (elapsed.as_nanos() * u128::from(self.rate)).min(limit as u128) as i64;
        self.owed += elapsed;
        self.usual_frame += (elapsed.min(STEP) - self.usual_frame) / FRAMES_AVERAGED;
        self.frames_since_tick += 1;

        // When frames last a whole number of ticks, jitter must not turn 1, 1 into 0, 2.
        let nearest = (elapsed + STEP / 2) / STEP;
        let in_step = nearest > 0
            && (elapsed - nearest * STEP).abs() < SLACK
            && (-SLACK..STEP + SLACK).contains(&(self.owed - nearest * STEP));
        let ticks = if in_step { nearest } else { (self.owed + self.leaning()).max(0) / STEP };
        self.owed -= ticks * STEP;
        if ticks > 0 {
            self.frames_since_tick = 0;
        }
        ticks as u32
    }

    /// When ticks last a whole number of frames, jitter must not turn 2, 2 frames into 1, 3. So a tick
    /// is favoured on the frame whose turn it is, and held back on those before.
    fn leaning(&self) -> i64 {
        let frames_per_tick = (STEP + self.usual_frame / 2) / self.usual_frame.max(1);
        let in_step = (2..=MAX_FRAMES_PER_TICK).contains(&frames_per_tick)
            && (frames_per_tick * self.usual_frame - STEP).abs() < FINE_SLACK / 2;
        match (in_step, self.frames_since_tick >= frames_per_tick) {
            (false, _) => 0,
            (true, true) => FINE_SLACK,
            (true, false) => -FINE_SLACK,
        }
    }

    /// How far real time is from the last tick towards the next, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.owed as f32 / STEP as f32).clamp(0.0, 1.0)
    }

    /// The real time from the last `advance` until another tick is due.
    pub fn until_next_tick(&self) -> Duration {
        Duration::from_nanos(((STEP - self.owed).max(0) as u64).div_ceil(u64::from(self.rate)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn deltas_add_up_to_the_time() {
        let mut timeline = Timeline::new(60);
        let mut sum = Duration::ZERO;
        for _ in 0..6 {
            sum += timeline.delta();
            timeline.count += 1;
        }
        assert_eq!((sum, timeline.time()), (Duration::from_millis(100), Duration::from_millis(100)));
        timeline.set_rate(200);
        timeline.count += 3;
        assert_eq!(timeline.time(), Duration::from_millis(115));
    }

    #[test]
    fn jitter_at_60_hz_gives_one_tick_a_frame_without_drift() {
        let (mut step, mut random) = (FixedStep::new(60), Random::new(1));
        let (mut last, mut uneven_frames, mut total) = (0, Vec::new(), 0);
        for frame in 1..=36_000 {
            let now = frame * 16_670_000 + i64::from(random.int(-300_000..300_000));
            let ticks = step.advance(Duration::from_nanos((now - last) as u64));
            if ticks != 1 {
                uneven_frames.push((frame, ticks));
            }
            (last, total) = (now, total + ticks);
        }
        // Those frames last 600.12 s, which is 36,007.2 ticks: the 7 extra come one at a time.
        assert_eq!(total, 36_007);
        assert_eq!(uneven_frames.len(), 7, "{uneven_frames:?}");
        assert!(uneven_frames[0].0 > 5000);
    }

    /// Plays ten minutes with 0.3 ms of jitter, after two seconds to settle. Returns the ticks, and
    /// how many of them came after another number of frames than is usual.
    fn ticks_and_uneven_ticks(hertz: f64) -> (u32, u32) {
        let (mut step, mut random) = (FixedStep::new(60), Random::new(1));
        let (usual_gap, settled) = ((hertz / 60.0).round() as i64, (2.0 * hertz) as i64);
        let (mut last, mut ticked_at, mut total, mut uneven) = (0, 0, 0, 0);
        for frame in 1..=settled + (600.0 * hertz) as i64 {
            let now = (frame as f64 * 1e9 / hertz) as i64 + i64::from(random.int(-300_000..300_000));
            for _ in 0..step.advance(Duration::from_nanos((now - last) as u64)) {
                let gap = frame - std::mem::replace(&mut ticked_at, frame);
                if frame > settled {
                    (total, uneven) = (total + 1, uneven + u32::from(gap != usual_gap));
                }
            }
            last = now;
        }
        (total, uneven)
    }

    #[test]
    fn ticks_are_even_on_every_multiple_of_their_rate_but_for_what_keeps_the_time() {
        for hertz in [60.0, 120.0, 180.0, 240.0, 360.0, 480.0, 59.94, 119.88, 239.76, 120.12] {
            let (ticks, uneven) = ticks_and_uneven_ticks(hertz);
            assert!(ticks.abs_diff(36_000) <= 1, "{ticks} ticks at {hertz} Hz");
            // Each frame that the display lacks, or has too many, must shorten or lengthen one tick.
            let odd_frames = (600.0 * (hertz - 60.0 * (hertz / 60.0).round())).abs().round() as u32;
            assert!(uneven <= odd_frames + u32::from(odd_frames > 0), "{uneven} uneven at {hertz} Hz");
        }
    }

    #[test]
    fn the_display_rate_does_not_change_the_speed() {
        for hertz in [30, 60, 90, 144] {
            let mut step = FixedStep::new(60);
            let at = |frame: u32| Duration::from_secs(frame.into()) / hertz;
            let ticks: u32 = (0..10 * hertz).map(|frame| step.advance(at(frame + 1) - at(frame))).sum();
            assert_eq!(ticks, 600, "at {hertz} Hz");
        }
    }

    #[test]
    fn a_stall_is_capped_and_its_backlog_dropped() {
        let mut step = FixedStep::new(60);
        assert_eq!(step.advance(Duration::from_secs(3600)), 15);
        assert_eq!(step.advance(Duration::from_millis(17)), 1);

        // Updates of 40 ms each: frames keep coming, with no more than the cap between them.
        let mut ticks = 1;
        for _ in 0..20 {
            ticks = step.advance(ticks * Duration::from_millis(40));
        }
        assert_eq!(ticks, 15);
    }

    #[test]
    fn the_fraction_is_the_part_of_a_tick_left_over() {
        let mut step = FixedStep::new(100);
        assert_eq!(step.advance(Duration::from_micros(12_500)), 1);
        assert_eq!((step.fraction(), step.until_next_tick()), (0.25, Duration::from_micros(7500)));
    }
}
