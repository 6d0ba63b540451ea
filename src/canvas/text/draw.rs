//! Draws text in one font and colour.

use std::fmt::{self, Write};
use std::mem::take;

use glam::{Vec2, Vec4};

use super::options::{Ink, TextOptions};
use super::pass::{Label, MAX_OUTLINE, Pose};
use crate::art::font::bitmap::BitmapFace;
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
    /// Draws a string, a number or anything else that displays, with the top left of its first
    /// line at `at`. The result takes further options.
    #[inline]
    pub fn text(&mut self, text: impl fmt::Display, at: impl Into<Vec2>) -> TextDraw<'_> {
        self.text.words.clear();
        // Only a faulty `Display` fails, and then what it wrote is the best there is to show.
        _ = write!(self.text.words, "{text}");
        self.text.options = TextOptions::default();
        self.text.options.ink.at = at.into();
        TextDraw { canvas: self, font: Font::built_in() }
    }
}

impl<'a> TextDraw<'a> {
    /// Another font than the built-in one.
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

    /// From 0, unseen, to 1. The text fades as one thing with its outline and shadow.
    #[inline]
    pub fn opacity(self, opacity: f32) -> Self {
        self.canvas.text.options.ink.opacity = opacity;
        self
    }

    /// Enlarges the text and its outline about the position.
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
        let is_one_line = || rules.max_width == f32::INFINITY && text.bytes().all(|byte| byte >= b' ');
        match font.plain_bitmap().filter(|_| is_one_line()) {
            Some(face) => {
                let label = Label { text: &text, font, face, corner: corner_of(&text, font, face, rules) };
                match ink.is_one_coat() {
                    true => ink.single_pass().draw_bare_label(self, &label),
                    false => { *ink }.paint_coats(self, &|canvas, pass| pass.draw_label(canvas, &label)),
                }
            }
            None => self.draw_typeset(&text, font),
        }
        self.text.words = text;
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

/// The top left of one line, in font pixels from the text's position.
#[inline]
fn corner_of(line: &str, font: &Font, face: &BitmapFace, rules: &Rules) -> Vec2 {
    let mut corner = Vec2::ZERO;
    if rules.align != Align::Left {
        corner.x -= rules.align.shift(face.width(line));
    }
    if rules.anchor != Anchor::Top {
        let metrics = font.metrics();
        corner.y -= rules.anchor.shift(metrics.baseline, metrics.line_height);
    }
    corner
}

/// A generous box around all that a text may paint, so that text far out of view is not even shaped.
fn room_for(text: &str, font: &Font, ink: &Ink, rules: &Rules) -> Vec4 {
    let outline = ink.outline().map_or(0.0, |_| MAX_OUTLINE.max(ink.outline_width) * font.unit());
    let shadow = ink.shadow.map_or(Vec2::ZERO, |shadow| shadow.offset.abs());
    let reach = (font.farthest_ink(text, rules) + outline) * ink.scale + shadow;
    // Infinity or NaN would hide what is near.
    -INWARDS * twice(Vec2::new(reach.x.min(1e18), reach.y.min(1e18)))
}
