use std::fs;

use keyblit::testing::Harness;
use keyblit::{Event, IVec2, Key, PadButton, Random, Result, Stick, Tick, Vec2};

use super::{Watcher, config};

fn watching_everything(_: &mut Tick) -> Result<Watcher<String>> {
    let look = |tick: &mut Tick| {
        let (bits, saved) = (tick.random().bits(), tick.load("best"));
        let window = (tick.size(), tick.focused(), tick.fullscreen(), tick.vsync(), tick.scale());
        let input = (tick.events(), tick.pointer(), tick.text(), tick.stick(Stick::Left));
        format!("{bits} {saved:?} {window:?} {input:?}")
    };
    Ok(Watcher { look, seen: Vec::new() })
}

#[test]
fn a_recording_replays_to_all_that_the_game_saw() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("play.replay");
    let recording = config().with_seed(9).with_args_from(["game", "--record", path.to_str().unwrap()]);
    let mut played = Harness::new(recording, watching_everything).unwrap();
    played.tick().save("best", 3, b"line\n\xff#").unwrap();
    played.restart(watching_everything).unwrap();
    played.step(2).hold(Key::Left).point_at((1.0 / 3.0, -0.1)).type_text("\"ü #").step(1);
    played.tap(PadButton::Start).send(Event::Stick(0, Stick::Left, Vec2::new(0.1, -1.0))).step(1);
    played.send(Event::Resize(IVec2::new(5, 4))).send(Event::Focus(false)).send(Event::Scale(3)).step(3);

    // The file is whole while the game still runs, and its seed comes before the config's.
    let replayed = Harness::replay(config().with_seed(1), watching_everything, &path).unwrap();
    assert_eq!(replayed.game().seen.len(), 7);
    assert_eq!(replayed.game().seen, played.game().seen);
}

#[test]
fn an_event_at_tick_n_is_first_seen_by_update_n() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("walk.replay");
    fs::write(&path, "keyblit replay 1\nseed 7\n12 down Left\n30 up Left\n90 end\n").unwrap();
    let watcher = |_: &mut Tick| Ok(Watcher { look: |tick| tick.held(Key::Left), seen: Vec::new() });
    let mut game = Harness::replay(config(), watcher, &path).unwrap();
    let expected: Vec<bool> = (0..90).map(|tick| (12..30).contains(&tick)).collect();
    assert_eq!(game.game().seen, expected);
    assert_eq!(*game.tick().random(), Random::new(7));
}

#[test]
fn a_replay_can_stop_on_the_way() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("steps.replay");
    fs::write(&path, "keyblit replay 1\nseed 3\n2 down A\n6 text \"a\"\n9 end\n").unwrap();
    let whole = Harness::replay(config(), watching_everything, &path).unwrap();
    let mut game = Harness::start_replay(config(), watching_everything, &path).unwrap();
    assert_eq!(game.step(4).game().seen, whole.game().seen[..4]);
    game.picture();
    assert_eq!(game.finish_replay().unwrap().game().seen, whole.game().seen);
    assert_eq!(game.step(1).finish_replay().unwrap().tick().count(), 10);
}

#[test]
fn a_bad_replay_is_named_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.replay");
    fs::write(&path, "keyblit replay 1\n\n3 down Jump\n").unwrap();
    let message = Harness::replay(config(), watching_everything, &path).unwrap_err().to_string();
    assert!(message.contains("bad.replay: line 3: unknown key or button Jump"), "{message}");
}

#[test]
fn events_with_any_numbers_make_a_replay_that_loads() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("odd.replay");
    let recording = config().with_args_from(["game", "--record", path.to_str().unwrap()]);
    let mut played = Harness::new(recording, watching_everything).unwrap();
    played.point_at((f32::NAN, 0.0)).send(Event::Wheel(Vec2::INFINITY)).send(Event::Density(0));
    played.send(Event::Scale(99)).send(Event::Stick(0, Stick::Left, Vec2::new(1.5, 0.5))).step(1);
    assert!(played.send(Event::Resize(IVec2::new(0, 99_999))).try_step(1).is_err());

    let lines = "0 density 1\n0 scale 64\n0 stick 0 Left 1 0.5\n1 size 1 16384\n2 end\n";
    assert_eq!(fs::read_to_string(&path).unwrap(), format!("keyblit replay 1\nseed 0\n{lines}"));
    assert_eq!(Harness::replay(config(), watching_everything, &path).unwrap().game().seen.len(), 2);
}

#[test]
fn a_recording_of_the_largest_saves_loads() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large.replay");
    let recording = config().with_args_from(["game", "--record", path.to_str().unwrap()]);
    let mut played = Harness::new(recording, watching_everything).unwrap();
    let data = vec![0xff; 64 << 20];
    for name in ["one", "two"] {
        played.tick().save(name, 1, &data).unwrap();
    }
    played.restart(watching_everything).unwrap();
    assert!(path.metadata().unwrap().len() > 512 << 20);

    let mut replayed = Harness::replay(config(), watching_everything, &path).unwrap();
    for name in ["one", "two"] {
        assert!(replayed.tick().load(name).unwrap().bytes() == data);
    }
}
