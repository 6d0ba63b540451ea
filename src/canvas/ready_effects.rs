//! The effects that come with the library. Each is one shader, so a new colour compiles nothing.

use std::sync::LazyLock;

use super::effect::{Effect, Shader};
use super::record::MAX_PARAMETERS;
use crate::base::{Color, Result, bail};

/// In source pixels. Each pixel looks at all others within the width.
const MAX_OUTLINE_WIDTH: f32 = 8.0;

static PALETTE_SWAP: LazyLock<Effect> =
    LazyLock::new(|| Effect::of(Shader::new(include_str!("../../shaders/palette_swap.wgsl"))));

static OUTLINE: LazyLock<Effect> = LazyLock::new(|| {
    Effect::of(Shader {
        is_local: true,
        ..Shader::new(include_str!("../../shaders/outline.wgsl"))
    })
});

impl Effect {
    /// An effect that replaces the first colour of each pair, by exact red, green and blue, with
    /// the second. Pixels keep their alpha. It takes up to 256 pairs.
    pub fn palette_swap(pairs: &[(Color, Color)]) -> Result<Self> {
        let most = MAX_PARAMETERS as usize / 2;
        if pairs.len() > most {
            bail!("a palette swap takes at most {most} pairs of colours, not {}", pairs.len());
        }
        let number = |color: Color| (u32::from_be_bytes([0, color.r, color.g, color.b]) + 1) as f32;
        let parameters: Vec<f32> = pairs.iter().flat_map(|&(from, to)| [number(from), number(to)]).collect();
        Ok(PALETTE_SWAP.with_parameters(&parameters))
    }

    /// An effect that draws a line around a sprite or a layer, outside its box too. `width` is in the
    /// source's pixels, up to 8. With 1 it has pixel art's cut corners, and with 1.5, square ones.
    ///
    /// ```
    /// # fn draw(canvas: &mut keyblit::Canvas, chest: &keyblit::Image) {
    /// # use keyblit::{Color, Effect};
    /// canvas.sprite(chest, (40.0, 40.0)).effect(&Effect::outline(Color::WHITE, 1.0));
    /// # }
    /// ```
    pub fn outline(color: Color, width: f32) -> Self {
        let width = if width.is_nan() { 0.0 } else { width.clamp(0.0, MAX_OUTLINE_WIDTH) };
        let [r, g, b, a] = [color.r, color.g, color.b, color.a].map(|channel| f32::from(channel) / 255.0);
        OUTLINE.with_parameters(&[r, g, b, a, width]).with_margin(width as u32)
    }
}
