//! What text uploads and allocates from frame to frame.

use std::cell::Cell;

use keyblit::testing::Harness;
use keyblit::text::Layout;
use keyblit::{Camera, Canvas, Color, Config, Density, Font, Game, Result, Tick};

use super::assert_close;
use crate::allocations;

struct Scene<F> {
    draw: F,
    allocations: Cell<usize>,
}

impl<F: Fn(&mut Canvas) + 'static> Game for Scene<F> {
    fn update(&mut self, _tick: &mut Tick) -> Result {
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let before = allocations::count();
        (self.draw)(canvas);
        self.allocations.set(allocations::count() - before);
    }
}

fn start<F: Fn(&mut Canvas) + 'static>(density: u32, draw: F) -> Harness<Scene<F>> {
    let config = Config::new("Text", 320, 180).with_density(Density::Fixed(density));
    Harness::new(config, |_| Ok(Scene { draw, allocations: Cell::new(0) })).unwrap()
}

fn rounded(size: f32) -> Font {
    Font::from_bytes(include_bytes!("../../../examples/assets/text/rounded.otf")).unwrap().with_size(size)
}

#[test]
fn a_still_frame_rasterises_nothing_however_large_its_glyphs() {
    let (font, letters) = (rounded(170.0), String::from_iter('!'..='~'));
    let mut game = start(2, move |canvas| {
        for letter in letters.chars() {
            canvas.text(letter, (4.0, 0.0)).font(&font).outline(Color::BLACK).outline_width(0.5);
        }
    });
    let uploaded = game.draw().unwrap().uploaded_bytes;
    assert!(uploaded > 20 << 20, "only {uploaded} bytes");
    for _ in 0..6 {
        assert_eq!(game.draw().unwrap().uploaded_bytes, 0);
    }
}

#[test]
fn growing_text_settles_and_looks_the_same_after_any_frames() {
    let growing = |by_size: bool| {
        let font = rounded(24.0);
        start(2, move |canvas| {
            let time = canvas.time().as_secs_f32();
            for number in 0..40 {
                let factor = 1.0 + (time * 1.37 + number as f32 * 0.173).fract();
                let (size, scale) = if by_size { (24.0 * factor, 1.0) } else { (24.0, factor) };
                let at = ((number * 97 % 300) as f32, (number * 53 % 160) as f32);
                let font = font.clone().with_size(size);
                canvas.text(100 + number * 7, at).font(&font).scale(scale).outline(Color::BLACK);
            }
        })
    };
    for by_size in [false, true] {
        let mut game = growing(by_size);
        let uploads: Vec<usize> = (0..40).map(|_| game.step(1).draw().unwrap().uploaded_bytes).collect();
        let later: usize = uploads[20..].iter().sum();
        assert!(later < uploads[0], "{later} bytes in twenty frames, and {} in the first", uploads[0]);
        // Filtering may round the other way at another place in the atlas.
        assert_close(&game.picture(), &growing(by_size).step(40).picture(), 1);
    }
}

#[test]
fn text_out_of_view_is_not_rasterised() {
    let font = rounded(16.0);
    font.measure("Nobody sees this sentence.");
    let mut game = start(1, move |canvas| {
        canvas.with_camera(Camera::at((0.0, 0.0)).with_zoom(32.0), |canvas| {
            for at in [(500.0, 0.0), (-50.0, 12.0)] {
                canvas.text("Nobody sees this sentence.", at).font(&font).outline(Color::RED);
            }
        });
    });
    assert_eq!(game.draw().unwrap().quads, 0);
    assert!(game.game().allocations.get() < 5, "each image would take several");
}

#[test]
fn text_far_out_of_view_is_not_even_shaped() {
    let font = rounded(16.0);
    let mut game = start(1, move |canvas| {
        for at in [(9000.0, 0.0), (-9000.0, 0.0), (0.0, 900.0), (0.0, -900.0)] {
            canvas.text("אב", at).font(&font);
        }
    });
    game.draw().unwrap();
    assert_eq!(game.game().allocations.get(), 1, "for the words themselves");
}

#[test]
fn a_number_that_keeps_changing_soon_allocates_nothing() {
    let font = rounded(12.0);
    let mut game = start(1, move |canvas| {
        let frame = canvas.time().as_millis();
        for number in 0..100 {
            canvas.text(format_args!("{frame}{number}"), (0.0, 0.0)).font(&font);
        }
    });
    let mut frames = std::iter::repeat_with(|| {
        game.step(1).draw().unwrap();
        game.game().allocations.get()
    });
    frames.nth(20);
    let later: usize = frames.take(20).sum();
    assert!(later < 20, "{later} for 2,000 new texts, where only a few buffers should double");
}

#[test]
fn text_that_was_drawn_before_allocates_nothing() {
    let world = Font::from_bytes(include_bytes!("../../data/fonts/world.ttf")).unwrap();
    let font = rounded(12.0).with_fallback(&world);
    let layout = Layout::new(&font, ["Wobble אבג"]);
    let mut game = start(1, move |canvas| {
        let time = canvas.time().as_secs_f32();
        canvas.text(format_args!("{:04}", (time * 60.0) as u32), (0.0, 0.0));
        canvas.text("Two\tlines here", (0.0, 0.0)).wrap(40.0).outline(Color::RED).opacity(0.5);
        // Shaping text of two directions allocates, so this also shows that it is not shaped again.
        canvas.text("Once אבג only", (0.0, 40.0)).font(&font).wrap(60.0 + time).outline(Color::RED);
        canvas.layout(&layout, (0.0, 80.0)).animate(|letter| letter.rect.y += time.sin());
    });
    game.draw().unwrap();
    assert!(game.game().allocations.get() > 0);
    game.step(9).draw().unwrap();
    assert_eq!(game.game().allocations.get(), 0);
}
