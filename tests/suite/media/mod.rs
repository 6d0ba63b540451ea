//! Text, sound and particles.

mod font_files;
mod layout;
mod particles;
mod sound;
mod sound_files;
mod sound_formats;
#[cfg(feature = "audio")]
mod sound_mix;
mod text;
#[cfg(feature = "ttf")]
mod vector_text;

use keyblit::testing::{Harness, render};
use keyblit::{Canvas, Color, Image};

use crate::support::{Idle, idle_at};

/// Ticks are 20 ms long.
fn idle() -> Harness<Idle> {
    idle_at(50)
}

fn on_black(width: u32, height: u32, draw: impl FnOnce(&mut Canvas)) -> Image {
    let drawn = render(width, height, |canvas| {
        canvas.clear(Color::BLACK);
        draw(canvas);
    });
    drawn.unwrap()
}

/// Each row of the picture, with `.` for black, `#` for white, a letter for a primary colour and
/// `?` for any other.
fn rows(picture: &Image) -> Vec<String> {
    let letter = |x, y| match picture.pixel((x, y)).unwrap() {
        Color::BLACK => '.',
        Color::WHITE => '#',
        Color::RED => 'r',
        Color::GREEN => 'g',
        Color::BLUE => 'b',
        _ => '?',
    };
    (0..picture.height() as i32)
        .map(|y| (0..picture.width() as i32).map(|x| letter(x, y)).collect())
        .collect()
}
