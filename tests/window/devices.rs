//! What a game gets only by asking, in real windows. `wishes.rs` has the keys that ask.

use crate::desktop::{Desktop, Window};
use crate::process::{Process, wait};

crate::tests! {
    the_clipboard_reaches_another_program_when_it_asks_and_replays,
    labels_come_when_asked_for_and_follow_a_change_of_layout,
    a_locked_pointer_stands_still_and_gives_motion,
    a_confined_pointer_is_let_go_with_the_focus,
    an_input_method_takes_keys_only_while_it_is_allowed,
    the_window_has_the_games_icon,
}

const PASTED: &str = "Paste('n')\nPaste('é')\nPaste('\\n')\nPaste('日')\nPaste('本')\n";

/// Presses a key, and waits until the window has done what the probe asks at it.
#[track_caller]
fn press(probe: &mut Process, window: &Window, key: &str) {
    window.xdotool(&format!("key {key}"));
    probe.expect(&format!("Up(Key({key}))")).expect("heartbeat").expect("heartbeat");
}

fn the_clipboard_reaches_another_program_when_it_asks_and_replays() {
    let desktop = Desktop::new();
    let (mut copier, window) = desktop.open("--scale 1");
    window.xdotool("key F1 F2");
    copier.expect(PASTED);
    window.xdotool("set_window --name Copier @");

    let (mut paster, window) = desktop.open("--scale 1 --record paste.replay");
    press(&mut paster, &window, "F7");
    assert!(!paster.stdout().contains("Paste"));
    window.xdotool("key F2");
    paster.expect(PASTED);
    window.xdotool("key q");
    paster.finish(0);

    // The clipboard has the text still, so a replay that asked for it would get it twice.
    let replayed = Process::start(&mut desktop.probe("--replay paste.replay")).finish(0);
    assert_eq!(replayed.matches(PASTED).count(), 1, "{replayed}");
}

fn labels_come_when_asked_for_and_follow_a_change_of_layout() {
    let desktop = Desktop::new();
    desktop.set_keyboard_layout("fr");
    let (mut probe, window) = desktop.open("--scale 1");
    // X's code for the key that a US layout calls W.
    window.xdotool("key 25");
    press(&mut probe, &window, "F7");
    assert!(!probe.stdout().contains("Label"));

    window.xdotool("key F3");
    probe.expect("Label(Q, 'a')").expect("Label(BracketLeft, '^')");
    assert!(probe.stdout().contains("Label(W, 'z')") && !probe.stdout().contains("Label(E"));

    desktop.set_keyboard_layout("de");
    window.xdotool("key 25");
    probe.expect("Label(W, 'w')").expect("Label(Y, 'z')");
}

fn a_locked_pointer_stands_still_and_gives_motion() {
    let desktop = Desktop::new();
    let (mut probe, window) = desktop.open("--scale 2");
    window.xdotool("mousemove --window @ 20 30 mousemove_relative 2 2");
    probe.expect("Pointer(Vec2(11.0, 16.0))");
    let place = desktop.xdotool("getmouselocation");

    press(&mut probe, &window, "F9");
    window.xdotool("mousemove_relative -- 900 -3");
    probe.expect("Motion(");
    window.xdotool("mousedown 1 mousemove_relative 0 5 mouseup 1");
    probe.expect("Motion(");
    press(&mut probe, &window, "F7");
    assert_eq!(desktop.xdotool("getmouselocation"), place);
    window.xdotool("mousemove_relative 2 0");
    probe.expect("Pointer(Vec2(12.0, 16.0))");

    let stdout = probe.stdout();
    let moves = stdout.lines().filter(|line| line.starts_with("Pointer") || line.starts_with("Motion"));
    let moves: Vec<_> = moves.skip_while(|line| !line.contains("11.0")).skip(1).collect();
    assert_eq!(moves, ["Motion(Vec2(900.0, -3.0))", "Motion(Vec2(0.0, 5.0))", "Pointer(Vec2(12.0, 16.0))"]);
}

fn a_confined_pointer_is_let_go_with_the_focus() {
    let desktop = Desktop::new();
    let (mut probe, window) = desktop.open("--scale 2");
    press(&mut probe, &window, "F8");
    window.xdotool("mousemove_relative 900 900");
    probe.expect("Pointer(Vec2(79.5, 59.5))");

    window.xdotool("windowminimize @");
    probe.expect("Focus(false)").expect("Grab(false)");
    window.xdotool("windowactivate @");
    probe.expect("Grab(true)");
    assert!(!probe.stdout().contains("Motion"));
}

/// With no other input method, Xlib's own combines dead keys.
fn an_input_method_takes_keys_only_while_it_is_allowed() {
    let desktop = Desktop::new();
    desktop.set_keyboard_layout("de");
    let mut command = desktop.probe("--scale 1");
    let (mut probe, window) = desktop.open_command(command.env("LC_ALL", "C.UTF-8").env_remove("XMODIFIERS"));
    for presses_seen in [0, 1] {
        press(&mut probe, &window, "F6");
        // X's codes for the acute accent and A. winit takes in a change at the first event after it.
        window.xdotool("key Home 21 38");
        probe.expect("Text('á')");
        assert_eq!(probe.stdout().matches("Down(Key(Equal))").count(), presses_seen);
    }
}

fn the_window_has_the_games_icon() {
    let desktop = Desktop::new();
    let (_probe, window) = desktop.open("--scale 1");
    window.xdotool("key F10");
    wait(|| {
        let icon = desktop.command("xprop", "-name Probe -len 64 32x _NET_WM_ICON").output().unwrap();
        let icon = String::from_utf8_lossy(&icon.stdout).into_owned();
        icon.contains("0x80, 0x80, 0xff010203").then_some(()).ok_or(icon)
    });
}
