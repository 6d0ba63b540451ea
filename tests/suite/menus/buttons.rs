//! The keyboard and the pad: focus, repeat and rebinding.

use keyblit::Event;
use keyblit::ui::{Command, Navigation};

use super::*;

#[test]
fn keys_and_a_pad_work_every_widget_alike() {
    let keys = [Key::Down, Key::Left, Key::Right, Key::Enter, Key::Escape].map(Input::from);
    let pad = [PadButton::StickDown, PadButton::Left, PadButton::Right, PadButton::South, PadButton::East];
    for [down, left, right, accept, back] in [keys, pad.map(Input::from)] {
        let mut play = open(every_widget);
        assert!(play.press([accept]).values().shake);
        assert_eq!(play.press([down, right, right, right, right]).values().volume, 0.9);
        assert_eq!(play.press([right, right, left]).values().volume, 0.9, "it stops at the end");
        assert_eq!(play.press([down, left]).values().level, 2);
        assert_eq!(play.press([right, accept]).values().level, 1);
        assert_eq!(play.press([down, down, down]).focus(), "Reset", "past what is disabled");
        assert_eq!(play.press([accept, right, accept, back]).values().pressed, ["Reset", "Done", "back"]);
        assert_eq!(play.press([down]).focus(), "Shake");
    }
}

#[test]
fn a_held_key_or_button_repeats_but_does_not_press_twice() {
    let mut play = open(long_list);
    assert_eq!(play.hold(PadButton::Down).step(20).focus(), "Slot 2");
    assert_eq!(play.step(1).focus(), "Slot 3");
    assert_eq!(play.step(8).focus(), "Slot 5");
    assert_eq!(play.release(PadButton::Down).step(30).focus(), "Slot 5");

    assert_eq!(play.hold(Key::Up).step(1).send(Event::Repeat(Key::Up)).step(1).focus(), "Slot 3");
    play.hold(Key::Enter).step(1).send(Event::Repeat(Key::Enter)).step(30);
    assert_eq!(play.values().pressed, ["Slot 3"]);
}

#[test]
fn the_focus_keeps_its_column_in_a_grid_and_tab_goes_in_order() {
    let mut play = open(|menu, _, values| {
        for labels in [["a", "b", "c"], ["d", "e", "f"]] {
            menu.row(|menu| labels.map(|label| values.button(menu, label)));
        }
    });
    assert_eq!(play.press([Key::Right, Key::Down]).focus(), "e");
    assert_eq!(play.press([Key::Right, Key::Right, Key::Down]).focus(), "c");
    assert_eq!(play.press([Key::Tab]).focus(), "d");
    assert_eq!(play.hold(Key::ShiftLeft).press([Key::Tab, Key::Tab]).focus(), "b");
}

#[test]
fn a_list_scrolls_to_its_focus() {
    let mut play = open(long_list);
    assert!(play.shows("Slot 5") && !play.shows("Slot 6"));
    assert_eq!(play.press([Key::Down; 5]).focus(), "Slot 6");
    assert!(play.shows("Slot 6") && !play.shows("Slot 1"));
    assert_eq!(play.press([PadButton::RightBumper]).focus(), "Slot 10");
    assert_eq!(play.press([Key::PageDown; 5]).press([Key::Down]).focus(), "Done");
    assert_eq!(play.press([Key::Down]).focus(), "Slot 1");
    assert!(play.shows("Slot 1"));
}

#[test]
fn a_page_that_is_too_tall_scrolls() {
    let mut play = open_with(Ui::new(), (320, 90), every_widget);
    assert!(!play.shows("Reset"));
    assert_eq!(play.press([Key::Up]).rect("Reset").height, 13.0);
    assert!(play.rect("Reset").bottom() < 90.0 && !play.shows("Shake"));
}

#[test]
fn going_back_finds_the_focus_where_it_was_left() {
    let mut play = open(|menu, _, values| match values.page {
        0 => {
            values.button(menu, "Play");
            values.page += usize::from(menu.button("Erase"));
        }
        _ => {
            values.button(menu, "Yes");
            menu.start_here();
            values.button(menu, "No");
            values.button(menu, "Help");
            values.page -= usize::from(menu.back());
        }
    });
    assert_eq!(play.press([Key::Down, Key::Enter]).step(1).focus(), "No");
    assert_eq!(play.press([Key::Up, Key::Escape]).step(1).focus(), "Erase");
    assert!(play.values().pressed.is_empty());
}

#[test]
fn the_focus_stays_when_a_label_changes_or_a_widget_appears() {
    let mut play = open(|menu, _, values| {
        if values.shake {
            values.button(menu, "Continue");
        }
        values.button(menu, "Play");
        values.level += usize::from(menu.button(format_args!("Level {}", values.level)));
    });
    assert_eq!(play.press([Key::Down, Key::Enter, Key::Enter]).step(2).focus(), "Level 2");
    play.game_mut().values.shake = true;
    assert_eq!(play.step(1).focus(), "Level 2");
}

#[test]
fn a_widget_whose_label_changes_at_every_tick_still_works() {
    let mut play = open(|menu, tick, values| {
        values.level += usize::from(menu.button(format_args!("Go on ({})", tick.count())));
        menu.text_field(tick.count(), &mut values.name, 12);
    });
    assert_eq!(play.press([Key::Enter]).step(3).press([Key::Enter]).step(3).values().level, 2);
    assert_eq!(play.press([Key::Down, Key::Enter]).type_text("m").step(2).values().name, "Adam");
}

#[test]
fn a_menu_takes_no_input_as_it_opens_and_shows_only_while_it_is_declared() {
    let mut play = open(every_widget);
    let first = play.picture();
    play.press([Key::Down]).game_mut().is_open = false;
    assert_eq!(play.step(1).picture().pixel((160, 90)), Some(Color::hex(0x33507a)));
    play.game_mut().is_open = true;
    assert_eq!(play.press([Key::Escape]).picture(), first);
    assert!(play.values().pressed.is_empty());
}

#[test]
fn a_closed_menu_is_gone_at_once_and_opens_afresh_in_the_next_tick() {
    let mut play = open(every_widget);
    play.press([Key::Down]).game_mut().ui.close();
    assert_eq!(play.picture().pixel((160, 90)), Some(Color::hex(0x33507a)));
    assert_eq!(play.press([Key::Escape]).focus(), "Shake");
    assert!(play.values().pressed.is_empty());
}

#[test]
fn a_binding_takes_the_next_press_which_does_nothing_else() {
    let jump = |play: &Play| play.values().controls.inputs("jump").to_vec();
    let mut play = open(every_widget);
    assert!(play.press([Key::Down; 4]).press([Key::Enter]).game().ui.is_busy());
    play.hold(Key::Up).step(1).send(Event::Repeat(Key::Up)).step(1).release(Key::Up);
    assert_eq!((play.focus(), jump(&play)), ("Jump", vec![Key::Up.into(), PadButton::South.into()]));

    play.press([PadButton::South, PadButton::East]);
    assert_eq!(jump(&play), [Key::Up.into(), PadButton::East.into()]);

    play.press([Key::Enter, Key::Escape, Key::Q]);
    play.press([Key::Enter]).step(250).press([Key::Q]);
    assert_eq!(jump(&play)[0], Key::Up.into(), "Esc and five seconds cancel");
    assert!(play.values().pressed.is_empty() && !play.game().ui.is_busy());
}

#[test]
fn navigation_can_belong_to_one_player() {
    let second = |button| Input::Pad(1, button);
    let navigation = Navigation::none().with_inputs(Command::Down, second(PadButton::Down));
    let mut play = open_with(Ui::new().with_navigation(navigation), (320, 180), long_list);
    let slot = play.rect("Slot 4").center();
    assert_eq!(play.press([Key::Down]).press([PadButton::Down]).click(slot).focus(), "Slot 1");
    assert_eq!(play.hold(second(PadButton::Down)).step(60).focus(), "Slot 2");
}

#[test]
fn navigation_takes_an_actions_inputs_in_place_of_its_own() {
    let keys = vec![Key::J, Key::K];
    let controls = keyblit::controls::Controls::new().with("down", (&keys, &[PadButton::North]));
    let navigation = Navigation::default().with_inputs(Command::Down, controls.inputs("down"));
    let mut play = open_with(Ui::new().with_navigation(navigation), (320, 180), long_list);
    assert_eq!(play.press([Key::Down]).focus(), "Slot 1");
    assert_eq!(play.press([Key::J, Key::K]).press([PadButton::North]).focus(), "Slot 4");
}
