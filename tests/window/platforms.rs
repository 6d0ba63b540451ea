//! Wayland, and desktops that lack something.

use keyblit::Image;

use crate::desktop::Desktop;
use crate::process::{Home, Process, wait};

crate::tests! {
    a_display_that_is_not_there_is_named,
    a_missing_library_or_driver_is_named_with_its_package,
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

fn a_window_on_wayland_shows_the_picture_and_outlives_its_device() {
    let home = Home::new();
    let args = "--backend=headless-backend.so --use-pixman --debug --no-config \
                --socket=test --width=240 --height=180";
    let weston = Process::start(&mut home.command("weston", args));
    wait(|| home.path("test").exists().then_some(()).ok_or_else(|| weston.stderr()));
    // wgpu's OpenGL back end needs pbuffers, which Mesa 22 does not offer on Wayland.
    let variables = [("WAYLAND_DISPLAY", "test"), ("WGPU_BACKEND", "vulkan")];
    let start = |args: &str| Process::start(home.probe(args).envs(variables));

    for vsync in ["on", "off"] {
        let probe = start(&format!("--vsync {vsync}"));
        wait(|| {
            let stdout = probe.stdout();
            let drawing = stdout.lines().filter(|line| line.ends_with(" frames") && !line.contains(" 0 "));
            (drawing.count() >= 2).then_some(()).ok_or_else(|| format!("frames stopped: {stdout}"))
        });
    }
    home.write("panic.replay", "keyblit replay 1\n20 down P");
    start("--replay panic.replay").fail(101, &["told to panic"]);

    home.write("a.replay", "keyblit replay 1\n20 surfaces-lost\n21 pointer 30 30\n21 down A");
    home.headless("--replay a.replay --screenshot after.png");
    let picture = home.image("after.png");
    let expected = Image::from_fn(240, 180, |x, y| picture.pixel((x / 3, y / 3)).unwrap()).unwrap();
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
