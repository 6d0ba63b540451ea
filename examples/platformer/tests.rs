use keyblit::testing::{Golden, Harness, explore};
use keyblit::{Event, Key, PadButton, Result, Solidity, Stick, Vec2};

use crate::hero::Hero;
use crate::level::Level;
use crate::{Platformer, config};

/// Water, smoke and the lanterns' light are blended, and GPUs round that differently.
fn golden(name: &str) -> Golden {
    Golden::new(format!("tests/golden/platformer/{name}.png")).with_tolerance(2)
}

/// The game, with the hero's feet on a corner of a cell.
fn standing_at(column: f32, row: f32) -> Result<Harness<Platformer>> {
    let mut play = Harness::new(config(), Platformer::new)?;
    let game = play.game_mut();
    game.level.hero = Hero::new(16.0 * Vec2::new(column, row), &game.assets)?;
    Ok(play)
}

fn cell(play: &Harness<Platformer>) -> Vec2 {
    play.game().level.hero.feet / 16.0
}

fn is_in_the_ground(level: &Level) -> bool {
    let ground = level.map.find_layer("ground").unwrap();
    let tile = level.map.get(ground, level.map.cell_at(level.hero.bounds().center()));
    tile.and_then(|tile| level.map.tile_info(tile)).is_some_and(|info| info.solidity() == Solidity::Solid)
}

#[test]
fn the_recorded_play_gets_home() -> Result {
    let mut play = Harness::replay(config(), Platformer::new, "tests/replays/platformer.replay")?;
    let Platformer { level, assets, .. } = play.game();
    assert!(level.is_over());
    assert_eq!((level.coins, play.times_played(&assets.coin)), (21, 21));
    assert_eq!((play.times_played(&assets.stomp), play.times_played(&assets.hurt)), (1, 0));
    play.assert_golden(golden("home"));
    assert_eq!(play.tap(Key::Space).step(1).game().level.coins, 0);
    Ok(())
}

#[test]
fn the_explorer_gets_home_from_nothing() -> Result {
    let found = explore(config(), Platformer::new)
        .inputs([Key::Left, Key::Right, Key::Space])
        .place(|game| (game.level.hero.feet / 32.0).as_ivec2())
        .always("outside the ground", |game| !is_in_the_ground(&game.level))
        .reaches("home", |game| game.level.is_home)
        .stop_at_goals()
        .run(1_000_000)?;
    assert!(Harness::replay(config(), Platformer::new, found.replay("home")?)?.game().level.is_home);
    Ok(())
}

#[test]
fn no_input_breaks_the_game() -> Result {
    assert!(explore(config(), Platformer::new).run(5000)?.places() > 1);
    Ok(())
}

#[test]
fn planks_hold_only_from_above_and_ground_from_all_sides() -> Result {
    let mut play = standing_at(20.5, 13.0)?;
    assert_eq!(cell(play.hold(Key::Space).step(50)).y, 11.0);
    assert_eq!(cell(play.hold(Key::Down).step(30)).y, 13.0);
    // The step's side is at column 18, and the hero is 10 pixels wide.
    assert_eq!(cell(play.hold(Key::Left).step(60)).x, 18.0 + 5.0 / 16.0);
    Ok(())
}

#[test]
fn a_fall_in_the_water_leads_back_to_the_last_lantern() -> Result {
    let mut play = standing_at(37.0, 13.0)?;
    play.hold(Key::Right).step(110).release(Key::Right).step(60);
    assert_eq!((play.times_played(&play.game().assets.hurt), cell(&play)), (1, Vec2::new(38.5, 13.0)));
    Ok(())
}

#[test]
fn a_beetle_hurts_from_the_side() -> Result {
    let mut play = standing_at(28.0, 13.0)?;
    play.step(120);
    assert_eq!((play.times_played(&play.game().assets.hurt), cell(&play)), (1, Vec2::new(4.5, 13.0)));
    Ok(())
}

#[test]
fn a_gamepad_plays_and_works_the_menu() -> Result {
    let mut play = standing_at(45.0, 13.0)?;
    play.step(200).send(Event::Stick(0, Stick::Left, Vec2::X * 0.5)).hold(PadButton::South).step(12);
    assert!(play.game().level.hero.velocity.abs_diff_eq(Vec2::new(0.9, -2.2), 0.001));

    let paused = play.release(PadButton::South).tap(PadButton::Start).step(1).picture();
    assert_eq!(play.step(30).picture(), paused);
    play.tap(PadButton::Down).step(1).assert_golden(golden("paused"));
    assert_eq!(cell(play.tap(PadButton::South).step(1)), Vec2::new(4.5, 13.0));

    play.send(Event::Focus(false)).step(1).send(Event::Focus(true)).tap(PadButton::StickUp).step(1);
    assert!(play.tap(PadButton::South).step(1).has_quit());
    Ok(())
}
