//! Every way that a run can end reaches `Game::exit`, unless an update failed.

use std::time::{Duration, Instant};

use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGSTOP, SIGTERM};

use crate::desktop::Desktop;
use crate::process::{Home, Process};

crate::tests! {
    a_signal_lets_the_game_save_and_then_ends_it,
    a_signal_ends_a_headless_run_with_whole_files,
    a_tick_that_hangs_gets_two_seconds,
    a_second_signal_ends_the_game_and_an_echo_does_not,
    signals_that_are_spoken_for_are_left_alone,
    signals_kill_outright_outside_a_run_and_for_a_game_that_opts_out,
    the_game_saves_when_the_x_server_is_lost,
    only_a_failed_update_keeps_the_game_from_saving,
    quitting_before_the_replay_ends_is_a_warning,
}

const FOR_EVER: &str = "--headless --ticks 999999999999";

/// The tick at which the game said that it exits.
fn last_tick(stdout: &str) -> &str {
    stdout.split_once("exit after ").expect("the game did not exit").1.trim()
}

fn assert_saved(home: &Home, stdout: &str) {
    assert_eq!(home.read("probe/count.save").lines().last(), Some(last_tick(stdout)));
}

fn a_signal_lets_the_game_save_and_then_ends_it() {
    let desktop = Desktop::new();
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        let mut game = Process::start(&mut desktop.diarist("", "--scale 1"));
        let stdout = game.expect("playing").signal(signal).die_by(signal);
        assert_saved(&desktop.home, &stdout);
    }
}

fn a_signal_ends_a_headless_run_with_whole_files() {
    let home = Home::new();
    let args = format!("{FOR_EVER} --record a.replay --gif a.gif --screenshot a.png");
    let stdout = Process::start(&mut home.diarist("", &args)).expect("playing").signal(SIGINT).die_by(SIGINT);
    assert!(home.read("a.replay").ends_with(&format!("\n{} end\n", last_tick(&stdout))));
    assert_eq!(home.image("a.png").width(), 80);
    let gif = std::fs::read(home.path("a.gif")).unwrap();
    let frames = gif::DecodeOptions::new().read_info(&gif[..]).unwrap().into_iter().map(Result::unwrap);
    assert!(frames.count() >= 3 && gif.ends_with(b";"));
}

fn a_tick_that_hangs_gets_two_seconds() {
    let home = Home::new();
    let mut game = Process::start(&mut home.diarist("", &format!("{FOR_EVER} --hang update")));
    game.expect("hanging");
    let sent = Instant::now();
    assert!(!game.signal(SIGTERM).die_by(SIGTERM).contains("exit after"));
    assert!(sent.elapsed() >= Duration::from_secs(2));
}

fn a_second_signal_ends_the_game_and_an_echo_does_not() {
    let home = Home::new();
    let mut game = Process::start(&mut home.diarist("", &format!("{FOR_EVER} --hang exit")));
    // As systemd does at a log-off. While the game is stopped, the two arrive together.
    game.expect("playing").signal(SIGSTOP).signal(SIGTERM).signal(SIGHUP);
    game.signal(SIGCONT).expect("hanging in exit");
    // Saving may take longer than a tick may, and the time limit would end it by the first signal.
    std::thread::sleep(Duration::from_millis(2500));
    game.signal(SIGINT).die_by(SIGINT);
}

fn signals_that_are_spoken_for_are_left_alone() {
    let home = Home::new();
    // As under nohup. The game's own handler makes it quit, so it ends with status 0.
    let mut game = Process::start(&mut home.diarist("trap '' HUP", &format!("{FOR_EVER} --handler")));
    assert!(game.expect("playing").signal(SIGHUP).signal(SIGTERM).finish(0).contains("exit after"));
}

fn signals_kill_outright_outside_a_run_and_for_a_game_that_opts_out() {
    let home = Home::new();
    let mut game = Process::start(&mut home.diarist("", &format!("{FOR_EVER} --no-signals")));
    assert!(!game.expect("playing").signal(SIGINT).die_by(SIGINT).contains("exit after"));
    let mut game = Process::start(&mut home.diarist("", "--headless --linger"));
    game.expect("hanging in main").signal(SIGTERM).die_by(SIGTERM);
}

fn the_game_saves_when_the_x_server_is_lost() {
    // At one frame a second the loss is found by the event loop, and otherwise often while presenting.
    for args in ["--max-fps 1", "--vsync off"] {
        let mut desktop = Desktop::new();
        let mut game = desktop.diarist("", &format!("--scale 1 --gif a.gif {args}"));
        // Mesa 22's software OpenGL can spin for ever when it presents to a server that has gone.
        let mut game = Process::start(game.env("WGPU_BACKEND", "vulkan"));
        game.expect("playing");
        desktop.server.signal(SIGTERM);
        // Xlib exits with 1, unless winit was waiting for an answer from the server, and panics.
        let status = game.status();
        assert!(matches!(status.code(), Some(1 | 101)), "{status}: {}", game.stderr());
        assert_saved(&desktop.home, &game.stdout());
        assert_eq!(desktop.home.image("a.gif").width(), 80);
    }
}

fn only_a_failed_update_keeps_the_game_from_saving() {
    let home = Home::new();
    let start = |args: &str| Process::start(&mut home.diarist("", &format!("--headless --ticks 9 {args}")));
    assert!(!start("--panic update").finish(101).contains("exit after"));
    assert_eq!(last_tick(&start("--panic draw --screenshot a.png").finish(101)), "9");

    home.write("huge.replay", "keyblit replay 1\n3 size 16384 16384\n3 density 64\n");
    assert_eq!(last_tick(&start("--replay huge.replay --stats").fail(1, &["1048576"])), "9");

    let mut without_gpu = home.diarist("", "--headless --ticks 9 --gif a.gif");
    let stdout = Process::start(without_gpu.env("WGPU_BACKEND", "none")).fail(1, &["no graphics adapter"]);
    assert_eq!(last_tick(&stdout), "0");
}

fn quitting_before_the_replay_ends_is_a_warning() {
    let home = Home::new();
    home.write("a.replay", "keyblit replay 1\n900 end\n");
    let stderr = |args: &str| {
        let mut game = Process::start(&mut home.diarist("", &format!("--headless {args}")));
        game.finish(0);
        game.stderr()
    };
    let warning = "warning: the game quit at tick 10, but its replay goes on to tick 900\n";
    assert_eq!(stderr("--replay a.replay --quit 10"), warning);
    for args in
        ["--replay a.replay --quit 899", "--replay a.replay --ticks 10", "--resume a.replay --quit 10"]
    {
        assert_eq!(stderr(args), "", "{args}");
    }
}
