use std::fs;
use std::time::Duration;

use keyblit::testing::Harness;
use keyblit::{Event, Input, Key, MouseButton, PadButton, PointerGrab, Rect, Result, Stick, Tick, Vec2};

use super::{Watcher, config, watch};

#[test]
fn an_amount_is_analogue_where_the_device_is() {
    let trigger = PadButton::RightTrigger;
    let mut game = watch(|tick| tick.amount((Key::Up, PadButton::RightTrigger, PadButton::RightStickUp)));
    game.send(Event::Trigger(1, trigger, 0.25)).step(1);
    game.send(Event::Trigger(1, trigger, 0.75)).hold(Input::Pad(1, trigger)).step(1).tap(Key::Up).step(2);
    game.send(Event::Focus(false)).step(1).send(Event::Stick(0, Stick::Right, Vec2::new(0.5, -0.5))).step(1);
    game.send(Event::Trigger(0, trigger, f32::NAN)).step(1).send(Event::Trigger(0, trigger, 9.0)).step(1);
    game.send(Event::Pad(0, false)).step(1);
    assert_eq!(game.game().seen, [0.25, 0.75, 1.0, 0.75, 0.0, 0.5, 0.5, 1.0, 0.0]);
}

#[test]
fn labels_follow_the_layout() {
    let mut game = watch(|tick| {
        let keys = [Key::W, Key::Semicolon, Key::Minus, Key::Digit1, Key::Numpad7, Key::ShiftLeft, Key::F1];
        format!("{}|{}", keys.map(|key| tick.label(key)).join("|"), tick.label(MouseButton::Left))
    });
    game.step(1).send(Event::Label(Key::W, 'z')).send(Event::Label(Key::Semicolon, 'ö'));
    game.send(Event::Label(Key::Minus, 'ß')).step(1);
    let rest = "1|Num 7|Left Shift|F1|Left Click";
    assert_eq!(game.game().seen, [format!("W|;|-|{rest}"), format!("Z|Ö|ß|{rest}")]);
}

fn copy_and_paste(tick: &mut Tick) -> String {
    if tick.pressed(Key::C) {
        tick.copy("mine");
    }
    if tick.pressed(Key::V) {
        tick.request_paste();
    }
    tick.pasted().to_owned()
}

#[test]
fn the_clipboard_arrives_once_and_only_when_asked_for() {
    let mut game = watch(copy_and_paste);
    game.set_clipboard("a\tb\r\n\0é").step(1).tap(Key::V).step(3).tap(Key::C).tap(Key::V).step(1);
    assert_eq!(game.clipboard(), "mine");
    assert_eq!(game.step(1).game().seen, ["", "", "a\tb\né", "", "", "mine"]);

    game.set_clipboard(&"é".repeat(1_000_000)).tap(Key::V).step(2);
    assert_eq!(game.game().seen[7].chars().count(), 65_536);
}

#[test]
fn unfinished_text_stays_until_it_is_replaced_or_the_field_is_left() {
    let mut game = watch(|tick| {
        if !tick.held(Key::Escape) {
            tick.allow_ime((1.0, 2.0, 1.0, 8.0));
        }
        format!("{}[{}]", tick.text(), tick.composing())
    });
    game.step(1).compose("に").step(2).compose("にほ").step(1).compose("").type_text("日本").step(1);
    assert_eq!(game.ime_caret(), Some(Rect::new(1.0, 2.0, 1.0, 8.0)));
    assert_eq!(game.compose("ご").hold(Key::Escape).step(2).ime_caret(), None);
    assert_eq!(game.game().seen, ["[]", "[に]", "[に]", "[にほ]", "日本[]", "[ご]", "[]"]);
}

#[test]
fn motion_lasts_one_tick_and_a_lost_grab_stays_lost_though_it_is_asked_for_again() {
    let mut game = watch(|tick| {
        tick.set_pointer_grab(PointerGrab::Locked);
        (tick.pointer_grabbed(), tick.locked_motion().x)
    });
    game.send(Event::Motion(Vec2::X)).send(Event::Motion(Vec2::X)).step(1);
    game.send(Event::Grab(false)).step(2).send(Event::Grab(true)).step(1);
    assert_eq!(game.game().seen, [(true, 2.0), (false, 0.0), (false, 0.0), (true, 0.0)]);
}

#[test]
fn rumble_lasts_its_game_time_and_takes_any_numbers() {
    let mut game = watch(|tick| {
        if tick.pressed(Key::A) {
            tick.rumble(0, 1.0, 0.5, Duration::from_millis(50));
            tick.rumble(1, f32::NAN, 7.0, Duration::MAX);
            tick.rumble(2, 1.0, 1.0, Duration::ZERO);
        }
    });
    for _ in 0..3 {
        assert_eq!(game.tap(Key::A).step(1).rumble(2), (0.0, 0.0));
        assert_eq!(game.step(2).rumble(0), (1.0, 0.5));
        assert_eq!([game.step(1).rumble(0), game.rumble(1)], [(0.0, 0.0), (0.0, 1.0)]);
    }
}

fn watching_devices(_: &mut Tick) -> Result<Watcher<String>> {
    let look = |tick: &mut Tick| {
        tick.allow_ime((0.0, 0.0, 1.0, 1.0));
        let text = (copy_and_paste(tick), tick.composing(), tick.label(Key::Q));
        let rest = (tick.amount(PadButton::LeftTrigger), tick.locked_motion(), tick.pointer_grabbed());
        format!("{text:?} {rest:?} {:?}", tick.events())
    };
    Ok(Watcher { look, seen: Vec::new() })
}

#[test]
fn each_new_event_replays_and_only_then_raises_the_version() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("play.replay");
    let record = |play: &dyn Fn(&mut Harness<Watcher<String>>)| {
        let recording = config().with_args_from(["game", "--record", path.to_str().unwrap()]);
        let mut played = Harness::new(recording, watching_devices).unwrap();
        play(played.step(1));
        played.step(3);
        assert_eq!(
            Harness::replay(config(), watching_devices, &path).unwrap().game().seen,
            played.game().seen
        );
        fs::read_to_string(&path).unwrap()
    };
    assert!(record(&|game| _ = game.tap(Key::C).tap(PadButton::StickUp)).starts_with("keyblit replay 1\n"));
    let pasted = record(&|game| _ = game.set_clipboard("\"\n").tap(Key::V));
    assert!(pasted.starts_with("keyblit replay 2\n") && pasted.contains("2 paste \"\\n\"\n"), "{pasted}");
    for event in [
        Event::Trigger(0, PadButton::LeftTrigger, 0.3),
        Event::Label(Key::Q, 'a'),
        Event::Composing('#'),
        Event::ComposingCleared,
        Event::Motion(Vec2::new(0.1, -4.0)),
        Event::Grab(true),
        Event::Down(PadButton::RightStickDown.into()),
    ] {
        assert!(record(&|game| _ = game.send(event)).starts_with("keyblit replay 2\n"), "{event:?}");
    }
}
