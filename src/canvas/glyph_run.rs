//! Records the glyphs of one text.

use glam::{Vec2, Vec4, Vec4Swizzles};

use super::primitive::{Quad, Source, pair, twice};
use super::record::Record;
use super::recorder::Canvas;
use super::scope::Sight;
use super::stamp::Texture;
use super::style::Style;
use crate::art::Image;
use crate::art::font::bitmap::BitmapFace;

/// In pixels. A glyph below this is far from oversize.
const MAX_QUICK_SIDE: f32 = 4096.0;

/// Its boxes are given by their top left and bottom right, measured from the text's position.
pub(super) struct GlyphRun<'a> {
    canvas: &'a mut Canvas,
    /// The text's position: in the target's pixels if the view snaps, else in the world.
    anchor: Vec4,
    /// Whether the edges of each glyph snap too, in a view that snaps.
    pub snaps_glyphs: bool,
    /// It has the normal blend, the images' own keys, no mipmaps and no effect but the scope's.
    pub style: Style,
}

impl Canvas {
    #[inline(always)]
    pub(super) fn glyph_run(&mut self, at: Vec2, style: &Style) -> GlyphRun<'_> {
        let view = &self.scope.view;
        let anchor = if view.snap { view.snapped(twice(at)) } else { twice(at) };
        GlyphRun {
            canvas: self,
            anchor,
            snaps_glyphs: true,
            style: Style { is_colored: true, ..*style },
        }
    }

    #[cold]
    #[inline(never)]
    fn stamp_glyph(&mut self, image: &Image, quad: Quad, style: Style) {
        self.stamp_quad(Texture::Image(image), image.area, quad, &style);
    }
}

impl GlyphRun<'_> {
    /// Moves the glyphs that follow, all by the same number of pixels.
    pub fn move_by(&mut self, offset: Vec2) {
        let view = &self.canvas.scope.view;
        self.anchor += if view.snap { view.snapped_offsets(twice(offset)) } else { twice(offset) };
    }

    /// The image must not be empty.
    #[inline(always)]
    pub fn add(&mut self, image: &Image, edges: Vec4) {
        let view = &self.canvas.scope.view;
        if view.snap && self.snaps_glyphs {
            // Apart from the rest, so that the compiler knows that this quad is level.
            self.add_quad(image, Quad::level(self.anchor + view.snapped_offsets(edges)));
        } else {
            self.add_quad(image, self.quad(edges));
        }
    }

    #[inline(always)]
    fn add_quad(&mut self, image: &Image, quad: Quad) {
        if self.try_quickly(image, quad).is_none() {
            self.canvas.stamp_glyph(image, quad, self.style);
        }
    }

    /// Draws a line that the face's table has all of, in a loop that calls nothing. `corner` is its top
    /// left in font pixels, each `unit` logical ones. `None` means that nothing was recorded.
    #[inline(always)]
    pub fn try_line(&mut self, face: &BitmapFace, line: &str, corner: Vec2, unit: f32) -> Option<()> {
        let Canvas { scope, list, atlas, .. } = &mut *self.canvas;
        let (view, limits, anchor, paint) = (scope.view, scope.limits, self.anchor, self.style.paint());
        let is_small = face.reach * unit * view.scale < MAX_QUICK_SIDE;
        if !(view.snap && is_small && list.takes_plain() && list.has_room(line.len())) {
            return None;
        }
        let (place, key) = (atlas.recall(&face.table.image.pixels)?, face.table.image.color_key);
        face.table.walk(line, |cut, pen| {
            let edges = glyph_edges(Vec2::new(corner.x + pen, corner.y) + cut.offset, cut.span, unit);
            let quad = Quad::level(anchor + view.snapped_offsets(edges));
            // There is room. Asking right before the push lets the compiler see that.
            if quad.extent().cmplt(limits).all() && list.has_room(1) {
                list.push(Record::sprite(quad, Source { place, area: cut.area, key }, paint));
            }
        });
        Some(())
    }

    /// Whether a glyph in this box may be seen.
    #[inline]
    pub fn shows(&self, edges: Vec4) -> bool {
        let Canvas { scope, list, .. } = &*self.canvas;
        self.quad(edges).extent().cmplt(scope.limits).all()
            || scope.effect.is_some_and(|effect| list.effects.get(effect.index).shared.margin > 0)
    }

    /// `None` means that nothing was recorded, and the long way must be taken.
    #[inline(always)]
    fn try_quickly(&mut self, image: &Image, quad: Quad) -> Option<()> {
        let Canvas { scope, list, atlas, .. } = &mut *self.canvas;
        if !list.takes_plain() {
            return None;
        }
        match scope.sight(quad.extent()) {
            Sight::Shown => {}
            Sight::Hidden => return Some(()),
            Sight::Oversize => return None,
        }
        let source = Source {
            place: atlas.recall(&image.pixels)?,
            area: image.area,
            key: image.color_key,
        };
        list.has_room(1).then(|| list.push(Record::sprite(quad, source, self.style.paint())))
    }

    #[inline(always)]
    fn quad(&self, edges: Vec4) -> Quad {
        let view = &self.canvas.scope.view;
        if !view.snap {
            return view.project_box(self.anchor + edges, false);
        }
        // The position and the offsets from it snap apart, so that moving text keeps its spacing.
        let offsets = match self.snaps_glyphs {
            true => view.snapped_offsets(edges),
            false => pair(view.project_offset(edges.xy()), view.project_offset(edges.zw())),
        };
        Quad::level(self.anchor + offsets)
    }
}

/// The box of an image with this top left and span in its own pixels, each `pixel` logical ones.
#[inline(always)]
pub(super) fn glyph_edges(corner: Vec2, span: Vec4, pixel: f32) -> Vec4 {
    twice(corner) * pixel + span * pixel
}
