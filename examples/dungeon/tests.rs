use keyblit::testing::{Golden, Harness};
use keyblit::{Event, Key, MouseButton, PadButton, Result, Stick, Vec2};

use crate::{Ember, Screen, config};

/// Light and bloom are blended several times, and the edges of shadows and turned sprites are slanted.
fn golden(name: &str) -> Golden {
    Golden::new(format!("tests/golden/dungeon/{name}.png")).with_tolerance(3).with_differing_pixels(30)
}

fn playing() -> Result<Harness<Ember>> {
    let mut play = Harness::new(config(), Ember::new)?;
    assert_eq!(play.step(1).tap(Key::Enter).step(40).game().screen, Screen::Playing);
    Ok(play)
}

fn feet(play: &Harness<Ember>) -> Vec2 {
    play.game().world.hero.feet.value()
}

fn click(play: &mut Harness<Ember>, label: &str) {
    let middle = play.game().ui.rect_of(label).unwrap().center();
    play.point_at(middle).step(1).tap(MouseButton::Left).step(2);
}

#[test]
fn the_recorded_play_beats_the_warden_and_its_score_is_saved() -> Result {
    let mut play = Harness::start_replay(config(), Ember::new, "tests/replays/dungeon.replay")?;
    for (tick, name) in [(90, "title"), (250, "keeper"), (700, "horde"), (2410, "warden")] {
        let ticks = tick - play.tick().count();
        play.step(ticks).assert_golden(golden(name));
    }
    let Ember { screen, world, assets, .. } = play.finish_replay()?.game();
    assert_eq!((*screen, world.boss.health, world.score), (Screen::Over, 0, 1680));
    let tunes = [assets.crypt.clone(), assets.battle.clone()];
    assert_eq!(tunes.map(|tune| play.times_played(&tune)), [2, 1]);
    assert_eq!(play.restart(Ember::new)?.game().settings.get("best", 0), 1680);
    Ok(())
}

#[test]
fn a_new_key_and_a_volume_outlast_a_restart() -> Result {
    let mut play = playing()?;
    play.tap(Key::Escape).step(1);
    click(&mut play, "Options");
    play.tap(Key::Left).step(1);
    click(&mut play, "Right");
    play.tap(Key::L).step(1).assert_golden(golden("options"));

    play.restart(Ember::new)?.step(1).tap(Key::Enter).step(40);
    let start = feet(&play);
    assert_eq!(feet(play.hold(Key::D).step(10)), start);
    assert_eq!(feet(play.hold(Key::L).step(10)), start + Vec2::X * 15.0);
    assert_eq!(play.game().settings.get("music", 1.0), 0.6);
    Ok(())
}

#[test]
fn a_gamepad_walks_aims_and_pauses() -> Result {
    let mut play = playing()?;
    let start = feet(&play);
    play.send(Event::Stick(0, Stick::Right, Vec2::NEG_Y)).tap(PadButton::RightTrigger).step(1);
    assert_eq!(play.game().world.shots[0].velocity, Vec2::new(0.0, -4.5));
    assert_eq!(feet(play.hold(PadButton::Left).step(10)), start - Vec2::X * 15.0);
    assert_eq!(feet(play.tap(PadButton::Start).step(10)), start - Vec2::X * 15.0);
    assert_eq!(play.tap(PadButton::East).step(1).game().screen, Screen::Playing);
    Ok(())
}

#[test]
fn a_hero_who_does_not_fight_falls_and_can_try_again() -> Result {
    let mut play = playing()?;
    let start = feet(&play);
    play.hold(Key::D).step(280).release(Key::D).step(700);
    assert_eq!((play.game().screen, play.times_played(&play.game().assets.hurt)), (Screen::Over, 5));
    click(&mut play, "Try again");
    assert_eq!((feet(play.step(40)), play.game().world.hero.health), (start, 5));
    Ok(())
}

#[test]
fn random_play_finds_no_crash() -> Result {
    keyblit::testing::explore(config(), Ember::new).run(2000).map(drop)
}
