//! Runs wasm-bindgen, which writes the JavaScript around a program. It must be of the very version
//! that the game is built with, so it is installed on demand, and not linked.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use keyblit::Result;

use super::assets::{self, File};
use crate::print;
use crate::tools::program::output_of;

/// Optimising only the crates that do the work makes the install several times as quick.
const BUSY_CRATES: [&str; 4] = ["walrus", "wasm-bindgen-cli-support", "wasm-encoder", "wasmparser"];

/// game.js, game_bg.wasm and the library's scripts. The names of functions serve only a stack trace.
pub fn prepare(program: &Path, version: &str, keep_names: bool) -> Result<Vec<File>> {
    let out = tempfile::tempdir()?;
    let mut bindgen = Command::new(find_or_install(version)?);
    bindgen.args(["--target=web", "--out-name=game", "--no-typescript", "--remove-producers-section"]);
    bindgen.args((!keep_names).then_some("--remove-name-section"));
    output_of(bindgen.arg("--out-dir").arg(out.path()).arg(program))?;
    assets::read_under(out.path(), "")
}

fn find_or_install(version: &str) -> Result<PathBuf> {
    let root =
        dirs::cache_dir().unwrap_or_else(|| "target".into()).join(format!("keyblit/wasm-bindgen-{version}"));
    let own = root.join(format!("bin/wasm-bindgen{EXE_SUFFIX}"));
    let is_right = |program: &PathBuf| {
        let answer = Command::new(program).arg("--version").output();
        answer.is_ok_and(|answer| {
            String::from_utf8_lossy(&answer.stdout).split_whitespace().nth(1) == Some(version)
        })
    };
    if let Some(found) = [own.clone(), "wasm-bindgen".into()].into_iter().find(is_right) {
        return Ok(found);
    }

    print::message(format_args!(
        "Installing wasm-bindgen {version} in {}. That is needed once.",
        root.display()
    ));
    let mut install = Command::new("cargo");
    install.args(["install", "wasm-bindgen-cli", "--bin=wasm-bindgen", "--no-default-features", "--force"]);
    install.arg(format!("--version=={version}")).arg("--root").arg(&root);
    install.args([
        "--debug",
        "--config=profile.dev.debug=false",
        "--config=profile.dev.debug-assertions=false",
    ]);
    install.args(BUSY_CRATES.map(|name| format!("--config=profile.dev.package.{name}.opt-level=1")));
    // Or else Cargo advises the user to put it on the PATH.
    let path = std::env::var_os("PATH").unwrap_or_default();
    install.env("PATH", std::env::join_paths(std::env::split_paths(&path).chain([root.join("bin")]))?);
    output_of(&mut install).map_err(|error| error.context("cannot install wasm-bindgen"))?;
    Ok(own)
}
