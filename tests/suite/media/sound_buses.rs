//! What buses do to the mix.

use std::f32::consts::TAU;
use std::time::Duration;

use keyblit::{Bus, Sound};

use super::idle;
use super::sound_mix::{RATE, SECOND, TICK, assert_settles, level, ramp};

#[test]
fn a_bus_multiplies_the_volume_of_its_own_sounds_from_their_first_sample() {
    let mut game = idle();
    game.tick().play(&level(0.5, 50)).bus(Bus::new("music"));
    game.tick().play(&level(0.25, 50));
    game.tick().bus(Bus::MUSIC).volume(0.0);
    assert_eq!(game.step(1).mixed_samples(RATE), [[0.25; 2]; TICK]);
    game.tick().bus(Bus::MUSIC).volume(0.5);
    game.tick().bus(Bus::EFFECTS).volume(0.2);
    game.tick().set_volume(0.5);
    assert_settles(&mut game, [0.15; 2]);
}

#[test]
fn a_bus_fades_in_its_time_though_it_is_asked_on_every_tick() {
    let mut game = idle();
    game.tick().play(&level(1.0, 1)).looping(true);
    for _ in 0..50 {
        game.step(1).tick().bus(Bus::EFFECTS).volume(0.01).fade(SECOND);
    }
    assert!((game.mixed_samples(RATE)[26 * TICK][0] - 0.1).abs() < 1e-3);
    assert_settles(&mut game, [0.01; 2]);
}

#[test]
fn a_paused_bus_holds_its_sounds_and_new_ones_and_no_others() {
    let mut game = idle();
    game.tick().play(&ramp(1000));
    game.tick().play(&level(0.125, 100)).bus(Bus::MUSIC);
    game.step(1).tick().bus(Bus::EFFECTS).paused(true);
    game.step(5).tick().play(&level(0.25, 3));
    assert!(game.step(20).mixed_samples(RATE)[2 * TICK..].iter().all(|frame| *frame == [0.125; 2]));
    game.tick().bus(Bus::EFFECTS).paused(false);
    // The ramp has had three ticks, and the half of one in which it faded out.
    assert_settles(&mut game, [0.559 + 0.125 + 0.25; 2]);
}

#[test]
fn a_sound_is_heard_only_when_neither_it_nor_its_bus_is_paused() {
    let (mut game, sound) = (idle(), level(0.5, 1));
    game.tick().play(&sound).looping(true);
    for (own, bus) in [(true, true), (true, false), (false, true), (false, false)] {
        game.tick().adjust(&sound).paused(own);
        game.tick().bus(Bus::EFFECTS).paused(bus);
        assert_settles(&mut game, [if own || bus { 0.0 } else { 0.5 }; 2]);
    }
}

#[test]
fn stops_can_go_by_bus() {
    let (mut game, sound, menu) = (idle(), level(0.1, 1), Bus::new("menu"));
    for (bus, volume) in [(Bus::EFFECTS, 1.0), (Bus::MUSIC, 2.0), (menu, 4.0)] {
        game.tick().play(&sound).looping(true).bus(bus).volume(volume);
    }
    game.step(1).tick().stop(&sound).bus(menu);
    assert_settles(&mut game, [0.3; 2]);
    game.tick().bus(Bus::EFFECTS).paused(true);
    assert_settles(&mut game, [0.2; 2]);
    game.tick().bus(Bus::EFFECTS).stop().paused(false).fade(SECOND);
    game.tick().play(&sound).looping(true).volume(0.5);
    assert_settles(&mut game, [0.25; 2]);
}

/// The gain in decibels of a tone through each setting in turn.
fn filtered(hertz: f32, rate: u32, cutoffs: &[Option<f32>]) -> f32 {
    let tone = (0..rate / 10).map(|index| 0.5 * (TAU * hertz * index as f32 / rate as f32).sin());
    let mut game = idle();
    game.tick().play(&Sound::from_samples(rate, tone).unwrap()).looping(true);
    for &cutoff in cutoffs {
        game.tick().bus(Bus::EFFECTS).low_pass(cutoff);
        game.step(10);
    }
    let mixed = game.mixed_samples(rate);
    let power = mixed.iter().rev().take(rate as usize / 10).map(|[left, _]| left * left).sum::<f32>();
    10.0 * (power / (rate / 10) as f32 / 0.125).log10()
}

#[test]
fn a_low_pass_is_flat_below_its_cutoff_and_falls_by_12_decibels_an_octave() {
    for (hertz, expected) in [(50.0, 0.0), (500.0, -3.0), (2000.0, -24.2), (4000.0, -36.5)] {
        let gain = filtered(hertz, 48_000, &[Some(500.0)]);
        assert!((gain - expected).abs() < 0.2, "{gain} dB at {hertz} Hz");
    }
    assert!(filtered(15_000.0, 48_000, &[Some(500.0), None]).abs() < 0.01);
}

#[test]
fn a_cutoff_that_makes_no_sense_does_no_harm() {
    for cutoff in [f32::NAN, f32::INFINITY, 9000.0] {
        assert!(filtered(200.0, 8000, &[Some(-1.0), None, Some(cutoff)]).abs() < 0.01, "{cutoff}");
    }
}

#[test]
fn a_filter_comes_and_goes_without_a_click() {
    let mut game = idle();
    game.tick().play(&level(0.5, 1)).looping(true);
    for cutoff in [Some(500.0), None] {
        game.step(10).tick().bus(Bus::EFFECTS).low_pass(cutoff);
    }
    let mixed = game.step(10).mixed_samples(48_000);
    assert!(mixed[100..].iter().all(|[left, _]| (left - 0.5).abs() < 0.005));
}

#[test]
fn buses_past_the_limit_are_silent() {
    let (mut game, sound) = (idle(), level(0.5, 1));
    game.tick().play(&sound).looping(true);
    for number in 0..200 {
        game.tick().bus(Bus::new(number.to_string().leak())).volume(0.5).fade(Duration::ZERO);
        game.step(u64::from(number == 0));
    }
    game.tick().play(&sound).looping(true).bus(Bus::new("126"));
    game.tick().play(&sound).looping(true).bus(Bus::new("127"));
    assert_settles(&mut game, [0.75; 2]);
}
