//! Makes any text safe to show, at a cost that does not depend on its length.

use std::fmt::{self, Display, Write};

/// More characters than fit across any menu.
pub const LINE_LIMIT: usize = 256;

/// The most characters of a label that wraps.
const PARAGRAPH_LIMIT: usize = 8192;

/// The start of `text`, with spaces for its line ends and tabs. Every kept byte stays in its place.
pub fn one_line(text: impl Display) -> String {
    let line = cut(text, LINE_LIMIT);
    if line.contains(is_control) { line.replace(is_control, " ") } else { line }
}

pub fn paragraph(text: impl Display) -> String {
    cut(text, PARAGRAPH_LIMIT)
}

fn is_control(character: char) -> bool {
    character.is_ascii_control()
}

fn cut(text: impl Display, limit: usize) -> String {
    let mut kept = Limited { text: String::new(), room: limit };
    // The error only stops the formatting early.
    _ = write!(kept, "{text}");
    kept.text
}

struct Limited {
    text: String,
    /// In characters.
    room: usize,
}

impl Write for Limited {
    fn write_str(&mut self, part: &str) -> fmt::Result {
        for character in part.chars() {
            self.room = self.room.checked_sub(1).ok_or(fmt::Error)?;
            self.text.push(character);
        }
        Ok(())
    }
}
