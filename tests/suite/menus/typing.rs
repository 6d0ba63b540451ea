//! Text fields.

use super::*;

/// With the caret after "Ada".
fn typing() -> Play {
    let mut play = open(every_widget);
    play.press([Key::Down, Key::Down, Key::Down, Key::Enter]);
    play
}

fn shortcut(play: &mut Play, key: Key) -> &mut Play {
    play.hold(Key::ControlLeft).press([key]).release(Key::ControlLeft).step(1)
}

#[test]
fn keys_edit_the_text_and_leave_the_menu_alone() {
    let mut play = typing();
    play.tap(Key::Space).type_text(" ").step(1).tap(Key::S).type_text("sé").step(1);
    assert_eq!((play.focus(), play.values().name.as_str()), ("Name", "Ada sé"));
    play.press([Key::Left, Key::Backspace, Key::Home, Key::Delete]).type_text("I").step(1);
    assert_eq!(play.values().name, "Ida é");
    assert_eq!(play.type_text("0123456789").step(1).values().name, "I0123456da é", "up to 12 characters");

    play.press([Key::Escape]).type_text("x").press([Key::Backspace]);
    assert_eq!(play.values().name, "I0123456da é");
    assert!(play.values().pressed.is_empty(), "Esc only ended the typing");
}

#[test]
fn the_clipboard_cuts_and_pastes_one_line() {
    let mut play = typing();
    play.hold(Key::ShiftLeft).press([Key::Left, Key::Left]).release(Key::ShiftLeft).step(1);
    shortcut(&mut play, Key::X);
    assert_eq!((play.values().name.as_str(), play.clipboard()), ("A", "da"));
    shortcut(play.set_clipboard("Grace\r\nHopper, admiral"), Key::A);
    assert_eq!(shortcut(&mut play, Key::V).values().name, "Grace Hopper");
}

#[test]
fn a_modifier_counts_for_the_keys_before_its_release_in_the_same_tick() {
    let mut play = typing();
    play.set_clipboard("m").hold(Key::ControlLeft).step(1).tap(Key::V).release(Key::ControlLeft).step(2);
    assert_eq!(play.values().name, "Adam");

    play.hold(Key::ShiftLeft).step(1).tap(Key::Left).release(Key::ShiftLeft).step(1);
    assert_eq!(play.type_text("n").step(1).values().name, "Adan");

    play.tap(Key::ControlLeft).tap(Key::A).type_text("a").step(1);
    assert_eq!(play.values().name, "Adana", "Ctrl was up again, so nothing was selected");

    let before = open(every_widget).press([Key::Down, Key::Down]).focus().to_owned();
    play.hold(Key::ShiftLeft).step(1).tap(Key::Tab).release(Key::ShiftLeft).step(1);
    assert_eq!(play.focus(), before);
}

#[test]
fn an_input_method_is_allowed_only_while_typing() {
    let mut play = typing();
    let caret = play.ime_caret().unwrap();
    assert!(play.rect("Name").contains(caret.center()));
    assert_eq!(play.compose("ka").step(1).values().name, "Ada");
    assert!(play.ime_caret().unwrap().x > caret.x);
    assert_eq!(play.compose("").type_text("か").step(1).values().name, "Adaか");
    assert_eq!(play.press([Key::Tab]).focus(), "Jump");
    assert_eq!((play.step(1).ime_caret(), play.game().ui.is_busy()), (None, false));
}

#[test]
fn the_mouse_places_the_caret_selects_and_leaves() {
    let mut play = open(every_widget);
    let (start, end) = (play.near_right("Name", 83.0), play.near_right("Name", 10.0));
    assert_eq!(play.click(start).type_text("L").step(1).values().name, "LAda");
    play.point_at(end).hold(MouseButton::Left).step(1).point_at(start).release(MouseButton::Left).step(1);
    assert_eq!(play.type_text("Bo").step(1).values().name, "Bo");
    let done = play.rect("Done").center();
    play.click(done).type_text("x").step(1);
    assert_eq!((play.values().name.as_str(), play.values().pressed.len()), ("Bo", 1));
}

#[test]
fn a_pad_types_on_the_screens_keyboard() {
    let mut play = open(every_widget);
    play.press([PadButton::Down; 3]).press([PadButton::South, PadButton::Right, PadButton::South]);
    assert_eq!(play.values().name, "Adaw");
    play.assert_golden(golden("keyboard"));
    assert_eq!(play.press([PadButton::East]).focus(), "Name");
    assert!(play.values().pressed.is_empty());
}

#[test]
fn a_finger_types_on_the_screens_keyboard() {
    let mut play = open(every_widget);
    for label in ["Name", "←", " ", "aA", "K", "✓"] {
        let key = play.rect(label).center();
        play.tap_at(key).step(1);
        assert_eq!(play.ime_caret(), None, "it would open a phone's keyboard too");
    }
    assert_eq!((play.values().name.as_str(), play.focus()), ("Ad K", "Name"));
}
