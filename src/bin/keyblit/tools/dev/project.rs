//! Has Cargo build the game, and asks it which files that was made from.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use keyblit::{Error, Result};
use serde_json::Value;

use crate::tools::cargo::{self, JSON_MESSAGES, list, text};
use crate::tools::program;

pub struct Project {
    /// Of the workspace.
    pub root: PathBuf,
    pub target_folder: PathBuf,
    words: Vec<OsString>,
    packages: Vec<Value>,
}

pub struct Program {
    pub path: PathBuf,
    pub crate_folder: PathBuf,
}

pub enum Outcome {
    Built(Program),
    /// The compiler found a mistake.
    Failed,
    /// Cargo did not get as far as the compiler: its words or a manifest are wrong.
    Refused,
}

impl Project {
    /// The crate that the current folder is in. `words` are for `cargo build`.
    pub fn here(words: Vec<OsString>) -> Result<Self> {
        let mut command = Command::new("cargo");
        command.args(["metadata", "--no-deps"]);
        command.args(value_of("--manifest-path", &words).map(|path| format!("--manifest-path={path}")));
        let metadata = cargo::metadata(&mut command)?;
        let target_folder = value_of("--target-dir", &words).unwrap_or(text(&metadata["target_directory"]));
        Ok(Self {
            root: text(&metadata["workspace_root"]).into(),
            target_folder: path::absolute(target_folder)?,
            packages: list(&metadata["packages"]).cloned().collect(),
            words,
        })
    }

    pub fn build(&self) -> Result<Outcome> {
        let mut command = Command::new("cargo");
        // Without the variable, a release build leaves the timeline out.
        command.args(["build", JSON_MESSAGES]).args(&self.words).env("KEYBLIT_BUILD_TIMELINE", "1");
        let output = program::run(&mut command)?;
        let messages: Vec<Value> = cargo::messages(&String::from_utf8_lossy(&output.stdout)).collect();
        if output.status.success() {
            return self.choose_program(&messages).map(Outcome::Built);
        }
        let has_compiled = messages.iter().any(|message| message["reason"] == "build-finished");
        Ok(if has_compiled { Outcome::Failed } else { Outcome::Refused })
    }

    pub fn manifests(&self) -> impl Iterator<Item = PathBuf> {
        let members = self.packages.iter().map(|package| text(&package["manifest_path"]).into());
        members.chain([self.root.join("Cargo.toml")])
    }

    /// Its Rust files, those of crates that it names by a path, and what they include.
    pub fn sources_of(&self, program: &Program) -> Vec<PathBuf> {
        let rule = std::fs::read_to_string(program.path.with_extension("d")).unwrap_or_default();
        let files = prerequisites(&rule).into_iter().map(|file| self.root.join(file));
        // What a build writes must not ask for the next.
        files.filter(|file| !file.starts_with(&self.target_folder)).chain(self.manifests()).collect()
    }

    /// The one that `cargo run` would.
    fn choose_program(&self, messages: &[Value]) -> Result<Program> {
        let name = |message: &Value| text(&message["target"]["name"]).to_owned();
        let is_default = |message: &&&Value| {
            let is_its_own = |package: &&Value| package["manifest_path"] == message["manifest_path"];
            self.packages.iter().filter(is_its_own).any(|package| package["default_run"] == name(message))
        };
        let built: Vec<&Value> =
            messages.iter().filter(|message| message["executable"].is_string()).collect();
        let defaults: Vec<&&Value> = built.iter().filter(is_default).collect();
        match (&built[..], &defaults[..]) {
            (&[only], _) | (_, &[&only]) => Ok(Program {
                path: text(&only["executable"]).into(),
                crate_folder: Path::new(text(&only["manifest_path"])).with_file_name(""),
            }),
            ([], _) => Err(Error::new("cargo built no program; choose one with --example or --package")),
            _ => {
                let mut names: Vec<String> = built.into_iter().map(name).collect();
                names.sort();
                Err(Error::new(format_args!("choose one of {} with --bin or --example", names.join(", "))))
            }
        }
    }
}

/// From `FLAG VALUE` or `FLAG=VALUE`.
fn value_of<'a>(flag: &str, words: &'a [OsString]) -> Option<&'a str> {
    words.iter().enumerate().find_map(|(index, word)| match word.to_str()?.strip_prefix(flag)? {
        "" => words.get(index + 1)?.to_str(),
        rest => rest.strip_prefix('='),
    })
}

/// The files of a Makefile rule as Cargo writes it, with a backslash before a space in a name.
fn prerequisites(rule: &str) -> Vec<String> {
    let rule = rule.replace("\\ ", "\0");
    let files = rule.lines().filter_map(|line| line.split_once(": ")).flat_map(|(_, files)| files.split(' '));
    files.filter(|file| !file.is_empty()).map(|file| file.replace('\0', " ")).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_rule_may_have_spaces_and_drive_letters_in_its_names() {
        let rule = "C:\\my\\ game\\game.exe: C:\\my\\ game\\src\\main.rs /a/b.png\r\n";
        assert_eq!(prerequisites(rule), ["C:\\my game\\src\\main.rs", "/a/b.png"]);
    }

    #[test]
    fn a_flag_has_its_value_in_either_form() {
        let words = ["--target", "x", "--target-dir=a", "--manifest-path", "b"].map(OsString::from);
        let values = ["--target-dir", "--manifest-path", "--bin"].map(|flag| value_of(flag, &words));
        assert_eq!(values, [Some("a"), Some("b"), None]);
    }

    #[test]
    fn of_several_programs_only_the_default_is_chosen() {
        let choose = |names: &[&str]| {
            let packages = vec![json!({ "manifest_path": "/g/Cargo.toml", "default_run": "game" })];
            let project = Project { root: "/g".into(), target_folder: "/t".into(), words: vec![], packages };
            let message = |name| json!({ "manifest_path": "/g/Cargo.toml", "executable": name, "target": { "name": name } });
            let chosen = project.choose_program(&names.iter().map(message).collect::<Vec<_>>());
            chosen.map_or_else(|error| error.to_string(), |program| program.path.display().to_string())
        };
        assert_eq!([choose(&["editor"]), choose(&["editor", "game"])], ["editor", "game"]);
        assert!(choose(&["server", "editor"]).contains("one of editor, server with --bin"));
        assert!(choose(&[]).contains("no program"));
    }
}
