//! Breaks shaped text into lines, and gives each glyph its place.

use std::ops::Range;

use glam::Vec2;

use super::glyph::{GlyphId, Metrics, Role, Slot};
use super::shaping::{Styled, shape_ellipsis};

pub(super) const SPACES_PER_TAB: f32 = 4.0;

/// Font pixels by which a line may be too long, so that text fits the width it was measured at.
const SLACK: f32 = 0.01;

/// Which part of each line of text lies at the x that it is drawn at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// Its left end.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

/// Which part of a text lies at the y that it is drawn at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Anchor {
    /// The top of its first line.
    #[default]
    Top,
    /// The baseline of its first line, on which capitals stand.
    Baseline,
    /// Halfway between its top and its bottom.
    Middle,
    /// The bottom of its last line.
    Bottom,
}

impl Align {
    /// How far left of the position a line starts.
    #[inline]
    pub(crate) fn shift(self, width: f32) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Center => (width / 2.0).floor(),
            Self::Right => width,
        }
    }
}

impl Anchor {
    /// How far above the position a text starts.
    #[inline]
    pub(crate) fn shift(self, baseline: f32, height: f32) -> f32 {
        match self {
            Self::Top => 0.0,
            Self::Baseline => baseline,
            Self::Middle => (height / 2.0).floor(),
            Self::Bottom => height,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    pub align: Align,
    pub anchor: Anchor,
    /// In logical pixels.
    pub max_width: f32,
    pub max_lines: usize,
    /// The text will be drawn at this many times its size, which `max_width` allows for.
    pub scale: f32,
}

impl Default for Rules {
    #[inline]
    fn default() -> Self {
        Self {
            align: Align::Left,
            anchor: Anchor::Top,
            max_width: f32::INFINITY,
            max_lines: usize::MAX,
            scale: 1.0,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub slots: Range<usize>,
    pub top: f32,
    /// From its top.
    baseline: f32,
    pub height: f32,
}

/// Text with each glyph in its place. The buffers are kept, so it stops allocating.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lines {
    pub slots: Vec<Slot>,
    pub(super) lines: Vec<Line>,
    /// The top left of the box around the lines, from the text's anchor.
    pub(super) corner: Vec2,
    pub(super) size: Vec2,
    /// The slots of the line in hand, from left to right.
    order: Vec<usize>,
}

/// The rules for one text, with lengths in the pixels of its first font.
struct Setting<'a> {
    styled: Styled<'a>,
    align: Align,
    max_width: f32,
    max_lines: usize,
    metrics: Metrics,
}

impl Lines {
    /// Places the slots, which must be fresh from shaping.
    pub(super) fn arrange(&mut self, styled: Styled, rules: &Rules) {
        let metrics = styled.fonts[0].metrics();
        let max_width = rules.max_width / (metrics.unit * rules.scale);
        let setting = Setting {
            styled,
            align: rules.align,
            max_width,
            max_lines: rules.max_lines,
            metrics,
        };
        self.lines.clear();
        (self.corner, self.size) = (Vec2::ZERO, Vec2::ZERO);
        let mut first = 0;
        while let Some(length) = self.slots[first..].iter().position(|slot| slot.role == Role::End) {
            if !self.add_paragraph(first..first + length + 1, &setting) {
                break;
            }
            first += length + 1;
        }
        let shift = rules.anchor.shift(self.lines[0].baseline, self.size.y);
        if shift != 0.0 {
            self.corner.y = -shift;
            self.lines.iter_mut().for_each(|line| line.top -= shift);
            self.slots.iter_mut().for_each(|slot| slot.origin.y -= shift);
        }
    }

    /// Returns whether there is room for more lines.
    fn add_paragraph(&mut self, paragraph: Range<usize>, setting: &Setting) -> bool {
        let end = self.slots[paragraph.end - 1];
        let is_last = |lines: &Self| lines.lines.len() + 1 >= setting.max_lines;
        let mut start = paragraph.start;
        if setting.wraps() {
            let (text, from) = (setting.styled.text, self.slots[start].source);
            // A break at a soft hyphen would have to show one.
            let breaks = unicode_linebreak::linebreaks(&text[from..end.source]).map(|(at, _)| from + at);
            let mut breaks = breaks.filter(|&at| !text[..at].ends_with('\u{ad}')).peekable();
            let (mut word, mut letter, mut pen) = (start, start, 0.0);
            for index in paragraph.start..paragraph.end - 1 {
                let slot = self.slots[index];
                while breaks.next_if(|&at| at <= slot.source).is_some() {
                    word = index;
                }
                if !slot.same_letter(&self.slots[letter]) {
                    letter = index;
                }
                pen = setting.after(pen, &slot);
                // A word too long for any line is cut between letters.
                for cut in [word, letter] {
                    if pen > setting.max_width + SLACK && cut > start && !is_white(&slot) {
                        if is_last(self) {
                            self.add_cut_line(start..paragraph.end, setting);
                            return false;
                        }
                        self.add_line(start..cut, end.level, setting);
                        start = cut;
                        pen = setting.width(&self.slots[start..=index]);
                    }
                }
            }
        }
        if !is_last(self) {
            self.add_line(start..paragraph.end, end.level, setting);
            return true;
        }
        if self.slots[paragraph.end..].iter().all(is_white) {
            self.slots.truncate(paragraph.end);
            self.add_line(start..paragraph.end, end.level, setting);
        } else {
            self.add_cut_line(start..paragraph.end, setting);
        }
        false
    }

    /// Ends the text with as much of the rest of a paragraph as fits before an ellipsis.
    fn add_cut_line(&mut self, rest: Range<usize>, setting: &Setting) {
        let end = self.slots[rest.end - 1];
        let mut ellipsis = Vec::new();
        let (mut cut, mut pen, mut font) = (rest.start, 0.0, self.slots[rest.start].font);
        shape_ellipsis(setting.styled, font, end.level, &mut ellipsis);
        let (mut passed, mut next) = (rest.start, ellipsis.clone());
        for letter in self.slots[rest.start..rest.end - 1].chunk_by(Slot::same_letter) {
            // The ellipsis is in the font of the letter before it.
            if letter[0].font != font {
                font = letter[0].font;
                next.clear();
                shape_ellipsis(setting.styled, font, end.level, &mut next);
            }
            pen = letter.iter().fold(pen, |pen, slot| setting.after(pen, slot));
            if pen + setting.width(&next) > setting.max_width + SLACK {
                break;
            }
            passed += letter.len();
            if !is_white(&letter[0]) {
                cut = passed;
                ellipsis.clone_from(&next);
            }
        }
        let source = self.slots[cut].source;
        self.slots.truncate(cut);
        self.slots.extend(ellipsis.into_iter().map(|slot| Slot { source, ..slot }));
        self.slots.push(Slot { source: setting.styled.text.len(), ..end });
        self.add_line(rest.start..self.slots.len(), end.level, setting);
    }

    /// `level` is that of the line's paragraph.
    fn add_line(&mut self, range: Range<usize>, level: u8, setting: &Setting) {
        let slots = &mut self.slots[range.clone()];
        let (baseline, height) = setting.height(slots);
        // The spaces at which wrapped text breaks hang outside the line, as does a paragraph's end.
        let hangs = |slot: &&Slot| slot.role == Role::End || (setting.wraps() && is_white(slot));
        let length = slots.len() - slots.iter().rev().take_while(hangs).count();
        let (inside, hanging) = slots.split_at_mut(length);

        let width = setting.run_along(inside, 0.0);
        if inside.iter().any(|slot| slot.level != 0) {
            reorder(inside, &mut self.order);
        }
        setting.run_along(hanging, width);
        for slot in hanging {
            (slot.id, slot.level) = (GlyphId::Blank, level);
            if slot.is_right_to_left() {
                slot.left = width - slot.left - slot.advance;
            }
        }

        let (shift, top) = (setting.align.shift(width), self.size.y);
        for slot in slots {
            slot.origin = Vec2::new(slot.left + slot.origin.x - shift, top + (baseline + slot.origin.y));
            slot.left -= shift;
        }
        self.lines.push(Line { slots: range, top, baseline, height });
        self.corner.x = self.corner.x.min(-shift);
        self.size = Vec2::new(self.size.x.max(width), top + height);
    }
}

impl Setting<'_> {
    fn wraps(&self) -> bool {
        self.max_width < f32::INFINITY
    }

    /// Where the pen is after `slot`.
    #[inline]
    fn after(&self, pen: f32, slot: &Slot) -> f32 {
        if slot.role != Role::Tab {
            return pen + slot.advance;
        }
        let stop = (SPACES_PER_TAB * self.metrics.space).max(1.0);
        // A pen that rounding has left just short of a stop is on it.
        let stops = (pen + SLACK) / stop * (1.0 + 2.0 * f32::EPSILON);
        (stops.floor() + 1.0) * stop
    }

    fn width(&self, slots: &[Slot]) -> f32 {
        slots.iter().fold(0.0, |pen, slot| self.after(pen, slot))
    }

    /// Puts the slots side by side from left to right, and returns where they end.
    fn run_along(&self, slots: &mut [Slot], mut pen: f32) -> f32 {
        for slot in slots {
            slot.left = pen;
            pen = self.after(pen, slot);
            if slot.role == Role::Tab {
                slot.advance = pen - slot.left;
            }
        }
        pen
    }

    /// The baseline and the height of a line, which has room for each of its fonts.
    fn height(&self, line: &[Slot]) -> (f32, f32) {
        if self.styled.fonts.len() == 1 {
            return (self.metrics.baseline, self.metrics.line_height);
        }
        let letters = match line {
            [letters @ .., last] if last.role == Role::End && !letters.is_empty() => letters,
            _ => line,
        };
        let reaches = letters.chunk_by(|a, b| a.font == b.font).map(|run| {
            let Metrics { unit, baseline, line_height, .. } =
                self.styled.fonts[run[0].font as usize].metrics();
            Vec2::new(baseline, line_height - baseline) * (unit / self.metrics.unit)
        });
        let [above, below] = reaches.fold(Vec2::NEG_INFINITY, Vec2::max).to_array();
        (above, above + below)
    }
}

fn is_white(slot: &Slot) -> bool {
    matches!(slot.role, Role::Space | Role::Tab | Role::End)
}

/// Moves the slots of a line to where their levels put them, by rule L2 of Unicode's
/// bidirectional algorithm.
fn reorder(slots: &mut [Slot], order: &mut Vec<usize>) {
    order.clear();
    order.extend(0..slots.len());
    let highest = slots.iter().map(|slot| slot.level).max().unwrap_or(0);
    for level in (1..=highest).rev() {
        let is_deep = |index: usize| slots[index].level >= level;
        let runs = order.chunk_by_mut(|&a, &b| is_deep(a) == is_deep(b));
        runs.filter(|run| is_deep(run[0])).for_each(<[usize]>::reverse);
    }
    let mut pen = 0.0;
    for &index in &*order {
        slots[index].left = pen;
        pen += slots[index].advance;
    }
}
