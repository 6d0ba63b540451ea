//! Turns a crowd of opaque and keyed sprites round, so that the GPU shades only the front one at each pixel.

use super::list::{Batch, Program};
use super::quad::{Features, QUADS_A_BUFFER, Quad};
use super::style::Blend;

/// Fewer quads are not worth a render pass of their own.
const MIN_QUADS: usize = 1024;

/// How many times over the quads must cover their clip, for the depth test to save more than it costs.
const MIN_OVERDRAW: f32 = 4.0;

/// The overdraw is judged from about this many quads.
const SAMPLES: usize = 64;

/// Reverses the batch and marks it, if that pays and changes no pixel.
pub(super) fn turn_if_crowded(batch: &mut Batch, all_quads: &mut [Quad]) {
    let quads = &mut all_quads[batch.quads.clone()];
    let may_turn = (batch.state.program, batch.state.blend) == (Program::Sprites, Blend::Normal)
        && !batch.features.has(Features::TRANSLUCENT | Features::FRONT_TO_BACK)
        // A quad's depth is its index in its buffer.
        && batch.quads.end <= QUADS_A_BUFFER;
    if may_turn
        && quads.len() >= MIN_QUADS
        && overdraw(quads, batch.state.clip.size.element_product() as f32) >= MIN_OVERDRAW
    {
        quads.reverse();
        batch.features |= Features::FRONT_TO_BACK;
    }
}

fn overdraw(quads: &[Quad], clip_pixels: f32) -> f32 {
    let sample = quads.iter().step_by(quads.len() / SAMPLES);
    let quads_a_sample = quads.len() as f32 / sample.len() as f32;
    let share = |&Quad { corners: [corner, across, down], .. }: &Quad| {
        ((across - corner).perp_dot(down - corner).abs() / clip_pixels).min(1.0)
    };
    sample.map(share).sum::<f32>() * quads_a_sample
}
