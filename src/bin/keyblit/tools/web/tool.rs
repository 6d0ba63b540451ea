//! Runs other programs.

use std::process::{Command, Stdio};

use keyblit::{Error, Result};

/// What a program writes to stdout. Its stderr is the user's to see, so a failure needs no more words.
pub fn output_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| Error::from(error).context(format_args!("cannot run {program}")))?;
    if !output.status.success() {
        return Err(Error::new(format_args!("{program} failed ({})", output.status)));
    }
    Ok(String::from_utf8(output.stdout)?)
}
