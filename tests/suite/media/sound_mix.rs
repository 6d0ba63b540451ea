//! The samples that a device would be given.

use std::time::Duration;

use keyblit::Sound;
use keyblit::testing::Harness;

use super::{Idle, idle};

const RATE: u32 = 8000;

/// The samples in a tick.
const TICK: usize = 160;

fn level(level: f32, ticks: usize) -> Sound {
    Sound::from_samples(RATE, vec![level; ticks * TICK]).unwrap()
}

/// Rises by 0.001 a sample, so that a level tells the place in the sound.
fn ramp(samples: usize) -> Sound {
    Sound::from_samples(RATE, (0..samples).map(|index| index as f32 / 1000.0)).unwrap()
}

/// The last sample after two more ticks, by which a quick change is over.
#[track_caller]
fn assert_settles(game: &mut Harness<Idle>, expected: [f32; 2]) {
    let last = *game.step(2).mixed_samples(RATE).last().unwrap();
    assert!((0..2).all(|side| (last[side] - expected[side]).abs() < 1e-4), "{last:?} is not {expected:?}");
}

#[test]
fn sounds_start_with_their_tick_and_add_up() {
    let mut game = idle();
    game.step(1).tick().play(&level(0.25, 2));
    game.step(1).tick().play(&level(0.5, 2));
    let expected = [0.0, 0.25, 0.75, 0.5, 0.0].map(|level| [[level; 2]; TICK]).concat();
    assert_eq!(game.step(3).mixed_samples(RATE), expected);
}

#[test]
fn volumes_multiply_and_the_sum_is_limited() {
    let (mut game, sound) = (idle(), level(0.8, 50));
    game.tick().play(&sound).volume(0.5);
    assert_settles(&mut game, [0.4; 2]);
    game.tick().set_volume(0.25);
    assert_settles(&mut game, [0.1; 2]);
    game.tick().adjust(&sound).volume(99.0);
    assert_settles(&mut game, [1.0; 2]);
    game.tick().set_volume(0.0);
    assert_settles(&mut game, [0.0; 2]);
}

#[test]
fn panning_keeps_the_power() {
    let (mut game, sound) = (idle(), level(0.5, 50));
    game.tick().play(&sound).pan(-1.0);
    assert_settles(&mut game, [0.5_f32.sqrt(), 0.0]);
    game.tick().adjust(&sound).pan(0.5);
    assert_settles(&mut game, [0.125_f32.sqrt(), 0.375_f32.sqrt()]);
}

#[test]
fn twice_the_pitch_takes_every_second_sample() {
    let mut game = idle();
    game.tick().play(&ramp(100)).pitch(2.0);
    let mixed = game.step(1).mixed_samples(RATE);
    assert_eq!([mixed[1][0], mixed[49][0], mixed[50][0]], [0.002, 0.098, 0.0]);
}

#[test]
fn a_loop_has_no_gap_and_can_be_let_go() {
    let (mut game, sound) = (idle(), ramp(100));
    game.tick().play(&sound).looping(true);
    game.step(4).tick().adjust(&sound).looping(false);
    for (index, [left, _]) in game.step(2).mixed_samples(RATE).into_iter().enumerate() {
        assert_eq!(left, if index < 700 { (index % 100) as f32 / 1000.0 } else { 0.0 }, "{index}");
    }
}

#[test]
fn a_stop_reaches_its_sound_and_its_tag_alone() {
    let (mut game, engine, music) = (idle(), level(0.1, 1), level(0.5, 1));
    game.tick().play(&music).looping(true);
    for car in 0..3 {
        game.tick().play(&engine).looping(true).tag(car);
    }
    assert_settles(&mut game, [0.8; 2]);
    game.tick().stop(&engine).tag(1);
    assert_settles(&mut game, [0.7; 2]);
    game.tick().stop(&engine);
    assert_settles(&mut game, [0.5; 2]);
    game.tick().stop_sounds();
    game.tick().play(&engine).looping(true);
    assert_settles(&mut game, [0.1; 2]);
}

#[test]
fn a_pause_keeps_the_place() {
    let (mut game, sound) = (idle(), ramp(1000));
    game.tick().play(&sound);
    game.step(1).tick().adjust(&sound).paused(true);
    assert_settles(game.step(20), [0.0; 2]);
    game.tick().adjust(&sound).paused(false);
    // Three ticks were heard, and less than one went by as it faded out.
    let [last, _] = *game.step(2).mixed_samples(RATE).last().unwrap();
    assert!((0.478..0.64).contains(&last), "{last}");
    game.tick().adjust(&sound).paused(false);
    game.tick().adjust(&sound).paused(true);
    assert_settles(&mut game, [0.0; 2]);
}

#[test]
fn fades_are_even_in_decibels() {
    let (mut game, sound, second) = (idle(), level(1.0, 1), Duration::from_secs(1));
    game.tick().play(&sound).looping(true).fade(second);
    game.step(60).tick().stop(&sound).fade(second);
    let mixed = game.step(60).mixed_samples(RATE);
    let decibels = |tick: usize| 20.0 * mixed[tick * TICK][0].log10();
    for (tick, expected) in [(25, -30.0), (55, 0.0), (70, -12.0)] {
        assert!((decibels(tick) - expected).abs() < 0.1, "{} at {tick}", decibels(tick));
    }
    assert_eq!(mixed[115 * TICK], [0.0; 2]);
}

#[test]
fn a_hail_of_effects_does_not_end_the_music() {
    let (mut game, music, effect) = (idle(), level(0.5, 1), level(0.001, 50));
    game.tick().play(&music).looping(true);
    for _ in 0..500 {
        game.tick().play(&effect);
    }
    assert_settles(&mut game, [0.5 + 0.127; 2]);
}

#[test]
fn numbers_that_make_no_sense_do_no_harm() {
    let mut game = idle();
    game.tick().set_volume(f32::NAN);
    game.tick().play(&level(0.5, 1)).looping(true).volume(f32::NAN).pan(f32::NAN).pitch(f32::INFINITY);
    game.tick().play(&level(0.5, 1)).looping(true).volume(-1.0).pitch(-1.0).fade(Duration::MAX);
    game.tick().play(&level(f32::NAN, 1)).looping(true);
    game.tick().play(&level(0.5, 0)).looping(true);
    assert_settles(&mut game, [0.5; 2]);
}
