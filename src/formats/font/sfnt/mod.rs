//! TTF and OTF files: HarfBuzz's Rust port shapes their text, and skrifa reads their glyphs.

mod bidi;
mod check;
mod colr;
mod composite;
mod gradient;
mod outlines;
mod shaper;
mod strikes;

use skrifa::GlyphId;
use skrifa::raw::TableProvider;

use self::outlines::Outlines;
use self::shaper::Shaper;
use crate::art::Font;
use crate::art::font::glyph::{GlyphImage, Slot};
use crate::art::font::vector::{Engine, Finish, Proportions, Run, VectorFace};
use crate::base::{Rect, Result};

/// The ems from its origin that any glyph may reach, whatever box its font claims for them all.
const MIN_REACH: f32 = 2.0;

struct Sfnt {
    font: skrifa::Font,
    shaper: Shaper,
    outlines: Outlines,
}

pub(super) fn read(bytes: &[u8]) -> Result<Font> {
    let font = check::open(bytes)?;
    let proportions = proportions(&font);
    let has_emoji = !font.color_glyphs().is_empty() || !font.bitmap_strikes().is_empty();
    let sfnt = Sfnt {
        shaper: Shaper::new(proportions.space),
        outlines: Outlines::new(&font),
        font,
    };
    Ok(Font::from_vector(VectorFace::new(Box::new(sfnt), proportions, has_emoji)))
}

fn proportions(font: &skrifa::Font) -> Proportions {
    let (metrics, em) = (font.metrics(), 1.0 / f32::from(font.units_per_em()));
    let line = metrics.h_line().map(|line| [line.ascender, line.descender, line.line_gap]);
    let [ascent, descent, gap] = line.map_or([0.8, 0.2, 0.0], |line| line.map(|units| units.to_f32() * em));
    let space = font.charmap().map_unicode(' ').filter(|&glyph| glyph != GlyphId::NOTDEF);
    let all = metrics.bounds;
    let sides = [all.x_min, all.y_min, all.x_max, all.y_max].map(|side| side.to_f32().abs() * em);
    Proportions {
        ascent,
        line_height: ascent + descent.abs() + gap,
        space: space.map_or(0.25, |glyph| font.glyph_metrics().h_advance(glyph) * em),
        reach: sides.into_iter().fold(MIN_REACH, f32::max),
    }
}

impl Engine for Sfnt {
    fn resolve_levels(&self, paragraph: &str, levels: &mut Vec<u8>) -> u8 {
        bidi::resolve_levels(paragraph, levels)
    }

    fn shape(&mut self, run: &Run, slots: &mut Vec<Slot>) {
        self.shaper.shape(&self.font, run, slots);
    }

    fn bounds(&self, index: u32) -> Option<Rect> {
        let ink = self.font.glyph_metrics().extents(GlyphId::new(index))?;
        let [x, y, width, height] = [ink.x_bearing, -ink.y_bearing, ink.width, ink.height]
            .map(|units| units / f32::from(self.font.units_per_em()));
        // Some fonts state a box that is too small.
        Some(Rect::new(x, y, width, height).grown(0.25))
    }

    fn rasterize(&mut self, index: u32, size: f32, finish: Finish) -> Option<GlyphImage> {
        let glyph = GlyphId::new(index);
        let emoji = colr::paint(&self.font, glyph, size, finish);
        let emoji = emoji.or_else(|| strikes::scaled(&self.font, glyph, size, finish));
        emoji.or_else(|| {
            let mask = self.outlines.mask(glyph, size, finish)?;
            // A picture that cannot be drawn, and has no outline in its stead, must not vanish.
            (!mask.alpha.is_empty() || !is_picture(&self.font, glyph)).then(|| mask.to_glyph())
        })
    }
}

fn is_picture(font: &skrifa::Font, glyph: GlyphId) -> bool {
    font.color_glyphs().get(glyph).is_some()
        || font.bitmap_strikes().select_bitmap(glyph, None).is_some_and(|bitmap| bitmap.width() > 0)
        || font.tables().svg().is_ok_and(|table| table.glyph_data(glyph).is_some())
}
