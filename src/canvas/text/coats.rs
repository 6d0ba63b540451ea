//! Paints a text's shadow, outline and letters on one another.

use super::options::Ink;
use super::pass::Pass;
use crate::base::Color;
use crate::canvas::recorder::Canvas;
use crate::canvas::style::Style;

impl Ink {
    /// The only pass of a text without a shadow or an outline.
    #[inline]
    pub fn single_pass(&self) -> Pass {
        self.pass(self.color.with_opacity(self.opacity))
    }

    /// Calls `paint` for the shadow, the outline and the letters.
    pub fn paint_coats(&self, canvas: &mut Canvas, paint: &dyn Fn(&mut Canvas, &Pass)) {
        if self.is_one_coat() {
            return paint(canvas, &self.single_pass());
        }
        // What the coats have in common of fading is done to all at once.
        let strongest = self.outline().map_or(self.color.a, |outline| outline.a.max(self.color.a));
        let relative = |color: Color| (u32::from(color.a) * 255 / u32::from(strongest)) as u8;
        evenly(canvas, Color { a: strongest, ..self.color }.with_opacity(self.opacity).a, |canvas| {
            let letters = self.pass(Color { a: relative(self.color), ..self.color });
            let outline = self.outline().map_or(0.0, |_| self.outline_width);
            if let Some(shadow) = self.shadow {
                let (at, style) = (self.at + shadow.offset, letters.style.shadow(shadow));
                paint(canvas, &Pass { at, style, outline, ..letters });
            }
            if let Some(color) = self.outline() {
                // The outlines of neighbours overlap, so they are drawn opaque and then faded.
                let opaque = Pass { outline, ..self.pass(Color { a: 255, ..color }) };
                evenly(canvas, relative(color), |canvas| paint(canvas, &opaque));
            }
            paint(canvas, &letters);
        });
    }

    #[inline]
    fn pass(&self, tint: Color) -> Pass {
        Pass {
            at: self.at,
            scale: self.scale,
            outline: 0.0,
            style: Style { tint, ..Style::default() },
        }
    }
}

/// Draws as one thing with this alpha, so that its parts do not show through each other.
fn evenly(canvas: &mut Canvas, alpha: u8, draw: impl FnOnce(&mut Canvas)) {
    match alpha {
        0 => {}
        255 => draw(canvas),
        _ => _ = canvas.with_layer(draw).opacity(f32::from(alpha) / 255.0),
    }
}
