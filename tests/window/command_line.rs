//! The flags and failures that need no window.

use keyblit::{Color, Image};

use crate::probe::GROUND;
use crate::process::{Home, Process};

crate::tests! {
    headless_runs_for_the_ticks_or_the_replay_or_not_at_all,
    headless_opens_no_gpu_unless_it_draws,
    a_recording_survives_a_panic,
    a_recording_makes_its_folder,
    resuming_into_the_same_file_loses_nothing,
    bad_input_gets_one_message_and_its_exit_code,
    a_gif_has_the_runs_pictures_and_length,
    the_help_has_the_games_flags_and_the_librarys,
    a_golden_fails_until_blessed_and_without_a_gpu,
    check_names_the_tick_and_the_line_without_a_gpu,
    fingerprints_fail_until_blessed_and_when_the_game_changes,
}

fn headless_runs_for_the_ticks_or_the_replay_or_not_at_all() {
    let home = Home::new();
    home.write("a.replay", "keyblit replay 1\n2 pointer 9 9\n2 down A\n");
    let stdout = home.headless("--stats --screenshot 0.png");
    assert_eq!(stdout, "saves 0\nticks=0 frames=1 draw_calls=1 quads=2\nexit after 0\n");
    assert!(home.headless("--replay a.replay --screenshot 3.png").ends_with("exit after 3\n"));
    assert!(home.headless("--replay a.replay --ticks 2 --screenshot 2.png").ends_with("exit after 2\n"));
    assert_eq!(home.image("0.png").pixel((79, 59)), Some(Color::WHITE));
    assert_eq!(home.image("2.png").pixel((9, 9)), Some(GROUND));
    assert_ne!(home.image("3.png").pixel((9, 9)), Some(GROUND));
}

fn headless_opens_no_gpu_unless_it_draws() {
    let home = Home::new();
    let without_gpu = |args| Process::start(home.probe(args).env("WGPU_BACKEND", "none"));
    without_gpu("--headless --ticks 9").finish(0);
    without_gpu("--headless --screenshot a.png").fail(1, &["no graphics adapter", "WGPU_BACKEND"]);
    assert!(!home.path("a.png").exists());
}

fn a_recording_survives_a_panic() {
    let home = Home::new();
    home.write("a.replay", "keyblit replay 1\n40 down p\n99 end\n");
    Process::start(&mut home.probe("--headless --seed 4 --replay a.replay --record b.replay")).finish(101);
    assert_eq!(home.read("b.replay"), "keyblit replay 1\nseed 4\n40 down P\n41 end\n");
    assert!(!home.path("probe").exists(), "a headless run leaves no crash.replay");
}

fn a_recording_makes_its_folder() {
    let home = Home::new();
    home.headless("--ticks 2 --record tests/replays/a.replay");
    assert_eq!(home.read("tests/replays/a.replay"), "keyblit replay 1\nseed 0\n2 end\n");
}

fn resuming_into_the_same_file_loses_nothing() {
    let home = Home::new();
    let play = "keyblit replay 1\nseed 0\nresumed 20\n4 down P\n8 down A\n20 end\n";
    home.write("a.replay", play);
    Process::start(&mut home.probe("--headless --resume a.replay --record a.replay")).finish(101);
    assert_eq!(home.read("a.replay"), play);
}

fn bad_input_gets_one_message_and_its_exit_code() {
    let home = Home::new();
    home.write("bad.replay", "keyblit replay 1\n5 down Lefty\n");
    let cases = [
        ("--vsync maybe", 2, "--vsync"),
        ("--delay soon", 2, "'soon' for '--delay'"),
        ("--replay a --record a", 2, "the same file"),
        ("--headless --screenshot no/a.png", 1, "cannot write no/a.png"),
        ("--headless --gif .", 1, "cannot write ."),
        ("--headless --record bad.replay/a", 1, "cannot record to bad.replay/a"),
        ("--replay missing.replay", 1, "cannot read missing.replay"),
        ("--replay bad.replay", 1, "bad.replay: line 2: unknown key"),
        #[cfg(target_os = "linux")]
        ("", 1, "there is no display"),
    ];
    for (args, code, cause) in cases {
        let stdout = Process::start(&mut home.probe(args)).fail(code, &[cause]);
        assert_eq!(stdout, "", "the game must not start with {args}");
    }

    home.write("e.replay", "keyblit replay 1\n3 down E\n");
    let stdout = Process::start(&mut home.probe("--headless --replay e.replay")).fail(1, &["told to fail"]);
    assert!(!stdout.contains("exit after"));
    home.write("huge.replay", "keyblit replay 1\n0 size 16384 16384\n0 density 64\n");
    Process::start(&mut home.probe("--headless --replay huge.replay --stats")).fail(1, &["1048576"]);
}

fn the_help_has_the_games_flags_and_the_librarys() {
    let help = Home::new().headless("--help");
    let flags = "delay fullscreen windowed scale vsync max-fps seed headless ticks screenshot record replay \
                 resume gif check fingerprints stats";
    for flag in flags.split(' ') {
        assert!(help.contains(&format!("--{flag} ")), "no --{flag} in {help}");
    }
}

fn a_golden_fails_until_blessed_and_without_a_gpu() {
    let home = Home::new();
    let test = |variable, value| {
        Process::start(home.probe("--golden new/a.png").env_remove("KEYBLIT_BLESS").env(variable, value))
    };
    test("KEYBLIT_BLESS", "0").fail(101, &["new/a.png", "new/a.actual.png", "KEYBLIT_BLESS=1", "probe.rs"]);
    let actual = home.image("new/a.actual.png");
    test("KEYBLIT_BLESS", "1").finish(0);
    assert_eq!(home.image("new/a.png"), actual);
    assert!(!home.path("new/a.actual.png").exists());
    test("KEYBLIT_BLESS", "0").finish(0);
    test("WGPU_BACKEND", "none").fail(101, &["no graphics adapter"]);
}

fn check_names_the_tick_and_the_line_without_a_gpu() {
    let home = Home::new();
    let check = |key: &str| {
        home.write("a.replay", &format!("keyblit replay 1\n2 down A\n7 down {key}\n20 end\n"));
        Process::start(home.probe("--check --replay a.replay").env("WGPU_BACKEND", "none"))
    };
    assert_eq!(check("B").finish(0), "checked 20 ticks: no drawing differs\n");
    check("H").fail(1, &["differ at tick 7, first in what ", "probe.rs:"]);
    check("Q").fail(1, &["abandons the replay: it quits at tick 7"]);
    check("E").fail(1, &["failed at tick 7: the probe was told to fail"]);
}

fn fingerprints_fail_until_blessed_and_when_the_game_changes() {
    let home = Home::new();
    let check = |bless, args| {
        let mut probe = home.probe(&format!("--fingerprints new/a.fingerprints {args}"));
        Process::start(probe.env("KEYBLIT_BLESS", bless).env("WGPU_BACKEND", "none"))
    };
    home.write("a.replay", "keyblit replay 1\n6 down A\n9 end\n");
    check("0", "--ticks 9").fail(1, &["new/a.fingerprints", "KEYBLIT_BLESS=1"]);
    check("1", "--ticks 9").finish(0);
    check("0", "--ticks 9").finish(0);
    check("0", "--replay a.replay").fail(1, &["first differs at tick 6"]);
    check("0", "--ticks 4").fail(1, &["the play has 4 ticks, but there are 9"]);
}

/// The last picture of a GIF, and the delay of each.
fn watch_gif(home: &Home) -> (Image, Vec<u16>) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(std::fs::File::open(home.path("a.gif")).unwrap()).unwrap();
    let (mut shown, mut delays) = (Image::new(80, 60, Color::BLACK).unwrap(), Vec::new());
    for frame in decoder.into_iter().map(Result::unwrap) {
        for (index, rgba) in (0..).zip(frame.buffer.chunks(4)) {
            let (x, y) = (frame.left + index % frame.width, frame.top + index / frame.width);
            shown.set_pixel((x.into(), y.into()), Color::rgb(rgba[0], rgba[1], rgba[2]));
        }
        delays.push(frame.delay);
    }
    (shown, delays)
}

fn a_gif_has_the_runs_pictures_and_length() {
    let home = Home::new();
    home.headless("--animate --ticks 60 --gif a.gif --screenshot last.png");
    // Every second tick for one second, then the last picture.
    let expected = (home.image("last.png"), [[3, 3, 4].repeat(10), vec![2]].concat());
    assert_eq!(watch_gif(&home), expected);

    home.write("a.replay", "keyblit replay 1\n60 down P\n");
    Process::start(&mut home.probe("--headless --animate --replay a.replay --gif a.gif")).finish(101);
    assert_eq!(watch_gif(&home), expected, "the film must run up to the panic");
}
