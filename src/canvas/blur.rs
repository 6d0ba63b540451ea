//! Blur and bloom, as passes between kept layers.

use std::sync::LazyLock;

use glam::{UVec2, Vec2};

use super::effect::{Effect, Shader};
use super::kept_layer::Layer;
use super::recorder::Canvas;
use super::sprite::SpriteDraw;
use super::style::{Blend, Filter};
use crate::art::pixels::Area;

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
    #[track_caller]
    pub fn blur(&mut self, layer: &Layer, radius: f32) -> Layer {
        self.as_caller(|canvas| canvas.blurred(layer, radius))
    }

    fn blurred(&mut self, layer: &Layer, radius: f32) -> Layer {
        let mut layer = layer.clone();
        if radius.is_nan() || radius <= 0.0 {
            return layer;
        }
        // In the layer's texels.
        let mut variance = (radius * layer.density).powi(2);
        while variance > MAX_DEVIATION * MAX_DEVIATION && size_of_layer(&layer) != UVec2::ONE {
            variance = (variance - HALVING_VARIANCE) / 4.0;
            layer = self.halve(&layer, None);
        }
        if layer.density < self.scope.density {
            variance = (variance - ENLARGING_VARIANCE).max(0.0);
        }

        for axis in [Vec2::X, Vec2::Y] {
            let along = GAUSSIAN.with_parameters(&[axis.x, axis.y, variance.sqrt().min(MAX_DEVIATION)]);
            layer = self.new_layer(size_of_layer(&layer), layer.area, layer.density, |canvas| {
                canvas.area_of(&layer, 1.0).effect(&along);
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
    #[track_caller]
    pub fn bloom(&mut self, layer: &Layer, threshold: f32, radius: f32) -> Layer {
        self.as_caller(|canvas| canvas.glow_of(layer, threshold, radius))
    }

    fn glow_of(&mut self, layer: &Layer, threshold: f32, radius: f32) -> Layer {
        let threshold = if threshold.is_nan() { 1.0 } else { threshold.clamp(0.0, 1.0) };
        let mut last = self.halve(layer, Some(threshold));
        let steps = BLOOM_STEPS.map(|share| {
            last = self.blur(&last, share * radius);
            last.clone()
        });
        let density = steps[0].density;
        self.new_layer(size_of_layer(&steps[0]), steps[0].area, density, |canvas| {
            for step in &steps {
                let enlarged = canvas.area_of(step, density / step.density);
                enlarged.filter(Filter::Smooth).blend(Blend::Add).opacity(BLOOM_STEP_OPACITY);
            }
        })
    }

    /// With a threshold, it keeps only the light above that.
    fn halve(&mut self, layer: &Layer, threshold: Option<f32>) -> Layer {
        let (corner, position) = (layer.area.position.as_vec2(), layer.area.position / 2);
        let area = Area { position, size: (layer.area.end() + 1) / 2 - position };
        let effect = HALVE.with_parameters(&[corner.x, corner.y, threshold.unwrap_or(-1.0)]);
        self.new_layer((size_of_layer(layer) + 1) / 2, area, layer.density / 2.0, |canvas| {
            let source = canvas.surface(layer.surface(), position.as_vec2()).source(layer.area.to_rect());
            source.size(area.size.as_vec2()).effect(&effect);
        })
    }

    /// Draws a layer's area in its place, with `scale` pixels per texel.
    fn area_of(&mut self, layer: &Layer, scale: f32) -> SpriteDraw<'_> {
        let area = layer.area.to_rect();
        self.surface(layer.surface(), area.position() * scale).source(area).scale(scale)
    }
}

fn size_of_layer(layer: &Layer) -> UVec2 {
    layer.surface().id().size
}
