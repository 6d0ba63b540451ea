//! Random scenes, drawn by the GPU and by a plain CPU blitter that shares no code with it.

mod blitter;
mod gpu;
mod scene;

use keyblit::{Color, Random};

use super::{Stage, channels, pixels};
use blitter::Bitmap;
use scene::{HEIGHT, Maker, WIDTH};

/// Returns the share of pixels that had to match exactly.
fn compare(scenes: std::ops::Range<u64>, blends: bool) -> f64 {
    let mut stage = Stage::new(WIDTH as u32, HEIGHT as u32);
    let (mut exact, mut all) = (0, 0);
    for seed in scenes {
        let scene = Maker { random: Random::new(seed), blends }.scene();
        let mut wanted = Bitmap::new(WIDTH, HEIGHT);
        wanted.draw(&scene);
        let surfaces = gpu::paint_surfaces(stage.tick(), &scene);
        let picture =
            stage.paint(Color::TRANSPARENT, |canvas| gpu::draw(canvas, &scene, &mut surfaces.iter()));

        for (place, color) in pixels(&picture) {
            let (wanted, slack) = wanted.read_back(place);
            // Pictures are read with straight alpha. Multiplying it back in loses nothing.
            let mut got =
                channels(color).map(|value| (f64::from(value) * f64::from(color.a) / 255.0).round());
            got[3] = f64::from(color.a);
            let error = got.iter().zip(wanted).map(|(got, wanted)| (got - wanted).abs()).fold(0.0, f64::max);
            assert!(error <= slack, "seed {seed}, {place:?}: {got:?} is not within {slack} of {wanted:?}");
            exact += u32::from(slack == 0.0);
            all += 1;
        }
    }
    f64::from(exact) / f64::from(all)
}

#[test]
fn opaque_and_keyed_scenes_equal_the_blitter_exactly() {
    assert_eq!(compare(0..300, false), 1.0);
}

#[test]
fn blended_scenes_are_within_one_for_each_blend() {
    assert!(compare(300..600, true) < 0.9, "the scenes hardly blend");
}
