//! Images, sprite sheets, animation, sprites, backgrounds, reloading, `render` and `view`.

mod animation;
#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "aseprite")]
mod aseprite_writer;
mod backgrounds;
#[cfg(feature = "bmfont")]
mod bmfont;
#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "formats")]
mod damage;
mod deep_effects;
#[cfg(feature = "formats")]
mod images;
#[cfg(feature = "formats")]
mod partial_sheets;
mod png;
#[cfg(feature = "formats")]
mod reloading;
#[cfg(feature = "formats")]
mod sheets;
mod sprites;

use keyblit::{Animation, Color, Image, Tick};

use crate::support::idle_at;

/// Calls `update` with each of the first `count` ticks of a game.
fn for_ticks(rate: u32, count: u32, mut update: impl FnMut(&mut Tick)) {
    let mut harness = idle_at(rate);
    for _ in 0..count {
        update(harness.tick());
        harness.step(1);
    }
}

/// The frame that shows before each of `count` ticks of 100 ms.
fn frames_shown(mut animation: Animation, count: u32) -> Vec<usize> {
    let mut shown = Vec::new();
    for_ticks(10, count, |tick| {
        shown.push(animation.frame());
        animation.update(tick);
    });
    shown
}

const LETTERS: [(char, Color); 7] = [
    ('.', Color::TRANSPARENT),
    ('r', Color::RED),
    ('g', Color::GREEN),
    ('b', Color::BLUE),
    ('w', Color::WHITE),
    ('k', Color::BLACK),
    ('m', Color::MAGENTA),
];

/// An image from rows of [`LETTERS`], with a space between rows.
fn typed(rows: &str) -> Image {
    let color = |letter| LETTERS.iter().find(|entry| entry.0 == letter).unwrap().1;
    let rows: Vec<Vec<Color>> = rows.split(' ').map(|row| row.chars().map(color).collect()).collect();
    Image::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| rows[y as usize][x as usize]).unwrap()
}

/// The reverse of [`typed`], with `?` for any other colour.
fn spelt(image: &Image) -> String {
    let letter = |color: Color| {
        let color = if color.a == 0 { Color::TRANSPARENT } else { color };
        LETTERS.iter().find(|entry| entry.1 == color).map_or('?', |entry| entry.0)
    };
    let row = |y| (0..image.width() as i32).map(|x| letter(image.pixel((x, y)).unwrap())).collect();
    (0..image.height() as i32).map(row).collect::<Vec<String>>().join(" ")
}
