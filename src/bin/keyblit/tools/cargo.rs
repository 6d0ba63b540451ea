//! Reads what Cargo says.

use std::process::Command;

use keyblit::Result;
use serde_json::Value;

use super::program::output_of;

/// Has a build describe its files on stdout, and show its errors on stderr as usual.
pub const JSON_MESSAGES: &str = "--message-format=json-render-diagnostics";

/// Runs a `cargo metadata` command.
pub fn metadata(command: &mut Command) -> Result<Value> {
    let metadata = output_of(command.arg("--format-version=1"))
        .map_err(|error| error.context("cannot read the game's crate; run this in its folder"))?;
    Ok(serde_json::from_str(&metadata)?)
}

/// The messages in a build's stdout.
pub fn messages(stdout: &str) -> impl DoubleEndedIterator<Item = Value> {
    stdout.lines().filter_map(|line| serde_json::from_str(line).ok())
}

pub fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
