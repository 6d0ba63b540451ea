//! Colours from the art's palette, and the look of text.

use std::fmt::Display;

use keyblit::{Align, Canvas, Color, Rect, Shadow, Vec2};

pub const INK: Color = Color::hex(0x0d0b1e);
pub const NIGHT: Color = Color::hex(0x1a1833);
pub const SLATE: Color = Color::hex(0x454c78);
pub const MIST: Color = Color::hex(0x9fb0cc);
pub const PAPER: Color = Color::hex(0xfdfbf3);
pub const GOLD: Color = Color::hex(0xffe566);
pub const CORAL: Color = Color::hex(0xf7716a);
pub const MINT: Color = Color::hex(0x55dcc8);

/// A line of text with a shadow, hanging from the middle of its top edge.
pub fn caption(canvas: &mut Canvas, text: impl Display, at: impl Into<Vec2>, scale: f32, color: Color) {
    let shadow = Shadow::offset(scale, scale).with_color(INK).with_opacity(1.0);
    canvas.text(text, at.into().floor()).align(Align::Center).scale(scale).color(color).shadow(shadow);
}

/// A prompt's colour, which changes twice a second.
pub fn blinking(canvas: &Canvas) -> Color {
    if canvas.time().subsec_millis() < 500 { GOLD } else { PAPER }
}

/// Dims the picture and says why.
pub fn pause_screen(canvas: &mut Canvas, scale: f32, is_touched: bool) {
    let middle = canvas.size() / 2.0;
    canvas.rect(Rect::at(Vec2::ZERO, canvas.size()), INK.with_opacity(0.6));
    caption(canvas, "PAUSED", middle - Vec2::Y * 16.0 * scale, 2.0 * scale, PAPER);
    let advice = if is_touched { "Tap to play on" } else { "P to play on" };
    caption(canvas, advice, middle + Vec2::Y * 8.0 * scale, scale, MIST);
}
