use keyblit::testing::Harness;

use super::*;

fn runner(frames: Vec<Image>, oscillates: bool) -> Harness<Runner> {
    Harness::new(STAGE.config(), |tick| Runner::new(tick, frames, oscillates)).unwrap()
}

/// The frame that shows in each tenth of a second, which is six ticks.
fn frames_shown(game: &mut Harness<Runner>, count: usize) -> Vec<usize> {
    let mut next = || {
        let frame = game.game().animation.frame();
        assert_eq!(game.step(5).game().animation.frame(), frame);
        game.step(1);
        frame
    };
    (0..count).map(|_| next()).collect()
}

#[test]
fn the_fox_loops_or_oscillates_at_100_ms_a_frame() {
    let mut game = runner(fox().unwrap(), false);
    assert_eq!(frames_shown(&mut game, 10), [0, 1, 2, 3, 4, 5, 6, 7, 0, 1]);
    assert_eq!(game.times_played(&game.game().step), 3);
    let oscillation = frames_shown(&mut runner(fox().unwrap(), true), 16);
    assert_eq!(oscillation, [0, 1, 2, 3, 4, 5, 6, 7, 6, 5, 4, 3, 2, 1, 0, 1]);
}

#[test]
fn a_frame_is_drawn_unscaled_at_290_220_without_its_magenta() {
    let color = |x: i32, y: i32| if x == 5 { Color::MAGENTA } else { Color::rgb(x as u8, y as u8, 1) };
    let mut game = runner(split(Image::from_fn(64, 128, color).unwrap()).unwrap(), false);
    let picture = game.step(6).picture();
    assert_eq!(picture.size(), Vec2::new(640.0, 480.0));
    assert_eq!(picture.pixel((290, 220)), Some(Color::rgb(0, 64, 1)));
    assert_eq!(picture.pixel((353, 283)), Some(Color::rgb(63, 127, 1)));
    let grass = Some(Color::hex(0x85d95c));
    assert_eq!([289, 295, 354].map(|x| picture.pixel((x, 283))), [grass; 3]);
}

#[test]
fn a_recorded_play_ends_in_the_same_picture() {
    let mut game = Harness::replay(STAGE.config(), start, "tests/replays/runner.replay").unwrap();
    game.assert_golden("tests/golden/runner/replay.png");
}

#[test]
fn a_gamepad_pauses_and_switches_and_esc_quits() {
    let mut game = runner(fox().unwrap(), false);
    assert_eq!(game.step(42).tap(PadButton::Start).step(30).game().animation.frame(), 7);
    assert_eq!(game.tap(PadButton::North).tap(PadButton::Start).step(6).game().animation.frame(), 6);
    assert!(game.tap(Key::Escape).step(1).has_quit());
}
