//! Chooses and places glyphs as HarfBuzz does.

use std::ops::Range;

use glam::Vec2;
use harfrust::{Buffer, BufferFlags, Direction, Feature, Script, ShapeOptions, ShapePlan, ShaperFont, Tag};
use rustc_hash::FxHashMap;

use crate::art::font::glyph::{GlyphId, Role, Slot, is_invisible};
use crate::art::font::vector::{MISSING_ADVANCE, Run};

/// The scripts whose letters touch.
const JOINED: [Script; 6] =
    [Script::ARABIC, Script::SYRIAC, Script::NKO, Script::MONGOLIAN, Script::MANDAIC, Script::ADLAM];

pub(super) struct Shaper {
    buffer: Buffer,
    /// By script, direction and whether there are ligatures. Making one costs more than using it.
    plans: FxHashMap<(Option<Script>, Direction, bool), ShapePlan>,
    /// The advance of a space, in ems.
    space: f32,
}

impl Shaper {
    pub fn new(space: f32) -> Self {
        Self { buffer: Buffer::new(), plans: FxHashMap::default(), space }
    }

    pub fn shape(&mut self, font: &harfrust::Font, run: &Run, slots: &mut Vec<Slot>) {
        let font = ShaperFont::new(font);
        for (part, script) in script_runs(run.text, run.part.clone()) {
            let run = Run { part, ..*run };
            self.fill_buffer(&font, &run, script);
            let is_joined = script.is_some_and(|script| JOINED.contains(&script));
            self.read_buffer(&font, &run, if is_joined { Role::Joined } else { Role::Letter }, slots);
        }
    }

    /// Leaves the run's glyphs in the buffer, in the order of reading.
    fn fill_buffer(&mut self, font: &ShaperFont, run: &Run, script: Option<Script>) {
        let direction = if run.right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        let no_ligatures = [b"liga", b"clig"].map(|name| Feature::new(Tag::new(name), 0, ..));
        let features: &[Feature] = if run.ligatures { &[] } else { &no_ligatures };
        let plan = self.plans.entry((script, direction, run.ligatures));
        let plan = plan.or_insert_with(|| ShapePlan::new(font, direction, script, None, features));

        let buffer = &mut self.buffer;
        buffer.clear();
        buffer.push_str(&run.text[run.part.clone()]);
        buffer.set_pre_context(&run.text[..run.part.start]);
        buffer.set_post_context(&run.text[run.part.end..]);
        buffer.set_direction(direction);
        buffer.set_script(script);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        if harfrust::shape(font, buffer, ShapeOptions::new().plan(Some(plan)).features(features)).is_err() {
            buffer.clear();
        }
        if run.right_to_left {
            buffer.reverse();
        }
    }

    fn read_buffer(&self, font: &ShaperFont, run: &Run, role: Role, slots: &mut Vec<Slot>) {
        let (text, scale) = (&run.text[run.part.clone()], run.size / f32::from(font.units_per_em()));
        let infos = self.buffer.glyph_infos();
        let mut positions = self.buffer.glyph_positions().iter();
        let (mut passed, mut start) = (0, 0);
        for letter in infos.chunk_by(|a, b| a.cluster == b.cluster) {
            passed += letter.len();
            // Lines rely on this order, even if a broken font upsets it.
            start = start.max(letter[0].cluster as usize);
            let end = infos.get(passed).map_or(text.len(), |next| next.cluster as usize);
            let characters = text.get(start..end).unwrap_or("").chars();
            let has =
                |character: char| font.nominal_glyph(character.into()).is_some_and(|id| id.to_u32() != 0);
            let mut lacking = characters.filter(|&character| !is_invisible(character) && !has(character));
            for (info, position) in letter.iter().zip(&mut positions) {
                let (id, role, advance) = match info.glyph_id {
                    0 => match lacking.next().map(char::is_whitespace) {
                        Some(true) => (GlyphId::Blank, role, self.space * run.size),
                        Some(false) => (GlyphId::Missing, Role::Letter, MISSING_ADVANCE * run.size),
                        None => continue,
                    },
                    index => (GlyphId::Index(index), role, position.x_advance as f32 * scale),
                };
                let origin = match id {
                    GlyphId::Index(_) => {
                        Vec2::new(position.x_offset as f32, -(position.y_offset as f32)) * scale
                    }
                    _ => Vec2::ZERO,
                };
                slots.push(Slot::new(id, role, run.part.start + start, origin, advance));
            }
        }
    }
}

/// Cuts a part of a text where its writing system changes, since each has its own rules in a font.
fn script_runs(text: &str, part: Range<usize>) -> impl Iterator<Item = (Range<usize>, Option<Script>)> {
    let own_script = |character: char| {
        Some(harfrust::unicode::script(character.into()))
            .filter(|script| ![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(script))
    };
    let mut start = part.start;
    std::iter::from_fn(move || {
        let rest = Some(&text[start..part.end]).filter(|rest| !rest.is_empty())?;
        let script = rest.chars().find_map(own_script);
        let is_other = |character| own_script(character).is_some_and(|other| Some(other) != script);
        let length = rest.find(is_other).unwrap_or(rest.len());
        start += length;
        Some((start - length..start, script))
    })
}
