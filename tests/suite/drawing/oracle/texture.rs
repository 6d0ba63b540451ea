//! A textured quad: which texel a pixel takes, and the colour that it becomes.

use keyblit::{Blend, Color};

use super::bitmap::{Bitmap, Dot};
use super::geometry::{MARGIN, Point};
use super::scene::Art;

/// In a snapped draw, a centre this near to a texel's edge, in pixels, but not on it, is left to the GPU.
/// That takes a scaled source of 50 texels or more, or a map at a zoom that is no simple fraction.
const SNAPPED_MARGIN: f64 = 1.0 / 99.0;

/// How far a GPU may move the corner of an unsnapped quad, in pixels: it keeps 8 bits of a fraction.
const CORNER_ERROR: f64 = 1.0 / 256.0;

#[derive(Clone, Copy)]
pub enum Texture<'a> {
    Image(&'a Art, Option<Color>),
    Painted(&'a Bitmap),
}

impl Texture<'_> {
    pub fn size(self) -> (i32, i32) {
        match self {
            Self::Image(art, _) => art.size,
            Self::Painted(bitmap) => bitmap.size,
        }
    }

    /// `None` for the key.
    fn texel(self, x: i32, y: i32) -> Option<Dot> {
        match self {
            Self::Image(art, key) => {
                let color = art.texel(x, y);
                (Some(Color { a: 255, ..color }) != key).then(|| Dot::of(color))
            }
            Self::Painted(bitmap) => Some(bitmap.get(x, y)),
        }
    }
}

/// What happens to a texel on its way to the target.
#[derive(Clone, Copy)]
pub struct Style {
    pub smooth: bool,
    pub tint: Color,
    pub fill: Color,
    /// The sprite's and its shadow's, out of 255.
    pub opacities: [u8; 2],
    pub blend: Blend,
}

impl Style {
    pub const PLAIN: Self = Self {
        smooth: false,
        tint: Color::WHITE,
        fill: Color::TRANSPARENT,
        opacities: [255; 2],
        blend: Blend::Normal,
    };

    fn shader(self) -> impl Fn(Dot) -> Dot {
        let alphas = [self.tint.a, self.opacities[0], self.opacities[1]];
        let opacity: f64 = alphas.iter().map(|&alpha| f64::from(alpha) / 255.0).product();
        // Each product of two alphas may be rounded to a byte.
        let products = alphas.iter().filter(|&&alpha| alpha < 255).count().saturating_sub(1);
        let [tint, fill] = [self.tint, self.fill].map(|color| Dot::of(Color { a: 255, ..color }));
        let amount = f64::from(self.fill.a) / 255.0;
        move |texel| {
            let tinted = texel.combine(tint, |value, tint| value * tint / 255.0);
            let filled = tinted.combine(fill, |value, fill| {
                (value * (1.0 - amount) + fill * texel.a / 255.0 * amount) * opacity
            });
            Dot { slack: texel.slack + 0.5 * products as f64, ..filled }
        }
    }
}

pub struct Quad<'a> {
    pub texture: Texture<'a>,
    /// The first texel, and the one past the last.
    pub source: (Point, Point),
    /// Where the source's top left, top right and bottom left lie in the picture.
    pub corners: [Point; 3],
    /// Whether the rules settle ties.
    pub snapped: bool,
}

/// One side of a quad.
struct Axis {
    direction: Point,
    pixels: f64,
    first: i32,
    texels: f64,
    snapped: bool,
}

impl Axis {
    fn is_unsure(&self, from_edge: f64) -> bool {
        match self.snapped {
            // Ties are exact in the scene's numbers, and miss by less than this in `f64`.
            true => (1e-9..SNAPPED_MARGIN).contains(&from_edge.abs()),
            false => from_edge.abs() < MARGIN,
        }
    }

    /// Whether a centre this many pixels along lies in the quad, or `None` if the GPU decides.
    fn covers(&self, along: f64, smooth: bool) -> Option<bool> {
        let inside = along.min(self.pixels - along);
        if self.is_unsure(inside) || inside == 0.0 && smooth {
            return None;
        }
        // Half-open on the screen, whichever way the source faces.
        let near_edge = if self.direction.x + self.direction.y > 0.0 { 0.0 } else { self.pixels };
        Some(inside > 0.0 || along == near_edge)
    }

    fn nearest(&self, along: f64) -> Option<i32> {
        let position = along * self.texels / self.pixels;
        let from_edge = (position - position.round()) * self.pixels / self.texels;
        (!self.is_unsure(from_edge)).then(|| self.first + position.min(self.texels - 1.0) as i32)
    }

    /// The two texels around a centre, and the second's share.
    fn neighbours(&self, along: f64) -> (i32, i32, f64) {
        let last = self.texels - 1.0;
        let position = (along * self.texels / self.pixels - 0.5).clamp(0.0, last);
        let low = position.floor();
        (self.first + low as i32, self.first + (low + 1.0).min(last) as i32, position - low)
    }
}

impl Quad<'_> {
    pub fn draw(&self, target: &mut Bitmap, style: Style) {
        let ([corner, across, down], (first, end)) = (self.corners, self.source);
        let axis = |side: Point, first: f64, end: f64| Axis {
            direction: side.direction(),
            pixels: side.length(),
            first: first as i32,
            texels: end - first,
            snapped: self.snapped,
        };
        let (x, y) = (axis(across - corner, first.x, end.x), axis(down - corner, first.y, end.y));
        if x.pixels == 0.0 || y.pixels == 0.0 {
            return;
        }
        let shader = style.shader();
        target.paint(&[corner, across, down, across + down - corner], style.blend, |center| {
            let offset = center - corner;
            let (u, v) = (offset.dot(x.direction), offset.dot(y.direction));
            match (x.covers(u, style.smooth), y.covers(v, style.smooth)) {
                (Some(false), _) | (_, Some(false)) => None,
                (None, _) | (_, None) => Some(Dot::UNDECIDED),
                _ if style.smooth => Some(shader(self.mix((&x, u), (&y, v)))),
                _ => match (x.nearest(u), y.nearest(v)) {
                    (Some(column), Some(row)) => self.texture.texel(column, row).map(&shader),
                    _ => Some(Dot::UNDECIDED),
                },
            }
        });
    }

    fn mix(&self, (x, u): (&Axis, f64), (y, v): (&Axis, f64)) -> Dot {
        let ((left, right, rightward), (top, bottom, downward)) = (x.neighbours(u), y.neighbours(v));
        let texel = |column, row| self.texture.texel(column, row).unwrap_or_default();
        let between = |a: Dot, b: Dot, share: f64| a.combine(b, |a, b| a + (b - a) * share);
        let row = |row| between(texel(left, row), texel(right, row), rightward);
        let mixed = between(row(top), row(bottom), downward);
        // Neighbours in noise differ by up to 255, so a quad that moves a little changes the mix.
        let is_on_pixels = self.snapped && self.corners.iter().all(|at| at.snapped() == Some(*at));
        let moved =
            if is_on_pixels { 0.0 } else { CORNER_ERROR * (x.texels / x.pixels + y.texels / y.pixels) };
        Dot { slack: mixed.slack + 0.25 + 255.0 * moved / 2.0, ..mixed }
    }
}
