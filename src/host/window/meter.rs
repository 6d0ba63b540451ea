//! Measures a window's frames, for the game and for `--stats`.

use std::time::Duration;

use crate::canvas::Figures;

/// Times are averaged over this long, so that they can be read.
const PERIOD: Duration = Duration::from_millis(500);

#[derive(Debug, Default)]
pub(super) struct Meter {
    pub figures: Figures,
    /// The mean time that a frame's updates and drawing took on the game's thread.
    pub busy_per_frame: Duration,
    /// When this period began. The first begins after the first frame, which has much to load.
    since: Option<Duration>,
    frames: u32,
    busy: Duration,
}

impl Meter {
    /// Counts a frame that ends `now`. Returns whether a new period begins.
    pub fn count_frame(&mut self, started: Duration, now: Duration, draw_calls: usize) -> bool {
        self.figures.draw_calls = draw_calls;
        if let Some(since) = self.since {
            self.frames += 1;
            self.busy += now - started;
            if now - since < PERIOD {
                return false;
            }
            self.figures.frame_rate = self.frames as f32 / (now - since).as_secs_f32();
            self.busy_per_frame = self.busy / self.frames;
        }
        (self.since, self.frames, self.busy) = (Some(now), 0, Duration::ZERO);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_is_that_of_the_last_whole_period_and_the_calls_are_the_last_frames() {
        let (mut meter, mut now) = (Meter::default(), Duration::ZERO);
        let mut after = |frames: usize, milliseconds: u64| {
            for draw_calls in 1..=frames {
                now += Duration::from_millis(milliseconds);
                meter.count_frame(now - Duration::from_millis(4), now, draw_calls);
            }
            (meter.figures.frame_rate, meter.busy_per_frame.as_millis(), meter.figures.draw_calls)
        };
        assert_eq!(after(1, 3000), (0.0, 0, 1));
        assert_eq!(after(49, 10), (0.0, 0, 49));
        assert_eq!(after(1, 10), (100.0, 4, 1));
        assert_eq!(after(9, 50), (100.0, 4, 9));
        assert_eq!(after(1, 50), (20.0, 4, 1));
    }
}
