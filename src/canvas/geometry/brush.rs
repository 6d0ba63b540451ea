//! Colours the triangles and the rectangles of pixels that a shape comes down to.

use super::gradient::Gradient;
use super::point::{Mapping, Precise, mapped, mapping, precise, rough, turned};
use crate::art::pixels::Area;
use crate::base::Color;
use crate::base::color::product;
use crate::canvas::primitive::{Corner, Quad, Shading, Solid, pair};
use crate::canvas::{Canvas, Style};

/// A gradient is at least this many pixels long, so that its numbers suit a GPU.
const SHORTEST_GRADIENT: f64 = 1e-3;

pub(super) struct Brush {
    /// Its tint is the colour, or with a gradient, white.
    style: Style,
    ramp: Option<Ramp>,
}

#[derive(Clone, Copy)]
struct Ramp {
    first: Color,
    shading: Shading,
    /// To where the gradient starts at (0, 0) and ends at (1, 0).
    from_pixels: Mapping,
}

impl Brush {
    pub fn new(gradient: Gradient, to_pixels: &Mapping, style: Style) -> Self {
        let Gradient { start, reach, colors: [first, last], is_radial } = gradient;
        let reach = precise(reach);
        let has_length = to_pixels.transform_vector(reach).square_length() > SHORTEST_GRADIENT.powi(2);
        let from_pixels = || mapping([reach, turned(reach), precise(start)]).then(to_pixels).inverse();
        let shading = if is_radial { Shading::Radial(last) } else { Shading::Linear(last) };
        match (first != last && has_length).then(from_pixels).flatten() {
            Some(from_pixels) => Self { style, ramp: Some(Ramp { first, shading, from_pixels }) },
            None => Self { style: Style { tint: style.tint.multiply(last), ..style }, ramp: None },
        }
    }

    pub fn triangle(&self, canvas: &mut Canvas, points: [Precise; 3]) {
        self.paint_triangle(canvas, points, &self.style);
    }

    /// Paints pixels that the shape covers as much as `alpha` says.
    pub fn area(&self, canvas: &mut Canvas, area: Area, alpha: u8) {
        let style = Style {
            tint: Color { a: product(self.style.tint.a, alpha), ..self.style.tint },
            ..self.style
        };
        let (start, end) = (area.position.as_vec2(), area.end().as_vec2());
        if self.ramp.is_none() {
            return canvas.stamp_solid(Solid::Quad(Quad::level(pair(start, end))), &style);
        }
        for corner in [start.with_x(end.x), start.with_y(end.y)] {
            self.paint_triangle(canvas, [start, corner, end].map(precise), &style);
        }
    }

    fn paint_triangle(&self, canvas: &mut Canvas, points: [Precise; 3], style: &Style) {
        let Some(Ramp { first, shading, from_pixels }) = &self.ramp else {
            return canvas.stamp_solid(Solid::Triangle(points.map(rough)), style);
        };
        let corner = |point| Corner {
            position: rough(point),
            texel: rough(mapped(point, from_pixels)),
            color: *first,
        };
        canvas.stamp_triangle(points.map(corner), *shading, None, style);
    }
}
