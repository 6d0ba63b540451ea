//! Turns text into glyphs: it cuts the text by paragraph, font and direction, and finds a face for
//! each letter.

use std::ops::Range;

use glam::Vec2;

use super::face::Glyphs;
use super::glyph::{GlyphId, Role, Slot};
use super::handle::Font;
use super::vector::Run;

/// Follows a character that is meant as an emoji, though it is also a plain symbol.
const AS_EMOJI: char = '\u{fe0f}';

/// A text and its fonts.
#[derive(Clone, Copy)]
pub(super) struct Styled<'a> {
    pub text: &'a str,
    /// There is at least one.
    pub fonts: &'a [Font],
    /// The byte from which each font applies, in rising order from 0.
    pub starts: &'a [usize],
}

impl<'a> Styled<'a> {
    pub fn plain(text: &'a str, font: &'a Font) -> Self {
        Self { text, fonts: std::slice::from_ref(font), starts: &[0] }
    }

    fn font_at(&self, byte: usize) -> usize {
        self.starts.partition_point(|&start| start <= byte) - 1
    }
}

/// A part of a text with one font and one level, and no line ends or tabs.
#[derive(Clone)]
struct Piece<'a> {
    text: &'a str,
    part: Range<usize>,
    font: &'a Font,
    level: u8,
    /// The logical pixels in a pixel of the text's first font.
    unit: f32,
}

/// Appends the glyphs of the whole text. Each paragraph closes with a slot whose role is `End`.
pub(super) fn shape(styled: Styled, slots: &mut Vec<Slot>) {
    // Text in bitmap fonts alone runs from left to right, whatever its letters.
    let bidi = styled.fonts.iter().flat_map(Font::faces).find_map(|(face, _)| face.vector());
    let (mut start, mut levels) = (0, Vec::new());
    for line in styled.text.split('\n') {
        let paragraph = line.trim_end_matches('\r');
        levels.clear();
        let level = bidi.map_or(0, |face| face.engine().resolve_levels(paragraph, &mut levels));
        let end = start + paragraph.len();
        shape_paragraph(styled, start..end, &levels, slots);
        slots.push(blank(Role::End, end, styled.font_at(end), level));
        start += line.len() + 1;
    }
}

/// Appends the sign that text was cut off, in one of its fonts.
pub(super) fn shape_ellipsis(styled: Styled, font: u32, level: u8, slots: &mut Vec<Slot>) {
    let (first, unit) = (slots.len(), styled.fonts[0].unit());
    for text in ["…", "..."] {
        slots.truncate(first);
        let piece = Piece {
            text,
            part: 0..text.len(),
            font: &styled.fonts[font as usize],
            level,
            unit,
        };
        piece.shape(font, slots);
        if slots[first..].iter().all(|slot| slot.id != GlyphId::Missing && slot.face == 0) {
            break;
        }
    }
}

/// `levels` has one for each byte of the paragraph, or none if all are 0.
fn shape_paragraph(styled: Styled, paragraph: Range<usize>, levels: &[u8], slots: &mut Vec<Slot>) {
    let (text, unit) = (styled.text, styled.fonts[0].unit());
    let level_at = |byte: usize| levels.get(byte - paragraph.start).copied().unwrap_or(0);
    let mut start = paragraph.start;
    while start < paragraph.end {
        let (font, level) = (styled.font_at(start), level_at(start));
        if text.as_bytes()[start] == b'\t' {
            slots.push(blank(Role::Tab, start, font, level));
            start += 1;
            continue;
        }
        let limit = styled.starts.get(font + 1).map_or(paragraph.end, |&next| next.min(paragraph.end));
        let ends_piece = |&byte: &usize| {
            text.as_bytes()[byte] == b'\t' || (level_at(byte) != level && text.is_char_boundary(byte))
        };
        let end = (start..limit).find(ends_piece).unwrap_or(limit);
        Piece { text, part: start..end, font: &styled.fonts[font], level, unit }.shape(font as u32, slots);
        start = end;
    }
}

fn blank(role: Role, source: usize, font: usize, level: u8) -> Slot {
    Slot {
        font: font as u32,
        level,
        ..Slot::new(GlyphId::Blank, role, source, Vec2::ZERO, 0.0)
    }
}

impl Piece<'_> {
    fn shape(&self, font: u32, slots: &mut Vec<Slot>) {
        let first = slots.len();
        self.shape_with(0, self.part.clone(), slots);
        for face in 1..self.font.faces().len() {
            self.fall_back(face as u8, first, slots);
        }
        for slot in &mut slots[first..] {
            (slot.font, slot.level) = (font, self.level);
            if let [b' ', ..] | [0xe3, 0x80, 0x80, ..] = self.text.as_bytes()[slot.source..] {
                // The second is U+3000, the space between ideographs.
                slot.role = Role::Space;
            }
        }
        if self.font.letter_spacing != 0.0 {
            self.space_out(&mut slots[first..]);
        }
    }

    /// Appends the glyphs that one face of the font has for `part`.
    fn shape_with(&self, index: u8, part: Range<usize>, slots: &mut Vec<Slot>) {
        let ((face, look), first) = (self.font.face(index), slots.len());
        let right_to_left = self.level % 2 == 1;
        match &face.glyphs {
            Glyphs::Bitmap(face) => face.shape(self.text, part, right_to_left, slots),
            Glyphs::Vector(face) => {
                let ligatures = self.font.letter_spacing == 0.0;
                face.shape(
                    &Run { text: self.text, part, right_to_left, size: look.size, ligatures },
                    look,
                    slots,
                );
            }
        }
        let ratio = face.unit(look) / self.unit;
        if index != 0 || ratio != 1.0 {
            for slot in &mut slots[first..] {
                (slot.face, slot.origin, slot.advance) = (index, slot.origin * ratio, slot.advance * ratio);
            }
        }
    }

    /// Offers a fallback face the letters from slot `first` on that earlier faces lack. It gets each
    /// stretch of them whole, so that they join.
    fn fall_back(&self, face: u8, first: usize, slots: &mut Vec<Slot>) {
        let has_emoji = |face: u8| self.font.face(face).0.vector().is_some_and(|face| face.has_emoji);
        let is_wanting = |&(letter, end): &(&[Slot], usize)| {
            let is_emoji = || self.text[letter[0].source..end].contains(AS_EMOJI);
            is_missing(letter) || (has_emoji(face) && !has_emoji(letter[0].face) && is_emoji())
        };
        if !letters(&slots[first..], self.part.end).any(|letter| is_wanting(&letter)) {
            return;
        }
        let (before, mut offered) = (slots.split_off(first), Vec::new());
        let mut rest = letters(&before, self.part.end).peekable();
        while let Some(letter @ (glyphs, mut end)) = rest.next() {
            if !is_wanting(&letter) {
                slots.extend_from_slice(glyphs);
                continue;
            }
            while let Some((_, further)) = rest.next_if(is_wanting) {
                end = further;
            }
            offered.clear();
            self.shape_with(face, glyphs[0].source..end, &mut offered);
            for (letter, end) in letters(&offered, end) {
                let slot_at = |byte: usize| before.partition_point(|slot| slot.source < byte);
                let kept = &before[slot_at(letter[0].source)..slot_at(end)];
                slots.extend_from_slice(if is_missing(letter) { kept } else { letter });
            }
        }
    }

    fn space_out(&self, slots: &mut [Slot]) {
        for letter in slots.chunk_by_mut(Slot::same_letter) {
            // The room goes after the rightmost glyph, so that marks stay on their letter.
            let slot = &mut letter[if self.level % 2 == 1 { 0 } else { letter.len() - 1 }];
            let is_hidden = slot.id == GlyphId::Blank && slot.advance == 0.0;
            if slot.role != Role::Joined && !is_hidden {
                slot.advance += self.font.letter_spacing / self.unit;
            }
        }
    }
}

fn is_missing(letter: &[Slot]) -> bool {
    letter.iter().any(|slot| slot.id == GlyphId::Missing)
}

/// The slots of each letter, and the byte at which it ends. The last ends at `end`.
pub(super) fn letters(slots: &[Slot], end: usize) -> impl Iterator<Item = (&[Slot], usize)> {
    let mut passed = 0;
    slots.chunk_by(Slot::same_letter).map(move |letter| {
        passed += letter.len();
        (letter, slots.get(passed).map_or(end, |next| next.source))
    })
}
