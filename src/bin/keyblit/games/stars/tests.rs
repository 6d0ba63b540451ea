use std::collections::BTreeSet;

use keyblit::testing::Harness;
use keyblit::{Event, Sprite, Stick};

use super::*;
use crate::games::arcade::golden;

fn intro() -> Harness<Stars> {
    Harness::new(STAGE.config(), Stars::new).unwrap()
}

/// A ship at (40, 112) that can be hit, in empty space.
fn flying() -> Harness<Stars> {
    let mut game = intro();
    let space = &mut game.tap(Key::Space).step(1).game_mut().space;
    space.grace = 0;
    space.rocks.clear();
    space.gems.clear();
    game
}

fn speck(at: (f32, f32)) -> Sprite {
    Sprite::new(Image::new(1, 1, Color::WHITE).unwrap(), at)
}

#[test]
fn a_recorded_play_ends_in_the_same_picture() {
    let mut game = Harness::replay(STAGE.config(), Stars::new, "tests/replays/stars.replay").unwrap();
    game.assert_golden(golden("stars/replay"));
}

#[test]
fn b_cycles_through_the_four_kinds_of_background() {
    let mut game = intro();
    game.step(200).assert_golden(golden("stars/intro"));
    let mut game = flying();
    assert_eq!(game.tap(Key::B).step(1).picture().pixel((100, 235)), Some(Color::hex(0x1a1833)));
    // The top of the planet's rim, whose centre is (100, 560) and whose radius is 400.
    assert_eq!(game.tap(Key::B).step(1).picture().pixel((100, 161)), Some(Color::hex(0x62adf7)));
    game.tap(PadButton::North).step(1).assert_golden(golden("stars/scrolling"));
    assert_eq!(game.tap(Key::B).step(1).game().backgrounds[0].0, "Starfield");
}

#[test]
fn only_a_shared_pixel_is_a_crash() {
    let mut game = flying();
    // The ship's box is 22x15. Its top right corner is empty, and its nose is at (21, 7).
    game.game_mut().space.rocks.push(speck((61.0, 112.0)));
    assert_eq!(game.step(1).game().space.shields, 3);
    game.game_mut().space.rocks.extend([speck((61.0, 119.0)), speck((50.0, 119.0))]);
    assert_eq!(game.step(20).game().space.shields, 2, "the second rock passes during the grace");
    assert_eq!(game.times_played(&game.game().crash_sound), 1);
}

#[test]
fn gems_and_time_score() {
    let mut game = flying();
    game.game_mut().space.gems.push(speck((50.0, 119.0)));
    assert_eq!(game.step(59).game().space.score, 100 + 10);
}

#[test]
fn gems_in_a_row_are_worth_more_until_one_is_missed() {
    let mut game = flying();
    let worths = [50.0, 50.0, 50.0, 50.0, 50.0, 50.0, -1.0, 50.0].map(|x| {
        game.game_mut().space.gems.push(speck((x, 119.0)));
        game.step(1).game().space.last_gem_score()
    });
    assert_eq!(worths, [100, 200, 300, 400, 500, 500, 0, 100]);
    assert_eq!((game.game().space.score, game.times_played(&game.game().gem_sound)), (2100 + 1, 7));
}

#[test]
fn the_starfield_twinkles_and_its_layers_scroll() {
    let mut game = flying();
    game.game_mut().space.grace = 1000;
    let (before, after) = (game.picture(), game.step(40).picture());
    // The ringed planet begins around (253, 174), and moves a pixel in four ticks.
    let planet = |picture: &Image, x: f32| picture.region((x, 156.0, 10.0, 4.0)).to_rgba();
    assert!(
        planet(&before, 248.0) == planet(&after, 238.0) && planet(&before, 248.0) != planet(&after, 248.0)
    );
    let gray = |picture: &Image, at| picture.pixel(at).filter(|c| c.r == c.g && c.g == c.b);
    let points = (0..320 * 240).map(|index| (index % 320, index / 320));
    let stars: Vec<_> = points.filter_map(|at| gray(&before, at).zip(gray(&after, at))).collect();
    let changed = stars.iter().filter(|(before, after)| before != after).count();
    // Each of 100 has changed with chance 1 - (49/50)^40, or 55%, and a few are covered.
    assert!((80..=100).contains(&stars.len()) && (35..75).contains(&changed), "{changed} of {}", stars.len());
}

#[test]
fn the_ship_stays_on_the_screen() {
    let mut game = flying();
    game.game_mut().space.grace = 1000;
    assert_eq!(game.hold(Key::Left).hold(Key::Up).step(200).game().space.ship.position, Vec2::ZERO);
    game.release(Key::Left).release(Key::Up).send(Event::Pad(0, true)).send(Event::Stick(
        0,
        Stick::Left,
        Vec2::ONE,
    ));
    assert_eq!(game.step(300).game().space.ship.position, Vec2::new(320.0 - 22.0, 240.0 - 15.0));
}

#[test]
fn rocks_tumble_at_different_rates_and_do_not_pile_up() {
    let mut game = intro();
    game.step(20_000);
    let rocks = &mut game.game_mut().space.rocks;
    assert!((4..20).contains(&rocks.len()), "{}", rocks.len());
    let count = rocks.len();
    for rock in rocks {
        rock.velocity = Vec2::ZERO;
        rock.animation.restart();
    }
    let frames = game.step(30).game().space.rocks[..count].iter().map(|rock| rock.animation.frame());
    assert!(frames.collect::<BTreeSet<_>>().len() >= 4);
}

#[test]
fn a_wreck_returns_to_the_intro_and_keeps_the_score() {
    let mut game = flying();
    let stars = game.step(10_000).game();
    let score = stars.space.score;
    assert_eq!((stars.space.shields, stars.last_flight), (0, Some(Outcome { score, is_best: true })));
    assert_eq!(game.tap(PadButton::South).step(1).game().space.shields, 3);
    assert_eq!(game.restart(Stars::new).unwrap().game().best.score(), score);
}

#[test]
fn p_pauses_and_esc_quits() {
    let mut game = flying();
    let paused = game.tap(Key::P).step(1).picture();
    assert_eq!(game.step(40).game().space.score, 0);
    assert!(game.picture().to_rgba() == paused.to_rgba());
    assert!(game.tap(Key::Escape).step(1).has_quit());
}

#[test]
fn fingers_alone_launch_fly_pause_launch_again_and_leave() {
    let [pause, leave] = [Button::Pause, Button::Leave].map(|button| button.rect(SIZE).center());
    let mut game = intro();
    game.touch(0, (200.0, 200.0)).step(1).touch(0, (260.0, 150.0)).step(90);
    let ship = game.game().space.ship.position;
    assert!(ship.distance(Vec2::new(40.0 + 60.0, 112.0 - 50.0)) < 0.5, "{ship}");

    assert!(!game.tap_at(leave).step(1).has_quit(), "it is not offered during a flight");
    assert!(game.tap_at(pause).step(1).lift(0).step(1).game().paused);
    game.assert_golden(golden("stars/touch"));
    assert!(!game.tap_at((100.0, 100.0)).step(1).game().paused);

    assert_eq!(game.step(10_000).game().space.shields, 0);
    assert_eq!(game.tap_at((100.0, 100.0)).step(1).game().space.shields, 3);
    assert!(game.tap_at(pause).step(1).tap_at(leave).step(1).has_quit());
}
