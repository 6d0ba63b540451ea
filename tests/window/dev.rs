//! `keyblit dev`, with the real Cargo, on a crate that is edited while its game runs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use keyblit::{Color, Image};

use crate::desktop::{Desktop, Window};
use crate::process::{Home, Process, wait};

crate::tests! {
    dev_keeps_the_place_across_rewinds_mistakes_and_rebuilds,
    dev_says_what_it_cannot_build,
}

const KEYBLIT: &str = env!("CARGO_BIN_EXE_keyblit");
const MANIFEST: &str =
    "[package]\nname = \"edited\"\nedition = \"2024\"\n[profile.dev]\nstrip = true\n[workspace]\n";
const SOURCE: &str = include_str!("edited_game.rs");

/// The library that this test was linked with. Builds with other features may lie beside it.
fn built_library() -> PathBuf {
    let test = std::env::current_exe().unwrap();
    let time = |path: &Path| path.metadata().unwrap().modified().unwrap();
    let files = test.parent().unwrap().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let libraries = files.filter(|path| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.starts_with("libkeyblit-") && name.ends_with(".rlib") && time(path) <= time(&test)
    });
    libraries.max_by_key(|path| time(path)).expect("no libkeyblit beside the test")
}

/// Has `command` use this toolchain, and hand the built library to the crate. As a dependency in the
/// manifest it would be compiled again, with all of wgpu.
fn with_toolchain(command: &mut Command) -> &mut Command {
    let (library, tools) = (built_library(), Path::new(env!("CARGO")).parent().unwrap());
    let (file, folder) = (library.display(), library.parent().unwrap().display());
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"CARGO_")) {
        command.env_remove(name);
    }
    command.env("CARGO_ENCODED_RUSTFLAGS", format!("--extern=keyblit={file}\x1f-Ldependency={folder}"));
    command.env("PATH", format!("{}:{}", tools.display(), std::env::var("PATH").unwrap()))
}

fn write_crate(home: &Home) {
    fs::create_dir_all(home.path("my game/src")).unwrap();
    home.write("my game/Cargo.toml", MANIFEST);
    home.write("my game/src/main.rs", SOURCE);
}

/// How the terminal names the line of the game that holds `text`.
fn line_of(text: &str) -> String {
    format!("  src/main.rs:{}\n", SOURCE.lines().position(|line| line.contains(text)).unwrap() + 1)
}

/// Whether the game's pixels, which are 8 wide in the window, hold anything finer along the bottom.
fn has_fine_print(window: &Image) -> bool {
    (400..480).any(|y| (0..640).any(|x| window.pixel((x, y)) != window.pixel((x / 8 * 8, y))))
}

fn dev_keeps_the_place_across_rewinds_mistakes_and_rebuilds() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    write_crate(home);
    desktop.xdotool("mousemove 0 0");
    let mut command = desktop.command(KEYBLIT, "dev --bin edited -- --scale 8");
    command.current_dir(home.path("my game/src")).env("WINIT_X11_SCALE_FACTOR", "1");
    let mut dev = Process::start(with_toolchain(&mut command));
    let window_after = |dev: &mut Process, text| desktop.focused_window("--name ^Edited$", dev.expect(text));

    // The game is as 0.1 had it, so going back takes a new window.
    window_after(&mut dev, "build 1 draws").xdotool("key a");
    window_after(&mut dev, "after 1 presses").xdotool("key F8 Home");
    let window = window_after(&mut dev, "build 1 draws tick 0 after 0");
    window.xdotool("windowmove --sync @ 31 47 key shift+Right Right");
    dev.expect("build 1 draws tick 61 ");

    home.write("my game/src/main.rs", &SOURCE.replace("u32 = 1;", "u32 = two;"));
    dev.expect_message("cannot find value `two`").expect_message("The build failed");
    window.xdotool("key Right");
    dev.expect("build 1 draws tick 62 ");
    let geometry =
        |window: &Window| window.xdotool("getwindowgeometry @").split_once('\n').unwrap().1.to_owned();
    let moved = geometry(&window);

    let mended = SOURCE.replace("u32 = 1;", "u32 = 2;").replace("keyblit::run", "keyblit::dev::run");
    home.write("my game/src/main.rs", &mended);
    let window = window_after(&mut dev, "build 2 draws tick 62 ");
    window.xdotool("key Left");
    dev.expect("build 2 draws tick 61 ");
    assert_eq!(dev.stdout().matches("build 2").count(), 2, "it was paused");
    wait(|| (geometry(&window) == moved).then_some(()).ok_or(format!("not {moved}: {}", geometry(&window))));

    // The pixel is in the circle's box, but not in the circle.
    window.xdotool("mousemove --window @ 156 156 click 1");
    let lines = ["GREEN", "RED", "BLUE"].map(line_of).concat();
    dev.expect_message(&format!("At tick 61, (19, 19) is drawn by\n{lines}"));
    wait(|| has_fine_print(&window.screenshot()?).then_some(()).ok_or("no sharp timeline".into()));

    // A drag along the track, to beyond its start. The same window must get there.
    window.xdotool("mousemove --window @ 320 405 mousedown 1 mousemove --window @ 2 300 mouseup 1");
    dev.expect("build 2 draws tick 0 after 0");
    window.xdotool("mousemove 0 0 key End");
    dev.expect("after 1 presses");
    window.xdotool("key r Return");
    dev.expect_message("Saved play-1.replay").expect("build 2 draws");
    window.xdotool("key a");
    dev.expect("after 2 presses");
    let plain = |shown: Image| !has_fine_print(&shown) && shown.pixel((320, 470)) == Some(Color::BLUE);
    wait(|| plain(window.screenshot()?).then_some(()).ok_or("the timeline stays".into()));
    window.xdotool("key alt+F4");
    dev.finish(0);

    let pressed = |name| {
        let replay = home.read(name);
        // The pointer was in the window only while the timeline was open.
        assert_eq!(replay.matches("pointer").count(), replay.matches("pointer -").count(), "{replay}");
        let inputs = replay.lines().filter_map(|line| line.split_once(" down ")).map(|(_, input)| input);
        inputs.filter(|&input| input != "AltLeft").collect::<Vec<_>>().join(" ")
    };
    assert_eq!(pressed("my game/src/play-1.replay"), "A");
    assert_eq!(pressed("my game/target/keyblit-dev/1/play.replay"), "A A");
    assert!(!home.path("edited").exists(), "the player's saves were written");
}

fn dev_says_what_it_cannot_build() {
    let home = Home::new();
    let dev = |args| Process::start(with_toolchain(&mut home.command(KEYBLIT, args)));
    assert!(dev("dev --help").finish(0).contains("F8"));
    dev("dev").fail(1, &["run this in its folder"]);

    write_crate(&home);
    let mut command = home.command(KEYBLIT, "dev --example missing --manifest-path");
    Process::start(with_toolchain(command.arg("my game/Cargo.toml"))).fail(1, &["missing", "cannot build"]);
}
