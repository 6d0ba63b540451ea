//! Text, sound and particles.

mod font_files;
mod layout;
mod particles;
mod sound;
mod sound_files;
#[cfg(feature = "audio")]
mod sound_mix;
mod text;
#[cfg(feature = "ttf")]
mod vector_text;

use keyblit::testing::{Harness, render};
use keyblit::{Canvas, Color, Config, Game, Image, Random, Result, Tick};

/// A game that leaves everything to the test, through `Harness::tick`.
struct Idle;

impl Game for Idle {
    fn update(&mut self, _tick: &mut Tick) -> Result {
        Ok(())
    }

    fn draw(&self, _canvas: &mut Canvas) {}
}

/// Ticks are 20 ms long.
fn idle() -> Harness<Idle> {
    Harness::new(Config::new("Idle", 8, 8).with_tick_rate(50), |_: &mut Tick| Ok(Idle)).unwrap()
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

/// `count` copies of a file, each cut short or with a few bytes changed.
fn damaged(bytes: &[u8], count: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut random = Random::new(1);
    (0..count).map(move |_| {
        let mut bytes = bytes.to_vec();
        // Headers decide the most, so half of the damage is done near the start.
        let reach = if random.chance(0.5) { bytes.len().min(64) } else { bytes.len() } as i32;
        if random.chance(0.2) {
            bytes.truncate(random.int(0..reach) as usize);
            return bytes;
        }
        for _ in 0..random.int(1..6) {
            let any = random.bits() as u8;
            bytes[random.int(0..reach) as usize] =
                *random.pick(&[0, 0xff, 0x7f, b'9', b'-', any, any]).unwrap();
        }
        bytes
    })
}
