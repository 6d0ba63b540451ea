//! The statistics that `--stats` shows in the window.

use super::meter::Meter;
use crate::art::Font;
use crate::base::{Color, Rect};
use crate::canvas::Canvas;
use crate::gpu::FrameStats;

#[derive(Debug, Default)]
pub(super) struct Overlay {
    text: String,
    own_quads: usize,
}

impl Overlay {
    /// Takes the figures to show until the next call.
    pub fn read(&mut self, meter: &Meter, stats: &FrameStats) {
        let (fps, milliseconds) = (meter.figures.frame_rate, meter.busy_per_frame.as_secs_f64() * 1000.0);
        let (calls, quads) = (stats.draw_calls, stats.quads.saturating_sub(self.own_quads));
        self.text = format!("{fps:.0} fps, {milliseconds:.1} ms\ncalls {calls}, quads {quads}");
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
