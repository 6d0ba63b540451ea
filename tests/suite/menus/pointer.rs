//! The mouse and fingers.

use keyblit::{Event, TouchPhase};

use super::*;

#[test]
fn the_mouse_and_a_finger_work_every_widget_alike() {
    let taps: [fn(&mut Play, Vec2) -> &mut Play; 2] = [Play::click, |play, point| play.tap_at(point).step(1)];
    for tap in taps {
        let mut play = open(every_widget);
        let mut tap = |label, distance| {
            let point = play.near_right(label, distance);
            let values = tap(&mut play, point).values();
            (values.shake, values.volume, values.level, values.pressed.len())
        };
        assert_eq!(tap("Shake", 100.0), (true, 0.5, 0, 0));
        assert_eq!(tap("Volume", 86.0), (true, 0.0, 0, 0));
        assert_eq!(tap("Level", 82.0), (true, 0.0, 2, 0));
        assert_eq!(tap("Level", 8.0), (true, 0.0, 0, 0));
        assert_eq!(tap("Locked", 8.0), (true, 0.0, 0, 0));
        assert_eq!(tap("Done", 8.0), (true, 0.0, 0, 1));
        tap("Jump", 8.0);
        assert_eq!(
            play.press([MouseButton::Right]).values().controls.inputs("jump")[0],
            MouseButton::Right.into()
        );
    }
}

#[test]
fn a_moving_mouse_takes_the_focus_and_a_resting_one_does_not() {
    let mut play = open(every_widget);
    let level = play.rect("Level").center();
    assert_eq!(play.point_at(level).step(1).focus(), "Level");
    assert_eq!(play.press([Key::Down]).step(5).focus(), "Name");
}

#[test]
fn a_press_that_ends_elsewhere_or_is_cancelled_is_no_click() {
    let mut play = open(every_widget);
    let (reset, done) = (play.rect("Reset").center(), play.rect("Done").center());
    play.point_at(reset).hold(MouseButton::Left).step(1).point_at(done).release(MouseButton::Left).step(1);
    play.touch(0, done).step(1).send(Event::Touch(0, TouchPhase::Cancel, done)).step(1);
    play.hold(MouseButton::Left).step(1).send(Event::Focus(false)).step(1);
    assert!(play.values().pressed.is_empty());
}

#[test]
fn a_slider_follows_a_drag_beyond_its_ends() {
    let mut play = open(every_widget);
    let knob = play.near_right("Volume", 60.0);
    play.point_at(knob).hold(MouseButton::Left).step(1).point_at((319.0, 0.0)).step(1);
    assert_eq!(play.values().volume, 1.0);
    play.release(MouseButton::Left).step(1).point_at(knob).step(1);
    assert_eq!(play.values().volume, 1.0);
    assert_eq!(play.touch(0, knob).step(1).touch(0, (0.0, 170.0)).step(1).values().volume, 0.0);
}

#[test]
fn the_wheel_the_bar_and_a_finger_scroll_a_list_and_press_nothing() {
    let mut play = open(long_list);
    let (top, bar) = (play.rect("Slot 1"), play.near_right("Slot 1", -3.0));
    play.point_at(top.center()).send(Event::Wheel(Vec2::new(0.0, -2.0))).step(1);
    assert_eq!(play.rect("Slot 3"), top);

    let low = play.rect("Slot 7").center();
    play.touch(0, low).step(1).touch(0, low - Vec2::Y * 45.0).step(1).lift(0).step(1);
    assert_eq!(play.rect("Slot 6"), top);

    play.point_at(bar).hold(MouseButton::Left).step(1).point_at((bar.x, 179.0)).step(1);
    assert_eq!(play.release(MouseButton::Left).step(1).rect("Slot 26"), top);
    assert_eq!(play.tap_at(top.center()).step(1).values().pressed, ["Slot 26"]);
}

#[test]
fn a_finger_on_a_slider_in_a_list_either_scrolls_or_slides() {
    let mut play = open_with(Ui::new(), (320, 90), every_widget);
    let knob = play.near_right("Volume", 40.0);
    play.touch(0, knob).step(1).touch(0, knob - Vec2::Y * 15.0).step(1).lift(0).step(1);
    assert_eq!((play.shows("Shake"), play.values().volume), (false, 0.5));
    let knob = play.near_right("Volume", 40.0);
    assert_eq!(play.touch(0, knob).step(1).touch(0, knob - Vec2::X * 90.0).step(1).values().volume, 0.0);
}

#[test]
fn a_tap_cancels_a_binding_that_waits() {
    let mut play = open(every_widget);
    let jump = play.rect("Jump").center();
    assert!(play.tap_at(jump).step(1).game().ui.is_busy());
    assert!(!play.touch(0, jump).step(1).lift(0).step(2).game().ui.is_busy());
    assert_eq!(play.values().controls.inputs("jump")[0], Key::Space.into());
}
