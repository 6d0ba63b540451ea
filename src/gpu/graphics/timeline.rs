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

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use glam::Vec2;

    use super::*;
    use crate::art::Image;
    use crate::base::Color;

    /// Returns the line of its first draw. Each of the next lines has one more.
    fn scene(canvas: &mut Canvas) -> u32 {
        let half = Image::from_fn(4, 4, |x, _| if x < 2 { Color::RED } else { Color::TRANSPARENT }).unwrap();
        let first = line!() + 1;
        canvas.rect((0.0, 0.0, 16.0, 16.0), Color::BLUE);
        canvas.sprite(&half, (0.0, 0.0));
        canvas.sprite(&half, (0.0, 0.0)).flip_x(true).opacity(0.5);
        canvas.with_sorting(|sorter| {
            sorter.at(2.0, |canvas| _ = canvas.pixel((8.0, 8.0), Color::WHITE));
            sorter.at(1.0, |canvas| _ = canvas.pixel((8.0, 8.0), Color::WHITE));
        });
        canvas.with_layer(|canvas| {
            canvas.circle((24.0, 24.0), 6.0, Color::WHITE);
        });
        canvas.with_clip((0.0, 0.0, 1.0, 1.0), |canvas| _ = canvas.rect(canvas.visible(), Color::GREEN));
        first
    }

    #[test]
    fn a_pixel_names_the_draws_that_touched_it_topmost_first() {
        let mut graphics = Graphics::new();
        let setup = FrameSetup {
            size: Vec2::splat(32.0),
            density: 1.0,
            fraction: 1.0,
            time: Duration::ZERO,
        };
        let cases: [((u32, u32), &[u32]); 6] = [
            ((0, 0), &[10, 1, 0]),
            ((1, 1), &[1, 0]),
            ((2, 1), &[2, 0]),
            ((8, 8), &[4, 5, 0]),
            ((24, 24), &[8, 7]),
            ((18, 18), &[]),
        ];
        for (pixel, expected) in cases {
            let mut first = 0;
            let found = graphics.lines_at(setup, pixel.into(), |canvas| first = scene(canvas)).unwrap();
            assert_eq!(found.iter().map(|at| at.line() - first).collect::<Vec<_>>(), expected, "{pixel:?}");
        }
    }
}
