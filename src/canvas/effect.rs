use std::sync::Arc;

use super::record::{MAX_INPUTS, MAX_PARAMETERS, OWN_PARAMETERS};
use super::surface::Surface;
use crate::art::Image;

/// Wider than any outline or wobble needs, in source pixels.
const MAX_MARGIN: u32 = 1024;

/// A fragment shader: a WGSL function that returns the colour of each pixel that is drawn. Use it with
/// [`SpriteDraw::effect`](crate::SpriteDraw::effect) or [`Canvas::with_effect`](crate::Canvas::with_effect).
///
/// The source defines `fn effect(pixel: Pixel) -> vec4f`, and may use these:
///
/// ```wgsl
#[doc = include_str!("../../shaders/effect_contract.wgsl")]
/// // The source's colour at another position. Outside it, that of its nearest edge.
/// fn sample(position: vec2f) -> vec4f
/// // One of the draw's parameters, or 0 past their end.
/// fn parameter(index: u32) -> f32
/// // The same for the extra images and surfaces, and their sizes in pixels.
/// fn sample_input(index: u32, position: vec2f) -> vec4f
/// fn sample_input_smooth(index: u32, position: vec2f) -> vec4f
/// fn input_size(index: u32) -> vec2f
/// // This pixel's centre in the render target, and the size of that.
/// fn screen_position() -> vec2f
/// fn screen_size() -> vec2f
/// ```
///
/// Colours are straight sRGB values from 0 to 1. A sprite's tint, fill and opacity apply to the result.
/// Names that start with `keyblit_` are taken.
///
/// The `with_` methods give a cheap copy that shares the compiled shader, so they can be called per draw.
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
#[doc(alias = "shader", alias = "material")]
pub struct Effect {
    pub(super) shader: Arc<Shader>,
    /// What a draw without parameters of its own gets.
    parameters: Parameters,
    pub(super) inputs: [Option<EffectInput>; MAX_INPUTS as usize],
    pub(super) margin: u32,
}

/// WGSL that is known to compile.
#[derive(Debug)]
pub(crate) struct Shader {
    pub source: String,
    pub reads_parameters: bool,
    /// Whether its result may depend on where in the target it is drawn.
    pub reads_screen: bool,
    /// Whether it looks only at pixels within its margin, and leaves clear surroundings clear.
    pub is_local: bool,
}

impl Shader {
    pub fn new(source: &str) -> Self {
        Self {
            source: source.to_owned(),
            reads_parameters: source.contains("parameter"),
            reads_screen: source.contains("keyblit_screen_"),
            is_local: false,
        }
    }
}

/// A few are kept without an allocation.
#[derive(Clone, Debug)]
enum Parameters {
    Few([f32; OWN_PARAMETERS as usize], usize),
    Many(Arc<[f32]>),
}

#[derive(Clone, Debug)]
pub(super) enum EffectInput {
    Image(Image),
    Surface(Surface),
}

impl Effect {
    /// This effect with the uniforms that it reads with `parameter(index)`. It sees the first 512.
    #[must_use]
    pub fn with_parameters(&self, parameters: &[f32]) -> Self {
        let parameters = &parameters[..parameters.len().min(MAX_PARAMETERS as usize)];
        let mut few = [0.0; OWN_PARAMETERS as usize];
        let parameters = match few.get_mut(..parameters.len()) {
            Some(start) => {
                start.copy_from_slice(parameters);
                Parameters::Few(few, parameters.len())
            }
            None => Parameters::Many(parameters.into()),
        };
        Self { parameters, ..self.clone() }
    }

    /// This effect with an image that it reads with `sample_input(index, position)`, such as noise, a
    /// lookup table or a normal map. The index is 0 to 3, and any other is ignored.
    #[must_use]
    pub fn with_image(&self, index: usize, image: &Image) -> Self {
        self.with_input(index, EffectInput::Image(image.clone()))
    }

    /// As [`with_image`](Self::with_image), for a surface or a [kept layer's](crate::Layer::surface).
    #[must_use]
    pub fn with_surface(&self, index: usize, surface: &Surface) -> Self {
        self.with_input(index, EffectInput::Surface(surface.clone()))
    }

    /// This effect, also run on this many source pixels beyond each side of a sprite, up to 1,024.
    /// With a margin, the source is transparent outside its edges.
    #[must_use]
    pub fn with_margin(&self, pixels: u32) -> Self {
        Self { margin: pixels.min(MAX_MARGIN), ..self.clone() }
    }

    fn with_input(&self, index: usize, input: EffectInput) -> Self {
        let mut effect = self.clone();
        if let Some(slot) = effect.inputs.get_mut(index) {
            *slot = Some(input);
        }
        effect
    }

    pub(crate) fn of(shader: Shader) -> Self {
        Self {
            shader: Arc::new(shader),
            parameters: Parameters::Few([0.0; OWN_PARAMETERS as usize], 0),
            inputs: Default::default(),
            margin: 0,
        }
    }

    pub(super) fn parameters(&self) -> &[f32] {
        match &self.parameters {
            Parameters::Few(few, count) => &few[..*count],
            Parameters::Many(many) => many,
        }
    }
}
