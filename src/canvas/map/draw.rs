use std::fmt;
use std::ops::{Bound, Range, RangeBounds};
use std::time::Duration;

use glam::{Affine2, Vec2};

use super::layers::LayerPainter;
use crate::art::TileMap;
use crate::art::map::layer::LayerBlend;
use crate::base::Color;
use crate::canvas::{Blend, Canvas, Filter, Style};

/// As in LDtk.
const LEAST_PARALLAX_SCALE: f32 = 0.01;

/// The options for drawing a map. It is drawn when this is dropped, at the end of the statement.
///
/// Only what is in view costs time. To scroll or zoom, draw it through a [`Camera`](crate::Camera).
///
/// ```
/// # use keyblit::{Canvas, Image, TileMap};
/// # fn draw(canvas: &mut Canvas, map: &TileMap, hero: &Image, treetops: usize) {
/// canvas.map(map, (0.0, 0.0)).layers(..treetops);
/// canvas.sprite(hero, (40.0, 64.0));
/// canvas.map(map, (0.0, 0.0)).layers(treetops..);
/// # }
/// ```
pub struct MapDraw<'a> {
    canvas: &'a mut Canvas,
    map: &'a TileMap,
    at: Vec2,
    layers: Range<usize>,
    time: Duration,
    has_parallax: bool,
    tint: Color,
    opacity: f32,
    filter: Filter,
}

impl Canvas {
    /// Draws a map's visible layers with its point (0, 0) at `at`. Chain [options](MapDraw) after the call.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn draw(canvas: &mut Canvas, map: &TileMap) {
    /// canvas.map(map, (0.0, 0.0));
    /// # }
    /// ```
    #[track_caller]
    pub fn map<'a>(&'a mut self, map: &'a TileMap, at: impl Into<Vec2>) -> MapDraw<'a> {
        self.note_caller();
        MapDraw {
            map,
            at: at.into(),
            layers: 0..map.layers.len(),
            time: self.time(),
            has_parallax: true,
            tint: Color::WHITE,
            opacity: 1.0,
            filter: Filter::Nearest,
            canvas: self,
        }
    }
}

impl MapDraw<'_> {
    /// Draws only the layers of these indices, so that sprites can go between the rest.
    /// A layer keeps what its groups give it, whether or not they are in the range.
    pub fn layers(mut self, indices: impl RangeBounds<usize>) -> Self {
        let start = match indices.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match indices.end_bound() {
            Bound::Included(&last) => last.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => usize::MAX,
        };
        self.layers = start..end.min(self.map.layers.len());
        self
    }

    /// The moment at which animated tiles are shown. The default is [`Canvas::time`].
    pub fn time(mut self, time: Duration) -> Self {
        self.time = time;
        self
    }

    /// Whether layers scroll at their own speeds, as they do by default.
    pub fn parallax(mut self, parallax: bool) -> Self {
        self.has_parallax = parallax;
        self
    }

    /// Multiplies every layer by a colour, alpha included.
    pub fn tint(mut self, color: Color) -> Self {
        self.tint = color;
        self
    }

    /// Fades each tile by itself, from 0, invisible, to 1.
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.opacity = opacity;
        self
    }

    /// The texture filter: nearest by default. Smooth sampling stays within each tile.
    pub fn filter(mut self, filter: Filter) -> Self {
        self.filter = filter;
        self
    }
}

impl Drop for MapDraw<'_> {
    fn drop(&mut self) {
        let (map, time) = (self.map, self.time);
        let center = self.canvas.view().center;
        let scrolled = center - self.at - map.parallax_origin;
        for index in self.layers.clone() {
            let (layer, look) = (&map.layers[index], map.look(index));
            let tint = look.tint.multiply(self.tint).with_opacity(look.opacity * self.opacity);
            let blend = match layer.blend {
                LayerBlend::Normal => Blend::Normal,
                LayerBlend::Add => Blend::Add,
                LayerBlend::Multiply => Blend::Multiply,
                LayerBlend::Screen => Blend::Screen,
            };
            let style = Style { tint, blend, filter: self.filter, ..Style::default() };
            let paint = |canvas: &mut Canvas, origin: Vec2| {
                if look.visible && tint.a > 0 && origin.is_finite() {
                    LayerPainter { canvas, map, grid: map.grid_of(index), origin, style, time }.paint(layer);
                }
            };
            if self.has_parallax && layer.extras.as_ref().is_some_and(|extras| extras.parallax_scales) {
                let scale = look.parallax.x.max(LEAST_PARALLAX_SCALE);
                let corner = self.at + (center - self.at) * (1.0 - look.parallax);
                let transform = Affine2::from_translation(corner) * Affine2::from_scale(Vec2::splat(scale));
                self.canvas.with_transform(transform, |canvas| paint(canvas, look.offset));
            } else {
                let lag = if self.has_parallax { scrolled * (1.0 - look.parallax) } else { Vec2::ZERO };
                paint(self.canvas, self.at + look.offset + lag);
            }
        }
    }
}

impl fmt::Debug for MapDraw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("MapDraw").field("at", &self.at).field("layers", &self.layers).finish_non_exhaustive()
    }
}
