//! Turns a page whose glyphs are the levels of one channel into glyphs with colour and alpha.

use super::description::{Description, Holds};
use crate::art::Image;
use crate::art::pixels::Pixels;
use crate::base::Color;

/// `channels` are those that a character is on.
pub(super) fn glyphs_of(page: &Image, channels: i32, font: &Description) -> Image {
    let is_gray = |color: Color| color.r == color.g && color.r == color.b;
    let is_all = |alpha| page.colors().all(|color| is_gray(color) && color.a == alpha);
    // Without an outline, BMFont writes plain coverage whatever the channel is set to hold.
    let is_encoded = |holds| holds == Holds::GlyphAndOutline && font.outline != Some(0);
    let (level, holds): (fn(Color) -> u8, Holds) = match channels {
        1 => (|color| color.b, font.alpha),
        2 => (|color| color.g, font.alpha),
        4 => (|color| color.r, font.alpha),
        8 => (|color| color.a, font.alpha),
        _ if font.alpha == Holds::Nothing && (is_all(u8::MAX) || is_all(0)) => (|color| color.r, font.red),
        // An 8-bit page is white on black.
        _ if is_all(u8::MAX) => (|color| color.r, font.alpha),
        _ if is_encoded(font.alpha) && page.colors().all(is_gray) => (|color| color.a, font.alpha),
        _ if is_encoded(font.red) && page.colors().all(is_gray) => (|color| color.r, font.red),
        _ => return page.clone(),
    };
    let color_of = if is_encoded(holds) { outlined } else { |level| Color::rgba(255, 255, 255, level) };
    Image::whole(Pixels::new(page.area.size, page.colors().map(|color| color_of(level(color))).collect()))
}

/// Levels up to 127 fade in a black outline, and those from 128 fade in a white glyph over it.
fn outlined(level: u8) -> Color {
    let amount = ((u32::from(level % 128) * 255 + 63) / 127) as u8;
    if level < 128 { Color::rgba(0, 0, 0, amount) } else { Color::rgb(amount, amount, amount) }
}
