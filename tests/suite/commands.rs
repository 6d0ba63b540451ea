//! The binary's command line: its help, its flags and how it fails.

use std::path::Path;
use std::process::Command;

use keyblit::{Color, Image};

/// Runs keyblit in `folder`, and gives its exit code and all that it printed.
fn keyblit(folder: &Path, line: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_keyblit"));
    command.current_dir(folder).args(line.split_whitespace()).env_remove("RUST_LOG");
    let output = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
fn assert_says(folder: &Path, line: &str, code: i32, phrases: &[&str]) {
    let (actual, text) = keyblit(folder, line);
    assert_eq!(actual, code, "keyblit {line}: {text}");
    for phrase in phrases {
        assert!(text.contains(phrase), "keyblit {line} should say {phrase:?}: {text}");
    }
}

#[track_caller]
fn screenshot(folder: &Path, line: &str) -> Image {
    assert_says(folder, &format!("{line} --headless --screenshot shot.png"), 0, &[]);
    Image::load(folder.join("shot.png")).unwrap()
}

#[test]
fn the_help_lists_every_command_and_each_has_its_own() {
    let here = Path::new(".");
    let commands =
        ["breakout", "sokoban", "stars", "ball", "runner", "view", "render", "web", "bench", "info"];
    for line in ["--help", "-h", "help", "--fullscreen --help"] {
        assert_says(here, line, 0, &commands);
    }
    for command in commands {
        assert_says(here, &format!("{command} --help"), 0, &[&format!("Usage: keyblit {command}")]);
    }
    assert_says(here, "help runner", 0, &["--sheet <FILE>", "--oscillate", "--replay <FILE>"]);
    assert_eq!(keyblit(here, "--version"), (0, format!("keyblit {}\n", env!("CARGO_PKG_VERSION"))));
}

#[test]
fn a_mistake_in_the_flags_exits_2() {
    for (line, phrase) in [
        ("brekout", "breakout"),
        ("--colour", "--colour"),
        ("--headless stars", "stars"),
        ("stars --ticks many", "many"),
        ("ball --background", "--background"),
        ("runner --size 640x480", "--size"),
        ("sokoban --level 0", "counts from 1"),
        ("breakout --size 640", "like 800x600"),
        ("breakout --size 0x0", "from 160x120"),
        ("breakout --size 99999999999x480", "to 16384x16384"),
    ] {
        assert_says(Path::new("."), line, 2, &[phrase]);
    }
}

#[test]
fn a_bad_file_is_named_and_exits_1() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    Image::new(19, 100, Color::WHITE).unwrap().save(folder.join("thin.png")).unwrap();
    std::fs::write(folder.join("words.png"), "not a picture").unwrap();
    for (line, phrases) in [
        ("ball --background absent.pcx", ["absent.pcx", "cannot read"]),
        ("ball --background words.png", ["words.png", "error"]),
        ("ball --background thin.png", ["thin.png", "at least 20x20"]),
        ("runner --sheet thin.png", ["thin.png", "does not divide into frames of 64x64"]),
        ("stars --replay absent.replay", ["absent.replay", "cannot read"]),
        ("breakout --screenshot thin.png/shot.png", ["shot.png", "error"]),
    ] {
        assert_says(folder, &format!("{line} --headless"), 1, &phrases);
    }
}

#[test]
fn a_faulty_level_is_named_with_its_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.xsb"), "####\n#$.#\n####\n\n#####\n#@$.#\n#####\n").unwrap();
    for (flags, code, phrase) in [
        ("--list", 0, "a.xsb: level 1, line 1: there is no player"),
        ("--level 1", 1, "error: a.xsb: level 1, line 1"),
        ("--level 3", 1, "error: a.xsb: there is no level 3"),
    ] {
        assert_says(folder.path(), &format!("sokoban --levels a.xsb {flags}"), code, &[phrase]);
    }
}

#[test]
fn no_output_replaces_the_file_that_is_played_or_viewed() {
    let folder = tempfile::tempdir().unwrap();
    let (path, level) = (folder.path().join("a"), "#####\n#@$.#\n#####\n");
    std::fs::write(&path, level).unwrap();
    for line in ["sokoban --levels a --record a", "sokoban --levels a --gif ./a", "view a --screenshot a"] {
        assert_says(folder.path(), &format!("{line} --headless"), 2, &["would overwrite"]);
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), level);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_menu_suggests_running_headless() {
    assert_says(Path::new("."), "", 1, &["display", "--headless"]);
}

#[test]
fn every_game_runs_from_any_folder_at_its_own_size() {
    let folder = tempfile::tempdir().unwrap();
    for (line, size) in [
        ("", (640, 480)),
        ("breakout", (640, 480)),
        ("breakout --size 333X222", (333, 222)),
        ("stars", (320, 240)),
        ("ball", (324, 330)),
        ("runner", (640, 480)),
    ] {
        let picture = screenshot(folder.path(), &format!("{line} --ticks 3"));
        assert_eq!((picture.width(), picture.height()), size, "{line}");
    }
}

#[test]
fn ball_and_runner_take_the_players_pictures() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let sheet = Image::from_fn(64, 192, |_, y| Color::rgb(0, y as u8 / 64, 200)).unwrap();
    sheet.save(folder.join("sheet.png")).unwrap();

    let picture = screenshot(folder, "ball --background sheet.png");
    assert_eq!((picture.size(), picture.pixel((0, 0))), (sheet.size(), sheet.pixel((0, 0))));
    assert_eq!(picture.pixel((54, 182)), Some(Color::RED));

    // 18 ticks are three frames: 0, 1, 2, and then either 0 or 1.
    for (flag, frame) in [("", 0), ("--oscillate", 1)] {
        let picture = screenshot(folder, &format!("runner --sheet sheet.png --ticks 18 {flag}"));
        assert_eq!(picture.pixel((290, 220)), Some(Color::rgb(0, frame, 200)));
    }
}

#[test]
fn each_bench_scene_draws_what_it_counts_in_one_call() {
    let folder = tempfile::tempdir().unwrap();
    for (scene, phrase) in [
        ("sheet --count 70", "draw_calls=1 quads=70 "),
        ("sorted --count 70", "draw_calls=1 quads=70 "),
        ("rotated --count 70", "draw_calls=1 quads=70 "),
        ("rects --count 70", "draw_calls=1 quads=70 "),
        ("triangles --count 70", "draw_calls=1 "),
        ("labels --count 70", "draw_calls=1 "),
        ("sprites --count 70", "draw_calls=1 quads=70 "),
        ("mixed --count 70", "draw_calls=1 quads=70 "),
        ("million --count 70", "draw_calls=1 quads=70 "),
        ("styled --count 5", "draw_calls=1 quads=10 "),
        ("shapes --count 8", "draw_calls=1 quads=8 "),
        ("paths --count 8", "draw_calls=1 "),
        ("circles --count 3", "draw_calls=1 quads=3 "),
        ("lights --count 3", "draw_calls=2 "),
        ("text --count 2", "draw_calls=1 "),
        ("tiles --count 32", "draw_calls=1 "),
        ("tiles-far --count 32", "draw_calls=1 quads=3 "),
        ("isometric --count 8", "draw_calls=1 "),
    ] {
        let start = format!("keyblit {} record_ms=", scene.split(' ').next().unwrap());
        assert_says(folder.path(), &format!("bench {scene} --screenshot shot.png"), 0, &[&start, phrase]);
        let pixels = Image::load(folder.path().join("shot.png")).unwrap().to_rgba();
        assert!(pixels.chunks(4).any(|pixel| pixel != &pixels[..4]), "{scene} is blank");
    }
    assert_says(folder.path(), "bench soak --count 20", 0, &["keyblit soak frames=20 gpu_mb="]);
    assert_says(folder.path(), "bench sprite", 2, &["no scene `sprite`", "tiles-far"]);
    assert_says(folder.path(), "bench sprites --count 0", 2, &["--count is from 1"]);
}

#[test]
fn the_interleaved_bench_scene_hides_its_keys_and_needs_no_call_per_kind() {
    let folder = tempfile::tempdir().unwrap();
    // One for the map, and one for all that stands on it.
    assert_says(folder.path(), "bench interleaved --count 60 --screenshot shot.png", 0, &["draw_calls=2 "]);
    let pixels = Image::load(folder.path().join("shot.png")).unwrap().to_rgba();
    assert!(pixels.chunks(4).all(|pixel| pixel != [255, 0, 255, 255]), "a colour key shows");
}

#[test]
fn info_names_the_adapter() {
    assert_says(Path::new("."), "info", 0, &[&keyblit::testing::adapter_info().unwrap()]);
}
