//! Text, sound and particles.

#[cfg(feature = "ttf")]
mod emoji;
mod font_files;
mod layout;
mod particle_poses;
mod particles;
mod rich_text;
#[cfg(feature = "ttf")]
mod shaping;
mod sound;
#[cfg(feature = "audio")]
mod sound_buses;
mod sound_files;
mod sound_formats;
#[cfg(feature = "audio")]
mod sound_mix;
#[cfg(feature = "audio")]
mod sound_music;
#[cfg(feature = "sound-timing")]
mod sound_timing;
mod text;
#[cfg(feature = "ttf")]
mod text_costs;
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

#[cfg(feature = "ttf")]
#[track_caller]
fn assert_close(picture: &Image, expected: &Image, tolerance: u8) {
    assert_eq!(picture.size(), expected.size());
    let levels = picture.to_rgba().into_iter().zip(expected.to_rgba()).enumerate();
    for (index, (got, wanted)) in levels.filter(|(index, _)| index % 4 != 3) {
        let (x, y) = (index as u32 / 4 % picture.width(), index as u32 / 4 / picture.width());
        assert!(got.abs_diff(wanted) <= tolerance, "{got} for {wanted} at {x}, {y}");
    }
}
