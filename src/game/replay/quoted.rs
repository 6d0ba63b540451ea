//! Any bytes as one quoted word, in which readable text stays readable.

use std::fmt::{self, Write};

use crate::base::{Result, bail};

/// Prints bytes between double quotes.
pub(super) struct Quoted<'a>(pub &'a [u8]);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_char('"')?;
        for chunk in self.0.utf8_chunks() {
            for character in chunk.valid().chars() {
                match character {
                    '"' | '\\' => write!(f, "\\{character}")?,
                    '\n' => f.write_str("\\n")?,
                    _ if character.is_control() => {
                        write_hex(f, character.encode_utf8(&mut [0; 4]).as_bytes())?
                    }
                    _ => f.write_char(character)?,
                }
            }
            write_hex(f, chunk.invalid())?;
        }
        f.write_char('"')
    }
}

fn write_hex(f: &mut fmt::Formatter, bytes: &[u8]) -> fmt::Result {
    bytes.iter().try_for_each(|byte| write!(f, "\\x{byte:02x}"))
}

/// Reads from just after an opening quote. Returns the bytes, and what follows the closing quote.
pub(super) fn unquote(mut rest: &str) -> Result<(Vec<u8>, &str)> {
    let mut bytes = Vec::new();
    loop {
        let Some(stop) = rest.find(['"', '\\']) else { bail!("the closing quote is missing") };
        bytes.extend(rest[..stop].bytes());
        let (byte, length) = match rest.as_bytes()[stop..] {
            [b'"', ..] => return Ok((bytes, &rest[stop + 1..])),
            [_, escaped @ (b'"' | b'\\'), ..] => (escaped, 2),
            [_, b'n', ..] => (b'\n', 2),
            [_, b'x', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                (u8::from_str_radix(&rest[stop + 2..stop + 4], 16)?, 4)
            }
            _ => bail!(r#"a backslash must start \\, \", \n or \x and two hex digits"#),
        };
        bytes.push(byte);
        rest = &rest[stop + length..];
    }
}
