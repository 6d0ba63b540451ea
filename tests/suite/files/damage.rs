//! Valid files, cut and mutated from a seed: each must load or give an error, and never panic.

use std::panic::catch_unwind;

use keyblit::{Animation, Random, SpriteSheet};

use super::{aseprite, images, sheets};
use crate::support::{damage, with_other_numbers};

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
