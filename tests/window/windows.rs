//! The probe in real windows.

use std::time::Instant;

use keyblit::Color;

use crate::desktop::{Desktop, SCREEN};
use crate::process::{Process, stat, wait};

crate::tests! {
    the_window_shows_the_picture_scaled_at_any_size,
    keys_text_buttons_and_the_wheel_arrive,
    keys_are_positions_and_text_follows_the_layout,
    commands_type_nothing_and_altgr_and_dead_keys_do,
    a_resting_window_shows_the_next_change,
    the_pointer_is_on_the_pixel_under_it_at_any_scale_factor,
    minimizing_releases_keys_stops_frames_and_can_be_undone,
    fullscreen_can_be_left_and_the_size_comes_back,
    vsync_can_be_off_and_can_change,
    a_game_changes_its_size_scale_and_title,
    a_window_that_had_to_grow_goes_back_unless_the_player_resized_it,
    the_window_outlives_its_device,
    the_overlay_shows_in_the_window_only,
    figures_reach_only_the_windows_frames,
    a_frame_limit_holds_and_slow_updates_still_draw,
}

fn the_window_shows_the_picture_scaled_at_any_size() {
    let desktop = Desktop::new();
    let picture = desktop.home.first_picture();
    let (mut probe, window) = desktop.open("--scale 3");
    window.expect_picture((240, 180), &picture, 3);
    window.xdotool("windowsize @ 401 250");
    window.expect_picture((401, 250), &picture, 4);
    window.xdotool("windowsize @ 300 1");
    probe.expect("Scale(1)");
    window.xdotool("windowsize @ 160 200");
    window.expect_picture((160, 200), &picture, 2);
    window.xdotool("key alt+F4");
    probe.expect("Close").expect("exit after").finish(0);
}

fn keys_text_buttons_and_the_wheel_arrive() {
    let desktop = Desktop::new();
    let (mut probe, window) = desktop.open("--scale 2");
    window.xdotool("key shift+a Return keydown Left");
    probe.expect("Down(Key(ShiftLeft))").expect("Down(Key(A))\nText('A')").expect("Up(Key(A))");
    probe.expect("Down(Key(Left))").expect("Repeat(Left)");
    window.xdotool("keyup Left mousemove --window @ 20 30 click 3 click 4");
    probe.expect("Up(Key(Left))").expect("Pointer(Vec2(10.0, 15.0))");
    probe.expect("Down(Mouse(Right))").expect("Up(Mouse(Right))").expect("Wheel(Vec2(0.0, 1.0))");
    window.xdotool("key q");
    let stdout = probe.finish(0);
    assert_eq!(stdout.matches("Down(Key(Left))").count(), 1);
    assert!(!stdout.contains("Text('\\r')") && !stdout.contains("Focus(false)"), "{stdout}");
}

fn keys_are_positions_and_text_follows_the_layout() {
    let desktop = Desktop::new();
    desktop.set_keyboard_layout("fr");
    let (mut probe, window) = desktop.open("--scale 1");
    // X's codes for the keys that a US layout calls W and 2.
    window.xdotool("key 25 11");
    probe.expect("Down(Key(W))\nText('z')").expect("Down(Key(Digit2))\nText('é')");
}

fn commands_type_nothing_and_altgr_and_dead_keys_do() {
    let desktop = Desktop::new();
    desktop.set_keyboard_layout("de");
    let (mut probe, window) = desktop.open_command(desktop.probe("--scale 1").env("LC_ALL", "C.UTF-8"));
    // X's codes for AltGr, and for the keys that a US layout calls 7, Equal and A.
    window.xdotool("key ctrl+x alt+f super+c ctrl+alt+x keydown 108 key 16 keyup 108 key 21 38");
    probe.expect("Down(Key(X))").expect("Down(Key(F))").expect("Down(Key(C))").expect("Up(Key(A))");
    let stdout = probe.stdout();
    let typed: Vec<_> = stdout.lines().filter(|line| line.starts_with("Text")).collect();
    assert_eq!(typed, ["Text('{')", "Text('á')"]);
}

fn a_resting_window_shows_the_next_change() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    home.write("a.replay", "keyblit replay 1\n0 pointer 5 5\n0 down A");
    home.headless("--replay a.replay --screenshot marked.png");
    let (probe, window) = desktop.open("--scale 2 --seed 0");
    wait(|| {
        let frames: u32 = probe.stdout().split(' ').filter_map(|word| word.parse::<u32>().ok()).sum();
        (frames > 60).then_some(()).ok_or(format!("only {frames} frames"))
    });
    window.xdotool("windowsize @ 240 180");
    window.expect_picture((240, 180), &home.first_picture(), 3);
    window.xdotool("mousemove --window @ 15 15 key a");
    window.expect_picture((240, 180), &home.image("marked.png"), 3);
}

fn the_pointer_is_on_the_pixel_under_it_at_any_scale_factor() {
    let desktop = Desktop::new();
    let picture = desktop.home.first_picture();
    for factor in ["1", "1.5", "2"] {
        let (mut probe, window) =
            desktop.open_command(desktop.probe("--scale 2").env("WINIT_X11_SCALE_FACTOR", factor));
        window.expect_picture((160, 120), &picture, 2);
        window.xdotool("windowsize @ 200 140");
        window.expect_picture((200, 140), &picture, 2);
        for (in_window, logical) in
            [("20 10", "0.0, 0.0"), ("179 129", "79.5, 59.5"), ("19 130", "-0.5, 60.0")]
        {
            window.xdotool(&format!("mousemove --window @ {in_window}"));
            probe.expect(&format!("Pointer(Vec2({logical}))"));
        }
        window.xdotool("key q");
        probe.finish(0);
    }
}

fn minimizing_releases_keys_stops_frames_and_can_be_undone() {
    let desktop = Desktop::new();
    let (mut probe, window) = desktop.open("--scale 2");
    window.xdotool("keydown shift");
    probe.expect("Down(Key(ShiftLeft))");
    window.xdotool("windowminimize @");
    probe.expect("Up(Key(ShiftLeft))\nFocus(false)").expect("heartbeat after 0 frames");
    probe.expect("heartbeat after 0 frames");

    // The new size shows that frames are drawn again.
    window.xdotool("keyup shift windowactivate @ windowsize @ 240 180");
    probe.expect("Focus(true)");
    wait(|| {
        let corner = window.screenshot()?.pixel((239, 179));
        (corner == Some(Color::WHITE)).then_some(()).ok_or(format!("the corner is {corner:?}"))
    });
    window.xdotool("key q");
    assert_eq!(probe.finish(0).matches("Up(Key(ShiftLeft))").count(), 1);
}

fn fullscreen_can_be_left_and_the_size_comes_back() {
    let desktop = Desktop::new();
    let picture = desktop.home.first_picture();
    let (mut probe, window) = desktop.open("--scale 2 --fullscreen");
    window.expect_picture(SCREEN, &picture, 10);
    for fullscreen in [false, true, false] {
        window.xdotool("key F11");
        probe.expect(&format!("Fullscreen({fullscreen})"));
        let (size, scale) = if fullscreen { (SCREEN, 10) } else { ((160, 120), 2) };
        window.expect_picture(size, &picture, scale);
    }
    window.xdotool("key alt+Return");
    probe.expect("Fullscreen(true)").expect("Scale(10)");
    window.xdotool("key q");
    let stdout = probe.finish(0);
    assert!(!stdout.contains("F11") && !stdout.contains("Enter"), "the game saw a shortcut: {stdout}");
}

fn vsync_can_be_off_and_can_change() {
    let desktop = Desktop::new();
    // The tests' Vulkan driver can turn vsync off, and wgpu's GL back end cannot.
    let on_gl = keyblit::testing::adapter_info().unwrap().contains("back end: Gl");
    let off = if on_gl { "present_mode=Fifo" } else { "present_mode=Immediate" };
    desktop.home.write("v.replay", "keyblit replay 1\n2 down V");
    for (args, mode) in
        [("--vsync on", "present_mode=Fifo"), ("--vsync off", off), ("--replay v.replay", off)]
    {
        let mut probe = Process::start(&mut desktop.probe(&format!("--scale 1 --stats --ticks 30 {args}")));
        let stdout = probe.finish(0);
        assert!(stdout.contains(mode), "{args}: {stdout}");
        assert_eq!((stat(&stdout, "ticks"), stat(&stdout, "draw_calls")), (30, 1));
        let is_ignored = on_gl && args != "--vsync on";
        assert_eq!(probe.stderr().contains("cannot turn vsync off"), is_ignored, "{}", probe.stderr());
    }
}

fn a_game_changes_its_size_scale_and_title() {
    let desktop = Desktop::new();
    desktop.home.write("g.replay", "keyblit replay 1\n0 pointer 5 5\n0 down G");
    desktop.home.headless("--replay g.replay --screenshot grown.png");
    let (_probe, window) = desktop.open("--scale 2 --seed 0");
    window.xdotool("mousemove --window @ 10 10 key g");
    window.expect_picture((300, 150), &desktop.home.image("grown.png"), 3);
    assert_eq!(window.xdotool("getwindowname @"), "Grown probe\n");
}

fn a_window_that_had_to_grow_goes_back_unless_the_player_resized_it() {
    let desktop = Desktop::new();
    let (mut probe, window) = desktop.open("--scale 1");
    let expect_size = |size: (u32, u32)| {
        wait(|| {
            let shown = window.screenshot()?;
            ((shown.width(), shown.height()) == size)
                .then_some(())
                .ok_or(format!("{shown:?} is not {size:?}"))
        });
    };
    for (key, size) in [("l", (120, 60)), ("n", (80, 60)), ("l", (120, 60))] {
        window.xdotool(&format!("key {key}"));
        expect_size(size);
    }
    window.xdotool("windowsize @ 250 130");
    probe.expect("Scale(2)");
    window.xdotool("key n");
    probe.expect("Down(Key(N))").expect("heartbeat").expect("heartbeat");
    expect_size((250, 130));
}

fn the_window_outlives_its_device() {
    let desktop = Desktop::new();
    desktop.home.write("a.replay", "keyblit replay 1\n20 surfaces-lost\n21 pointer 30 30\n21 down A");
    desktop.home.headless("--replay a.replay --screenshot after.png");
    let (_probe, window) = desktop.open("--scale 2 --replay a.replay");
    window.expect_picture((160, 120), &desktop.home.image("after.png"), 2);
}

fn the_overlay_shows_in_the_window_only() {
    let desktop = Desktop::new();
    let picture = desktop.home.first_picture();
    desktop.home.write("a.replay", "keyblit replay 1\n99999 end");
    let (mut probe, window) = desktop.open("--scale 1 --stats --replay a.replay --screenshot last.png");
    wait(|| {
        let shown = window.screenshot()?;
        let same = |y: f32| shown.region((0.0, y, 80.0, 30.0)) == picture.region((0.0, y, 80.0, 30.0));
        (same(0.0) && !same(30.0)).then_some(()).ok_or("no overlay on the lower half".into())
    });
    // While a replay plays, keys are ignored and the window can still be closed.
    window.xdotool("key a alt+F4");
    assert_eq!(stat(&probe.finish(0), "quads"), 2);
    assert_eq!(desktop.home.image("last.png"), picture);
}

fn figures_reach_only_the_windows_frames() {
    let desktop = Desktop::new();
    let (mut probe, window) = desktop.open("--scale 1 --figures --screenshot last.png");
    probe.expect("draw has a rate and 1 calls").expect("paint has");
    window.xdotool("key q");
    let stdout = probe.finish(0);
    let lines = |start| stdout.lines().filter(move |line| line.starts_with(start));
    assert!(lines("paint").all(|line| line == "paint has no rate and 0 calls"), "{stdout}");
    assert_eq!(lines("draw").next_back(), Some("draw has no rate and 0 calls"), "the screenshot");
}

fn a_frame_limit_holds_and_slow_updates_still_draw() {
    let desktop = Desktop::new();
    let run = |args: &str| Process::start(&mut desktop.probe(&format!("--scale 1 --stats {args}"))).finish(0);
    // A slow machine only makes this easier. The desktop may ask for a few frames of its own.
    let start = Instant::now();
    let frames = stat(&run("--ticks 60 --vsync off --max-fps 10"), "frames");
    assert!(frames as f64 <= 10.0 * start.elapsed().as_secs_f64() + 5.0, "{frames}");

    // At most 15 ticks run in a row, and a frame follows every second row at the latest.
    let frames = stat(&run("--ticks 64 --delay 25"), "frames");
    assert!((2..32).contains(&frames), "{frames}");
}
