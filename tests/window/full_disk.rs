//! Plays on a disk that fills, and kills in the middle of a write.
//!
//! `ulimit -f N` is the full disk: no file can grow past N blocks of 512 bytes, and the write that
//! crosses that is cut short. /dev/full is one that has no room at all.

use std::fs;

use keyblit::{Color, Image, Random};
use signal_hook::consts::{SIGKILL, SIGTERM};

use crate::desktop::Desktop;
use crate::process::{Home, Process};

crate::tests! {
    a_game_plays_on_when_its_recording_fills_the_disk,
    a_first_touch_that_does_not_fit_leaves_a_recording_at_version_1,
    a_replay_that_is_cut_short_loads_with_a_warning,
    a_full_disk_leaves_every_old_file_whole,
    a_save_on_a_full_disk_keeps_the_old_one,
    a_kill_leaves_the_old_file_and_a_draft_that_is_swept_up,
    outputs_can_be_pipes_and_open_files,
    no_print_panics,
}

const KEYBLIT: &str = env!("CARGO_BIN_EXE_keyblit");

/// A replay of `ticks` with an event at each.
fn busy_replay(ticks: u32) -> String {
    let lines: String = (0..ticks).map(|tick| format!("{tick} pointer {tick} 0.5\n")).collect();
    format!("keyblit replay 1\nseed 7\n{lines}{ticks} end\n")
}

fn drafts(home: &Home, folder: &str) -> usize {
    let names = fs::read_dir(home.path(folder)).unwrap().map(|entry| entry.unwrap().file_name());
    names.filter(|name| name.to_string_lossy().contains(".tmp")).count()
}

fn a_game_plays_on_when_its_recording_fills_the_disk() {
    let home = Home::new();
    home.write("a.replay", &busy_replay(900));
    let fitting = (0..900).rfind(|&ticks| busy_replay(ticks).len() <= 8 * 512).unwrap();
    for signals in ["", "--no-signals"] {
        let args = format!("--headless --replay a.replay --record b.replay {signals}");
        let warning = ["warning: cannot record to b.replay", &format!("ends at tick {fitting}\n")];
        let stdout = Process::start(&mut home.diarist("ulimit -f 8", &args)).fail(0, &warning);
        assert!(stdout.ends_with("exit after 900\n"));
        assert_eq!(home.read("b.replay"), busy_replay(fitting));
    }
}

fn a_first_touch_that_does_not_fit_leaves_a_recording_at_version_1() {
    let home = Home::new();
    let taps = "5 touch 0 down 1 2\n5 touch 0 up 1 2\n".repeat(200);
    home.write("a.replay", &format!("keyblit replay 2\nseed 7\n{taps}9 end\n"));
    let mut game = home.diarist("ulimit -f 8", "--headless --replay a.replay --record b.replay");
    Process::start(&mut game).fail(0, &["ends at tick 5\n"]);
    assert_eq!(home.read("b.replay"), "keyblit replay 1\nseed 7\n5 end\n");
}

fn a_replay_that_is_cut_short_loads_with_a_warning() {
    let home = Home::new();
    home.write("a.replay", "keyblit replay 1\n2074 pointer 172.33334 175.66667\n2075 pointer 173.");
    let mut game = Process::start(&mut home.diarist("", "--headless --replay a.replay"));
    assert!(game.fail(0, &["a.replay: line 3 is cut short"]).ends_with("exit after 2075\n"));
}

fn a_full_disk_leaves_every_old_file_whole() {
    let home = Home::new();
    let old = busy_replay(900);
    for (args, message) in [
        ("--resume old --record old", "cannot record to old"),
        ("--ticks 9 --screenshot old", "cannot write old"),
        ("--ticks 9 --gif old", "cannot write old"),
        ("--ticks 9 --gif new --screenshot newer", "cannot write newer"),
    ] {
        home.write("old", &old);
        let mut game = Process::start(&mut home.diarist("ulimit -f 8", &format!("--headless {args}")));
        let stdout = game.fail(1, &[message]);
        assert_eq!(stdout.ends_with("exit after 9\n"), args.starts_with("--ticks"), "{args}");
        assert_eq!(home.read("old"), old);
    }

    let mut random = Random::new(1);
    let noise = Image::from_fn(80, 60, |_, _| Color::hex(random.bits() >> 8)).unwrap();
    noise.save(home.path("noise.png")).unwrap();
    let mut render = home.after("ulimit -f 8", KEYBLIT, "render noise.png -o old");
    Process::start(render.env("MESA_SHADER_CACHE_DISABLE", "true")).fail(1, &["cannot write old"]);
    assert_eq!(home.read("old"), old);
    assert!(!home.path("new").exists() && !home.path("newer").exists() && drafts(&home, "") == 0);
}

fn a_save_on_a_full_disk_keeps_the_old_one() {
    let desktop = Desktop::new();
    Process::start(&mut desktop.diarist("", "--ticks 1")).finish(0);
    let old = desktop.home.read("probe/count.save");

    let mut game = Process::start(&mut desktop.diarist("trap '' XFSZ", "--scale 1 --handler"));
    // Only now, since a window needs shared memory, which counts as a file. The game's stdout still
    // fits in 41 bytes, and the header of a save leaves no room for its data.
    let limit = format!("--pid {} --fsize=41", game.expect("playing").id());
    Process::start(&mut desktop.home.command("prlimit", &limit)).finish(0);
    game.signal(SIGTERM).fail(1, &["cannot save"]);
    assert_eq!((desktop.home.read("probe/count.save"), drafts(&desktop.home, "probe")), (old, 0));
}

fn a_kill_leaves_the_old_file_and_a_draft_that_is_swept_up() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    fs::create_dir(home.path("probe")).unwrap();
    home.write("probe/a.gif", "old");
    let mut game = Process::start(&mut home.diarist("", "--headless --ticks 999999999 --gif probe/a.gif"));
    game.expect("playing");
    // The draft of a game that is still running is left alone.
    Process::start(&mut home.diarist("", "--headless --screenshot probe/a.png")).finish(0);
    game.signal(SIGKILL).die_by(SIGKILL);
    assert_eq!((home.read("probe/a.gif"), drafts(home, "probe")), ("old".into(), 1));

    // As keyblit 0.1 left them.
    fs::File::create(home.path("probe/.tmpA1b2C3")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    Process::start(&mut desktop.diarist("", "--ticks 0")).finish(0);
    assert_eq!(drafts(home, "probe"), 0);
}

fn outputs_can_be_pipes_and_open_files() {
    let home = Home::new();
    let shell = |script: &str| {
        let mut command = home.command("sh", "-c");
        Process::start(command.arg(script).arg(KEYBLIT)).finish(0)
    };
    let recorded = shell("$0 ball --headless --ticks 3 --record /dev/stdout | cat");
    assert_eq!(recorded, "keyblit replay 1\nseed 0\n3 end\n");

    shell("$0 ball --headless --screenshot plain.png");
    shell("$0 ball --headless --screenshot /dev/stdout | cat >piped.png");
    // The second name shows whether the open file itself was written.
    shell("touch open.png; ln open.png same.png; $0 ball --headless --screenshot /dev/stdout >open.png");
    shell("mkfifo fifo; cat fifo >fifo.png & $0 ball --headless --screenshot fifo; wait");
    for name in ["piped.png", "same.png", "fifo.png"] {
        assert_eq!(home.image(name), home.image("plain.png"), "{name}");
    }
}

fn no_print_panics() {
    let desktop = Desktop::new();
    let home = &desktop.home;
    fs::create_dir(home.path("probe")).unwrap();
    home.write("probe/count.save", "damaged");
    Process::start(&mut desktop.diarist("exec 2>/dev/full", "--ticks 1")).finish(0);
    assert_eq!(home.read("probe/count.save.aside-1"), "damaged");

    Process::start(&mut home.after("exec 2>/dev/full", KEYBLIT, "view missing.png")).finish(1);
    for args in ["info", "bench soak --count 10", "sokoban --list", "ball --headless --stats"] {
        Process::start(&mut home.after("exec >/dev/full", KEYBLIT, args))
            .fail(1, &["cannot write to stdout"]);

        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = home.command(KEYBLIT, args).env("RUST_LOG", "off").stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{args}: {output:?}");
    }
}
