use keyblit::{Event, Input, Key, MouseButton, PadButton, Stick, Tick, Vec2};

use super::watch;

/// P for pressed, H for held and R for released.
fn space(tick: &mut Tick) -> String {
    let states =
        [('P', tick.pressed(Key::Space)), ('H', tick.held(Key::Space)), ('R', tick.released(Key::Space))];
    states.into_iter().filter_map(|(letter, on)| on.then_some(letter)).collect()
}

#[test]
fn a_press_reaches_one_tick_after_a_frame_of_none_or_in_one_of_three() {
    let mut game = watch(space);
    game.hold(Key::Space).step(0).draw().unwrap();
    game.step(3).release(Key::Space).step(2);
    assert_eq!(game.game().seen, ["PH", "H", "H", "R", ""]);
}

#[test]
fn a_quick_tap_is_both_pressed_and_released() {
    assert_eq!(watch(space).tap(Key::Space).step(2).game().seen, ["PHR", ""]);
}

#[test]
fn losing_focus_releases_a_key_once() {
    let mut game = watch(space);
    game.hold(Key::Space).step(1).send(Event::Focus(false)).step(1);
    assert!(!game.tick().focused());
    game.send(Event::Focus(true)).release(Key::Space).step(1);
    assert_eq!(game.game().seen, ["PH", "R", ""]);
}

#[test]
fn auto_repeat_is_not_a_press() {
    let mut game = watch(|tick| (tick.pressed(Key::A), tick.repeated(Key::A)));
    game.hold(Key::A).step(2).send(Event::Repeat(Key::A)).hold(Key::A).step(1);
    assert_eq!(game.game().seen, [(true, true), (false, false), (false, true)]);
}

#[test]
fn any_input_of_a_binding_counts() {
    let mut game =
        watch(|tick| tick.axis([Key::Left, Key::A], (Key::Right, MouseButton::Left, PadButton::Right)));
    game.hold(Key::A).step(1).hold(Input::Pad(3, PadButton::Right)).step(1).release(Key::A).step(1);
    assert_eq!(game.game().seen, [-1.0, 0.0, 1.0]);
}

#[test]
fn a_borrowed_vec_or_array_is_a_binding() {
    let (left, right) = (Vec::from([Input::from(Key::Left), PadButton::Left.into()]), &[Key::Right, Key::D]);
    let mut game = watch(|_| ());
    assert_eq!(game.hold(PadButton::Left).step(1).tick().axis(&left, right), -1.0);
    assert_eq!(game.release(PadButton::Left).hold(Key::D).step(1).tick().axis(&left, right), 1.0);
}

#[test]
fn text_and_wheel_last_one_tick_and_the_pointer_stays() {
    let mut game = watch(|tick| (tick.text().to_owned(), tick.wheel().y, tick.pointer().x));
    game.type_text("é!").send(Event::Wheel(Vec2::Y)).send(Event::Wheel(Vec2::Y));
    game.point_at((2.5, 0.0)).step(2);
    assert_eq!(game.game().seen, [("é!".into(), 2.0, 2.5), (String::new(), 0.0, 2.5)]);
}

#[test]
fn unplugging_a_pad_lets_go_of_its_buttons_and_sticks_only() {
    let mut game = watch(|tick| tick.events().to_vec());
    let south = |pad| Input::Pad(pad, PadButton::South);
    game.hold(PadButton::South).hold(south(1));
    game.send(Event::Stick(0, Stick::Left, Vec2::new(0.5, 0.0))).send(Event::Stick(
        1,
        Stick::Left,
        Vec2::NEG_Y,
    ));
    assert_eq!(game.step(1).tick().stick(Stick::Left), Vec2::NEG_Y);

    game.send(Event::Pad(1, false)).step(1);
    assert_eq!(game.game().seen[1], [Event::Up(south(1)), Event::Pad(1, false)]);
    assert_eq!(game.tick().stick(Stick::Left), Vec2::new(0.5, 0.0));
    assert_eq!(game.tick().pads().collect::<Vec<_>>(), [0]);
    assert!(game.tick().held(south(0)) && !game.tick().held(south(1)));
}

#[test]
fn closing_ends_the_game_unless_it_is_refused() {
    let mut game = watch(|tick| {
        if tick.quitting() && tick.count() == 0 {
            tick.keep_open();
        }
    });
    assert!(!game.send(Event::Close).step(2).has_quit());
    assert!(game.send(Event::Close).step(9).has_quit());
    assert_eq!(game.tick().count(), 3);
}
