//! The line between the game and `keyblit dev`, which names a folder in the environment, sends news of the
//! build on stdin, and starts the program again when a file in that folder asks for it.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use crate::base::files::shown;
use crate::base::{Context, Result};

pub(super) fn folder() -> Option<PathBuf> {
    std::env::var_os("KEYBLIT_DEV_FOLDER").map(PathBuf::from)
}

pub(super) struct Link {
    lines: Receiver<String>,
    restart_request: PathBuf,
    /// The last line, which is to be shown unless it is empty.
    pub news: String,
}

impl Link {
    pub fn open(folder: &Path) -> Self {
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            std::io::stdin().lines().map_while(std::io::Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { lines, restart_request: folder.join("restart"), news: String::new() }
    }

    pub fn ask_for_restart(&self) -> Result {
        let path = &self.restart_request;
        std::fs::write(path, "").context(|| format!("cannot write {}", shown(path)))
    }

    /// Takes in the news, and returns whether the command is still there.
    pub fn listen(&mut self) -> bool {
        loop {
            match self.lines.try_recv() {
                Ok(line) => self.news = line,
                Err(error) => return error == TryRecvError::Empty,
            }
        }
    }
}
