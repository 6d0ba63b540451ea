use std::sync::Arc;

/// A WGSL function that colours each pixel of a sprite, a surface or a layer.
/// Use it with [`SpriteDraw::effect`](crate::SpriteDraw::effect).
///
/// The source defines `fn effect(pixel: Pixel) -> vec4f`, and may use these:
///
/// ```wgsl
#[doc = include_str!("../../shaders/effect_contract.wgsl")]
/// // The source's colour at another position. Outside it, that of its nearest edge.
/// fn sample(position: vec2f) -> vec4f
/// // One of the draw's parameters, or 0 past their end.
/// fn parameter(index: u32) -> f32
/// ```
///
/// Colours are straight sRGB values from 0 to 1. Tint, fill and opacity apply to the result.
/// Names that start with `keyblit_` are taken.
///
/// ```
/// let invert = keyblit::Effect::new(
///     "fn effect(pixel: Pixel) -> vec4f {
///          return vec4f(mix(pixel.color.rgb, 1.0 - pixel.color.rgb, parameter(0)), pixel.color.a);
///      }",
/// )?;
/// # Ok::<(), keyblit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Effect {
    pub(crate) shader: Arc<Shader>,
    /// What a draw without parameters of its own gets.
    pub(crate) parameters: Arc<[f32]>,
}

/// WGSL that is known to compile.
#[derive(Debug)]
pub(crate) struct Shader {
    pub source: String,
}
