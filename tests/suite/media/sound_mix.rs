//! The samples that a device would be given.

use std::time::Duration;

use keyblit::testing::Harness;
use keyblit::{Sound, Tick};

use super::{Idle, idle};

pub const RATE: u32 = 8000;
pub const SECOND: Duration = Duration::from_secs(1);

/// The samples in a tick.
pub const TICK: usize = 160;

pub fn level(level: f32, ticks: usize) -> Sound {
    Sound::from_samples(RATE, vec![level; ticks * TICK]).unwrap()
}

/// Rises by 0.001 a sample, so that a level tells the place in the sound.
pub fn ramp(samples: usize) -> Sound {
    Sound::from_samples(RATE, (0..samples).map(|index| index as f32 / 1000.0)).unwrap()
}

/// The last sample after two more ticks, by which a quick change is over.
#[track_caller]
pub fn assert_settles(game: &mut Harness<Idle>, expected: [f32; 2]) {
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
    let (mut game, sound) = (idle(), level(1.0, 1));
    game.tick().play(&sound).looping(true).fade(SECOND);
    game.step(60).tick().stop(&sound).fade(SECOND);
    let mixed = game.step(60).mixed_samples(RATE);
    let decibels = |tick: usize| 20.0 * mixed[tick * TICK][0].log10();
    for (tick, expected) in [(25, -30.0), (55, 0.0), (70, -12.0)] {
        assert!((decibels(tick) - expected).abs() < 0.1, "{} at {tick}", decibels(tick));
    }
    assert_eq!(mixed[115 * TICK], [0.0; 2]);
}

/// A steady loop at full volume, in a game that has run `ticks` since it was asked for.
fn steady_loop(fade_in: Duration, ticks: u64) -> (Harness<Idle>, Sound) {
    let (mut game, sound) = (idle(), level(1.0, 1));
    game.tick().play(&sound).looping(true).fade(fade_in);
    game.step(ticks);
    (game, sound)
}

/// To within the 1.2 dB that a fade of one second moves in a tick.
#[track_caller]
fn assert_decibels(game: &mut Harness<Idle>, ticks: u64, expected: f32) {
    let got = 20.0 * game.step(ticks).mixed_samples(RATE).last().unwrap()[0].log10();
    assert!((got - expected).abs() < 1.2, "{got} dB is not {expected}");
}

#[test]
fn every_call_reaches_a_sound_that_is_fading_out() {
    let calls: [fn(&mut Tick, &Sound); 4] = [
        |tick, _| tick.stop_sounds(),
        |tick, sound| _ = tick.stop(sound),
        |tick, sound| _ = tick.adjust(sound).volume(0.0),
        |tick, sound| _ = tick.adjust(sound).paused(true),
    ];
    for call in calls {
        let (mut game, sound) = steady_loop(Duration::ZERO, 5);
        game.tick().stop(&sound).fade(10 * SECOND);
        assert_decibels(&mut game, 50, -6.0);
        call(game.tick(), &sound);
        assert_settles(&mut game, [0.0; 2]);
    }
}

#[test]
fn a_second_stop_can_hurry_a_fade_and_never_delays_it() {
    let (mut game, sound) = steady_loop(Duration::ZERO, 5);
    for _ in 0..25 {
        game.tick().stop(&sound).fade(SECOND);
        game.tick().stop(&sound).fade(10 * SECOND);
        game.step(1);
    }
    assert_decibels(&mut game, 0, -30.0);
    game.tick().stop(&sound).fade(SECOND / 5);
    assert_decibels(&mut game, 5, -45.0);
    assert_settles(game.step(5), [0.0; 2]);
}

#[test]
fn fades_and_glides_keep_their_place_through_a_pause() {
    let fading_in = steady_loop(SECOND, 0);
    let mut fading_out = steady_loop(Duration::ZERO, 5);
    fading_out.0.tick().stop(&fading_out.1).fade(SECOND);
    let mut gliding = steady_loop(Duration::ZERO, 5);
    gliding.0.tick().adjust(&gliding.1).volume(0.0).fade(SECOND);
    for ((mut game, sound), expected) in [(fading_in, -42.0), (fading_out, -18.0), (gliding, -18.0)] {
        game.step(10).tick().adjust(&sound).paused(true);
        assert_settles(game.step(100), [0.0; 2]);
        game.tick().adjust(&sound).paused(false);
        assert_decibels(&mut game, 5, expected);
    }
}

#[test]
fn a_sound_that_starts_paused_fades_in_when_it_is_resumed() {
    let (mut game, sound) = (idle(), level(1.0, 1));
    game.tick().play(&sound).looping(true).paused(true).fade(SECOND);
    assert!(game.step(100).mixed_samples(RATE).iter().all(|frame| *frame == [0.0; 2]));
    game.tick().adjust(&sound).paused(false);
    assert_decibels(&mut game, 25, -30.0);
}

#[test]
fn a_sound_that_is_stopped_while_paused_stays_stopped() {
    for paused_ticks in [0, 5] {
        let (mut game, sound) = steady_loop(Duration::ZERO, 5);
        game.tick().adjust(&sound).paused(true);
        game.step(paused_ticks).tick().stop(&sound).fade(10 * SECOND);
        game.tick().adjust(&sound).paused(false);
        assert_settles(&mut game, [0.0; 2]);
    }
}

#[test]
fn sounds_that_are_fading_out_never_crowd_out_a_new_one() {
    let (mut game, silent) = (idle(), level(0.0, 1));
    for _ in 0..12 {
        (0..100).for_each(|_| _ = game.tick().play(&silent).looping(true));
        game.tick().stop(&silent).fade(60 * SECOND);
        game.step(1);
    }
    game.tick().play(&level(0.5, 1)).looping(true);
    assert_settles(&mut game, [0.5; 2]);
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

#[test]
fn random_pitches_differ_and_stay_in_their_range() {
    let (mut game, sound) = (idle(), ramp(100));
    for _ in 0..20 {
        game.tick().play(&sound).random_pitch(1.0..2.0);
        game.step(1);
    }
    let pitches: Vec<f32> = game.mixed_samples(RATE).chunks(TICK).map(|tick| tick[10][0] * 100.0).collect();
    assert!(pitches.iter().all(|pitch| (0.999..2.001).contains(pitch)), "{pitches:?}");
    assert!(pitches.iter().any(|&pitch| pitch < 1.3) && pitches.iter().any(|&pitch| pitch > 1.7));
}

#[test]
fn a_play_past_a_sounds_limit_ends_its_oldest() {
    let (mut game, hit) = (idle(), level(0.1, 50).with_max_voices(2));
    game.tick().play(&level(0.01, 50));
    for volume in [4.0, 2.0, 1.0] {
        game.step(1).tick().play(&hit).volume(volume);
    }
    assert_settles(&mut game, [0.31; 2]);
}

#[test]
fn plays_that_give_way_within_their_tick_are_never_heard() {
    let (mut game, hit) = (idle(), level(0.125, 1).with_max_voices(2));
    (0..5000).for_each(|_| _ = game.tick().play(&hit));
    assert_eq!(game.step(1).mixed_samples(RATE), [[0.25; 2]; TICK]);
}

#[test]
fn a_placed_sound_follows_its_place_and_the_listener() {
    let (mut game, fire) = (idle(), level(0.5, 1));
    game.tick().play(&fire).looping(true).at((1000.0, 50.0));
    game.tick().set_listener((1000.0, 0.0), 100.0);
    assert_eq!(game.step(1).mixed_samples(RATE), [[0.25; 2]; TICK]);
    game.tick().adjust(&fire).at((1050.0, 0.0));
    assert_settles(&mut game, [0.25 * 0.5_f32.sqrt(), 0.25 * 1.5_f32.sqrt()]);
    game.tick().set_listener((1100.0, 0.0), 100.0);
    assert_settles(&mut game, [0.25 * 1.5_f32.sqrt(), 0.25 * 0.5_f32.sqrt()]);
    game.tick().set_listener((1151.0, 0.0), 100.0);
    assert_settles(&mut game, [0.0; 2]);
}

#[test]
fn the_listener_starts_in_the_middle_of_the_picture() {
    let mut game = idle();
    game.tick().play(&level(0.5, 50)).at((4.0, 4.0 + 128_f32.sqrt() / 2.0));
    assert_settles(&mut game, [0.25; 2]);
}

#[test]
fn places_that_make_no_sense_do_no_harm() {
    let (mut game, sound) = (idle(), level(0.125, 50));
    for x in [0.0, 1.0, f32::NAN, f32::INFINITY, f32::MAX] {
        game.tick().play(&sound).at((x, 0.0));
    }
    // The one that is not placed is always heard, and the one at the listener is whatever the range.
    for (x, range, level) in [(0.0, -1.0, 0.25), (f32::NAN, 9.0, 0.25), (f32::INFINITY, f32::INFINITY, 0.125)]
    {
        game.tick().set_listener((x, 0.0), range);
        assert_settles(&mut game, [level; 2]);
    }
}
