//! Draws laid-out text, letter by letter.

use std::fmt;
use std::mem::take;

use glam::Vec2;

use super::options::Ink;
use super::pass::Pose;
use crate::art::font::glyph::Slot;
use crate::art::font::layout::{Layout, Letter, Placed};
use crate::base::Color;
use crate::canvas::recorder::Canvas;
use crate::canvas::style::Shadow;

/// The options of one [`Layout`]. It is drawn when this is dropped, at the end of the statement.
///
/// ```
/// use keyblit::text::Layout;
/// use keyblit::{Canvas, Color};
///
/// fn draw(canvas: &mut Canvas, line: &Layout, typed: usize) {
///     let time = canvas.time().as_secs_f32();
///     canvas.layout(line, (8.0, 8.0)).outline(Color::BLACK).reveal(typed).animate(|letter| {
///         letter.rect.y += (8.0 * time + letter.index as f32).sin();
///     });
/// }
/// ```
pub struct LayoutDraw<'a> {
    canvas: &'a mut Canvas,
    layout: &'a Layout,
    ink: Ink,
    revealed: usize,
    animated: Option<Vec<Letter>>,
}

impl Canvas {
    /// Draws laid-out text at a position. Chain options after the call.
    #[track_caller]
    pub fn layout<'a>(&'a mut self, layout: &'a Layout, at: impl Into<Vec2>) -> LayoutDraw<'a> {
        self.note_caller();
        LayoutDraw {
            canvas: self,
            layout,
            ink: Ink { at: at.into(), ..Ink::default() },
            revealed: usize::MAX,
            animated: None,
        }
    }
}

impl LayoutDraw<'_> {
    /// Draws only the first `count` [letters](Layout::letters), where they are in the whole text.
    pub fn reveal(mut self, count: usize) -> Self {
        self.revealed = count;
        self
    }

    /// Lets `change` move, resize or recolour each letter for this draw, through its `rect` and its
    /// `color`. The other letters stay where they are.
    pub fn animate(mut self, change: impl FnMut(&mut Letter)) -> Self {
        let letters = self.animated.get_or_insert_with(|| {
            let mut letters = take(&mut self.canvas.text.letters);
            letters.clear();
            letters.extend_from_slice(self.layout.letters());
            letters
        });
        letters.iter_mut().for_each(change);
        self
    }

    /// From 0, invisible, to 1, opaque. The text fades as one thing with its outline and shadow.
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.ink.opacity = opacity;
        self
    }

    /// Scales the text and its outline around the position. Its lines break where they did.
    pub fn scale(mut self, factor: f32) -> Self {
        self.ink.scale = factor;
        self
    }

    /// Draws a shadow of the text and its outline first.
    pub fn shadow(mut self, shadow: Shadow) -> Self {
        self.ink.shadow = Some(shadow);
        self
    }

    /// Draws a border around the glyphs. It does not change their spacing.
    pub fn outline(mut self, color: Color) -> Self {
        self.ink.outline = Some(color);
        self
    }

    /// How many of the font's pixels wide the outline is: 1 by default.
    pub fn outline_width(mut self, width: f32) -> Self {
        self.ink.outline_width = width;
        self
    }

    fn draw(&mut self) {
        if !self.ink.makes_sense(self.canvas.view().scale) {
            return;
        }
        let (placed, fonts) = (self.layout.placed(), &self.layout.fonts);
        let letters = self.animated.as_ref().unwrap_or(&placed.letters);
        let letters = &letters[..self.revealed.min(letters.len())];
        // Neighbours that have faded alike are one thing. They lie behind the opaque letters.
        let mut end = 0;
        for faded in letters.chunk_by(|a, b| a.color.a == b.color.a) {
            end += faded.len();
            if let alpha @ 1..=254 = faded[0].color.a {
                let opacity = self.ink.opacity.clamp(0.0, 1.0) * f32::from(alpha) / 255.0;
                Ink { opacity, ..self.ink }.paint_coats(self.canvas, &|canvas, pass| {
                    pass.draw_slots(canvas, fonts, groups(placed, letters, end - faded.len()..end));
                });
            }
        }
        self.ink.paint_coats(self.canvas, &|canvas, pass| {
            let opaque = (0..letters.len()).filter(|&index| letters[index].color.a == 255);
            pass.draw_slots(canvas, fonts, groups(placed, letters, opaque));
        });
    }
}

/// The glyphs of some letters, with their poses. Neighbours that are posed alike come together.
fn groups<'a>(
    placed: &'a Placed,
    letters: &[Letter],
    indices: impl Iterator<Item = usize>,
) -> impl Iterator<Item = (&'a [Slot], Pose)> {
    let posed = |index: usize| (placed.slots[index].clone(), pose(&placed.letters[index], &letters[index]));
    let mut rest = indices.map(posed).peekable();
    std::iter::from_fn(move || {
        let (mut slots, pose) = rest.next()?;
        while let Some((more, _)) = rest.next_if(|(more, other)| more.start == slots.end && *other == pose) {
            slots.end = more.end;
        }
        Some((&placed.lines.slots[slots], pose))
    })
}

fn pose(laid_out: &Letter, animated: &Letter) -> Pose {
    let (from, to) = (laid_out.rect, animated.rect);
    let stretch = Vec2::select(from.size().cmpeq(Vec2::ZERO), Vec2::ONE, to.size() / from.size());
    Pose {
        stretch: (stretch != Vec2::ONE).then_some((from.center(), stretch)),
        offset: to.position() - from.position() + (to.size() - from.size()) / 2.0,
        color: Color { a: 255, ..animated.color },
    }
}

impl Drop for LayoutDraw<'_> {
    fn drop(&mut self) {
        self.draw();
        if let Some(letters) = self.animated.take() {
            self.canvas.text.letters = letters;
        }
    }
}

impl fmt::Debug for LayoutDraw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("LayoutDraw")
            .field("layout", self.layout)
            .field("at", &self.ink.at)
            .finish_non_exhaustive()
    }
}
