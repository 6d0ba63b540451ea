use std::time::Duration;

use keyblit::{Animation, Playback, Random, Repeat, Vec2};

use super::{for_ticks, frames_shown, spelt, typed};

fn of(count: usize) -> Animation {
    Animation::new(vec![typed("r"); count])
}

#[test]
fn frames_come_from_strips_and_grids() {
    for sheet in ["r g b w", "rgbw", "rg bw"] {
        let animation = Animation::new(typed(sheet).split(1, 1).unwrap());
        assert_eq!(animation.frames().iter().map(spelt).collect::<String>(), "rgbw");
    }
}

#[test]
fn a_loop_shows_every_frame_and_oscillation_does_not_double_the_ends() {
    assert_eq!(frames_shown(of(8), 9), [0, 1, 2, 3, 4, 5, 6, 7, 0]);
    let there_and_back = frames_shown(of(8).with_playback(Playback::Oscillate), 16);
    assert_eq!(there_and_back, [0, 1, 2, 3, 4, 5, 6, 7, 6, 5, 4, 3, 2, 1, 0, 1]);
    assert_eq!(frames_shown(of(3).with_playback(Playback::Reverse), 5), [2, 1, 0, 2, 1]);
    assert_eq!(frames_shown(of(3).with_playback(Playback::OscillateReverse), 6), [2, 1, 0, 1, 2, 1]);
    assert_eq!(frames_shown(of(2).with_playback(Playback::Oscillate), 4), [0, 1, 0, 1]);
}

#[test]
fn it_finishes_once_the_last_frame_has_had_its_time() {
    let mut once = of(3).with_repeat(Repeat::ONCE);
    let mut states = Vec::new();
    for_ticks(10, 4, |tick| {
        once.update(tick);
        states.push((once.frame(), once.finished()));
    });
    assert_eq!(states, [(1, false), (2, false), (2, true), (2, true)]);
    once.restart();
    assert_eq!((once.frame(), once.finished()), (0, false));

    let bounce = of(3).with_playback(Playback::Oscillate).with_repeat(Repeat::Times(2));
    assert_eq!(frames_shown(bounce, 7), [0, 1, 2, 1, 0, 0, 0]);
}

#[test]
fn each_frame_may_have_its_own_time_or_ticks() {
    let timed = of(3).with_frame_times([300, 100].map(Duration::from_millis));
    assert_eq!(frames_shown(timed, 6), [0, 0, 0, 1, 2, 0]);
    assert_eq!(frames_shown(of(3).with_frame_tick_counts([1, 0, 2]), 5), [0, 2, 2, 0, 2]);
    assert_eq!(frames_shown(of(2).with_frame_ticks(2), 5), [0, 0, 1, 1, 0]);
}

#[test]
fn it_does_not_drift() {
    for (rate, speed, divisor) in
        [(60, 1.0, 1), (144, 1.0, 1), (7, 1.0, 1), (60, 0.1, 10), (60, 1.0 / 3.0, 3)]
    {
        let mut animation = of(8);
        animation.set_speed(speed);
        let mut ticks = 0;
        for_ticks(rate, 20_000, |tick| {
            assert_eq!(animation.frame(), ticks * 10 / (rate as usize * divisor) % 8, "{ticks} at {rate} Hz");
            animation.update(tick);
            ticks += 1;
        });
    }
}

#[test]
fn one_long_step_equals_many_short_ones() {
    let mut random = Random::new(1);
    let playbacks = [Playback::Forward, Playback::Reverse, Playback::Oscillate, Playback::OscillateReverse];
    for_ticks(60, 500, |tick| {
        let counts: Vec<u32> = (0..random.int(1..5)).map(|_| random.int(0..4) as u32).collect();
        let repeat =
            if random.chance(0.5) { Repeat::Forever } else { Repeat::Times(random.int(0..30) as u32) };
        let mut slow = of(counts.len())
            .with_frame_tick_counts(counts)
            .with_playback(*random.pick(&playbacks).unwrap())
            .with_repeat(repeat);
        let (mut fast, steps) = (slow.clone(), random.int(1..100));
        fast.set_speed(steps as f32);
        fast.update(tick);
        (0..steps).for_each(|_| slow.update(tick));
        assert_eq!((fast.frame(), fast.finished()), (slow.frame(), slow.finished()), "{slow:?}");
    });
}

#[test]
fn it_can_be_paused_and_set() {
    let mut animation = of(4).with_playback(Playback::Reverse);
    animation.set_frame(1);
    animation.set_frame(4);
    assert_eq!(animation.sheet_frame(), 1);
    assert_eq!(frames_shown(animation.clone(), 3), [1, 0, 3]);
    animation.set_paused(true);
    assert_eq!(frames_shown(animation.clone(), 3), [1, 1, 1]);
    animation.set_paused(false);
    for stopped in [0.0, -1.0, f32::NAN] {
        animation.set_speed(stopped);
        assert_eq!(frames_shown(animation.clone(), 3), [1, 1, 1]);
    }
}

#[test]
fn one_frame_none_and_no_time_are_harmless() {
    for count in [0, 1] {
        assert_eq!(frames_shown(of(count).with_playback(Playback::OscillateReverse), 3), [0, 0, 0]);
    }
    assert_eq!(of(0).image().size(), Vec2::ZERO);
    assert_eq!(frames_shown(of(3).with_frame_time(Duration::ZERO), 3), [0, 2, 2]);
    let mut blur = of(3).with_frame_time(Duration::from_nanos(1));
    blur.set_speed(f32::INFINITY);
    assert!(frames_shown(blur, 3).iter().all(|&frame| frame < 3));
}
