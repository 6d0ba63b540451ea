//! Faces whose glyphs are parts of images.

use std::ops::Range;
use std::str::Chars;

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::glyph::{GlyphId, GlyphImage, Look, Metrics, Role, Slot, is_invisible};
use super::glyph_table::GlyphTable;
use super::mask::Mask;
use crate::art::Image;

/// A character's glyph and advance.
type Entry = (GlyphId, f32);

pub(crate) struct BitmapFace {
    /// The font size at which a pixel of a glyph is one logical pixel.
    pub(super) size: f32,
    line_height: f32,
    baseline: f32,
    images: Vec<GlyphImage>,
    /// Most text needs no hashing.
    ascii: [Option<Entry>; 128],
    others: FxHashMap<char, Entry>,
    kerning: FxHashMap<(char, char), f32>,
    missing: GlyphImage,
    missing_advance: f32,
    /// No glyph has ink further than this from the pen, or moves it further, in font pixels.
    pub reach: f32,
    pub table: GlyphTable,
}

impl BitmapFace {
    /// A face without glyphs. `baseline` is measured from the top of the line.
    pub fn new(size: f32, line_height: f32, baseline: f32) -> Self {
        let frame = Vec2::new(0.5 * size, (0.7 * size).min(baseline)).round().max(Vec2::splat(3.0));
        Self {
            size,
            line_height,
            // Far enough for any font, and near enough to be added and taken away exactly.
            baseline: baseline.clamp(-65_536.0, 65_536.0),
            images: Vec::new(),
            ascii: [None; 128],
            others: FxHashMap::default(),
            kerning: FxHashMap::default(),
            missing: Mask::frame(frame, Vec2::new(0.0, baseline - frame.y)).to_glyph(),
            missing_advance: frame.x + (0.1 * size).round().max(1.0),
            reach: size.max(baseline.abs()).max(4.0),
            table: GlyphTable::new(),
        }
    }

    /// Adds a character, whose image lies at `offset` from the pen at the top of the line.
    pub fn add(&mut self, character: char, image: Image, offset: Vec2, advance: f32) {
        let entry = (GlyphId::Index(self.images.len() as u32), advance);
        match self.ascii.get_mut(character as usize) {
            Some(place) => *place = Some(entry),
            None => _ = self.others.insert(character, entry),
        }
        self.widen_reach(&image, offset, advance);
        let glyph = GlyphImage::new(image, offset);
        self.table.add(character, &glyph, advance);
        self.images.push(glyph);
    }

    /// Replaces the box that stands for a missing character.
    pub fn set_missing(&mut self, image: Image, offset: Vec2, advance: f32) {
        self.widen_reach(&image, offset, advance);
        (self.missing, self.missing_advance) = (GlyphImage::new(image, offset), advance);
    }

    #[cfg(feature = "bmfont")]
    pub fn kern(&mut self, first: char, second: char, amount: f32) {
        self.reach = self.reach.max(amount.abs());
        self.table.kern(first, second, amount);
        self.kerning.insert((first, second), amount);
    }

    #[inline]
    pub fn metrics(&self, look: Look) -> Metrics {
        Metrics {
            unit: self.unit(look),
            line_height: self.line_height,
            baseline: self.baseline,
            space: self.space(),
        }
    }

    /// The logical pixels in a font pixel.
    #[inline]
    pub fn unit(&self, look: Look) -> f32 {
        look.size / self.size
    }

    /// Each glyph of one line without tabs, with the pen's x.
    #[inline(always)]
    pub fn walk<'a>(&'a self, line: &'a str) -> Walk<'a> {
        Walk { face: self, rest: line.chars(), previous: None, pen: 0.0 }
    }

    /// The width of one line without tabs.
    pub fn width(&self, line: &str) -> f32 {
        let mut walk = self.walk(line);
        walk.by_ref().for_each(drop);
        walk.pen
    }

    /// Appends the glyphs of a part of `text` that has no line ends or tabs.
    pub(super) fn shape(&self, text: &str, part: Range<usize>, right_to_left: bool, slots: &mut Vec<Slot>) {
        let (origin, mut previous) = (Vec2::new(0.0, -self.baseline), None);
        for (at, character) in text[part.clone()].char_indices() {
            let character = if right_to_left { mirrored(character) } else { character };
            let Some((id, advance)) = self.entry(character) else { continue };
            let kerning = self.kerning(previous.replace(character), character);
            if let Some(last) = slots.last_mut().filter(|_| !right_to_left) {
                last.advance += kerning;
            }
            slots.push(Slot::new(id, Role::Letter, part.start + at, origin, advance));
        }
    }

    /// Its offset is from the pen at the top of the line. `None` if there is nothing to draw.
    #[inline]
    pub fn image(&self, id: GlyphId) -> Option<&GlyphImage> {
        let glyph = match id {
            GlyphId::Index(index) => &self.images[index as usize],
            GlyphId::Missing => &self.missing,
            GlyphId::Blank => return None,
        };
        Some(glyph).filter(|glyph| !glyph.image.area.is_empty())
    }

    fn widen_reach(&mut self, image: &Image, offset: Vec2, advance: f32) {
        self.reach = self.reach.max((offset.abs() + image.size()).max_element()).max(advance.abs());
    }

    /// `None` for a character that takes no room.
    #[inline]
    fn entry(&self, character: char) -> Option<Entry> {
        match self.ascii.get(character as usize) {
            Some(&Some(entry)) => Some(entry),
            _ => self.rare_entry(character),
        }
    }

    fn rare_entry(&self, character: char) -> Option<Entry> {
        match self.others.get(&character) {
            Some(&entry) => Some(entry),
            None if is_invisible(character) => None,
            None if character.is_whitespace() => Some((GlyphId::Blank, self.space())),
            None => Some((GlyphId::Missing, self.missing_advance)),
        }
    }

    #[inline]
    fn kerning(&self, first: Option<char>, second: char) -> f32 {
        if self.kerning.is_empty() {
            return 0.0;
        }
        first.and_then(|first| self.kerning.get(&(first, second)).copied()).unwrap_or(0.0)
    }

    #[inline]
    fn space(&self) -> f32 {
        self.ascii[usize::from(b' ')].map_or(self.missing_advance, |(_, advance)| advance)
    }
}

pub(crate) struct Walk<'a> {
    face: &'a BitmapFace,
    rest: Chars<'a>,
    previous: Option<char>,
    pen: f32,
}

impl Iterator for Walk<'_> {
    type Item = (GlyphId, f32);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let character = self.rest.next()?;
            let Some((id, advance)) = self.face.entry(character) else { continue };
            let start = self.pen + self.face.kerning(self.previous.replace(character), character);
            self.pen = start + advance;
            return Some((id, start));
        }
    }
}

/// Brackets face the other way among the right-to-left letters of a fallback font.
fn mirrored(character: char) -> char {
    const PAIRS: [char; 10] = ['(', ')', '[', ']', '{', '}', '<', '>', '«', '»'];
    PAIRS.iter().position(|&bracket| bracket == character).map_or(character, |index| PAIRS[index ^ 1])
}
