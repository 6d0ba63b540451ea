//! Runs other programs.

use std::process::{Command, Output, Stdio};

use keyblit::{Error, Result};

/// What a program writes to stdout. Its stderr is the user's to see, so a failure needs no more words.
pub fn output_of(command: &mut Command) -> Result<String> {
    let output = run(command)?;
    if !output.status.success() {
        let program = command.get_program().display();
        return Err(Error::new(format_args!("{program} failed ({})", output.status)));
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// The same for a program that may well fail.
pub fn run(command: &mut Command) -> Result<Output> {
    let output = command.stderr(Stdio::inherit()).output();
    let program = command.get_program().display();
    output.map_err(|error| Error::from(error).context(format_args!("cannot run {program}")))
}
