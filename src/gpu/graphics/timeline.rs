//! What only the timeline of `keyblit dev` asks of the graphics.

#![allow(dead_code, reason = "a build for browsers has no timeline")]

use std::panic::Location;

use glam::UVec2;

use super::Graphics;
use crate::base::Result;
use crate::canvas::pick::Probe;
use crate::canvas::recorder::FrameSetup;
use crate::canvas::{Canvas, Surface};
use crate::gpu::readings::Readings;

impl Graphics {
    /// Forgets all that a game has asked for, or left half recorded. The last picture stays.
    pub fn start_over(&mut self) {
        (self.canvas, self.has_painted) = (Canvas::new(), false);
        self.readings = Readings::default();
        self.last_frame.forget();
    }

    /// The surface that holds the last frame.
    pub fn picture_surface(&self) -> Surface {
        self.picture.clone()
    }

    /// Draws a frame, and returns the source lines that drew `pixel` of its picture, topmost first.
    pub fn lines_at(
        &mut self,
        setup: FrameSetup,
        pixel: UVec2,
        draw: impl FnOnce(&mut Canvas),
    ) -> Result<Vec<&'static Location<'static>>> {
        self.record(setup, |canvas| {
            canvas.set_tracing(true);
            draw(canvas);
            canvas.set_tracing(false);
        });
        let probe = Probe::add_to(&mut self.canvas.list, self.picture.id(), pixel);
        Ok(probe.lines(&self.read(&probe.surface)?))
    }
}
