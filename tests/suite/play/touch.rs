use std::fs;
use std::path::Path;

use keyblit::TouchPhase::{Cancel, Down, Move, Up};
use keyblit::testing::Harness;
use keyblit::{Event, Input, Key, MouseButton, Result, Tick, Touch, TouchPhase, Vec2};

use super::{Watcher, config, watch};

const LEFT: Input = Input::Mouse(MouseButton::Left);

fn touch(finger: u8, phase: TouchPhase, x: f32) -> Event {
    Event::Touch(finger, phase, Vec2::new(x, 0.0))
}

fn pointer(x: f32) -> Event {
    Event::Pointer(Vec2::new(x, 0.0))
}

/// Each finger's number, start, position and motion, with P for pressed, R for released and C for cancelled.
fn fingers(tick: &mut Tick) -> String {
    let describe = |touch: &Touch| {
        let states = [('P', touch.pressed()), ('R', touch.released()), ('C', touch.cancelled())];
        let states: String = states.into_iter().filter_map(|(letter, on)| on.then_some(letter)).collect();
        format!("{}{states}:{}>{}{:+}", touch.finger(), touch.start().x, touch.position().x, touch.motion().x)
    };
    tick.touches().iter().map(describe).collect::<Vec<_>>().join(" ")
}

fn watching_events(_: &mut Tick) -> Result<Watcher<Vec<Event>>> {
    Ok(Watcher { look: |tick| tick.events().to_vec(), seen: Vec::new() })
}

fn recording(path: &Path) -> Harness<Watcher<Vec<Event>>> {
    let config = config().with_args_from(["game", "--record", path.to_str().unwrap()]);
    Harness::new(config, watching_events).unwrap()
}

#[test]
fn several_fingers_are_followed_from_down_to_up() {
    let mut game = watch(fingers);
    game.touch(0, (1.0, 0.0)).step(1).touch(1, (5.0, 0.0)).touch(0, (3.0, 0.0)).step(2);
    game.touch(1, (4.0, 0.0)).lift(0).step(2);
    let both = ["0:1>3+2 1P:5>5+0", "0:1>3+0 1:5>5+0", "0R:1>3+0 1:5>4-1"];
    assert_eq!(game.game().seen, [&["0P:1>1+0"][..], &both, &["1:5>4+0"]].concat());
}

#[test]
fn taps_within_one_tick_are_all_seen_once() {
    let mut game = watch(fingers);
    game.tap_at((1.0, 0.0)).tap_at((2.0, 0.0)).touch(0, (3.0, 0.0)).tap_at((4.0, 0.0)).step(2);
    assert_eq!(game.game().seen, ["0PR:1>1+0 0PR:2>2+0 0P:3>3+0 1PR:4>4+0", "0:3>3+0"]);
}

#[test]
fn only_the_first_finger_is_the_pointer_and_the_left_button() {
    let mut game = Harness::new(config(), watching_events).unwrap();
    game.touch(3, (1.0, 0.0)).touch(0, (5.0, 0.0)).step(1).touch(0, (6.0, 0.0)).touch(3, (2.0, 0.0)).step(1);
    game.lift(3).touch(0, (7.0, 0.0)).step(1).lift(0).step(1);
    let seen = &game.game().seen;
    assert_eq!(seen[0], [touch(3, Down, 1.0), pointer(1.0), Event::Down(LEFT), touch(0, Down, 5.0)]);
    assert_eq!(seen[1], [touch(0, Move, 6.0), touch(3, Move, 2.0), pointer(2.0)]);
    assert_eq!(seen[2], [touch(3, Up, 2.0), Event::Up(LEFT), touch(0, Move, 7.0)]);
    assert_eq!(seen[3], [touch(0, Up, 7.0)]);
}

#[test]
fn losing_focus_cancels_each_finger_once() {
    let mut game = watch(|tick| (fingers(tick), tick.released(LEFT)));
    game.touch(0, (1.0, 0.0)).touch(1, (2.0, 0.0)).step(1).send(Event::Focus(false)).step(1);
    game.send(touch(0, Move, 3.0)).send(touch(0, Up, 3.0)).send(touch(1, Cancel, 0.0)).step(1);
    assert_eq!(game.game().seen[1..], [("0RC:1>1+0 1RC:2>2+0".into(), true), (String::new(), false)]);
    assert_eq!(game.tick().pointer().x, 1.0);
}

#[test]
fn a_recording_is_version_1_until_a_finger_comes_and_replays_its_clicks_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("play.replay");
    let mut played = recording(&path);
    played.tap(Key::A).send(touch(0, Move, f32::NAN)).step(1);
    assert_eq!(fs::read_to_string(&path).unwrap(), "keyblit replay 1\nseed 0\n0 down A\n0 up A\n1 end\n");

    played.touch(0, (1.5, 2.0)).step(1).touch(0, (3.0, -4.0)).lift(0).step(1);
    let lines = "1 touch 0 down 1.5 2\n2 touch 0 move 3 -4\n2 touch 0 up 3 -4\n3 end\n";
    let expected = format!("keyblit replay 2\nseed 0\n0 down A\n0 up A\n{lines}");
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);
    let replayed = Harness::replay(config(), watching_events, &path).unwrap();
    assert_eq!(replayed.game().seen, played.game().seen);
    assert_eq!(replayed.game().seen.concat().iter().filter(|&&event| event == Event::Down(LEFT)).count(), 1);
}

#[test]
fn a_resumed_recording_has_the_version_that_its_lines_need() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("play.replay");
    let name = path.to_str().unwrap();
    for (line, version) in [("0 touch 0 down 1 2", 2), ("0 down A", 1)] {
        fs::write(&path, format!("keyblit replay 2\nseed 0\n{line}\n1 end\n")).unwrap();
        let config = config().with_args_from(["game", "--resume", name, "--record", name]);
        Harness::new(config, watching_events).unwrap().step(2);
        let expected = format!("keyblit replay {version}\nseed 0\nresumed 1\n{line}\n2 end\n");
        assert_eq!(fs::read_to_string(&path).unwrap(), expected);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_recording_into_a_pipe_raises_its_version_on_the_way() {
    use std::os::fd::AsRawFd;

    let (reader, writer) = std::io::pipe().unwrap();
    let mut played = recording(Path::new(&format!("/dev/fd/{}", writer.as_raw_fd())));
    let seen = played.step(1).tap_at((1.0, 2.0)).step(1).touch(0, (3.0, 4.0)).step(1).game().seen.clone();
    drop((played, writer));
    let text = std::io::read_to_string(reader).unwrap();
    let lines = "1 touch 0 down 1 2\n1 touch 0 up 1 2\n2 touch 0 down 3 4\n3 end\n";
    assert_eq!(text, format!("keyblit replay 1\nseed 0\nkeyblit replay 2\n{lines}"));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("piped.replay");
    fs::write(&path, text).unwrap();
    assert_eq!(Harness::replay(config(), watching_events, &path).unwrap().game().seen, seen);
}
