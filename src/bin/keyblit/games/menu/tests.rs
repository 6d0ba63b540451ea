use keyblit::testing::Harness;
use keyblit::{Color, Key, Scaling};

use super::*;
use crate::games::arcade::golden;
use crate::games::arcade::touch::Button;

fn menu() -> Harness<Menu> {
    Harness::new(STAGE.config(), Menu::new).unwrap()
}

#[test]
fn the_chosen_card_is_lifted_and_golden() {
    let mut menu = menu();
    let picture = menu.assert_golden(golden("menu/first")).picture();
    assert_eq!(picture.pixel((28, 88)), Some(Color::hex(0xffe566)));
    assert_eq!(picture.pixel((228, 92)), Some(Color::hex(0x454c78)));
}

#[test]
fn each_game_takes_the_window_and_esc_gives_it_back() {
    let mut menu = menu();
    for entry in &ENTRIES {
        let picture = menu.tap(Key::Space).step(10).picture();
        assert!(menu.tick().title().contains(entry.name), "{}", menu.tick().title());
        assert_eq!(picture.size(), menu.tick().size());
        assert_eq!(menu.tick().tick_rate(), if entry.name == "Ball" { 200 } else { 60 });
        assert_eq!(menu.tick().scaling() == Scaling::Fit, entry.name == "Sokoban");

        assert!(!menu.tap(Key::Escape).step(1).has_quit());
        let tick = menu.tick();
        assert_eq!((tick.title(), tick.size(), tick.tick_rate()), ("keyblit", Vec2::new(640.0, 480.0), 60));
        assert_eq!(tick.scaling(), Scaling::Integer);
        menu.tap(Key::Right).step(1);
    }
    menu.assert_golden(golden("menu/first"));
    assert!(menu.tap(Key::Escape).step(1).has_quit());
}

#[test]
fn esc_closes_a_games_own_page_first_and_closing_the_window_ends_all() {
    let mut menu = menu();
    menu.tap(Key::Right).step(1).tap(Key::Space).step(1).tap(Key::H).step(1);
    assert!(menu.tap(Key::Escape).step(1).game().playing.is_some());
    assert!(menu.send(Event::Close).step(1).has_quit());
}

#[test]
fn the_mouse_and_a_gamepad_choose() {
    let mut menu = menu();
    assert_eq!(menu.point_at((499.0, 100.0)).step(1).game().chosen, 0, "it was lying there already");
    assert_eq!(menu.point_at((500.0, 100.0)).step(1).game().chosen, 2);
    assert_eq!(menu.tap(PadButton::Down).step(2).game().chosen, 4);
    assert!(menu.point_at((5.0, 5.0)).tap(MouseButton::Left).step(1).game().playing.is_none());
    assert_eq!(menu.point_at((30.0, 100.0)).tap(MouseButton::Left).step(1).tick().title(), "Breakout");
    assert_eq!(menu.tap(PadButton::Select).step(1).tick().title(), "keyblit");
}

#[test]
fn a_score_made_from_the_menu_is_there_on_the_next_visit() {
    let mut menu = Harness::replay(STAGE.config(), Menu::new, "tests/replays/menu.replay").unwrap();
    menu.assert_golden(golden("menu/replay"));
    assert_eq!(menu.tap(Key::Escape).step(1).game().high_scores, [0, 0, 10, 0, 0]);
}

#[test]
fn a_finger_alone_enters_and_leaves_every_game() {
    let mut menu = menu();
    for (index, entry) in ENTRIES.iter().enumerate() {
        menu.touch(0, card(index).center()).step(3).lift(0).step(3);
        assert!(menu.tick().title().contains(entry.name), "{}", menu.tick().title());
        let size = menu.tick().size();
        let leave = if entry.name == "Sokoban" { size - 20.0 } else { Button::Leave.rect(size).center() };
        assert_eq!(menu.touch(0, leave).step(3).lift(0).step(3).tick().title(), "keyblit");
    }
    assert!(!menu.has_quit());
}

#[test]
fn no_input_breaks_the_menu() -> Result {
    assert!(crate::games::tests::play_at_random(STAGE.config(), Menu::new)? > ENTRIES.len());
    Ok(())
}
