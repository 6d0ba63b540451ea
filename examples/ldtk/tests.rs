use keyblit::testing::{Harness, explore};
use keyblit::{Key, Rect, Result};

use crate::{Hills, config};

fn hero(game: &Hills) -> Rect {
    game.space.rect(game.hero.body)
}

fn lift(game: &Hills) -> Rect {
    game.space.rect(game.stages[&1].lifts[0].body)
}

fn loaded(game: &Hills) -> (&str, Vec<usize>) {
    (game.level.name(), game.stages.keys().copied().collect())
}

/// Plays until `is_done`. The hero must have ground under its feet after every tick.
#[track_caller]
fn on_foot_until(play: &mut Harness<Hills>, is_done: impl Fn(&Hills) -> bool) {
    for _ in 0..1000 {
        let game = play.step(1).game();
        assert!(game.hero.ground.is_some(), "the hero is in the air at {:?}", hero(game));
        if is_done(game) {
            return;
        }
    }
    panic!("the hero is stuck at {:?}", hero(play.game()));
}

#[test]
fn the_hero_runs_over_slopes_rides_the_lift_and_reaches_the_summit() -> Result {
    let mut play = Harness::new(config(), Hills::new)?;
    assert_eq!(loaded(play.game()), ("Meadow", vec![0, 1]));

    on_foot_until(play.hold(Key::Right), |game| hero(game).x > 232.0);
    assert_eq!(hero(play.game()).bottom(), 112.0);
    play.assert_golden("tests/golden/ldtk/hill.png");

    on_foot_until(&mut play, |game| hero(game).x > 590.0);
    assert_eq!((loaded(play.game()), hero(play.game()).bottom()), (("Gorge", vec![0, 1, 2]), 160.0));

    // The lift is boarded just as it comes in, and left once it has arrived.
    on_foot_until(play.release(Key::Right), |game| lift(game).x > 620.0);
    on_foot_until(&mut play, |game| lift(game).x < 608.01);
    on_foot_until(play.hold(Key::Right), |game| hero(game).x > 626.0);
    let seat = |game: &Hills| hero(game).position() - lift(game).position();
    let boarded = seat(play.game());
    on_foot_until(play.release(Key::Right), |game| lift(game).x > 690.0);
    play.assert_golden("tests/golden/ldtk/lift.png");
    on_foot_until(&mut play, |game| lift(game).x > 783.99);
    assert!(seat(play.game()).abs_diff_eq(boarded, 0.01));

    on_foot_until(play.hold(Key::Right), |game| hero(game).right() == 1440.0);
    assert_eq!((loaded(play.game()), hero(play.game()).bottom()), (("Summit", vec![1, 2]), 80.0));
    // The other coins take a jump.
    assert_eq!(play.game().taken.len(), 4);
    Ok(())
}

#[test]
fn a_fall_leads_back_to_where_the_level_began() -> Result {
    let mut play = Harness::new(config(), Hills::new)?;
    on_foot_until(play.hold(Key::Right), |game| hero(game).x > 590.0);
    on_foot_until(play.release(Key::Right), |game| lift(game).x > 700.0);
    play.hold(Key::Right).step(14).release(Key::Right).step(60);
    assert_eq!((hero(play.game()).center().x.floor(), hero(play.game()).bottom()), (481.0, 160.0));
    Ok(())
}

#[test]
fn no_input_breaks_the_game() -> Result {
    let search = explore(config(), Hills::new).place(|game| (hero(game).center() / 32.0).as_ivec2());
    search.reaches("a coin", |game| !game.taken.is_empty()).run(10_000).map(drop)
}
