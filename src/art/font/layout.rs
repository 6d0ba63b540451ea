//! Breaks text into lines and aligns them. The buffers are kept, so it stops allocating.

use std::ops::Range;

use glam::Vec2;

use super::face::{Face, Look};
use super::glyph::{GlyphId, Slot};

const SPACES_PER_TAB: f32 = 4.0;

/// Font pixels by which a line may be too long, so that text fits the width it was measured at.
const SLACK: f32 = 0.01;

/// Which part of each line of text lies at the x that it is drawn at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// Its start.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its end.
    Right,
}

/// Lengths are in font pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    pub look: Look,
    pub align: Align,
    pub max_width: f32,
    pub line_height: f32,
    pub space: f32,
}

#[derive(Default)]
pub(super) struct Layout {
    /// Each glyph with its pen position, from the text's anchor.
    pub glyphs: Vec<(GlyphId, Vec2)>,
    pub size: Vec2,
    /// The paragraph in hand.
    slots: Vec<Slot>,
}

impl Layout {
    pub fn set(&mut self, face: &mut Face, text: &str, rules: &Rules) {
        self.glyphs.clear();
        self.size = Vec2::ZERO;
        for paragraph in text.split('\n') {
            let paragraph = paragraph.trim_end_matches('\r');
            self.shape(face, paragraph, rules.look);
            let rest = if rules.max_width < f32::INFINITY { self.wrap(paragraph, rules) } else { 0 };
            self.add_line(paragraph, rest..self.slots.len(), rules);
        }
    }

    fn shape(&mut self, face: &mut Face, paragraph: &str, look: Look) {
        self.slots.clear();
        let mut start = 0;
        for piece in paragraph.split('\t') {
            if start > 0 {
                self.slots.push(Slot {
                    id: GlyphId::Blank,
                    source: start - 1,
                    offset: Vec2::ZERO,
                    advance: 0.0,
                });
            }
            let first = self.slots.len();
            face.shape(piece, look, &mut self.slots);
            self.slots[first..].iter_mut().for_each(|slot| slot.source += start);
            start += piece.len() + 1;
        }
    }

    /// Adds every line of the paragraph but the last, and returns the slot at which that starts.
    fn wrap(&mut self, paragraph: &str, rules: &Rules) -> usize {
        // A break at a soft hyphen would have to show one.
        let breaks = unicode_linebreak::linebreaks(paragraph).map(|(at, _)| at);
        let mut breaks = breaks.filter(|&at| !paragraph[..at].ends_with('\u{ad}')).peekable();
        let (mut start, mut word, mut letter, mut pen) = (0, 0, 0, 0.0);
        for index in 0..self.slots.len() {
            let slot = self.slots[index];
            while breaks.next_if(|&at| at <= slot.source).is_some() {
                word = index;
            }
            if slot.source != self.slots[letter].source {
                letter = index;
            }
            pen = advance(pen, &slot, paragraph, rules);
            // A word too long for any line is cut between letters.
            for cut in [word, letter] {
                if pen > rules.max_width + SLACK && cut > start && !is_space(&slot, paragraph) {
                    self.add_line(paragraph, start..cut, rules);
                    start = cut;
                    let moved = self.slots[start..=index].iter();
                    pen = moved.fold(0.0, |pen, slot| advance(pen, slot, paragraph, rules));
                }
            }
        }
        start
    }

    fn add_line(&mut self, paragraph: &str, range: Range<usize>, rules: &Rules) {
        let mut line = &self.slots[range];
        // The spaces at which wrapped text breaks belong to no line.
        while let [rest @ .., last] = line
            && rules.max_width < f32::INFINITY
            && is_space(last, paragraph)
        {
            line = rest;
        }
        let first = self.glyphs.len();
        let mut pen = 0.0;
        for slot in line {
            if slot.id != GlyphId::Blank {
                self.glyphs.push((slot.id, Vec2::new(pen, self.size.y) + slot.offset));
            }
            pen = advance(pen, slot, paragraph, rules);
        }
        let shift = match rules.align {
            Align::Left => 0.0,
            Align::Center => (pen / 2.0).floor(),
            Align::Right => pen,
        };
        self.glyphs[first..].iter_mut().for_each(|(_, position)| position.x -= shift);
        self.size = Vec2::new(self.size.x.max(pen), self.size.y + rules.line_height);
    }
}

/// Where the pen is after `slot`.
fn advance(pen: f32, slot: &Slot, paragraph: &str, rules: &Rules) -> f32 {
    if paragraph.as_bytes().get(slot.source) != Some(&b'\t') {
        return pen + slot.advance;
    }
    let stop = (SPACES_PER_TAB * rules.space).max(1.0);
    ((pen / stop).floor() + 1.0) * stop
}

fn is_space(slot: &Slot, paragraph: &str) -> bool {
    paragraph.get(slot.source..).is_some_and(|rest| rest.starts_with([' ', '\t', '\u{3000}']))
}
