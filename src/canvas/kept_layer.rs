//! Layers that are drawn once and used several times.

use glam::{UVec2, Vec2};

use super::options;
use super::recorder::Canvas;
use super::scope::Scope;
use super::sprite::SpriteDraw;
use super::style::Filter;
use super::surface::Surface;
use crate::art::pixels::Area;
use crate::base::Color;

const LEAST_RESOLUTION: f32 = 1.0 / 1024.0;

/// A temporary render target, from [`Canvas::keep_layer`]. Its texture goes back to the canvas when this is
/// dropped.
#[derive(Clone, Debug)]
#[must_use = "a kept layer is not shown until `Canvas::layer` draws it"]
pub struct Layer {
    surface: Surface,
    /// Texels per logical pixel.
    pub(super) density: f32,
    /// The texels of the viewport that it was drawn in. A blur stays within them.
    pub(super) area: Area,
    pub(super) filter: Filter,
}

impl Layer {
    /// Its pixels, for a mesh's texture or an effect's input.
    pub fn surface(&self) -> &Surface {
        &self.surface
    }
}

impl Canvas {
    /// Draws on a transparent layer, under the current camera and clip, and keeps it instead of
    /// showing it. With a `resolution` of 1 it has the picture's pixels, and with 0.5, half as many
    /// each way. More than 1 counts as 1. The effect of a [`with_effect`](Self::with_effect) scope runs
    /// when the layer is shown, and not on what is drawn on it.
    ///
    /// ```
    /// # fn draw(canvas: &mut keyblit::Canvas, draw_world: fn(&mut keyblit::Canvas)) {
    /// let world = canvas.keep_layer(1.0, draw_world);
    /// canvas.layer(&world);
    /// // The same pixels again, as a reflection.
    /// canvas.layer(&world).flip_y(true).opacity(0.3);
    /// # }
    /// ```
    pub fn keep_layer(&mut self, resolution: f32, draw: impl FnOnce(&mut Self)) -> Layer {
        let resolution = if resolution.is_nan() { 1.0 } else { resolution.clamp(LEAST_RESOLUTION, 1.0) };
        let scope = Scope { effect: None, ..self.scope.magnified(resolution) };
        let surface = self.paint_kept(scope.target.size, scope, draw);
        let area = scope.shown_of(scope.target, scope.density);
        Layer { surface, density: scope.density, area, filter: Filter::Nearest }
    }

    /// Draws a kept layer over the whole picture, whatever the camera. The result takes a sprite's options.
    #[track_caller]
    pub fn layer(&mut self, layer: &Layer) -> SpriteDraw<'_> {
        let draw = self.surface(&layer.surface, Vec2::ZERO).filter(layer.filter);
        draw.set(options::KEPT_LAYER, |sprite| sprite.density = layer.density)
    }

    /// A layer of `size` texels, in which `draw` works, without the current camera, clip or effect.
    pub(super) fn new_layer(
        &mut self,
        size: UVec2,
        area: Area,
        density: f32,
        draw: impl FnOnce(&mut Self),
    ) -> Layer {
        let scope = Scope {
            depth: self.scope.depth,
            ..Scope::whole(Default::default(), size.as_vec2(), 1.0)
        };
        let scope = scope.clipped_to(Area::whole(size));
        Layer {
            surface: self.paint_kept(size, scope, draw),
            density,
            area,
            filter: Filter::Smooth,
        }
    }

    fn paint_kept(&mut self, size: UVec2, scope: Scope, draw: impl FnOnce(&mut Self)) -> Surface {
        let surface = self.scratch.kept(size, self.now).clone();
        let (target, first_mark) = (self.list.use_surface(&surface), self.list.track.marks.len());
        self.list.clear(target, Color::TRANSPARENT);
        self.within(Scope { target, depth: scope.depth + 1, ..scope }, draw);

        // Drawn early, it does not interrupt the picture's pass, and is ready wherever sorting puts its uses.
        if self.list.may_move(first_mark) {
            self.list.early.in_order().take_from(&mut self.list.track, first_mark);
        } else {
            self.list.early.late.push(target);
        }
        surface
    }
}
