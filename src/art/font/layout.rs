//! Laid-out text as a value.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use glam::Vec2;

use super::glyph::Slot;
use super::handle::Font;
use super::lines::{Align, Anchor, Lines, Rules};
use super::shaping::{Styled, shape};
use super::span::Span;
use crate::base::{Color, Rect};

/// Text that is laid out once, and can then be measured, asked where its letters are, and drawn
/// with [`Canvas::layout`](crate::Canvas::layout).
///
/// Places are in logical pixels from the position that it is drawn at.
///
/// ```
/// use keyblit::text::{Layout, Span};
/// use keyblit::{Color, Font, Rect};
///
/// let spans = [Span::new("Take "), Span::new("100").with_color(Color::YELLOW), Span::new(" coins.")];
/// let line = Layout::new(&Font::default(), spans).with_wrap(50.0);
/// assert_eq!(line.letters()[9].rect, Rect::new(0.0, 10.0, 5.0, 10.0));
/// ```
#[derive(Clone)]
pub struct Layout {
    text: String,
    /// The layout's own font, then one for each change of font.
    pub(crate) fonts: Vec<Font>,
    /// The byte from which each of those applies.
    starts: Vec<usize>,
    /// The byte at which each span ends, and its colour.
    spans: Vec<(usize, Option<Color>)>,
    color: Color,
    rules: Rules,
    /// Made at first use, when all options are known.
    placed: OnceLock<Placed>,
}

/// What a reader sees as one character: a letter with its marks, a ligature, an emoji, a space or
/// a line end.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Letter {
    /// Its place among the layout's letters.
    pub index: usize,
    /// The place of its span among the layout's spans.
    pub span: usize,
    /// Its bytes in the layout's text. An ellipsis stands for all that was cut off.
    pub range: Range<usize>,
    /// As wide as its advance, and as high as its line.
    pub rect: Rect,
    /// Its alpha also fades its outline and shadow.
    pub color: Color,
}

#[derive(Clone)]
pub(crate) struct Placed {
    pub lines: Lines,
    pub letters: Vec<Letter>,
    /// The slots of each letter.
    pub slots: Vec<Range<usize>>,
    /// The caret after the last letter.
    end: Rect,
}

impl Layout {
    /// The spans one after the other. A string is a span too: `Layout::new(&font, ["Hello"])`.
    pub fn new(font: &Font, spans: impl IntoIterator<Item = impl Into<Span>>) -> Self {
        let mut layout = Self {
            text: String::new(),
            fonts: vec![font.clone()],
            starts: vec![0],
            spans: Vec::new(),
            color: Color::WHITE,
            rules: Rules::default(),
            placed: OnceLock::new(),
        };
        for span in spans.into_iter().map(Into::into) {
            let wanted = span.font.as_ref().unwrap_or(font);
            if layout.fonts.last().is_some_and(|last| !last.is_same(wanted)) {
                layout.fonts.push(wanted.clone());
                layout.starts.push(layout.text.len());
            }
            layout.text.push_str(&span.text);
            layout.spans.push((layout.text.len(), span.color));
        }
        layout
    }

    /// The colour of the spans that have none of their own, white by default.
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color, placed: OnceLock::new(), ..self }
    }

    /// Breaks lines so that none is wider than `width`.
    #[must_use]
    pub fn with_wrap(self, width: f32) -> Self {
        self.with_rules(|rules| rules.max_width = width)
    }

    /// Keeps at most `count` lines, but at least one. If text is left over, the last line is filled
    /// and ends in an ellipsis.
    #[must_use]
    pub fn with_max_lines(self, count: usize) -> Self {
        self.with_rules(|rules| rules.max_lines = count)
    }

    /// Which part of each line lies at the position's x.
    #[must_use]
    pub fn with_align(self, align: Align) -> Self {
        self.with_rules(|rules| rules.align = align)
    }

    /// Which part of the text lies at the position's y.
    #[must_use]
    pub fn with_anchor(self, anchor: Anchor) -> Self {
        self.with_rules(|rules| rules.anchor = anchor)
    }

    /// The text of all spans.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The box around the lines. Its size is what [`Font::measure_wrapped`] gives for plain text.
    pub fn bounds(&self) -> Rect {
        let (lines, unit) = (&self.placed().lines, self.unit());
        Rect::at(lines.corner * unit, lines.size * unit)
    }

    /// The letters, in the order of reading.
    pub fn letters(&self) -> &[Letter] {
        &self.placed().letters
    }

    /// Where a caret stands before a byte of the text: a rectangle of no width, as high as the line.
    /// From the text's length on, it stands after the last letter.
    pub fn caret(&self, byte: usize) -> Rect {
        let placed = self.placed();
        let index = placed.letters.partition_point(|letter| letter.range.end <= byte);
        let Some(Letter { range, .. }) = placed.letters.get(index) else { return placed.end };
        // Within a ligature, each byte has an equal share.
        placed.caret(index, byte.saturating_sub(range.start) as f32 / range.len().max(1) as f32)
    }

    /// The byte of the text whose caret is nearest to `point`, as for a click.
    pub fn byte_at(&self, point: impl Into<Vec2>) -> usize {
        let (placed, point) = (self.placed(), point.into());
        let starts =
            placed.letters.iter().map(|letter| (letter.range.start, placed.caret(letter.index, 0.0)));
        // The nearest line comes first, and then the nearest place in it.
        let distance = |caret: Rect| {
            let outside = (caret.y - point.y).max(point.y - caret.bottom().next_down()).max(0.0);
            (outside, (caret.x - point.x).abs())
        };
        let carets =
            starts.chain([(self.text.len(), placed.end)]).map(|(byte, caret)| (byte, distance(caret)));
        carets.reduce(|best, next| if next.1 < best.1 { next } else { best }).map_or(0, |(byte, _)| byte)
    }

    pub(crate) fn placed(&self) -> &Placed {
        self.placed.get_or_init(|| self.place())
    }

    fn with_rules(mut self, change: impl FnOnce(&mut Rules)) -> Self {
        change(&mut self.rules);
        Self { placed: OnceLock::new(), ..self }
    }

    fn unit(&self) -> f32 {
        self.fonts[0].unit()
    }

    fn place(&self) -> Placed {
        let styled = Styled { text: &self.text, fonts: &self.fonts, starts: &self.starts };
        let mut lines = Lines::default();
        shape(styled, &mut lines.slots);
        lines.arrange(styled, &self.rules);

        let (mut letters, mut slots, mut end, unit) = (Vec::new(), Vec::new(), Rect::default(), self.unit());
        for line in &lines.lines {
            let mut next = line.slots.start;
            for glyphs in lines.slots[line.slots.clone()].chunk_by(Slot::same_letter) {
                next += glyphs.len();
                let left = glyphs.iter().map(|slot| slot.left).fold(f32::INFINITY, f32::min);
                let width: f32 = glyphs.iter().map(|slot| slot.advance).sum();
                let rect = Rect::at(Vec2::new(left, line.top) * unit, Vec2::new(width, line.height) * unit);
                // The very last slot closes the text, and is no letter.
                let Some(following) = lines.slots.get(next) else {
                    end = rect;
                    break;
                };
                let range = glyphs[0].source..following.source;
                let span = self.spans[..self.spans.len() - 1].partition_point(|&(end, _)| end <= range.start);
                let color = self.spans[span].1.unwrap_or(self.color);
                letters.push(Letter { index: letters.len(), span, range, rect, color });
                slots.push(next - glyphs.len()..next);
            }
        }
        Placed { lines, letters, slots, end }
    }
}

impl Placed {
    /// The caret that has passed `share` of a letter, in the direction of reading.
    fn caret(&self, letter: usize, share: f32) -> Rect {
        let rect = self.letters[letter].rect;
        let is_right_to_left = self.lines.slots[self.slots[letter].start].is_right_to_left();
        let share = if is_right_to_left { 1.0 - share } else { share };
        Rect { x: rect.x + share * rect.width, width: 0.0, ..rect }
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Layout").field("text", &self.text).finish_non_exhaustive()
    }
}
