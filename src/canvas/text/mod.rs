//! Drawing text.

use std::cell::Cell;
use std::fmt::{self, Write};

use glam::Vec2;

use super::recorder::Canvas;
use super::style::{Filter, Shadow, Style};
use crate::art::font::typeset::Typeset;
use crate::art::{Align, Font};
use crate::base::Color;

thread_local! {
    /// The buffer that text is formatted into, kept between draws so that they do not allocate.
    static SPARE: Cell<String> = const { Cell::new(String::new()) };
}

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
    text: String,
    at: Vec2,
    font: &'a Font,
    color: Color,
    opacity: f32,
    scale: f32,
    align: Align,
    wrap: f32,
    shadow: Option<Shadow>,
    outline: Option<Color>,
    outline_width: f32,
}

impl Canvas {
    /// Draws a string, a number or anything else that displays, with the top left of its first
    /// line at `at`. The result takes further options.
    pub fn text(&mut self, text: impl fmt::Display, at: impl Into<Vec2>) -> TextDraw<'_> {
        let mut buffer = SPARE.take();
        buffer.clear();
        // Only a faulty `Display` fails, and then what it wrote is the best there is to show.
        _ = write!(buffer, "{text}");
        TextDraw {
            canvas: self,
            text: buffer,
            at: at.into(),
            font: Font::built_in(),
            color: Color::WHITE,
            opacity: 1.0,
            scale: 1.0,
            align: Align::Left,
            wrap: f32::INFINITY,
            shadow: None,
            outline: None,
            outline_width: 1.0,
        }
    }
}

impl<'a> TextDraw<'a> {
    /// Another font than the built-in one.
    pub fn font(mut self, font: &'a Font) -> Self {
        self.font = font;
        self
    }

    /// The colour of the glyphs, white by default. It tints those of a coloured bitmap font.
    pub fn color(mut self, color: Color) -> Self {
        self.color = color;
        self
    }

    /// From 0, unseen, to 1. The outline and shadow fade too.
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.opacity = opacity;
        self
    }

    /// Enlarges the text and its outline about the position.
    pub fn scale(mut self, factor: f32) -> Self {
        self.scale = factor;
        self
    }

    /// Which part of each line lies at the position's x.
    pub fn align(mut self, align: Align) -> Self {
        self.align = align;
        self
    }

    /// Breaks lines so that none is wider than `width`, as drawn.
    pub fn wrap(mut self, width: f32) -> Self {
        self.wrap = width;
        self
    }

    /// Draws a shadow of the text and its outline first.
    pub fn shadow(mut self, shadow: Shadow) -> Self {
        self.shadow = Some(shadow);
        self
    }

    /// Draws a border around the glyphs. It does not change their spacing.
    pub fn outline(mut self, color: Color) -> Self {
        self.outline = Some(color);
        self
    }

    /// How many of the font's pixels wide the outline is: 1 by default.
    pub fn outline_width(mut self, width: f32) -> Self {
        self.outline_width = width;
        self
    }

    fn draw(&mut self) {
        let density = self.canvas.view().scale;
        if !(self.at.is_finite() && (self.scale * density).is_normal() && self.scale > 0.0) {
            return;
        }
        let filter = if self.font.is_smooth() { Filter::Smooth } else { Filter::Nearest };
        let style =
            |color: Color| Style { tint: color.with_opacity(self.opacity), filter, ..Style::default() };
        let outline = if self.outline.is_some() { self.outline_width } else { 0.0 };
        let mut typeset = self.font.typeset(&self.text, self.align, self.wrap, self.scale);
        if let Some(shadow) = self.shadow {
            let style = style(self.color).shadow(shadow);
            stamp_glyphs(self.canvas, &mut typeset, self.at + shadow.offset, outline, &style);
        }
        if let Some(color) = self.outline.filter(|_| outline > 0.0) {
            stamp_glyphs(self.canvas, &mut typeset, self.at, outline, &style(color));
        }
        stamp_glyphs(self.canvas, &mut typeset, self.at, 0.0, &style(self.color));
    }
}

fn stamp_glyphs(canvas: &mut Canvas, typeset: &mut Typeset, at: Vec2, outline: f32, style: &Style) {
    let density = canvas.view().scale;
    let mut run = canvas.glyph_run(at, style);
    typeset.for_each_glyph(density, outline, |image, rect| run.add(image, rect));
}

impl Drop for TextDraw<'_> {
    fn drop(&mut self) {
        self.draw();
        SPARE.set(std::mem::take(&mut self.text));
    }
}

impl fmt::Debug for TextDraw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("TextDraw").field("text", &self.text).field("at", &self.at).finish_non_exhaustive()
    }
}
