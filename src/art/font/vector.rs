//! TrueType and OpenType faces, shaped and rasterised by swash.

use glam::Vec2;
use swash::proxy::CharmapProxy;
use swash::scale::ScaleContext;
use swash::shape::ShapeContext;
use swash::text::{Codepoint, Script};
use swash::zeno::{self, Origin, Vector};
use swash::{CacheKey, FontRef};

use super::face::{Look, Metrics};
use super::glyph::{GlyphId, Slot, is_invisible};
use super::mask::Mask;

/// The places within a pixel at which a smooth glyph can start.
const PHASES: u8 = 4;

/// Smooth glyphs above this size in picture pixels are enlarged from it.
const MAX_DETAIL: f32 = 512.0;

/// A glyph that reaches further from its origin than this many pixels is drawn as missing.
const MAX_REACH: f32 = 2048.0;

/// The box of a missing character, and its advance, in ems.
const MISSING_SIZE: Vec2 = Vec2::new(0.5, 0.7);
const MISSING_ADVANCE: f32 = 0.65;

pub(crate) struct VectorFace {
    file: File,
    charmap: CharmapProxy,
    /// In ems, as are the next two.
    ascent: f32,
    line_height: f32,
    space: f32,
    shaping: ShapeContext,
    scaling: ScaleContext,
}

struct File {
    bytes: Vec<u8>,
    offset: u32,
    key: CacheKey,
}

impl File {
    fn font(&self) -> FontRef<'_> {
        FontRef { data: &self.bytes, offset: self.offset, key: self.key }
    }
}

impl VectorFace {
    pub fn new(font: FontRef) -> Self {
        let metrics = font.metrics(&[]).scale(1.0);
        let space = match font.charmap().map(' ') {
            0 => 0.25,
            id => font.glyph_metrics(&[]).scale(1.0).advance_width(id),
        };
        Self {
            file: File { bytes: font.data.to_vec(), offset: font.offset, key: font.key },
            charmap: CharmapProxy::from_font(&font),
            ascent: metrics.ascent,
            line_height: metrics.ascent + metrics.descent.abs() + metrics.leading,
            space,
            shaping: ShapeContext::new(),
            scaling: ScaleContext::new(),
        }
    }

    pub(super) fn metrics(&self, look: Look) -> Metrics {
        let line_height = (self.line_height * look.size).round().max(1.0);
        Metrics { unit: 1.0, line_height, space: fit(look, self.space * look.size) }
    }

    pub(super) fn shape(&mut self, text: &str, look: Look, slots: &mut Vec<Slot>) {
        let baseline = (self.ascent * look.size).round();
        let charmap = self.charmap.materialize(&self.file.font());
        for (start, run, script) in script_runs(text) {
            let mut shaper = self.shaping.builder(self.file.font()).script(script).size(look.size).build();
            shaper.add_str(run);
            shaper.shape_with(|cluster| {
                let source = start + cluster.source.start as usize;
                let characters = run.get(cluster.source.to_range()).unwrap_or("").chars();
                let mut lacking = characters.filter(|&c| !is_invisible(c) && charmap.map(c) == 0);
                for glyph in cluster.glyphs {
                    let (id, advance) = match glyph.id {
                        0 => match lacking.next().map(char::is_whitespace) {
                            Some(true) => (GlyphId::Blank, self.space * look.size),
                            Some(false) => (GlyphId::Missing, MISSING_ADVANCE * look.size),
                            None => continue,
                        },
                        id => (GlyphId::Index(id.into()), glyph.advance),
                    };
                    let offset = Vec2::new(glyph.x, baseline - glyph.y);
                    slots.push(Slot { id, source, offset, advance: fit(look, advance) });
                }
            });
        }
    }

    /// A glyph's coverage from its origin on the baseline. Without a phase it is crisp.
    pub(super) fn mask(&mut self, id: GlyphId, size: f32, phase: Option<u8>) -> Mask {
        let drawn = match (id, phase) {
            (GlyphId::Index(index), Some(phase)) => self.coverage(index, size, true, phase),
            (GlyphId::Index(index), None) => self.crisp(index, size),
            _ => None,
        };
        let mask = drawn.unwrap_or_else(|| {
            let frame = (MISSING_SIZE * size).round();
            Mask::frame(frame, Vec2::new(((MISSING_ADVANCE * size - frame.x) / 2.0).floor(), -frame.y))
        });
        // The empty border keeps edges soft when a camera turns them.
        if phase.is_some() { mask.padded(1) } else { mask }
    }

    /// Hard pixels from the placement that has the least gray, so that thin stems survive. A pixel
    /// font at its own size has none as it is, and so comes out as it was designed.
    fn crisp(&mut self, index: u32, size: f32) -> Option<Mask> {
        let placements =
            [false, true].into_iter().flat_map(|hint| (0..PHASES).map(move |phase| (hint, phase)));
        let gray =
            |mask: &Mask| mask.alpha.iter().map(|&alpha| u64::from(alpha.min(255 - alpha))).sum::<u64>();
        let masks = placements.filter_map(|(hint, phase)| {
            let mask = self.coverage(index, size, hint, phase)?;
            // Past half a pixel, the same placement one pixel to the left is nearer.
            Some(Mask { offset: mask.offset - Vec2::X * f32::from(phase > PHASES / 2), ..mask })
        });
        let mut mask = masks.min_by_key(gray)?;
        mask.alpha.iter_mut().for_each(|alpha| *alpha = if *alpha >= 112 { 255 } else { 0 });
        Some(mask)
    }

    fn coverage(&mut self, index: u32, size: f32, hint: bool, phase: u8) -> Option<Mask> {
        let mut scaler = self.scaling.builder(self.file.font()).size(size).hint(hint).build();
        let outline = scaler.scale_outline(index as u16)?;
        if !outline.points().iter().all(|point| point.x.abs() <= MAX_REACH && point.y.abs() <= MAX_REACH) {
            return None;
        }
        let shift = Vector::new(f32::from(phase) / f32::from(PHASES), 0.0);
        let mut alpha = Vec::new();
        let place = zeno::Mask::new(outline.path())
            .origin(Origin::BottomLeft)
            .offset(shift)
            .render_offset(shift)
            .inspect(|format, width, height| alpha.resize(format.buffer_size(width, height), 0))
            .render_into(&mut alpha, None);
        let offset = Vec2::new(place.left as f32, -place.top as f32);
        Some(Mask {
            width: place.width as usize,
            height: place.height as usize,
            alpha,
            offset,
        })
    }
}

/// The pixels of a glyph's image in a font pixel, and the size to rasterise at, for text that is
/// drawn with `magnification` picture pixels to a font pixel.
pub(super) fn detail(look: Look, magnification: f32) -> (f32, f32) {
    if !look.smooth {
        return (1.0, look.size);
    }
    let detail = magnification.min(MAX_DETAIL / look.size);
    // Steps of a quarter pixel cannot be seen, and let a zooming camera reuse glyphs.
    (detail, (4.0 * look.size * detail).round().max(1.0) / 4.0)
}

/// The whole pixel at or left of `pen`, and for smooth text the phase within it.
pub(super) fn place(look: Look, pen: Vec2) -> (Vec2, Option<u8>) {
    let nearest = (pen + 0.5).floor();
    if !look.smooth {
        return (nearest, None);
    }
    let (phases, steps) = (f32::from(PHASES), (pen.x * f32::from(PHASES)).round());
    (nearest.with_x(steps.div_euclid(phases)), Some(steps.rem_euclid(phases) as u8))
}

/// Crisp text advances by whole pixels.
fn fit(look: Look, length: f32) -> f32 {
    if look.smooth { length } else { length.round() }
}

/// Cuts text where its writing system changes, since each has its own rules in a font.
fn script_runs(text: &str) -> impl Iterator<Item = (usize, &str, Script)> {
    let own_script = |character: char| {
        Some(character.script())
            .filter(|script| !matches!(script, Script::Common | Script::Inherited | Script::Unknown))
    };
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = Some(&text[start..]).filter(|rest| !rest.is_empty())?;
        let script = rest.chars().find_map(own_script).unwrap_or(Script::Latin);
        let length = rest.find(|c| own_script(c).is_some_and(|other| other != script)).unwrap_or(rest.len());
        start += length;
        Some((start - length, &rest[..length], script))
    })
}
