//! The way from a shape's path and options to its primitives.
//!
//! A stroke becomes an outline to fill. With hard edges, a short outline that does not cross itself is
//! cut into triangles. Any other goes through the scanner. Either way, no pixel is given twice.

use glam::{Affine2, Vec2};

use super::brush::Brush;
use super::gradient::Gradient;
use super::outline::MAX_POINTS;
use super::point::{Mapping, Precise, mapped, mapping, precise};
use super::stroke::{Cap, Join, MITER_LIMIT, Stroker};
use super::triangles::fill_convex;
use super::workspace::Figure;
use crate::base::{Color, warn_aloud};
use crate::canvas::{Blend, Canvas, Style, Transform};

/// How many pixels the lines that stand for a curve may stray from it.
const TOLERANCE: f64 = 1.0 / 16.0;

/// An outline is cut where it is this many pixels out of view.
const MARGIN: f64 = 512.0;

/// GPUs keep a triangle's corners in steps of this many pixels.
const SUBPIXEL: f64 = 1.0 / 256.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Options {
    pub color: Gradient,
    pub stroke: Option<f32>,
    pub join: Join,
    pub cap: Cap,
    pub is_smooth: bool,
    pub is_even_odd: bool,
    /// Whether the path is known to be one convex part.
    pub is_convex: bool,
    pub rotation: f32,
    pub blend: Blend,
}

impl Figure {
    pub fn draw(&mut self, canvas: &mut Canvas, options: &Options) {
        let Some(to_pixels) = self.place(canvas, options) else { return };
        let tolerance = TOLERANCE / f64::from(canvas.view().scale);
        self.outline.trace(&self.steps, tolerance, options.stroke.is_some());
        let (pixel, mut opacity) = (canvas.view().pixel(), 1.0);
        if let Some(width) = options.stroke
            && !self.outline.is_too_long()
        {
            std::mem::swap(&mut self.outline, &mut self.spare);
            let half_width = f64::from(width.max(pixel)) / 2.0;
            Stroker {
                half_width,
                join: options.join,
                cap: options.cap,
                outline: &mut self.outline,
            }
            .trace(&self.spare);
            if options.is_smooth {
                opacity = width / pixel;
            }
        }

        if self.steps.len() <= MAX_POINTS + 1 && !self.outline.is_too_long() {
            self.outline.map(|point| mapped(point, &to_pixels));
            let style = Style {
                tint: Color::WHITE.with_opacity(opacity),
                blend: options.blend,
                ..Style::default()
            };
            self.fill(canvas, options, &Brush::new(options.color, &to_pixels, style));
        } else if !std::mem::replace(&mut self.has_warned, true) {
            warn_aloud!("a shape has more than the limit of {MAX_POINTS} points, so it is not drawn");
        }
    }

    /// The mapping from the path to the target's pixels. `None` if there is nothing to see.
    fn place(&self, canvas: &Canvas, options: &Options) -> Option<Mapping> {
        let is_sound = self.steps.iter().all(|step| step.is_sound())
            && options.stroke.is_none_or(|width| width > 0.0 && width.is_finite())
            && (options.color.start + options.color.reach).is_finite()
            && options.rotation.is_finite()
            && (canvas.view().scale * canvas.view().pixel()).is_normal();
        let bounds = self.steps.iter().map(|step| step.bounds());
        let [least, most] = bounds.reduce(|[a, b], [c, d]| [a.min(c), b.max(d)]).filter(|_| is_sound)?;

        let view = canvas.view();
        let mut to_pixels = mapping([view.axes().x_axis, view.axes().y_axis, view.origin()].map(precise));
        if options.rotation != 0.0 {
            let pivot = (precise(least) + precise(most)) / 2.0;
            let turn = Affine2::from(Transform::at(Vec2::ZERO).with_rotation(options.rotation));
            to_pixels = mapping([precise(turn.x_axis), precise(turn.y_axis), pivot])
                .pre_translate(-pivot)
                .then(&to_pixels);
        }

        let reach =
            options.stroke.map_or(0.0, |width| f64::from(width.max(view.pixel())) * MITER_LIMIT / 2.0);
        let [least, most] = box_around(grown([least, most].map(precise), reach), &to_pixels);
        let [start, end] = clip_of(canvas);
        let is_seen = least.lower_than(end).all() && most.greater_than(start).all();
        (is_seen && !canvas.scope.clip.is_empty()).then_some(to_pixels)
    }

    /// Fills the outline, which is in pixels by now.
    fn fill(&mut self, canvas: &mut Canvas, options: &Options, brush: &Brush) {
        self.outline.cut(grown(clip_of(canvas), MARGIN), &mut self.spare);
        self.outline.map(|point| settled(point, options));

        let is_stroke = options.stroke.is_some();
        let is_even_odd = options.is_even_odd && !is_stroke;
        if !options.is_smooth && options.is_convex && !is_stroke {
            fill_convex(&self.outline.nodes, |points| brush.triangle(canvas, points));
        } else if !options.is_smooth
            && let Some(triangles) = self.triangles.of(&self.outline, is_even_odd)
        {
            triangles.for_each(|points| brush.triangle(canvas, points));
        } else {
            let clip = canvas.scope.clip;
            self.scanner.fill(&self.outline, clip, is_even_odd, options.is_smooth, |area, alpha| {
                brush.area(canvas, area, alpha)
            });
        }
    }
}

/// A point in pixels as a GPU would keep it, so that no thin triangle turns over there.
fn settled(point: Precise, options: &Options) -> Precise {
    // Beside this number an `f64` has no bits for less than a subpixel. `round` would be a call.
    const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64 * SUBPIXEL;
    // A hard edge through the centres of pixels then goes right and down, as a snapped one does.
    let nudge = if options.is_smooth { 0.0 } else { SUBPIXEL };
    point.map(|number| (number + ROUNDER) - ROUNDER + nudge)
}

fn clip_of(canvas: &Canvas) -> [Precise; 2] {
    [canvas.scope.clip.position, canvas.scope.clip.end()].map(|corner| precise(corner.as_vec2()))
}

fn grown([least, most]: [Precise; 2], margin: f64) -> [Precise; 2] {
    [least - Precise::splat(margin), most + Precise::splat(margin)]
}

fn box_around([least, most]: [Precise; 2], mapping: &Mapping) -> [Precise; 2] {
    let corners = [least, Precise::new(most.x, least.y), Precise::new(least.x, most.y), most];
    let [a, b, c, d] = corners.map(|corner| mapped(corner, mapping));
    [a.min(b).min(c).min(d), a.max(b).max(c).max(d)]
}
