use std::time::Duration;

use super::Session;
use crate::base::platform::Instant;
use crate::base::{Result, bail};
use crate::game::Game;

/// What one frame cost, from [`Harness::draw`](crate::testing::Harness::draw).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// The number of draw calls sent to the GPU. One that a software driver gets in pieces counts once.
    pub draw_calls: usize,
    /// The number of quads in them. A triangle counts as one, or with a colour at each corner, as two.
    pub quads: usize,
    /// The bytes of new or changed images and map cells that went to the GPU. Quads are not counted.
    pub uploaded_bytes: usize,
    /// The bytes of all textures and buffers that the renderer holds.
    pub gpu_bytes: u64,
    /// The time from the first draw call until its bytes were ready to upload.
    pub record_time: Duration,
    /// The time after that to copy the bytes for the GPU, and to encode and submit its commands.
    pub submit_time: Duration,
    /// The time from the first draw call until the GPU had finished the picture.
    pub frame_time: Duration,
}

impl FrameStats {
    /// Draws a frame and waits for the GPU.
    pub(crate) fn measure<G: Game>(session: &mut Session<G>) -> Result<Self> {
        session.tick.check()?;
        let setup = session.frame_setup(1.0);
        let mut graphics = session.devices.graphics();
        // Opening the GPU, and painting that is still waiting, are no part of the frame.
        graphics.submit()?;
        graphics.finish();

        // After the GPU has refused more memory, a second try makes do with what there is.
        for _ in 0..2 {
            let start = Instant::now();
            graphics.record(setup, |canvas| session.game.draw(canvas));
            let record_time = start.elapsed();
            let Some(counts) = graphics.submit()? else { continue };
            let submit_time = start.elapsed() - record_time;
            graphics.finish();
            return Ok(Self {
                draw_calls: counts.draw_calls,
                quads: counts.quads,
                uploaded_bytes: counts.uploaded_bytes,
                gpu_bytes: counts.gpu_bytes,
                record_time,
                submit_time,
                frame_time: start.elapsed(),
            });
        }
        bail!("the graphics device was lost during the frame")
    }
}
