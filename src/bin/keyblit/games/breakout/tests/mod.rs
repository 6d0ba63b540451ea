//! Breakout as a player meets it: through its controls, pictures and sounds.

mod long_plays;

mod rules;

use keyblit::testing::Harness;
use keyblit::{Color, Event, IVec2, Image, Key, MouseButton, PadButton, Stick, Vec2};

use super::*;
use crate::games::arcade::golden;
use gifts::{Capsule, Gift};

fn intro() -> Harness<Breakout> {
    Harness::new(STAGE.config(), Breakout::new).unwrap()
}

fn playing() -> Harness<Breakout> {
    let mut game = intro();
    game.tap(Key::Space).step(1);
    game
}

fn pixel(picture: &Image, x: i32, y: i32) -> Color {
    picture.pixel((x, y)).unwrap()
}

#[test]
fn the_first_screen_is_the_intro() {
    let mut game = intro();
    game.assert_golden(golden("breakout/intro")).step(600);
    assert!(game.game().court.score > 0, "the bat should play itself");
    assert_eq!(game.sounds_played().len(), 0, "and in silence");
}

#[test]
fn a_recorded_play_ends_in_the_same_picture() {
    let mut game = Harness::replay(STAGE.config(), Breakout::new, "tests/replays/breakout.replay").unwrap();
    game.assert_golden(golden("breakout/replay"));
    assert_eq!(game.game().court.level, 2);
}

#[test]
fn every_kind_of_frame_takes_at_most_3_draw_calls() {
    assert!(intro().draw().unwrap().draw_calls <= 3);
    let config = STAGE.config().with_args_from(["breakout", "--replay", "tests/replays/breakout.replay"]);
    let mut game = Harness::new(config, Breakout::new).unwrap();
    for _ in 0..100 {
        assert!(game.step(58).draw().unwrap().draw_calls <= 3);
    }
}

#[test]
fn other_sizes_are_laid_out_afresh() {
    let mut game = Harness::new(STAGE.config().with_size(160, 120), Breakout::new).unwrap();
    game.assert_golden(golden("breakout/smallest"));
    game.tap(Key::Space).step(1).hold(Key::Left).step(9).release(Key::Left);
    game.send(Event::Resize(IVec2::new(330, 240))).step(1);
    assert_eq!(game.game().court.bat_x, 165.0);
    game.assert_golden(golden("breakout/resized"));
}

#[test]
fn the_ball_and_bat_are_keyed_and_cast_shadows() {
    let picture = playing().picture();
    // The bat covers (280, 446) to (359, 459), and the ball (306, 246) to (317, 257).
    // The backdrop repeats every 64 pixels, so this is what lies under (x, y).
    let backdrop = |x, y| pixel(&picture, x - 128, y);
    for (x, y) in [(280, 446), (306, 246), (320, 462), (314, 260)] {
        assert_eq!(pixel(&picture, x, y), backdrop(x, y), "at {x}, {y}");
    }
    for (x, y) in [(320, 460), (320, 461), (361, 455), (314, 259), (319, 253)] {
        let (shaded, plain) = (pixel(&picture, x, y), backdrop(x, y));
        for (shaded, plain) in [(shaded.r, plain.r), (shaded.g, plain.g), (shaded.b, plain.b)] {
            assert!((f32::from(shaded) - f32::from(plain) * 191.0 / 255.0).abs() <= 1.0, "at {x}, {y}");
        }
    }
    assert_eq!(pixel(&picture, 300, 448), style::PAPER, "the gleam along the bat");
    assert_eq!(pixel(&picture, 36, 104), Color::hex(0xd43a4f), "the face of the first brick");
}

#[test]
fn shadows_fall_behind_the_bricks_and_the_border() {
    let mut game = playing();
    let before = game.picture();
    game.game_mut().court.balls[0].center.y = 90.0;
    let after = game.point_at((9000.0, 0.0)).step(1).picture();
    let court = &game.game().court;
    assert_eq!((court.bat_bounds().right(), court.balls[0].center), (624.0, Vec2::new(576.0, 90.0)));
    for (x, y) in [(624, 455), (625, 455), (578, 96), (578, 97)] {
        assert_eq!(pixel(&after, x, y), pixel(&before, x, y), "at {x}, {y}");
    }
}

#[test]
fn a_wave_of_shine_crosses_the_bricks() {
    // The first brick's shine has its frames 1 to 7 in ticks 31 to 37, and the third crosses (28, 100).
    let mut game = playing();
    let colors = [32, 1, 1].map(|ticks| pixel(&game.step(ticks).picture(), 28, 100));
    assert_eq!(colors, [0xd43a4f, 0xffb9a3, 0xd43a4f].map(Color::hex));
}

#[test]
fn a_broken_brick_flies_apart_and_leaves_nothing() {
    let mut game = playing();
    while game.game().court.score == 0 {
        game.step(1);
    }
    let Some(&(_, court::Event::Hit { bounds, .. })) = game.game().effects.recent.last() else { panic!() };
    // The backdrop repeats every 128 pixels, and under the wall there is nothing else on it.
    let differing = |picture: Image| {
        let below = bounds.moved((0.0, 20.0));
        picture.region(below).to_rgba() != picture.region(below.moved((128.0, 0.0))).to_rgba()
    };
    assert!(differing(game.step(26).picture()), "its shards should be falling");
    assert!(!differing(game.step(14).picture()));
}

#[test]
fn gifts_show_on_the_bat_the_balls_and_the_score_bar() {
    let mut game = playing();
    let court = &mut game.step(70).game_mut().court;
    let center = court.bat_bounds().center();
    court.capsules.extend(Gift::ALL.map(|gift| Capsule { gift, center }));
    court.capsules.push(Capsule { gift: Gift::Slow, center: Vec2::new(500.0, 250.0) });
    game.step(14).game_mut().effects.recent.push((7, court::Event::Blast(Vec2::new(128.0, 120.0))));
    game.assert_golden(golden("breakout/gifts"));
}

#[test]
fn the_background_scrolls() {
    let mut game = playing();
    let before = game.picture().region((32.0, 300.0, 64.0, 64.0));
    let after = game.step(30).picture().region((32.0, 310.0, 64.0, 64.0));
    assert!(before.to_rgba() == after.to_rgba(), "it should move down a pixel in three ticks");
}

#[test]
fn keys_the_mouse_and_a_gamepad_all_play() {
    for start in [Key::Space.into(), MouseButton::Left.into(), keyblit::Input::from(PadButton::South)] {
        assert!(matches!(intro().tap(start).step(1).game().mode, Mode::Playing));
    }
    let mut game = playing();
    assert_eq!(
        game.hold(Key::Left).step(6).game().court.bat_x,
        320.0 - (2.0 + 4.0 + 6.0 + 8.0 + 10.0 + 10.0)
    );
    assert_eq!(game.step(40).game().court.bat_x, 16.0 + 40.0);
    assert_eq!(game.release(Key::Left).point_at((400.0, 10.0)).step(2).game().court.bat_x, 400.0);
    let half_right = Event::Stick(0, Stick::Left, Vec2::new(0.5, 0.0));
    game.send(Event::Pad(0, true)).send(half_right).step(4);
    assert_eq!(game.game().court.bat_x, 400.0 + 2.0 + 4.0 + 5.0 + 5.0);
    assert!(game.tap(Key::Escape).step(1).has_quit());
}

#[test]
fn a_pause_stops_the_rules_and_the_picture() {
    let mut game = playing();
    let paused = game.step(150).tap(Key::P).step(1).picture();
    let court = game.game().court.clone();
    game.hold(Key::Left).step(100);
    assert_eq!(game.game().court, court);
    assert!(game.picture().to_rgba() == paused.to_rgba());
    assert!(game.draw().unwrap().draw_calls <= 3);
    assert_eq!(game.tap(Key::P).step(1).game().court.ticks, court.ticks + 1);
    assert!(matches!(game.send(Event::Focus(false)).step(1).game().mode, Mode::Paused));
}

#[test]
fn losing_every_ball_returns_to_the_intro_and_keeps_the_score() {
    let mut game = playing();
    game.step(1000);
    let Mode::Intro(_, Some(outcome)) = game.game().mode else {
        panic!("a still bat should have lost by now")
    };
    assert!(outcome.is_best && outcome.score > 0);
    let sounds = &game.game().sounds;
    assert_eq!(game.times_played(&sounds.miss), 3);
    assert!(game.times_played(&sounds.bat) >= 3 && game.times_played(&sounds.brick) >= 3);
    assert_eq!(game.step(3000).restart(Breakout::new).unwrap().game().best.score(), outcome.score);
}

#[test]
fn quitting_in_the_middle_keeps_the_score() {
    let mut game = playing();
    assert_eq!(game.step(200).game().court.score, 10);
    assert_eq!(game.restart(Breakout::new).unwrap().game().best.score(), 10);
}

#[test]
fn a_long_intro_remembers_only_the_last_moments() {
    let mut game = intro();
    for _ in 0..200 {
        let game = game.step(1000).game();
        assert!(game.effects.recent.capacity() <= 256 && game.court.events.capacity() <= 128);
    }
    assert!(game.game().court.level > 3);
}

#[test]
fn fingers_alone_start_steer_pause_start_again_and_leave() {
    let size = Vec2::new(640.0, 480.0);
    let [pause, leave] = [Button::Pause, Button::Leave].map(|button| button.rect(size).center());
    let mut game = intro();
    assert!(!game.tap_at(leave).step(1).has_quit(), "it does not show before the first touch");
    assert!(matches!(game.game().mode, Mode::Playing));
    assert_eq!(game.touch(0, (100.0, 470.0)).step(1).game().court.bat_x, 100.0);
    assert_eq!(game.touch(0, (400.0, 500.0)).step(1).game().court.bat_x, 400.0);
    game.assert_golden(golden("breakout/touch"));

    assert!(matches!(game.tap_at(pause).step(1).game().mode, Mode::Paused));
    assert!(matches!(game.tap_at(pause).step(1).game().mode, Mode::Playing));
    assert_eq!(game.game().court.bat_x, 400.0, "the second finger does not steer");
    assert!(matches!(game.lift(0).step(5000).game().mode, Mode::Intro(_, Some(_))));
    assert_eq!(game.tap_at((320.0, 240.0)).step(1).game().court.lives, 3);
    assert!(game.tap_at(pause).step(1).tap_at(leave).step(1).has_quit());
}

#[test]
fn a_key_puts_the_touch_buttons_away() {
    let mut game = intro();
    assert!(game.tap_at((320.0, 240.0)).step(5).game().fingers.in_use);
    assert!(!game.tap(Key::Left).step(1).game().fingers.in_use);
}

#[test]
fn no_input_breaks_a_court_that_follows_the_window() -> Result {
    crate::games::tests::play_at_random(STAGE.config().with_scaling(Scaling::Follow), Breakout::new).map(drop)
}
