//! Replays and saved data of plays in real windows.

use crate::desktop::Desktop;
use crate::process::Process;

crate::tests! {
    a_play_in_a_window_replays_headless_to_the_same_pixels,
    a_panic_in_a_window_is_recorded_with_its_fresh_seed,
    a_crash_in_a_window_leaves_the_play_beside_the_saves,
    a_crash_leaves_no_play_that_is_unwanted_or_kept_already,
    resuming_hands_over_the_controls,
    a_damaged_save_is_set_aside_with_a_message,
    a_save_that_fails_is_told_to_the_game_and_at_exit,
}

fn a_play_in_a_window_replays_headless_to_the_same_pixels() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    for (saves, args) in [(0, "--max-fps 7"), (1, "--vsync off --follow")] {
        let (mut probe, window) =
            desktop.open(&format!("--scale 2 --animate --record a.replay --screenshot live.png {args}"));
        window.xdotool("mousemove --window @ 41 23 click 1 key s windowsize @ 333 222");
        probe.expect(if saves == 0 { "Scale(3)" } else { "Resize(IVec2(166, 111))" });
        window.xdotool("mousemove --window @ 150 99 click 4 key x q");
        let live = probe.finish(0);
        assert!(live.starts_with(&format!("saves {saves}")), "{live}");

        let follow = if saves == 0 { "" } else { "--follow" };
        let replayed =
            home.headless(&format!("--animate --replay a.replay --screenshot replayed.png {follow}"));
        let events =
            |stdout: &str| stdout.lines().filter(|line| !line.starts_with("heartbeat")).collect::<String>();
        assert_eq!(events(&replayed), events(&live));
        assert_eq!(home.image("replayed.png"), home.image("live.png"));
    }
    assert_eq!(home.image("live.png").width(), 332);
    // The replays pressed S too, and saved only in memory.
    assert!(home.read("probe/saves.save").ends_with("\n\u{2}"));
    assert!(home.headless("").starts_with("saves 0"));
}

fn a_panic_in_a_window_is_recorded_with_its_fresh_seed() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    let (mut probe, window) = desktop.open("--scale 1 --record a.replay");
    window.xdotool("key p");
    probe.fail(101, &["told to panic"]);
    Process::start(&mut home.probe("--headless --replay a.replay")).fail(101, &["told to panic"]);

    Process::start(&mut desktop.probe("--ticks 0 --record b.replay")).finish(0);
    let seed = |name| home.read(name).lines().find(|line| line.starts_with("seed")).unwrap().to_owned();
    assert_ne!(seed("a.replay"), seed("b.replay"));
}

fn a_crash_in_a_window_leaves_the_play_beside_the_saves() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    let path = home.path("probe/crash.replay").display().to_string();
    for (keys, code, cause) in [("s p", 101, "told to panic"), ("e", 1, "told to fail")] {
        let (mut probe, window) = desktop.open("--scale 1");
        window.xdotool(&format!("key {keys}"));
        let live = probe.fail(code, &[cause, &format!("The play so far is in {path}")]);
        let again =
            Process::start(&mut home.probe("--headless --replay probe/crash.replay")).fail(code, &[cause]);
        // The second play has read what the first one saved.
        assert_eq!(again.lines().next(), live.lines().next());
    }
    assert!(home.read("probe/crash-before.replay").contains(" down P\n"));
    assert!(home.read("probe/crash.replay").contains("saved \"saves\""));
}

fn a_crash_leaves_no_play_that_is_unwanted_or_kept_already() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    let (mut probe, window) = desktop.open("--scale 1 --release");
    window.xdotool("key e");
    probe.finish(1);
    home.write("a.replay", "keyblit replay 1\n2 down E\n");
    Process::start(&mut desktop.probe("--replay a.replay")).fail(1, &["told to fail"]);
    assert!(!home.path("probe").exists());

    // What the player adds to a replay is in no file yet.
    home.write("a.replay", "keyblit replay 1\n2 down Q\n");
    let (mut probe, window) = desktop.open("--scale 1 --resume a.replay");
    window.xdotool("key e");
    probe.finish(1);
    Process::start(&mut home.probe("--headless --replay probe/crash.replay")).fail(1, &["told to fail"]);
}

fn resuming_hands_over_the_controls() {
    let desktop = Desktop::new();
    // An hour of play, which ends with a key held and the window closed.
    desktop.home.write("a.replay", "keyblit replay 1\nseed 3\n5 down A\n215999 close\n");
    let (mut probe, window) =
        desktop.open("--scale 2 --resume a.replay --record a.replay --screenshot live.png");
    probe.expect("Close").expect("Up(Key(A))");
    window.xdotool("mousemove --window @ 60 60 key s q");
    probe.finish(0);
    desktop.home.headless("--replay a.replay --screenshot replayed.png");
    assert_eq!(desktop.home.image("replayed.png"), desktop.home.image("live.png"));
    assert!(!desktop.home.path("probe").exists());
}

fn a_damaged_save_is_set_aside_with_a_message() {
    let desktop = Desktop::new();
    std::fs::create_dir(desktop.home.path("probe")).unwrap();
    desktop.home.write("probe/saves.save", "keyblit sav");
    desktop.home.headless("");
    assert_eq!(desktop.home.read("probe/saves.save"), "keyblit sav");

    let mut probe = Process::start(&mut desktop.probe("--ticks 1"));
    assert!(probe.finish(0).starts_with("saves 0"));
    assert!(probe.stderr().contains("saves.save.aside-1"), "{}", probe.stderr());
    assert_eq!(desktop.home.read("probe/saves.save.aside-1"), "keyblit sav");
}

fn a_save_that_fails_is_told_to_the_game_and_at_exit() {
    let desktop = Desktop::new();
    desktop.home.write("probe", "a file where the folder should be");
    let (mut probe, window) = desktop.open("--scale 1");
    window.xdotool("key s");
    probe.expect("SaveFailed");
    window.xdotool("key q");
    probe.fail(1, &["Error: cannot save", "saves.save"]);
}
