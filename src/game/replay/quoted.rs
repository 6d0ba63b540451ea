//! Any bytes as one quoted word, in which readable text stays readable.

use std::fmt::{self, Write};

use super::ran_out::RanOut;
use crate::base::{Result, bail};

const HEX_DIGITS: &[u8; 16] = b"0123456789abcdef";
const BAD_ESCAPE: &str = r#"a backslash must start \\, \", \n or \x and two hex digits"#;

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
    // Not by `write!`, which takes several times as long over a large save.
    for &byte in bytes {
        let digits = [b'\\', b'x', HEX_DIGITS[byte as usize / 16], HEX_DIGITS[byte as usize % 16]];
        f.write_str(str::from_utf8(&digits).map_err(|_| fmt::Error)?)?;
    }
    Ok(())
}

/// Reads from just after an opening quote. Returns the bytes, and what follows the closing quote.
pub(super) fn unquote(text: &str) -> Result<(Vec<u8>, &str)> {
    let (mut bytes, mut rest) = (Vec::new(), text.as_bytes());
    loop {
        let (byte, after) = match rest {
            [b'"', after @ ..] => return Ok((bytes, &text[text.len() - after.len()..])),
            [] | [b'\\'] | [b'\\', b'x'] | [b'\\', b'x', b'0'..=b'9' | b'a'..=b'f'] => {
                return Err(RanOut("the closing quote is missing".into()).into());
            }
            [b'\\', escaped @ (b'"' | b'\\'), after @ ..] => (*escaped, after),
            [b'\\', b'n', after @ ..] => (b'\n', after),
            [b'\\', b'x', high, low, after @ ..] => match (hex_value(*high), hex_value(*low)) {
                (Some(high), Some(low)) => (high * 16 + low, after),
                _ => bail!("{BAD_ESCAPE}"),
            },
            [b'\\', ..] => bail!("{BAD_ESCAPE}"),
            [plain, after @ ..] => (*plain, after),
        };
        bytes.push(byte);
        rest = after;
    }
}

fn hex_value(digit: u8) -> Option<u8> {
    char::from(digit).to_digit(16).map(|value| value as u8)
}
