//! Draws text in one font and colour.

use std::fmt::{self, Write};
use std::mem::take;

use glam::{Vec2, Vec4};

use super::flat;
use super::options::{Ink, TextOptions};
use super::pass::{Label, MAX_OUTLINE, Pose};
use crate::art::font::bitmap::BitmapFace;
use crate::art::font::glyph::Metrics;
use crate::art::font::lines::{Anchor, Rules};
use crate::art::{Align, Font};
use crate::base::Color;
use crate::canvas::primitive::{INWARDS, twice};
use crate::canvas::recorder::Canvas;
use crate::canvas::style::{Shadow, Style};

/// The options of one text. It is drawn when this is dropped, at the end of the statement.
///
/// ```
/// use keyblit::{Align, Canvas, Color};
///
/// fn draw(canvas: &mut Canvas, score: u32) {
///     canvas.text(format_args!("Score {score:05}"), (4.0, 4.0));
///     canvas.text("GAME OVER", (160.0, 100.0)).align(Align::Center).scale(2.0).outline(Color::BLACK);
/// }
/// ```
pub struct TextDraw<'a> {
    canvas: &'a mut Canvas,
    font: &'a Font,
}

impl Canvas {
    /// Draws a string, a number or any other `Display` value, with the top left of its first line at `at`.
    /// Chain [options](TextDraw) after the call.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn draw(canvas: &mut Canvas, score: u32) {
    /// canvas.text(format_args!("Score {score}"), (4.0, 4.0));
    /// canvas.text("PAUSED", (160.0, 80.0)).align(Align::Center).scale(2.0);
    /// # }
    /// ```
    #[doc(alias("draw_text", "DrawText", "print"))]
    #[inline]
    #[track_caller]
    pub fn text(&mut self, text: impl fmt::Display, at: impl Into<Vec2>) -> TextDraw<'_> {
        self.note_caller();
        self.text.words.clear();
        // Only a faulty `Display` fails, and then what it wrote is the best there is to show.
        _ = write!(self.text.words, "{text}");
        self.text.options = TextOptions::default();
        self.text.options.ink.at = at.into();
        TextDraw { canvas: self, font: Font::built_in() }
    }
}

impl<'a> TextDraw<'a> {
    /// The font. The default is the built-in one.
    #[inline]
    pub fn font(mut self, font: &'a Font) -> Self {
        self.font = font;
        self
    }

    /// The colour of the glyphs, white by default. It tints those of a coloured bitmap font, but not emoji.
    #[inline]
    pub fn color(self, color: Color) -> Self {
        self.canvas.text.options.ink.color = color;
        self
    }

    /// From 0, invisible, to 1, opaque. The text fades as one thing with its outline and shadow.
    #[inline]
    pub fn opacity(self, opacity: f32) -> Self {
        self.canvas.text.options.ink.opacity = opacity;
        self
    }

    /// Scales the text and its outline around the position.
    #[inline]
    pub fn scale(self, factor: f32) -> Self {
        self.canvas.text.options.ink.scale = factor;
        self
    }

    /// Which part of each line lies at the position's x.
    #[inline]
    pub fn align(self, align: Align) -> Self {
        self.canvas.text.options.rules.align = align;
        self
    }

    /// Which part of the text lies at the position's y.
    #[inline]
    pub fn anchor(self, anchor: Anchor) -> Self {
        self.canvas.text.options.rules.anchor = anchor;
        self
    }

    /// Breaks lines so that none is wider than `width`, as drawn.
    #[inline]
    pub fn wrap(self, width: f32) -> Self {
        self.canvas.text.options.rules.max_width = width;
        self
    }

    /// Draws a shadow of the text and its outline first.
    #[inline]
    pub fn shadow(self, shadow: Shadow) -> Self {
        self.canvas.text.options.ink.shadow = Some(shadow);
        self
    }

    /// Draws a border around the glyphs. It does not change their spacing.
    #[inline]
    pub fn outline(self, color: Color) -> Self {
        self.canvas.text.options.ink.outline = Some(color);
        self
    }

    /// How many of the font's pixels wide the outline is: 1 by default.
    #[inline]
    pub fn outline_width(self, width: f32) -> Self {
        self.canvas.text.options.ink.outline_width = width;
        self
    }
}

impl Drop for TextDraw<'_> {
    #[inline]
    fn drop(&mut self) {
        self.canvas.finish_text(self.font);
    }
}

impl fmt::Debug for TextDraw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (text, at) = (&self.canvas.text.words, self.canvas.text.options.ink.at);
        f.debug_struct("TextDraw").field("text", text).field("at", &at).finish_non_exhaustive()
    }
}

impl Canvas {
    /// Draws the text whose words and options the canvas holds.
    fn finish_text(&mut self, font: &Font) {
        let TextOptions { ink, rules } = &self.text.options;
        if !ink.makes_sense(self.view().scale) {
            return;
        }
        let text = take(&mut self.text.words);
        // Most text is short, unwrapped and in a bitmap font, and so needs no layout.
        match font.plain_bitmap().filter(|_| rules.max_width == f32::INFINITY) {
            Some(face) if ink.is_one_coat() && face.table.has_all(&text) => {
                let corner = Vec2::new(left_of(&text, face, rules.align), top_of(&text, font, rules.anchor));
                ink.single_pass()
                    .draw_label(self, &Label { text: &text, font, face, corner, is_in_table: true });
            }
            Some(face) if !text.contains('\t') => self.draw_labels(&text, font, face),
            _ => self.draw_typeset(&text, font),
        }
        self.text.words = text;
    }

    /// Draws each line as a label.
    #[inline(never)]
    fn draw_labels(&mut self, text: &str, font: &Font, face: &BitmapFace) {
        let TextOptions { ink, rules } = self.text.options;
        let (first_top, line_height) = (top_of(text, font, rules.anchor), font.metrics().line_height);
        let label = |text, top| {
            let corner = Vec2::new(left_of(text, face, rules.align), top);
            Label { text, font, face, corner, is_in_table: face.table.has_all(text) }
        };
        if !ink.is_one_coat() && flat::try_draw(self, &label(text, first_top), &ink).is_some() {
            return;
        }
        ink.paint_coats(self, &|canvas, pass| {
            let mut top = first_top;
            for line in text.split(['\n']) {
                pass.draw_label(canvas, &label(line.trim_end_matches('\r'), top));
                top += line_height;
            }
        });
    }

    #[inline(never)]
    fn draw_typeset(&mut self, text: &str, font: &Font) {
        let TextOptions { ink, rules } = self.text.options;
        if !self.glyph_run(ink.at, &Style::default()).shows(room_for(text, font, &ink, &rules)) {
            return;
        }
        font.typeset(text, &Rules { scale: ink.scale, ..rules }, |lines| {
            ink.paint_coats(self, &|canvas, pass| {
                pass.draw_slots(canvas, std::slice::from_ref(font), [(&*lines.slots, Pose::NONE)]);
            });
        });
    }
}

/// Where a line starts, in font pixels from the text's position.
#[inline]
fn left_of(line: &str, face: &BitmapFace, align: Align) -> f32 {
    if align == Align::Left { 0.0 } else { -align.shift(face.width(line)) }
}

/// Where the first line of unwrapped text starts, in font pixels from its position.
#[inline]
fn top_of(text: &str, font: &Font, anchor: Anchor) -> f32 {
    if anchor == Anchor::Top {
        return 0.0;
    }
    let Metrics { baseline, line_height, .. } = font.metrics();
    -anchor.shift(baseline, line_height * text.split('\n').count() as f32)
}

/// A generous box around all that a text may paint, so that text far out of view is not even shaped.
fn room_for(text: &str, font: &Font, ink: &Ink, rules: &Rules) -> Vec4 {
    let outline = ink.outline().map_or(0.0, |_| MAX_OUTLINE.max(ink.outline_width) * font.unit());
    let shadow = ink.shadow.map_or(Vec2::ZERO, |shadow| shadow.offset.abs());
    let reach = (font.farthest_ink(text, rules) + outline) * ink.scale + shadow;
    // Infinity or NaN would hide what is near.
    -INWARDS * twice(Vec2::new(reach.x.min(1e18), reach.y.min(1e18)))
}
