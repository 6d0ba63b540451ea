//! Chooses the size and the placement that a vector glyph is rasterised for.
//!
//! The choice depends on the draw alone, never on earlier frames, so a picture is the same whether
//! or not those were drawn.

use glam::{Vec2, Vec4Swizzles};

use crate::art::font::glyph::Look;
use crate::art::font::vector::{Finish, PHASES};
use crate::canvas::primitive::twice;
use crate::canvas::scope::Scope;
use crate::canvas::view::snap;

/// Smooth glyphs above this size in picture pixels are enlarged from it.
const MAX_SIZE: f32 = 512.0;

/// Up to this size in picture pixels, glyphs need their hinting and are cheap, so all are fitted.
const ALWAYS_FITTED: f32 = 24.0;

/// The sizes that larger text shares while it grows or shrinks, for each doubling.
const STEPS: f32 = 8.0;

#[derive(Clone, Copy)]
pub(super) struct Detail {
    /// The pixels of a glyph's image in a font pixel.
    pub pixels: f32,
    /// The pixels of the image to the em.
    pub size: f32,
    /// Its phase is not yet known.
    pub finish: Finish,
}

impl Detail {
    /// For text that is drawn at `scale` times its size.
    pub fn new(look: Look, scale: f32, scope: &Scope) -> Self {
        if !look.smooth {
            return Self { pixels: 1.0, size: look.size, finish: Finish::Crisp };
        }
        let pixels = (scale * scope.view.scale).min(MAX_SIZE / look.size);
        let size = look.size * pixels;
        // People choose round numbers for text at rest, and an animation seldom meets one.
        let scale = scale * scope.view.scale / scope.density;
        let is_at_rest = is_in_parts(look.size, 2.0) && (is_in_parts(scale, 4.0) || is_in_parts(scale, 10.0));
        // A glyph that is squeezed or slanted cannot meet the pixels that it was fitted to.
        if (size <= ALWAYS_FITTED || is_at_rest) && scope.view.keeps_shapes() {
            // Steps of a quarter pixel cannot be seen.
            let size = (4.0 * size).round().max(1.0) / 4.0;
            return Self { pixels, size, finish: Finish::Fitted { phase: 0 } };
        }
        let size = libm::exp2f((libm::log2f(size) * STEPS).ceil() / STEPS).clamp(1.0, MAX_SIZE);
        Self { pixels: size / look.size, size, finish: Finish::Free }
    }

    /// Where an image's origin goes, in its own pixels, for a glyph at `origin` in font pixels.
    #[inline]
    pub fn place(&self, origin: Vec2) -> (Vec2, Finish) {
        let exact = origin * self.pixels;
        match self.finish {
            Finish::Crisp => (snap(exact), Finish::Crisp),
            Finish::Free => (exact, Finish::Free),
            Finish::Fitted { .. } => {
                let phases = Vec2::new(PHASES.into(), 1.0);
                let steps = snap(exact * phases);
                let whole = twice(steps / phases).floor().xy();
                (whole, Finish::Fitted { phase: (steps.x - whole.x * phases.x) as u8 })
            }
        }
    }
}

/// Whether a number is a whole count of halves, for 2 `parts`, or of quarters for 4.
fn is_in_parts(number: f32, parts: f32) -> bool {
    (number - (number * parts).round() / parts).abs() <= 1e-6 * number
}
