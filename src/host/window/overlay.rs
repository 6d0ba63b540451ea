//! The statistics that `--stats` shows in the window.

use std::time::Duration;

use crate::art::Font;
use crate::base::{Color, Rect};
use crate::canvas::Canvas;
use crate::gpu::FrameStats;

/// Figures are averaged over this long, so that they can be read.
const PERIOD: Duration = Duration::from_millis(500);

#[derive(Debug, Default)]
pub(super) struct Overlay {
    text: String,
    since: Duration,
    frames: u32,
    busy: Duration,
    own_quads: usize,
}

impl Overlay {
    /// `busy` is the time that the frame's updates and drawing took on the game's thread.
    pub fn count_frame(&mut self, now: Duration, busy: Duration, stats: &FrameStats) {
        self.frames += 1;
        self.busy += busy;
        let span = now - self.since;
        if span >= PERIOD || self.text.is_empty() {
            let fps = f64::from(self.frames) / span.as_secs_f64();
            let milliseconds = (self.busy / self.frames).as_secs_f64() * 1000.0;
            let (calls, quads) = (stats.draw_calls, stats.quads.saturating_sub(self.own_quads));
            let text = format!("{fps:.0} fps, {milliseconds:.1} ms\ncalls {calls}, quads {quads}");
            *self = Self { text, since: now, ..Self::default() };
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let before = canvas.list.records().len();
        let size = Font::default().measure(&self.text);
        let corner = (2.0, canvas.size().y - size.y - 2.0);
        canvas.rect(Rect::at(corner, size).grown(2.0), Color::BLACK.with_opacity(0.75));
        canvas.text(&self.text, corner);
        self.own_quads = canvas.list.records().len() - before;
    }
}
