//! Printing that cannot panic, as `println!` and `eprintln!` do on a closed pipe or a full disk.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use keyblit::{Error, Result};

/// Writes a line of results to stdout. A reader that has had enough, such as `head`, is no error.
pub fn line(text: impl Display) -> Result {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::from(error).context("cannot write to stdout"))
        }
        _ => Ok(()),
    }
}

/// Writes a line to stderr. If that fails, there is nowhere left to say so.
pub fn message(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}
