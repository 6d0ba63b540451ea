//! Blur and bloom, as passes between kept layers.

use std::sync::LazyLock;

use glam::{UVec2, Vec2};

use super::effect::{Effect, Shader};
use super::kept_layer::Layer;
use super::recorder::Canvas;
use super::style::{Blend, Filter};

/// A blur that is wider than this many texels is done on a layer of half the size.
const MAX_DEVIATION: f32 = 2.5;

/// How much halving a layer blurs it, and how much enlarging it does, as variances in its own texels.
const HALVING_VARIANCE: f32 = 0.25;
const ENLARGING_VARIANCE: f32 = 1.0 / 6.0;

/// Each of a bloom's three blurs, as a share of its radius, on top of the one before.
/// Together they reach a quarter of the radius, a half, and all of it.
const BLOOM_STEPS: [f32; 3] = [0.25, 0.433, 0.866];
const BLOOM_STEP_OPACITY: f32 = 0.5;

static GAUSSIAN: LazyLock<Effect> =
    LazyLock::new(|| Effect::of(Shader::new(include_str!("../../shaders/gaussian.wgsl"))));
static HALVE: LazyLock<Effect> =
    LazyLock::new(|| Effect::of(Shader::new(include_str!("../../shaders/halve.wgsl"))));

impl Canvas {
    /// A blurred copy of a layer. `radius` is the Gaussian's standard deviation in logical pixels, as
    /// in CSS. A wide blur costs less than a narrow one, since it is done at a lower resolution.
    ///
    /// ```
    /// # fn draw(canvas: &mut keyblit::Canvas, draw_world: fn(&mut keyblit::Canvas)) {
    /// let world = canvas.keep_layer(1.0, draw_world);
    /// let behind_the_menu = canvas.blur(&world, 4.0);
    /// canvas.layer(&behind_the_menu);
    /// # }
    /// ```
    pub fn blur(&mut self, layer: &Layer, radius: f32) -> Layer {
        let mut layer = layer.clone();
        if radius.is_nan() || radius <= 0.0 {
            return layer;
        }
        // In the layer's texels.
        let mut variance = (radius * layer.density).powi(2);
        while variance > MAX_DEVIATION * MAX_DEVIATION && size_of_layer(&layer) != UVec2::ONE {
            variance = (variance - HALVING_VARIANCE) / 4.0;
            layer = self.halve(&layer, &HALVE);
        }
        if layer.density < self.scope.density {
            variance = (variance - ENLARGING_VARIANCE).max(0.0);
        }

        for axis in [Vec2::X, Vec2::Y] {
            let along = GAUSSIAN.with_parameters(&[axis.x, axis.y, variance.sqrt().min(MAX_DEVIATION)]);
            layer = self.new_layer(size_of_layer(&layer), layer.density, |canvas| {
                canvas.surface(layer.surface(), Vec2::ZERO).effect(&along);
            });
        }
        layer
    }

    /// The glow around the bright parts of a layer, which adds light when it is drawn. Pixels glow as
    /// far as their brightest channel is above `threshold`, from 0 to 1. `radius` is as for [`blur`](Self::blur).
    ///
    /// ```
    /// # fn draw(canvas: &mut keyblit::Canvas, draw_world: fn(&mut keyblit::Canvas)) {
    /// let world = canvas.keep_layer(1.0, draw_world);
    /// let glow = canvas.bloom(&world, 0.6, 12.0);
    /// canvas.layer(&world);
    /// canvas.layer(&glow).opacity(0.8);
    /// # }
    /// ```
    pub fn bloom(&mut self, layer: &Layer, threshold: f32, radius: f32) -> Layer {
        let threshold = if threshold.is_nan() { 1.0 } else { threshold.clamp(0.0, 1.0) };
        let mut last = self.halve(layer, &HALVE.with_parameters(&[1.0, threshold]));
        let steps = BLOOM_STEPS.map(|share| {
            last = self.blur(&last, share * radius);
            last.clone()
        });
        let density = steps[0].density;
        self.new_layer(size_of_layer(&steps[0]), density, |canvas| {
            for step in &steps {
                let enlarged = canvas.surface(step.surface(), Vec2::ZERO).scale(density / step.density);
                enlarged.filter(Filter::Smooth).blend(Blend::Add).opacity(BLOOM_STEP_OPACITY);
            }
        })
    }

    fn halve(&mut self, layer: &Layer, effect: &Effect) -> Layer {
        let size = (size_of_layer(layer) + 1) / 2;
        self.new_layer(size, layer.density / 2.0, |canvas| {
            canvas.surface(layer.surface(), Vec2::ZERO).size(size.as_vec2()).effect(effect);
        })
    }
}

fn size_of_layer(layer: &Layer) -> UVec2 {
    layer.surface().id().size
}
