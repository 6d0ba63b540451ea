//! Keeps the first play of a check ahead of the second, so that no tick sees the same clock in both.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::take::Report;
use crate::base::Result;

/// Over a second, for a game that reads whole seconds, and no multiple of a likely blinking period.
const LEAD: Duration = Duration::from_millis(1170);

/// The most ticks and strokes that wait in memory, where they take some tens of megabytes.
const MAX_SIZE: usize = 1 << 19;

pub(super) struct Lead<P> {
    play: P,
    /// Each with the time at which it was made.
    waiting: VecDeque<(Instant, Result<Report>)>,
    size: usize,
    has_ended: bool,
}

impl<P: FnMut() -> Result<Report>> Lead<P> {
    pub fn new(play: P) -> Self {
        Self { play, waiting: VecDeque::new(), size: 0, has_ended: false }
    }

    /// The next report, once it is old enough. Meanwhile the play goes on.
    pub fn next_tick(&mut self) -> Result<Report> {
        while !self.has_ended
            && self.size < MAX_SIZE
            && self.waiting.front().is_none_or(|(made, _)| made.elapsed() < LEAD)
        {
            let report = (self.play)();
            if matches!(report, Ok(Report::NeedsGpu)) {
                return report;
            }
            self.has_ended = !matches!(report, Ok(Report::Drawn(_)));
            self.size += size_of_report(&report);
            self.waiting.push_back((Instant::now(), report));
        }
        let Some((made, report)) = self.waiting.pop_front() else { return Ok(Report::Ended) };
        self.size -= size_of_report(&report);
        std::thread::sleep(LEAD.saturating_sub(made.elapsed()));
        report
    }
}

fn size_of_report(report: &Result<Report>) -> usize {
    match report {
        Ok(Report::Drawn(drawing)) => 1 + drawing.strokes.len(),
        _ => 1,
    }
}
