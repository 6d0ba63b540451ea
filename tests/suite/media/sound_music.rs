//! Crossfades, loop points and long sounds.

use std::time::Duration;

use keyblit::{Bus, Files, Sound};

use super::idle;
use super::sound_formats::sound_file;
use super::sound_mix::{RATE, SECOND, TICK, assert_settles, level, ramp};
use crate::allocations;
use crate::support::damaged;

/// The mix of a game that asks on every tick for the left or the right music, as a letter per 10 ticks says.
fn crossfaded(plan: &str) -> Vec<[f32; 2]> {
    let (mut game, left, right) = (idle(), level(0.5, 1), level(0.5, 2));
    game.tick().play(&left).looping(true).bus(Bus::MUSIC).pan(-1.0);
    for side in plan.chars().flat_map(|side| [side; 10]) {
        let (music, pan) = if side == 'l' { (&left, -1.0) } else { (&right, 1.0) };
        game.tick().crossfade(music, SECOND).pan(pan);
        game.step(1);
    }
    game.mixed_samples(RATE)
}

#[test]
fn a_crossfade_holds_its_loudness_even_when_it_turns_back() {
    for (plan, last) in [("lrrrrrr", 1), ("lrrllllll", 0), ("lrlrrlrrrrrr", 1)] {
        let mixed = crossfaded(plan);
        for (index, [left, right]) in mixed.iter().enumerate() {
            let decibels = 10.0 * ((left * left + right * right) / 0.5).log10();
            assert!(decibels.abs() < 0.05, "{decibels} dB at {index} of {plan}");
        }
        assert_eq!(mixed.last().unwrap()[1 - last], 0.0, "{plan}");
    }
    let [left, right] = crossfaded("lrrr")[35 * TICK];
    assert!((left - 0.5).abs() < 1e-3 && (right - 0.5).abs() < 1e-3, "half way: {left}, {right}");
}

#[test]
fn a_crossfade_leaves_other_buses_alone() {
    let (mut game, weather) = (idle(), Bus::new("weather"));
    game.tick().play(&level(0.01, 1)).looping(true);
    game.tick().crossfade(&level(0.1, 1), Duration::ZERO).bus(weather);
    game.tick().crossfade(&level(0.2, 1), Duration::ZERO);
    assert_settles(&mut game, [0.31; 2]);
    game.tick().crossfade(&level(0.4, 1), SECOND).bus(weather).volume(0.5);
    assert_settles(game.step(50), [0.41; 2]);
}

fn samples(count: usize) -> Duration {
    SECOND * count as u32 / RATE
}

#[test]
fn a_loop_repeats_between_its_points_after_the_introduction_and_before_the_end() {
    let (mut game, sound) = (idle(), ramp(100).with_loop(samples(20)..samples(70)));
    game.tick().play(&sound).looping(true);
    game.step(1).tick().adjust(&sound).looping(false);
    let places = (0..70).chain(20..70).chain(20..100).chain([0; 120]);
    let expected: Vec<_> = places.map(|place| [place as f32 / 1000.0; 2]).collect();
    assert_eq!(game.step(1).mixed_samples(RATE), expected);
}

#[test]
fn loop_points_are_kept_within_the_sound() {
    for (start, end, first) in [(60, 999, 60), (70, 20, 0), (50, 50, 0), (500, 999, 0)] {
        let mut game = idle();
        game.tick().play(&ramp(100).with_loop(samples(start)..samples(end))).looping(true);
        assert_eq!(game.step(1).mixed_samples(RATE)[99..101], [[0.099; 2], [first as f32 / 1000.0; 2]]);
    }
}

/// An 8-bit WAV at 8 kHz that is long enough to be streamed, and its samples, which do not repeat.
fn long_wav() -> (Sound, Vec<f32>) {
    let mut random = keyblit::Random::new(1);
    let data: Vec<u8> = (0..1_100_000).map(|_| random.bits() as u8).collect();
    let sound = Sound::from_bytes(&super::sound_files::wav(1, 1, 8, &data)).unwrap();
    (sound, data.iter().map(|&byte| (f32::from(byte) - 128.0) / 128.0).collect())
}

#[test]
fn a_streamed_sound_loops_to_the_sample() {
    // Every 16th sample is heard, to be quick. One loop is kept in memory, and the other is read again.
    const PITCH: usize = 16;
    let (sound, levels) = long_wav();
    for looped in [50_001..50_100, 300_007..600_000] {
        let sound = sound.clone().with_loop(samples(looped.start)..samples(looped.end));
        let mut game = idle();
        game.tick().play(&sound).looping(true).pitch(PITCH as f32);
        game.step(400).tick().adjust(&sound).looping(false);
        let laps = (400 * TICK * PITCH + 3 - looped.end).div_ceil(looped.len());
        let repeats = std::iter::repeat_n(looped.clone(), laps).flatten();
        let places = (0..looped.end).chain(repeats).chain(looped.end..levels.len());
        let mut expected = places.step_by(PITCH).map(|place| levels[place]);
        for (index, [left, _]) in game.step(450).mixed_samples(RATE).into_iter().enumerate() {
            assert_eq!(left, expected.next().unwrap_or(0.0), "{index} of {looped:?}");
        }
        assert_eq!(expected.next(), None);
    }
}

#[test]
fn ten_minutes_of_music_take_little_memory_beyond_their_file() {
    let piece = sound_file("44100.mp3");
    let lap = Sound::from_bytes(&piece.repeat(3)).unwrap().duration()
        - Sound::from_bytes(&piece.repeat(2)).unwrap().duration();
    let file = piece.repeat(601_000 / lap.as_millis() as usize).leak();
    let mut game = idle();
    let bytes = allocations::peak_bytes(|| {
        let music: Sound = Files::embedded(&[("long.mp3", file)]).load("long.mp3").unwrap();
        assert!(music.duration() >= 600 * SECOND, "{:?}", music.duration());
        game.tick().crossfade(&music.with_loop(300 * SECOND..), Duration::ZERO);
        assert!(game.step(50).mixed_samples(RATE)[40 * TICK..].iter().any(|[left, _]| left.abs() > 0.1));
    });
    println!("{bytes} bytes beyond the file");
    assert!(bytes < 2_000_000, "{bytes}");
}

#[test]
fn a_damaged_long_sound_is_refused_or_plays() {
    let (piece, mut game) = (sound_file("gapless.mp3"), idle());
    let rest = piece.repeat(480);
    for start in damaged(&piece, 12) {
        if let Ok(sound) = Sound::from_bytes(&[&start[..], &rest].concat()) {
            assert!(sound.duration() > samples(1 << 20), "it is streamed");
            game.tick().play(&sound).volume(0.05).pitch(8.0);
        }
    }
    let mixed = game.step(10).mixed_samples(RATE);
    assert!(mixed.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
    assert!(mixed[9 * TICK..].iter().any(|[left, _]| *left != 0.0));
}
