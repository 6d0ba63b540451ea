//! Valid files, cut and mutated from a seed: each must load or give an error, and never panic.

use std::panic::catch_unwind;

use keyblit::{Animation, Random, SpriteSheet};

use super::{aseprite, images, sheets};
use crate::support::damage;

const JSON_VALUES: &[&str] =
    &["0", "-1", "3", "0.5", "99999", "1e30", "-1e30", "1e300", "4294967295", "null", "[]"];

/// Most changes of a byte only break the syntax, so this changes whole numbers.
fn with_other_numbers(valid: &[u8], random: &mut Random) -> Vec<u8> {
    let runs = valid.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let mut swap = |run: &[u8]| {
        (run[0].is_ascii_digit() && random.chance(0.04)).then(|| *random.pick(JSON_VALUES).unwrap())
    };
    runs.flat_map(|run| swap(run).map_or(run, str::as_bytes)).copied().collect()
}

fn survives(
    valid: &[u8],
    rounds: u64,
    damage: fn(&[u8], &mut Random) -> Vec<u8>,
    load: fn(Vec<u8>) -> keyblit::Result<SpriteSheet>,
) {
    let mut refused = 0;
    for seed in 0..rounds {
        let bytes = damage(valid, &mut Random::new(seed));
        let outcome = catch_unwind(|| {
            let sheet = load(bytes).ok()?;
            sheet.animation_names().for_each(|name| _ = sheet.animation(name).unwrap().image());
            Some(Animation::from(&sheet).frames().len())
        });
        match outcome {
            Ok(Some(frames)) => assert!(frames > 0, "seed {seed}"),
            Ok(None) => refused += 1,
            Err(_) => panic!("seed {seed} panics"),
        }
    }
    assert!(0 < refused && refused < rounds, "{refused} of {rounds} were refused");
}

#[test]
fn damaged_images() {
    for name in images::SAMPLES {
        println!("{name}");
        survives(&images::sample(name), 400, damage, |bytes| SpriteSheet::from_bytes(&bytes));
    }
}

#[test]
fn damaged_gif_animations() {
    survives(sheets::BLINKER, 1000, damage, |bytes| SpriteSheet::from_bytes(&bytes));
}

#[test]
fn damaged_aseprite_files() {
    let mut valid = aseprite::of_everything();
    for bits in [32, 16, 8] {
        valid[12] = bits;
        survives(&valid, 3000, damage, |bytes| SpriteSheet::from_bytes(&bytes));
    }
}

#[test]
fn damaged_json_sheets() {
    for valid in [sheets::HASH, sheets::ARRAY] {
        survives(valid.as_bytes(), 1000, damage, sheets::load_json);
        survives(valid.as_bytes(), 2000, with_other_numbers, sheets::load_json);
    }
}
