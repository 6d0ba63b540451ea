//! The running game, and the folder through which each build hands its play to the next.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};

use keyblit::{Error, Result};

use super::project::Program;
use super::watch::{Stamp, stamp};

pub struct Folder {
    path: PathBuf,
    /// Locked, so that a second `keyblit dev` takes another folder.
    _lock: File,
}

impl Folder {
    /// Empties the first of `keyblit-dev/1`, `keyblit-dev/2` and so on that is not in use.
    pub fn claim(target_folder: &Path) -> Result<Self> {
        let parent = target_folder.join("keyblit-dev");
        let claim = || -> io::Result<Self> {
            fs::create_dir_all(&parent)?;
            let mut number = 1;
            let lock = loop {
                let lock = File::create(parent.join(format!("{number}.lock")))?;
                // A disk without locks still serves one at a time.
                if !matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
                    break lock;
                }
                number += 1;
            };
            let path = parent.join(number.to_string());
            if path.exists() {
                fs::remove_dir_all(&path)?;
            }
            fs::create_dir(&path).map(|()| Self { path, _lock: lock })
        };
        claim()
            .map_err(|error| Error::from(error).context(format_args!("cannot write in {}", parent.display())))
    }

    /// A game that can be made only once writes this file when it must go back.
    fn restart_request(&self) -> PathBuf {
        self.path.join("restart")
    }

    pub fn asks_for_restart(&self) -> bool {
        self.restart_request().exists()
    }
}

/// Dropping it kills the game, which loses nothing: its play is on the disk before each tick.
pub struct Game {
    child: Child,
    built: Stamp,
}

impl Game {
    pub fn start(program: &Program, flags: &[OsString], folder: &Folder) -> Result<Self> {
        let start = || -> io::Result<Child> {
            if folder.asks_for_restart() {
                fs::remove_file(folder.restart_request())?;
            }
            let mut path = program.path.clone();
            if cfg!(windows) {
                // There the next build could not replace a program that is running.
                path.set_extension(format!(
                    "dev-{}.exe",
                    folder.path.file_name().unwrap_or_default().display()
                ));
                fs::copy(&program.path, &path)?;
            }
            let mut command = Command::new(path);
            command.env("KEYBLIT_DEV_FOLDER", &folder.path).env("CARGO_MANIFEST_DIR", &program.crate_folder);
            command.args(flags).stdin(Stdio::piped()).spawn()
        };
        let shown = program.path.display();
        let child =
            start().map_err(|error| Error::from(error).context(format_args!("cannot run {shown}")))?;
        Ok(Self { child, built: stamp(&program.path) })
    }

    /// Whether it runs this very build.
    pub fn is_of(&self, program: &Program) -> bool {
        self.built == stamp(&program.path)
    }

    /// Has the window show a line, until the next. An empty one shows nothing.
    pub fn tell(&mut self, news: &str) {
        // It may have ended.
        _ = self.child.stdin.as_mut().map(|stdin| writeln!(stdin, "{news}"));
    }

    /// `None` while it runs.
    pub fn status(&mut self) -> Result<Option<ExitStatus>> {
        Ok(self.child.try_wait()?)
    }

    pub fn has_quit(&mut self) -> bool {
        self.status().is_ok_and(|status| status.is_some_and(|status| status.success()))
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        // These fail only if it has gone already.
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_in_use_is_left_alone_and_a_free_one_is_emptied() {
        let target = tempfile::tempdir().unwrap();
        let first = Folder::claim(target.path()).unwrap();
        let play = first.path.join("play.replay");
        fs::write(&play, "").unwrap();
        assert!(Folder::claim(target.path()).unwrap().path.ends_with("2") && play.exists());
        drop(first);
        assert!(Folder::claim(target.path()).unwrap().path.ends_with("1") && !play.exists());
    }
}
