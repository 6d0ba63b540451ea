//! Finds the image and the box of each glyph of one coat.

use std::mem::take;
use std::sync::Arc;

use glam::{Vec2, Vec4};

use super::cache::{GlyphCache, Key};
use super::detail::Detail;
use crate::art::Font;
use crate::art::font::bitmap::BitmapFace;
use crate::art::font::face::{Face, Glyphs};
use crate::art::font::glyph::{GlyphId, GlyphImage, Look, Slot};
use crate::art::font::mask::Mask;
use crate::art::font::vector::{Finish, VectorFace};
use crate::base::{Color, Rect};
use crate::canvas::glyph_run::{GlyphRun, glyph_edges};
use crate::canvas::primitive::{INWARDS, pair, twice};
use crate::canvas::recorder::Canvas;
use crate::canvas::style::{Filter, Style};

/// The widest outline, in pixels of a glyph's image.
pub(super) const MAX_OUTLINE: f32 = 64.0;

/// The pixels by which hinting and the border of its image may enlarge a glyph.
const FRINGE: f32 = 3.0;

/// One coat of a text: its shadow, its outline or its letters.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub at: Vec2,
    pub scale: f32,
    /// More than 0 gives white silhouettes that are this many font pixels bigger.
    pub outline: f32,
    pub style: Style,
}

/// How a letter differs from its layout, in logical pixels before the draw's scale.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pose {
    /// The point about which it is stretched, and the factor on each axis.
    pub stretch: Option<(Vec2, Vec2)>,
    pub offset: Vec2,
    pub color: Color,
}

impl Pose {
    pub const NONE: Self = Self { stretch: None, offset: Vec2::ZERO, color: Color::WHITE };
}

/// One line without tabs in a bitmap font, which is drawn straight from its characters.
pub(super) struct Label<'a> {
    pub text: &'a str,
    pub font: &'a Font,
    pub face: &'a BitmapFace,
    /// Its top left, in font pixels from the text's position.
    pub corner: Vec2,
    /// Whether the face's table has all of it.
    pub is_in_table: bool,
}

impl Pass {
    #[inline(always)]
    pub fn draw_label(&self, canvas: &mut Canvas, label: &Label) {
        if self.try_from_sheet(canvas, label).is_none() {
            self.draw_label_slowly(canvas, label);
        }
    }

    /// The way that nearly every text of a frame takes.
    #[inline(always)]
    fn try_from_sheet(&self, canvas: &mut Canvas, label: &Label) -> Option<()> {
        let Label { text, font, face, corner, is_in_table } = *label;
        if !is_in_table || self.outline > 0.0 {
            return None;
        }
        let mut run = canvas.glyph_run(self.at, &Style { filter: filter_of(font.look), ..self.style });
        run.try_line(face, text, corner, face.unit(font.look) * self.scale)
    }

    #[inline(never)]
    fn draw_label_slowly(self, canvas: &mut Canvas, label: &Label) {
        let Label { text, font, face, corner, .. } = *label;
        let mut cache = take(&mut canvas.text.glyphs);
        let glyphs = face.walk(text).map(|(id, pen)| (id, Vec2::new(corner.x + pen, corner.y)));
        Brush::new(canvas, &self, &Pose::NONE, font, 0).draw_bitmap(&mut cache, face, glyphs);
        canvas.text.glyphs = cache;
    }

    /// Draws groups of placed glyphs, each group in a pose of its own.
    pub fn draw_slots<'a>(
        &self,
        canvas: &mut Canvas,
        fonts: &[Font],
        groups: impl IntoIterator<Item = (&'a [Slot], Pose)>,
    ) {
        let unit = fonts[0].unit();
        let mut cache = take(&mut canvas.text.glyphs);
        for (slots, pose) in groups {
            for slots in slots.chunk_by(|a, b| (a.font, a.face) == (b.font, b.face)) {
                self.draw_one_face(canvas, &mut cache, &fonts[slots[0].font as usize], unit, slots, &pose);
            }
        }
        canvas.text.glyphs = cache;
    }

    /// The slots are measured in font pixels of `unit` logical ones.
    fn draw_one_face(
        &self,
        canvas: &mut Canvas,
        cache: &mut GlyphCache,
        font: &Font,
        unit: f32,
        slots: &[Slot],
        pose: &Pose,
    ) {
        let (face, look) = font.face(slots[0].face);
        let ratio = unit / face.unit(look);
        let inked = slots.iter().filter(|slot| slot.id != GlyphId::Blank);
        let glyphs = inked.map(|slot| (slot.id, slot.origin * ratio));
        match &face.glyphs {
            Glyphs::Bitmap(face) => {
                Brush::new(canvas, self, pose, font, slots[0].face).draw_bitmap(cache, face, glyphs);
            }
            Glyphs::Vector(face) => {
                let detail = Detail::new(look, self.scale, &canvas.scope);
                Brush::new(canvas, self, pose, font, slots[0].face).draw_vector(cache, face, detail, glyphs);
            }
        }
    }
}

/// Draws glyphs of one face, each given with its origin in that face's pixels.
struct Brush<'a> {
    run: GlyphRun<'a>,
    face: &'a Arc<Face>,
    /// The logical pixels in a font pixel, at the scale of the draw.
    unit: f32,
    /// In font pixels.
    outline: f32,
    /// The pose's centre and factors, each twice, at the scale of the draw.
    stretch: Option<(Vec4, Vec4)>,
}

impl<'a> Brush<'a> {
    #[inline]
    fn new(canvas: &'a mut Canvas, pass: &Pass, pose: &Pose, font: &'a Font, face: u8) -> Self {
        let (face, look) = font.face(face);
        let tint = if pass.outline > 0.0 { pass.style.tint } else { pass.style.tint.multiply(pose.color) };
        let mut run = canvas.glyph_run(pass.at, &Style { filter: filter_of(look), tint, ..pass.style });
        run.move_by(pose.offset * pass.scale);
        run.snaps_glyphs = !(look.smooth && pose.stretch.is_some());
        let unit = face.unit(look);
        Self {
            run,
            face,
            unit: unit * pass.scale,
            // A fallback has the outline of the font that it stands in for.
            outline: pass.outline * (font.unit() / unit),
            stretch: pose.stretch.map(|(center, factor)| (twice(center * pass.scale), twice(factor))),
        }
    }

    fn draw_bitmap(
        mut self,
        cache: &mut GlyphCache,
        face: &BitmapFace,
        glyphs: impl Iterator<Item = (GlyphId, Vec2)>,
    ) {
        let outline = radius(self.outline);
        for (id, origin) in glyphs {
            let Some(plain) = face.image(id) else { continue };
            let make = || {
                let edges = edges_of(plain, origin, self.unit) - INWARDS * f32::from(outline) * self.unit;
                self.shows(edges).then(|| outlined(plain, outline))
            };
            let key = Key { id, size: 0, finish: Finish::Crisp, outline };
            if let Some(glyph) = if outline > 0 { cache.get(self.face, key, make) } else { Some(plain) } {
                self.run.add(&glyph.image, self.posed(edges_of(glyph, origin, self.unit)));
            }
        }
    }

    fn draw_vector(
        mut self,
        cache: &mut GlyphCache,
        face: &VectorFace,
        detail: Detail,
        glyphs: impl Iterator<Item = (GlyphId, Vec2)>,
    ) {
        let (outline, pixel) = (radius(self.outline * detail.pixels), self.unit / detail.pixels);
        self.run.snaps_glyphs &= detail.finish != Finish::Free;
        let margin = -INWARDS * (f32::from(outline) + FRINGE);
        let in_pixels = |ems: Rect| pair(ems.position(), ems.end()) * detail.size + margin;
        let (reach, tint) = (in_pixels(Rect::default().grown(face.proportions.reach)), self.run.style.tint);
        for (id, origin) in glyphs {
            let (origin, finish) = detail.place(origin);
            let make = || {
                let shows = |edges: Vec4| self.shows((twice(origin) + edges) * pixel);
                // The glyph's own box takes longer to find than the font's.
                let is_seen = shows(reach) && shows(in_pixels(face.bounds(id)));
                let plain = is_seen.then(|| face.image(id, detail.size, finish))?;
                Some(if outline > 0 { outlined(&plain, outline) } else { plain })
            };
            let key = Key { id, size: detail.size.to_bits(), finish, outline };
            if let Some(glyph) = cache.get(self.face, key, make).filter(|glyph| !glyph.image.area.is_empty())
            {
                self.run.style.tint = if glyph.is_emoji { Color { a: tint.a, ..Color::WHITE } } else { tint };
                self.run.add(&glyph.image, self.posed(edges_of(glyph, origin, pixel)));
            }
        }
    }

    fn shows(&self, edges: Vec4) -> bool {
        self.run.shows(self.posed(edges))
    }

    #[inline]
    fn posed(&self, edges: Vec4) -> Vec4 {
        self.stretch.map_or(edges, |(center, factor)| center + (edges - center) * factor)
    }
}

/// The box of an image whose origin lies at `origin` in its own pixels, each `pixel` logical ones.
#[inline(always)]
fn edges_of(glyph: &GlyphImage, origin: Vec2, pixel: f32) -> Vec4 {
    glyph_edges(origin + glyph.offset, glyph.span, pixel)
}

#[inline]
fn filter_of(look: Look) -> Filter {
    if look.smooth { Filter::Smooth } else { Filter::Nearest }
}

fn outlined(glyph: &GlyphImage, radius: u8) -> GlyphImage {
    Mask::of(glyph).grown(radius.into()).to_glyph()
}

#[inline]
pub(super) fn radius(width: f32) -> u8 {
    if width > 0.0 { (width + 0.5).clamp(1.0, MAX_OUTLINE) as u8 } else { 0 }
}
