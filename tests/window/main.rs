//! Tests of whole programs, most of them in real windows on a private X or Wayland server.
//!
//! A window needs a process's main thread, which the standard test harness keeps for itself. So this
//! program has its own `main`, and runs itself as the game under test.

mod command_line;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod dev;
#[cfg(target_os = "linux")]
mod devices;
#[cfg(target_os = "linux")]
mod diarist;
#[cfg(target_os = "linux")]
mod endings;
#[cfg(target_os = "linux")]
mod full_disk;
#[cfg(target_os = "linux")]
mod gpu_faults;
mod gpu_work;
#[cfg(target_os = "linux")]
mod platforms;
mod probe;
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux runs the window tests"))]
mod process;
#[cfg(target_os = "linux")]
mod replays;
#[cfg(all(target_os = "linux", feature = "audio"))]
mod sound_card;
#[cfg(target_os = "linux")]
mod windows;
mod wishes;

use std::process::{ExitCode, Termination};

type Test = (&'static str, fn());

/// Lists test functions under their own names.
macro_rules! tests {
    ($($test:ident,)*) => {
        pub const TESTS: &[$crate::Test] = &[$((stringify!($test), $test),)*];
    };
}
pub(crate) use tests;

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    if std::env::var_os(process::DIARIST_VARIABLE).is_some() {
        return diarist::run().report();
    }
    #[cfg(all(target_os = "linux", feature = "audio"))]
    if std::env::var_os(sound_card::GAME_VARIABLE).is_some() {
        return sound_card::run_game().report();
    }
    if std::env::var_os(process::PROBE_VARIABLE).is_some() {
        return probe::run().report();
    }

    let args: Vec<String> = std::env::args().skip(1).collect();
    let has = |flag: &str| args.iter().any(|arg| arg == flag);
    let chosen = choose(&args, has("--exact")).filter(|_| !has("--ignored"));
    if has("--list") {
        chosen.for_each(|(name, _)| println!("{name}: test"));
        return ExitCode::SUCCESS;
    }

    let (mut passed, mut failed) = (0, 0);
    for (name, test) in chosen {
        let ok = std::panic::catch_unwind(test).is_ok();
        println!("test {name} ... {}", if ok { "ok" } else { "FAILED" });
        *(if ok { &mut passed } else { &mut failed }) += 1;
    }
    println!("\ntest result: {passed} passed; {failed} failed\n");
    if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// The tests that the words after `cargo test --` name, and do not `--skip`.
fn choose(args: &[String], exact: bool) -> impl Iterator<Item = Test> {
    let (mut wanted, mut skipped, mut args) = (Vec::new(), Vec::new(), args.iter());
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "--skip" => skipped.extend(args.next()),
            "--format" | "--test-threads" | "--color" => _ = args.next(),
            _ if !arg.starts_with('-') => wanted.push(arg),
            _ => {}
        }
    }
    let all = command_line::TESTS.iter().copied();
    #[cfg(target_os = "linux")]
    let all = all.chain([windows::TESTS, devices::TESTS, replays::TESTS, platforms::TESTS].concat());
    #[cfg(target_os = "linux")]
    let all = all.chain(gpu_faults::TESTS.iter().copied());
    #[cfg(target_os = "linux")]
    let all = all.chain([endings::TESTS, full_disk::TESTS, dev::TESTS].concat());
    #[cfg(all(target_os = "linux", feature = "audio"))]
    let all = all.chain(sound_card::TESTS.iter().copied());
    all.filter(move |&(name, _)| {
        let matches = |word: &&String| if exact { name == *word } else { name.contains(*word) };
        (wanted.is_empty() || wanted.iter().any(matches)) && !skipped.iter().any(matches)
    })
}
