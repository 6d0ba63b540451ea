//! The flags that every game has, beside its own.

use std::ffi::OsString;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::game::MAX_SCALE;

/// Before the ids of a game's own flags, so that they never read as built-in ones.
const OWN: &str = "own ";

/// The built-in flags that were given.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Flags {
    pub fullscreen: Option<bool>,
    pub scale: Option<u32>,
    pub vsync: Option<bool>,
    pub max_fps: Option<u32>,
    pub seed: Option<u64>,
    pub headless: bool,
    pub ticks: Option<u64>,
    pub screenshot: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub replay: Option<PathBuf>,
    pub resume: Option<PathBuf>,
    pub gif: Option<PathBuf>,
    pub stats: bool,
    pub check: bool,
    pub fingerprints: Option<PathBuf>,
}

impl Flags {
    /// The flags that write a file, by name.
    fn outputs(&self) -> [(&'static str, &Option<PathBuf>); 3] {
        [("record", &self.record), ("gif", &self.gif), ("screenshot", &self.screenshot)]
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct CommandLine {
    pub about: String,
    program: String,
    own: Vec<Arg>,
    matches: ArgMatches,
}

impl CommandLine {
    pub fn declare(&mut self, name: &str, help: &str, describe: impl FnOnce(Arg) -> Arg) {
        let arg = Arg::new(format!("{OWN}{name}")).help(help.to_owned());
        let mut arg = describe(arg);
        if arg.is_positional() {
            arg = arg.value_name(name.to_owned());
        }
        self.own.retain(|other| other.get_id() != arg.get_id());
        self.own.push(arg);
    }

    /// Adds the flags that a page's address gives. Other parameters are left out, since sites and links
    /// add their own.
    pub fn add_address(&self, args: &mut Vec<OsString>, parameters: Vec<(String, String)>) {
        if parameters.is_empty() {
            return;
        }
        if args.is_empty() {
            args.push("game".into());
        }
        let command = self.command();
        for (name, value) in &parameters {
            let flag = command.get_arguments().find(|arg| arg.get_long() == Some(name));
            match flag.map(|flag| flag.get_action().takes_values()) {
                Some(true) => args.push(format!("--{name}={value}").into()),
                Some(false) if ["0", "false", "off"].contains(&value.as_str()) => {}
                Some(false) => args.push(format!("--{name}").into()),
                None if name == "help" => args.push("--help".into()),
                None => {}
            }
        }
        let value_of = |arg: &Arg| {
            let wanted = arg.get_id().as_str().strip_prefix(OWN)?;
            parameters
                .iter()
                .rfind(|(name, _)| name.eq_ignore_ascii_case(wanted))
                .map(|(_, value)| value.into())
        };
        let arguments: Vec<OsString> = command.get_positionals().map_while(value_of).collect();
        if !arguments.is_empty() {
            args.push("--".into());
            args.extend(arguments);
        }
    }

    pub fn parse(&mut self, args: Vec<OsString>) -> Result<Flags, clap::Error> {
        let program = args.first().and_then(|first| Path::new(first).file_name());
        self.program = program.unwrap_or_default().to_string_lossy().into();
        self.matches = self.command().try_get_matches_from(args)?;
        let on = |name| self.get(name).unwrap_or(false);
        let fingerprints: Option<PathBuf> = self.get("fingerprints");
        let check = on("check") || fingerprints.is_some();
        let flags = Flags {
            fullscreen: (on("fullscreen") || on("windowed")).then(|| on("fullscreen")),
            scale: self.get("scale"),
            vsync: self.get("vsync").map(|word: String| word.eq_ignore_ascii_case("on")),
            max_fps: self.get("max-fps"),
            seed: self.get("seed"),
            headless: on("headless") || check,
            ticks: self.get("ticks"),
            screenshot: self.get("screenshot"),
            record: self.get("record"),
            replay: self.get("replay"),
            resume: self.get("resume"),
            gif: self.get("gif"),
            stats: on("stats"),
            check,
            fingerprints,
        };
        match clash(&flags).or_else(|| self.own_file_overwritten(&flags)) {
            Some(message) => Err(self.mistake(message)),
            None => Ok(flags),
        }
    }

    pub fn value<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, String> {
        let id = format!("{OWN}{name}");
        let Some(text): Option<String> = self.get(&id) else { return Ok(None) };
        let is_flag = self.own.iter().any(|arg| arg.get_id() == &id && !arg.is_positional());
        let dashes = if is_flag { "--" } else { "" };
        text.parse()
            .map(Some)
            .map_err(|error| format!("invalid value '{text}' for '{dashes}{name}': {error}"))
    }

    pub fn switch(&self, name: &str) -> bool {
        self.get(&format!("{OWN}{name}")).unwrap_or(false)
    }

    pub fn mistake(&self, message: impl Display) -> clap::Error {
        self.command().error(ErrorKind::ValueValidation, message)
    }

    /// Finds an output that would replace a file given to the game, such as its levels.
    fn own_file_overwritten(&self, flags: &Flags) -> Option<String> {
        let values = self.own.iter().filter_map(|arg| self.get::<String>(arg.get_id().as_str()));
        let given: Vec<_> = values.filter_map(|value| Path::new(&value).canonicalize().ok()).collect();
        flags.outputs().into_iter().find_map(|(name, path)| {
            let path = path.as_ref()?;
            let is_given = given.contains(&path.canonicalize().ok()?);
            is_given.then(|| format!("--{name} would overwrite {}, which the game is given", path.display()))
        })
    }

    fn get<T: Clone + Send + Sync + 'static>(&self, id: &str) -> Option<T> {
        self.matches.try_get_one(id).ok()?.cloned()
    }

    fn command(&self) -> Command {
        let is_free = |name: &str| self.own.iter().all(|arg| arg.get_long() != Some(name));
        let mut built_in = built_in_args();
        if is_free("fullscreen") {
            built_in[1] = built_in[1].clone().overrides_with("fullscreen");
        }
        Command::new(&self.program)
            .bin_name(&self.program)
            .about(&self.about)
            .args_override_self(true)
            .disable_help_flag(!is_free("help"))
            .args(&self.own)
            .next_help_heading("Options of every keyblit game")
            .args(built_in.into_iter().filter(|arg| is_free(arg.get_id().as_str())))
    }
}

fn built_in_args() -> [Arg; 16] {
    let flag = |name: &'static str, value: &'static str, help: &'static str| {
        Arg::new(name).long(name).value_name(value).help(help)
    };
    let switch = |name: &'static str, help: &'static str| {
        Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
    };
    let file = |name, help| flag(name, "FILE", help).value_parser(value_parser!(PathBuf));
    [
        switch("fullscreen", "Start in fullscreen; F11 or Alt+Enter switches"),
        switch("windowed", "Start in a window"),
        flag("scale", "N", "Start with a window of N times the game's size")
            .value_parser(value_parser!(u32).range(1..=i64::from(MAX_SCALE))),
        flag("vsync", "on|off", "Whether frames wait for the display")
            .value_parser(["on", "off"])
            .ignore_case(true)
            .hide_possible_values(true),
        flag("max-fps", "N", "Draw at most N frames a second").value_parser(value_parser!(u32).range(1..)),
        flag("seed", "N", "The random seed [default: fresh in a window, 0 headless]")
            .value_parser(value_parser!(u64)),
        switch("headless", "Run without a window and without waiting"),
        flag("ticks", "N", "Stop after N ticks [headless default: the replay's length, else 0]")
            .value_parser(value_parser!(u64)),
        file("screenshot", "Write the last picture as a PNG"),
        file("record", "Write the play as a replay"),
        file("replay", "Play a replay"),
        file("resume", "Play a replay at full speed, then hand over the controls"),
        file("gif", "Write the run as an animated GIF"),
        switch("check", "Play the replay twice without a window, and say where the drawings differ"),
        file("fingerprints", "Check the drawings against this file too; KEYBLIT_BLESS=1 writes it"),
        switch("stats", "Show frame statistics, and print them at exit"),
    ]
}

/// Finds flags that cannot go together, such as two that would spoil one file.
fn clash(flags: &Flags) -> Option<String> {
    if flags.replay.is_some() && flags.resume.is_some() {
        return Some("--replay and --resume cannot be used together".into());
    }
    if flags.check {
        let mut others = flags.outputs().into_iter().chain([("resume", &flags.resume)]);
        if let Some((name, _)) = others.find(|(_, path)| path.is_some()) {
            return Some(format!("--check and --{name} cannot be used together"));
        }
        if flags.replay.is_none() && flags.ticks.is_none() {
            return Some(
                "--check needs a play: give --replay FILE, or --ticks N for one without input".into(),
            );
        }
    }
    let inputs =
        [("replay", &flags.replay), ("resume", &flags.resume), ("fingerprints", &flags.fingerprints)];
    let files = inputs.into_iter().chain(flags.outputs());
    let real = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
    let files: Vec<_> = files.filter_map(|(name, path)| Some((name, real(path.as_ref()?)))).collect();
    for (index, (first, path)) in files.iter().enumerate() {
        for (second, other) in &files[index + 1..] {
            if path == other && (*first, *second) != ("resume", "record") {
                return Some(format!("--{first} and --{second} name the same file; give each its own"));
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(command_line: &mut CommandLine, words: &str) -> Result<Flags, clap::Error> {
        command_line.parse(["game"].into_iter().chain(words.split(' ')).map(OsString::from).collect())
    }

    #[test]
    fn the_last_of_a_repeated_flag_counts() {
        let flags = |words| parse(&mut CommandLine::default(), words).unwrap();
        assert_eq!(flags("--fullscreen --windowed").fullscreen, Some(false));
        assert_eq!(flags("--windowed --fullscreen").fullscreen, Some(true));
        assert_eq!(flags("--vsync off --vsync ON").vsync, Some(true));
    }

    #[test]
    fn an_address_gives_the_flags_that_the_game_knows() {
        let mut command_line = CommandLine::default();
        command_line.declare("FILE", "", |arg| arg.required(true));
        let address = "file=-a&seed=7&utm_source=mail&stats=&fullscreen=0&replay=assets/a b.replay";
        let parameters = address.split('&').filter_map(|pair| pair.split_once('='));
        let mut args = Vec::new();
        command_line
            .add_address(&mut args, parameters.map(|(name, value)| (name.into(), value.into())).collect());
        let replay = Some("assets/a b.replay".into());
        assert_eq!(
            command_line.parse(args).unwrap(),
            Flags { seed: Some(7), stats: true, replay, ..Flags::default() }
        );
        assert_eq!(command_line.value("FILE"), Ok(Some("-a".to_owned())));
    }

    #[test]
    fn mistakes_exit_with_2() {
        let mistakes = ["--vsync maybe", "--scale 0", "--ticks -1", "--max-fps 0", "--what"];
        for words in mistakes.into_iter().chain(["--replay a --resume b", "--replay a --record a"]) {
            assert_eq!(parse(&mut CommandLine::default(), words).unwrap_err().exit_code(), 2, "{words}");
        }
        assert!(parse(&mut CommandLine::default(), "--resume a --record a").is_ok());
        for words in
            ["--check", "--check --resume a", "--check --ticks 9 --gif a", "--replay a --fingerprints a"]
        {
            assert_eq!(parse(&mut CommandLine::default(), words).unwrap_err().exit_code(), 2, "{words}");
        }
    }

    #[test]
    fn a_games_own_flag_wins_and_shows_in_the_help() {
        let mut command_line = CommandLine::default();
        command_line.declare("scale", "The musical scale", |arg| arg.long("scale"));
        command_line.declare("fullscreen", "Mine", |arg| arg.long("fullscreen").action(ArgAction::SetTrue));
        assert_eq!(parse(&mut command_line, "--scale minor --fullscreen").unwrap(), Flags::default());
        assert_eq!(command_line.value("scale"), Ok(Some("minor".to_owned())));
        assert!(command_line.value::<u8>("scale").unwrap_err().contains("'minor' for '--scale'"));
        assert!(command_line.switch("fullscreen"));
        let help = parse(&mut command_line, "--help").unwrap_err().to_string();
        assert!(help.contains("The musical scale") && !help.contains("N times") && help.contains("--record"));
    }
}
