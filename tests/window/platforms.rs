//! Wayland, and desktops that lack something.

use std::os::unix::process::CommandExt;
use std::process::Command;

use keyblit::Image;

use crate::desktop::Desktop;
use crate::process::{Home, Process, wait};

crate::tests! {
    a_display_that_is_not_there_is_named,
    a_missing_library_or_driver_is_named_with_its_package,
    input_arrives_on_wayland,
    the_app_id_on_wayland_is_the_programs_name,
    frames_keep_coming_on_wayland_and_a_scale_counts_real_pixels,
    a_window_on_wayland_shows_the_picture_and_outlives_its_device,
}

fn a_display_that_is_not_there_is_named() {
    let home = Home::new();
    for variable in ["DISPLAY", "WAYLAND_DISPLAY"] {
        let named = format!(" {variable}=nowhere");
        Process::start(home.probe("").env(variable, "nowhere")).fail(1, &[&named, "--headless"]);
    }
}

fn a_missing_library_or_driver_is_named_with_its_package() {
    let desktop = Desktop::new();
    for (libraries, package) in [
        (&["libxkbcommon.so.0"][..], "libxkbcommon0"),
        (&["libxkbcommon-x11.so.0"], "libxkbcommon-x11-0"),
        // libXcursor may be loaded by its full path, but what it needs never is.
        (&["libXfixes.so.3"], "libxcursor1"),
        (&["libvulkan.so.1", "libEGL.so.1"], "mesa-vulkan-drivers"),
    ] {
        // The loader gives up on a library when the first file of its name is empty.
        let folder = Home::new();
        for library in libraries {
            folder.write(library, "");
            folder.write(library.rsplit_once('.').unwrap().0, "");
        }
        let mut probe = Process::start(desktop.probe("--ticks 1").env("LD_LIBRARY_PATH", folder.path("")));
        probe.fail(1, &[package]);
    }
}

pub fn start_weston(home: &Home, weston: &mut Command) -> Process {
    let args = "--debug --no-config --socket=test --width=480 --height=360";
    let weston = Process::start(weston.args(args.split(' ')));
    wait(|| home.path("test").exists().then_some(()).ok_or_else(|| weston.stderr()));
    weston
}

/// wgpu's OpenGL back end needs pbuffers, which Mesa 22 does not offer on Wayland.
fn start_on_wayland(home: &Home, args: &str) -> Process {
    Process::start(home.probe(args).env("WAYLAND_DISPLAY", "test").env("WGPU_BACKEND", "vulkan"))
}

/// Headless Weston has no keyboard, so here it runs in a window of the X server.
fn input_arrives_on_wayland() {
    let desktop = Desktop::new();
    let mut weston = desktop.command("weston", "--backend=x11-backend.so --use-pixman");
    let _weston = start_weston(&desktop.home, &mut weston);
    let mut probe = start_on_wayland(&desktop.home, "--fullscreen");
    probe.expect("Scale(6)");
    let window = desktop.focused_window("--class weston", &probe);
    // Nothing tells when the compositor starts to pass input on.
    wait(|| {
        // Weston adds up X's motions, and can start off by some. Touching both corners sets it right.
        window.xdotool("mousemove --window @ 479 359 mousemove --window @ 0 0");
        window.xdotool("mousemove --window @ 60 120 click 1 key a");
        let stdout = probe.stdout();
        let events = ["Pointer(Vec2(10.0, 20.0))", "Down(Mouse(Left))", "Down(Key(A))\nText('a')"];
        events.iter().all(|event| stdout.contains(event)).then_some(()).ok_or(stdout)
    });
    window.xdotool("key F11");
    probe.expect("Fullscreen(false)");
}

fn the_app_id_on_wayland_is_the_programs_name() {
    let home = Home::new();
    let _weston = start_weston(&home, &mut home.command("weston", "--backend=headless-backend.so"));
    let mut probe = home.probe("--scale 1 --ticks 1");
    probe.arg0("/games/star-catcher").env("WAYLAND_DISPLAY", "test").env("WGPU_BACKEND", "vulkan");
    Process::start(probe.env("WAYLAND_DEBUG", "client")).fail(0, &[r#"set_app_id("star-catcher")"#]);
}

fn frames_keep_coming_on_wayland_and_a_scale_counts_real_pixels() {
    let home = Home::new();
    // Without a renderer, since Weston 10's software one can crash at this scale.
    let _weston = start_weston(&home, &mut home.command("weston", "--backend=headless-backend.so --scale=2"));
    for vsync in ["on", "off"] {
        let probe = start_on_wayland(&home, &format!("--scale 2 --animate --vsync {vsync}"));
        wait(|| {
            let stdout = probe.stdout();
            let drawing = stdout.lines().filter(|line| line.ends_with(" frames") && !line.contains(" 0 "));
            (drawing.count() >= 3).then_some(()).ok_or_else(|| probe.lacks("more frames"))
        });
        let stdout = probe.stdout();
        assert_eq!(stdout.lines().rfind(|line| line.starts_with("Scale")), Some("Scale(2)"), "{stdout}");
    }
}

fn a_window_on_wayland_shows_the_picture_and_outlives_its_device() {
    let home = Home::new();
    let mut weston = home.command("weston", "--backend=headless-backend.so --use-pixman");
    let _weston = start_weston(&home, &mut weston);
    let start = |args: &str| start_on_wayland(&home, args);

    home.write("panic.replay", "keyblit replay 1\n20 down P");
    start("--replay panic.replay").fail(101, &["told to panic"]);

    home.write("a.replay", "keyblit replay 1\n20 surfaces-lost\n21 pointer 30 30\n21 down A");
    home.headless("--replay a.replay --screenshot after.png");
    let picture = home.image("after.png");
    let expected = Image::from_fn(480, 360, |x, y| picture.pixel((x / 6, y / 6)).unwrap()).unwrap();
    let mut probe = start("--fullscreen --replay a.replay");
    probe.expect("Down(Key(A))");
    wait(|| {
        let folder = tempfile::tempdir().unwrap();
        let mut shoot = home.command("weston-screenshooter", "");
        shoot.env("WAYLAND_DISPLAY", "test").env("XDG_PICTURES_DIR", folder.path()).current_dir(&folder);
        Process::start(&mut shoot).finish(0);
        let shown = Image::load(folder.path().read_dir().unwrap().next().unwrap().unwrap().path()).unwrap();
        (shown == expected).then_some(()).ok_or_else(|| format!("another picture: {}", probe.stderr()))
    });
}
