//! Random scenes, drawn by the GPU and by a CPU blitter that shares no code with it.
//!
//! Each pixel is exact, or within a rounding for each blend, or undecided: the rules leave it to the GPU,
//! because its centre is all but on a slanted edge. No mean error is allowed.

mod bitmap;
mod blitter;
mod geometry;
mod gpu;
mod maker;
mod scene;
mod shapes;
mod shrink;
mod sprites;
mod texture;
mod themes;

use std::ops::Range;

use keyblit::{Color, Image};

use super::{Stage, pixels};
use bitmap::Dot;
use maker::{Kinds, Maker};
use scene::{Draw, SIZE};

const EXACT: Kinds = Kinds { blends: false, loose: false };
const BLENDED: Kinds = Kinds { blends: true, loose: false };
const LOOSE: Kinds = Kinds { blends: false, loose: true };
const ALL: Kinds = Kinds { blends: true, loose: true };

/// The greatest share of a theme's pixels that may be undecided, or have more than `WIDE_SLACK`.
/// Inside a rotated sprite at 1:1, one centre in 16 is near the edge of a texel.
const MOST_UNDECIDED: f64 = 0.05;
const WIDE_SLACK: f64 = 16.0;

/// `KEYBLIT_ORACLE_ROUND=1`, or 2, and so on, tries other scenes.
const SEEDS_PER_ROUND: u64 = 100_000;

/// How often a failing scene is drawn again to shrink it, and how many draws are printed at most.
const MOST_TRIALS: u32 = 500;
const MOST_PRINTED: usize = 30;

struct Oracle {
    stage: Stage,
    density: i32,
    images: gpu::Images,
}

impl Oracle {
    fn new(density: i32) -> Self {
        let stage = Stage::with_density(SIZE.0 as u32, SIZE.1 as u32, density as u32);
        Self { stage, density, images: gpu::Images::new() }
    }

    /// Returns the share of pixels that had to match exactly.
    #[track_caller]
    fn check(&mut self, theme: fn(&mut Maker) -> Vec<Draw>, kinds: Kinds, seeds: Range<u64>) -> f64 {
        let mut slacks = Vec::new();
        let round: u64 = std::env::var("KEYBLIT_ORACLE_ROUND").map_or(0, |round| round.parse().unwrap());
        for seed in seeds.map(|seed| seed + round * SEEDS_PER_ROUND) {
            let mut maker = Maker::new(seed, kinds);
            let ground = Vec::from_iter(maker.chance(0.8).then(|| Draw::Clear(maker.color())));
            let scene = [ground, theme(&mut maker)].concat();
            // Only the frame has a density.
            let as_frame = self.density > 1 || seed % 2 == 1;
            match self.compare(&scene, as_frame) {
                Ok(more) => slacks.extend(more),
                Err(fault) => panic!("seed {seed}: {}", self.explain(scene, as_frame, fault)),
            }
            // Large images are slow to make. The others leave the GPU, and their room is used again.
            self.images.retain(|art, _| art.size.0.max(art.size.1) > 2048);
        }
        let share = |test: fn(f64) -> bool| {
            slacks.iter().filter(|&&slack| test(slack)).count() as f64 / slacks.len() as f64
        };
        let undecided = share(|slack| slack > WIDE_SLACK);
        assert!(undecided < MOST_UNDECIDED, "{:.1}% of the pixels are undecided", 100.0 * undecided);
        share(|slack| slack == 0.0)
    }

    /// Each pixel's slack, or what is wrong.
    fn compare(&mut self, scene: &[Draw], as_frame: bool) -> Result<Vec<f64>, String> {
        let ground = if as_frame { Color::BLACK } else { Color::TRANSPARENT };
        let bitmap = blitter::render(SIZE, self.density, ground, scene);
        let picture = self.picture(scene, as_frame);
        assert_eq!((picture.width() as i32, picture.height() as i32), bitmap.size);

        let (mut slacks, mut faults) = (Vec::new(), Vec::new());
        for ((x, y), color) in pixels(&picture) {
            // Pictures are read with straight alpha. Multiplying it back in loses nothing.
            let (got, dot) = (Dot::of(color).rounded(), bitmap.get(x, y));
            // Straight alpha cannot hold light that was added beyond the alpha.
            let wanted = dot.combine(dot, |value, _| value.min(dot.a));
            if got.distance(wanted) > wanted.slack {
                faults.push((x, y, got, wanted));
            }
            slacks.push(wanted.slack);
        }
        let Some(&(x, y, got, wanted)) = faults.first() else { return Ok(slacks) };
        let [shown, right] = [got, wanted].map(|dot| [dot.r, dot.g, dot.b, dot.a].map(|value| value as u8));
        Err(format!(
            "{} pixels are wrong. The first, ({x}, {y}), is {shown:?} premultiplied, not within {} of {right:?}",
            faults.len(),
            wanted.slack
        ))
    }

    fn picture(&mut self, scene: &[Draw], as_frame: bool) -> Image {
        let surfaces = gpu::prepare(self.stage.tick(), &mut self.images, scene);
        let (scene, images) = (scene.to_vec(), self.images.clone());
        let draw =
            move |canvas: &mut keyblit::Canvas| gpu::draw(canvas, &scene, &images, &mut surfaces.iter());
        if as_frame {
            self.stage.0.game_mut().0 = Box::new(draw);
            self.stage.picture()
        } else {
            self.stage.paint(Color::TRANSPARENT, draw)
        }
    }

    fn explain(&mut self, scene: Vec<Draw>, as_frame: bool, mut fault: String) -> String {
        let mut trials = 0;
        let smallest = shrink::shrink(scene, &mut |scene| {
            trials += 1;
            trials <= MOST_TRIALS && self.compare(scene, as_frame).map_err(|new| fault = new).is_err()
        });
        let mut lines = Vec::new();
        list(&smallest, 1, &mut lines);
        let (count, target) = (lines.len(), if as_frame { "frame" } else { "surface" });
        lines.truncate(MOST_PRINTED);
        let (density, lines) = (self.density, lines.join("\n"));
        format!(
            "{fault}.\nThe fewest draws found that show it, on a {target} at density {density}, are {count}:\n{lines}"
        )
    }
}

fn list(draws: &[Draw], level: usize, lines: &mut Vec<String>) {
    let indent = "    ".repeat(level);
    for draw in draws {
        if let Draw::Scope(scope, inner) = draw {
            lines.push(format!("{indent}{scope:?}"));
            list(inner, level + 1, lines);
        } else {
            lines.push(format!("{indent}{draw:?}"));
        }
    }
}

#[test]
fn opaque_snapped_scenes_are_exact_in_every_pixel() {
    let mut oracle = Oracle::new(1);
    assert_eq!(oracle.check(themes::anything, EXACT, 0..300), 1.0);
    assert_eq!(oracle.check(themes::maps, EXACT, 1000..1200), 1.0);
    assert_eq!(oracle.check(themes::shapes, EXACT, 2000..2120), 1.0);
    assert_eq!(oracle.check(themes::sorted, EXACT, 3000..3080), 1.0);
    assert_eq!(oracle.check(themes::layers, EXACT, 4000..4080), 1.0);
}

#[test]
fn blended_scenes_are_within_a_rounding_for_each_blend() {
    let mut oracle = Oracle::new(1);
    assert!(oracle.check(themes::anything, BLENDED, 5000..5200) < 0.7, "the scenes hardly blend");
    oracle.check(themes::maps, BLENDED, 6000..6060);
    oracle.check(themes::sorted, BLENDED, 7000..7060);
    oracle.check(themes::layers, BLENDED, 8000..8100);
}

#[test]
fn rotated_and_unsnapped_scenes_are_right_but_for_their_edges() {
    let mut oracle = Oracle::new(1);
    assert!(oracle.check(themes::anything, LOOSE, 9000..9200) > 0.95);
    assert!(oracle.check(themes::maps, LOOSE, 10_000..10_100) > 0.95);
    assert!(oracle.check(themes::shapes, LOOSE, 11_000..11_160) > 0.95);
    oracle.check(themes::anything, ALL, 12_000..12_160);
    oracle.check(themes::layers, ALL, 13_000..13_060);
}

#[test]
fn higher_densities_follow_the_same_rules() {
    for (density, first) in [(2, 14_000), (3, 15_000)] {
        let mut oracle = Oracle::new(density);
        oracle.check(themes::anything, LOOSE, first..first + 30);
        oracle.check(themes::maps, EXACT, first + 200..first + 215);
        oracle.check(themes::layers, BLENDED, first + 100..first + 108);
    }
}

#[test]
fn large_images_and_giant_draws_keep_their_texels() {
    let mut oracle = Oracle::new(1);
    oracle.check(themes::large_images, EXACT, 16_000..16_080);
    oracle.check(themes::large_images, ALL, 17_000..17_080);
    oracle.check(themes::giants, EXACT, 18_000..18_160);
    oracle.check(themes::giants, ALL, 19_000..19_080);
}

#[test]
fn crowds_of_thousands_keep_their_order() {
    let mut oracle = Oracle::new(1);
    assert_eq!(oracle.check(themes::crowd, EXACT, 20_000..20_020), 1.0);
    oracle.check(themes::crowd, LOOSE, 21_000..21_006);
    oracle.check(themes::crowd, BLENDED, 22_000..22_008);
}
