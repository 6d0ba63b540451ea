//! The layout, colours and lettering that the screens share.

use std::fmt::Display;

use keyblit::{Align, Canvas, Color, Font, Rect, Vec2};

use super::controls::Command;
use crate::games::arcade::style;

pub const WIDTH: u32 = 960;
pub const HEIGHT: u32 = 540;
pub const SCREEN: Rect = Rect::new(0.0, 0.0, WIDTH as f32, HEIGHT as f32);
const BAR_HEIGHT: f32 = 26.0;
const HEADER: Rect = Rect::new(0.0, 0.0, SCREEN.width, BAR_HEIGHT);
const FOOTER: Rect = Rect::new(0.0, SCREEN.height - BAR_HEIGHT, SCREEN.width, BAR_HEIGHT);
/// Taller, for fingers. What it covers of a board is the bottom wall.
const TOUCH_FOOTER: Rect = Rect::new(0.0, SCREEN.height - 40.0, SCREEN.width, 40.0);
pub const BOARD_AREA: Rect = Rect::new(4.0, 30.0, SCREEN.width - 8.0, 480.0);
const MARGIN: f32 = 12.0;
const TEXT_SCALE: f32 = 2.0;

pub const BAR: Color = style::INK;
pub const BACKDROP: Color = style::NIGHT;
pub const RAISED: Color = Color::hex(0x2b2c50);
pub const FAINT: Color = style::MIST;
pub const TEXT: Color = style::PAPER;
pub const ACCENT: Color = style::GOLD;
pub const GOOD: Color = Color::hex(0x85d95c);
pub const BAD: Color = style::CORAL;

pub fn write(canvas: &mut Canvas, text: impl Display, at: impl Into<Vec2>, color: Color, align: Align) {
    canvas.text(text, at).scale(TEXT_SCALE).color(color).align(align);
}

pub fn width_of(text: &str) -> f32 {
    Font::default().measure(text).x * TEXT_SCALE
}

/// `text`, cut with an ellipsis if it is wider than `width`.
pub fn shortened(text: &str, width: f32) -> String {
    // No letter is narrower than this, which bounds the work on a very long title.
    let mut kept: String = text.chars().take((width / TEXT_SCALE / 2.0) as usize).collect();
    if kept == text && width_of(text) <= width {
        return kept;
    }
    while width_of(&kept) + width_of("…") > width && kept.pop().is_some() {}
    kept + "…"
}

/// The top bar: a title on the left, and named figures on the right.
pub fn draw_header(canvas: &mut Canvas, title: &str, figures: &[(&str, String, Color)]) {
    canvas.rect(HEADER, BAR);
    let (mut right, y) = (HEADER.right() - MARGIN, 4.0);
    for (name, figure, color) in figures.iter().rev() {
        // Room for three digits, so that counting does not jog the bar.
        right -= width_of(figure).max(width_of("000"));
        write(canvas, figure, (right, y), *color, Align::Left);
        write(canvas, name, (right - 10.0, y), FAINT, Align::Right);
        right -= width_of(name) + 10.0 + 2.0 * MARGIN;
    }
    write(canvas, shortened(title, right - MARGIN), (MARGIN, y), TEXT, Align::Left);
}

/// A key, what it does in a word, and the command. In the bottom bar it can also be clicked.
pub struct Hint(pub &'static str, pub &'static str, pub Command);

/// The bottom bar. For fingers it is a row of large buttons, which name no keys.
#[derive(Clone, Copy)]
pub struct Footer {
    pub hints: &'static [Hint],
    pub is_touched: bool,
}

impl Footer {
    fn rect(self) -> Rect {
        if self.is_touched { TOUCH_FOOTER } else { FOOTER }
    }

    fn lay_out(self) -> impl Iterator<Item = (&'static Hint, Rect)> {
        let width = move |Hint(key, word, _): &Hint| {
            let snug = width_of(key) + 10.0 + width_of(word) + 2.0 * MARGIN;
            if self.is_touched { (SCREEN.width / self.hints.len() as f32).floor() } else { snug }
        };
        let start = ((SCREEN.width - self.hints.iter().map(width).sum::<f32>()) / 2.0).floor();
        self.hints.iter().scan(start, move |x, hint| {
            let rect = Rect { x: *x, width: width(hint), ..self.rect() };
            *x = rect.right();
            Some((hint, rect))
        })
    }

    pub fn command_at(self, point: Vec2) -> Option<Command> {
        self.lay_out().find(|(_, rect)| rect.contains(point)).map(|(hint, _)| hint.2)
    }

    pub fn draw(self, canvas: &mut Canvas, pointer: Option<Vec2>) {
        canvas.rect(self.rect(), BAR);
        for (Hint(key, word, _), rect) in self.lay_out() {
            let is_under_pointer = pointer.is_some_and(|point| rect.contains(point));
            if self.is_touched {
                let color = if is_under_pointer { ACCENT } else { TEXT };
                canvas.rect(rect.grown(-2.0), RAISED);
                write(canvas, word, (rect.center().x.floor(), rect.y + 11.0), color, Align::Center);
                continue;
            }
            if is_under_pointer {
                canvas.rect(rect, RAISED);
            }
            write(canvas, key, (rect.x + MARGIN, rect.y + 4.0), ACCENT, Align::Left);
            write(canvas, word, (rect.right() - MARGIN, rect.y + 4.0), FAINT, Align::Right);
        }
    }
}

/// A message on a plate, just over the bottom bar, or under the top one if it would be near `keep_clear`.
pub fn draw_notice(canvas: &mut Canvas, footer: Footer, text: &str, color: Color, keep_clear: Option<Vec2>) {
    let text = shortened(text, SCREEN.width - 4.0 * MARGIN);
    let width = width_of(&text) + 2.0 * MARGIN;
    let mut plate = Rect::new((SCREEN.width - width) / 2.0, footer.rect().y - 36.0, width, 32.0);
    if keep_clear.is_some_and(|point| plate.grown(64.0).contains(point)) {
        plate.y = HEADER.bottom() + 4.0;
    }
    canvas.rect(plate, BAR.with_opacity(0.9));
    canvas.rect(plate, color).stroke(2.0);
    write(canvas, text, (plate.x + MARGIN, plate.y + 7.0), color, Align::Left);
}
