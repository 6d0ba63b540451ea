//! `keyblit dev`: plays the game in the current folder, and replaces it whenever a source file is saved.
//!
//! The timeline is the library's. It keeps the play and the developer's place in a folder, from which
//! each build goes on.

mod game;
mod project;
mod watch;

use std::ffi::OsString;
use std::process::ExitStatus;
use std::time::{Duration, SystemTime};

use clap::Command;
use keyblit::{Error, Result};

use self::game::{Folder, Game};
use self::project::{Outcome, Program, Project};
use self::watch::Watch;
use crate::print;

/// Between two looks at the sources.
const INTERVAL: Duration = Duration::from_millis(50);

/// The status with which a game refuses its flags.
const BAD_FLAGS: i32 = 2;

pub fn run(args: Vec<OsString>) -> Result {
    let mut words = args.into_iter().skip(1);
    let cargo_words: Vec<OsString> = words.by_ref().take_while(|word| word != "--").collect();
    if cargo_words.iter().any(|word| word == "--help" || word == "-h") {
        command().get_matches_from(["keyblit dev", "--help"]);
    }
    let project = Project::here(cargo_words)?;
    let mut dev = Dev {
        folder: Folder::claim(&project.target_folder)?,
        watch: Watch::default(),
        project,
        flags: words.collect(),
        program: None,
        news: "",
        game: None,
    };

    dev.build(true)?;
    loop {
        std::thread::sleep(INTERVAL);
        match dev.ending()? {
            Some(status) if status.success() => return Ok(()),
            Some(status) if status.code() == Some(BAD_FLAGS) => {
                return Err(Error::new("the game has refused its flags"));
            }
            Some(status) => print::message(format_args!(
                "The game has failed ({status}). Save a source file to go on from there, or press Ctrl+C."
            )),
            None if dev.watch.has_changed() => dev.build(false)?,
            None if dev.folder.asks_for_restart() => dev.start()?,
            None => {}
        }
    }
}

fn command() -> Command {
    Command::new("keyblit dev")
        .override_usage("keyblit dev [CARGO'S WORDS] [-- THE GAME'S FLAGS]")
        .about(
            "Plays the game in this folder. Save a source file, and it is rebuilt and back at the same tick.",
        )
        .after_help(
            "F8 opens a timeline, to pause, go back, loop, take over, or ask which line drew a pixel.\n\
             Going back is faster if the game calls keyblit::dev::run in place of keyblit::run.\n\n\
             Cargo's words are those of `cargo build`, such as --example NAME, --features LIST or --release.",
        )
}

struct Dev {
    project: Project,
    flags: Vec<OsString>,
    watch: Watch,
    /// From the last build that worked.
    program: Option<Program>,
    /// What the window says of the build.
    news: &'static str,
    /// Before the folder, so that it ends before that is free for another.
    game: Option<Game>,
    folder: Folder,
}

impl Dev {
    /// Builds the game, and if that works, has the new one take the place of the old.
    fn build(&mut self, is_first: bool) -> Result {
        self.tell("Building…");
        let started = SystemTime::now();
        let program = match self.project.build()? {
            Outcome::Built(program) => program,
            Outcome::Refused if is_first => return Err(Error::new("cargo cannot build this")),
            Outcome::Refused | Outcome::Failed => {
                // The mistake may be in a file that no build has got to yet, or that is still to be made.
                self.watch.add(self.project.manifests(), started);
                self.watch.search(&self.project.root, &self.project.target_folder, started);
                self.tell("The build failed: see the terminal. This is the old game.");
                print::message("The build failed. Save a source file to try again.");
                return Ok(());
            }
        };
        self.watch.end_search();
        self.watch.add(self.project.sources_of(&program), started);
        self.tell("");

        // A window that was closed during the build stays closed.
        let stays = |game: &mut Game| game.is_of(&program) || game.has_quit();
        let stays = self.game.as_mut().is_some_and(stays);
        self.program = Some(program);
        if stays { Ok(()) } else { self.start() }
    }

    fn start(&mut self) -> Result {
        self.game = None;
        if let Some(program) = &self.program {
            self.game.insert(Game::start(program, &self.flags, &self.folder)?).tell(self.news);
        }
        Ok(())
    }

    fn tell(&mut self, news: &'static str) {
        self.news = news;
        self.game.iter_mut().for_each(|game| game.tell(news));
    }

    /// How the game has ended, if it just has.
    fn ending(&mut self) -> Result<Option<ExitStatus>> {
        let status = self.game.as_mut().map(Game::status).transpose()?.flatten();
        self.game.take_if(|_| status.is_some());
        Ok(status)
    }
}
