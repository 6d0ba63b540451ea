//! Names and colours, as LDtk writes them.

use super::schema::Name;
use crate::base::{Color, Result, bail};
use crate::formats::maps::json::Json;
use crate::formats::maps::limits::excerpt;

impl<'a> Json<'a> {
    pub(super) fn name(self, name: Name<'a>) -> Result<String> {
        self.parse(name.get())
    }

    /// The start of a message about a part, such as `line 9, column 4, layer "Walls"`.
    pub(super) fn about(self, kind: &str, name: Name) -> String {
        format!("{}, {kind} {}", self.place_of(name.get()), excerpt(name.get()))
    }
}

pub(super) fn parse_color(text: &str) -> Result<Color> {
    let digits = text.trim().trim_start_matches('#');
    match u32::from_str_radix(digits, 16) {
        Ok(rgb) if digits.len() == 6 => Ok(Color::hex(rgb)),
        _ => bail!("{:?} is not a colour like #rrggbb", excerpt(text)),
    }
}

/// Whether a word of the file is this one of LDtk's.
pub(super) fn is(word: &str, known: &str) -> bool {
    word.trim().eq_ignore_ascii_case(known)
}
