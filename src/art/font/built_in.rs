//! The font that needs no file.

use glam::Vec2;

use super::bitmap::BitmapFace;
use crate::art::Image;
use crate::base::Color;

/// Blocks of glyphs side by side: a line of characters, then a line for each row of their pixels.
const GLYPHS: &str = include_str!("../../../assets/font/glyphs.txt");

const LINE_HEIGHT: f32 = 10.0;
const BASELINE: f32 = 8.0;
const SPACE: f32 = 4.0;

/// The first row is above the line, for the accents of capitals.
const ROWS: usize = 11;
const OFFSET: Vec2 = Vec2::new(0.0, -1.0);

pub(super) fn face() -> BitmapFace {
    let mut face = BitmapFace::new(LINE_HEIGHT, LINE_HEIGHT, BASELINE);
    face.add(' ', Image::default(), Vec2::ZERO, SPACE);
    let lines: Vec<&str> = GLYPHS.lines().filter(|line| !line.is_empty()).collect();
    // One sheet is one upload. A pixel of it is a byte of the text.
    let width = lines.iter().map(|line| line.len()).max().unwrap_or(0);
    let ink = |x: i32, y: i32| match lines[y as usize].as_bytes().get(x as usize) {
        Some(b'#') => Color::WHITE,
        _ => Color::TRANSPARENT,
    };
    let sheet = Image::from_fn(width as u32, lines.len() as u32, ink).unwrap_or_default();
    for (index, block) in lines.chunks(1 + ROWS).enumerate() {
        let (mut left, top) = (0.0, (index * (1 + ROWS) + 1) as f32);
        for (character, first_row) in block[0].chars().filter(|&c| c != ' ').zip(block[1].split("  ")) {
            let width = first_row.len() as f32;
            face.add(character, sheet.region((left, top, width, ROWS as f32)), OFFSET, width + 1.0);
            left += width + 2.0;
        }
    }
    face
}
