//! The keyblit command: the bundled games, and the tools for looking at files and timing the renderer.

// The print macros panic on a closed pipe or a full disk. The `print` module does not.
#![cfg_attr(not(test), deny(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro))]

mod games;
mod platform;
mod print;
mod tools;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::Command;
use keyblit::Result;

use games::{ball, breakout, menu, runner, sokoban, stars};
use tools::{bench, dev, viewer, web};

/// Takes the words of a command line, of which the first is like "keyblit ball".
type Run = fn(Vec<OsString>) -> Result;

const COMMANDS: &[(&str, &str, Run)] = &[
    ("breakout", "Break bricks with a ball and a bat", breakout::run),
    ("sokoban", "Push every box onto a goal", sokoban::run),
    ("stars", "Dodge asteroids and collect gems", stars::run),
    ("ball", "Watch a ball bounce over a picture", ball::run),
    ("runner", "Watch a strip of frames run", runner::run),
    ("view", "Show an image, a sprite or a map in a window", viewer::view),
    ("render", "Draw an image, a sprite or a map into a PNG", viewer::render),
    ("dev", "Play the game in this folder with a timeline, and rebuild it as you edit", dev::run),
    ("web", "Build the game in this folder for browsers", web::run),
    ("bench", "Time the renderer on a scene", bench::bench),
    ("info", "Name the graphics adapter and its limits", bench::info),
];

fn main() -> ExitCode {
    start_logging();
    let args = std::env::args_os().skip(1).collect();
    match if platform::IS_BROWSER { platform::play_in_browser() } else { dispatch(args) } {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            print::message(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}

fn dispatch(mut args: Vec<OsString>) -> Result {
    if args.first().is_some_and(|word| word == "help") {
        args.remove(0);
        args.push("--help".into());
    }
    let first = args.first().filter(|word| !word.as_encoded_bytes().starts_with(b"-"));
    if let Some((name, _, run)) = first.and_then(command_named) {
        args[0] = format!("keyblit {name}").into();
        return run(args);
    }
    let question =
        args.iter().find(|word| matches!(word.to_str(), Some("-h" | "--help" | "-V" | "--version")));
    if let Some(word) = first.or(question) {
        // This prints the help, the version, or the command nearest to a misspelt one, and exits.
        overview().get_matches_from(["keyblit".as_ref(), word.as_os_str()]);
    }
    args.insert(0, "keyblit".into());
    menu::run(args)
}

fn command_named(word: &OsString) -> Option<&'static (&'static str, &'static str, Run)> {
    COMMANDS.iter().find(|(name, ..)| word == name)
}

fn overview() -> Command {
    Command::new("keyblit")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Games and tools made with the keyblit library. With no command, a menu of the games.")
        .after_help(
            "`keyblit COMMAND --help` lists a command's flags. The menu takes those that all games share,\n\
             such as --fullscreen, --scale N, --record FILE and --replay FILE.",
        )
        .disable_help_subcommand(true)
        .subcommands(COMMANDS.iter().map(|&(name, about, _)| Command::new(name).about(about)))
}

/// Shows keyblit's own warnings. `RUST_LOG` overrides that, for example with `wgpu=debug`.
fn start_logging() {
    env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("keyblit=warn"))
        .format(|out, record| match record.level().as_str() {
            "WARN" => writeln!(out, "warning: {}", record.args()),
            level => writeln!(out, "{}: {}", level.to_lowercase(), record.args()),
        })
        .init();
}
