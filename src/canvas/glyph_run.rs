//! Records the glyphs of one text.

use glam::{Vec2, Vec4};

use super::primitive::{Quad, pair, twice};
use super::recorder::Canvas;
use super::stamp::Texture;
use super::style::Style;
use crate::art::Image;
use crate::base::Rect;

pub(super) struct GlyphRun<'a> {
    canvas: &'a mut Canvas,
    /// The text's position: in the target's pixels if the view snaps, else in the world.
    anchor: Vec4,
    pub style: Style,
}

impl Canvas {
    #[inline]
    pub(super) fn glyph_run(&mut self, at: Vec2, style: &Style) -> GlyphRun<'_> {
        let view = &self.scope.view;
        let anchor = if view.snap { view.snapped(twice(at)) } else { twice(at) };
        GlyphRun { canvas: self, anchor, style: Style { is_colored: true, ..*style } }
    }
}

impl GlyphRun<'_> {
    /// Draws an image in a rectangle that is measured from the text's position.
    #[inline(always)]
    pub fn add(&mut self, image: &Image, rect: Rect) {
        let (view, offsets) = (&self.canvas.scope.view, pair(rect.position(), rect.end()));
        let quad = match view.snap {
            // The position and the offsets from it snap apart, so that moving text keeps its spacing.
            true => Quad::level(self.anchor + view.snapped_offsets(offsets)),
            false => view.project_box(self.anchor + offsets, false),
        };
        self.canvas.stamp_quad(Texture::Image(image), image.area, quad, &self.style);
    }
}
