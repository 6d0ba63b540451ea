//! A JSON file that is parsed a part at a time, with errors that give places in the whole of it.

use std::fmt;

use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use super::limits::{MAX_ITEMS, check_depth};
use crate::base::{Context, Error, Result, bail};

/// The most tiles that the lists of one level may have.
const MAX_LISTED_TILES: usize = 1 << 22;

/// The whole text, without a byte-order mark. A part is a slice of it.
#[derive(Clone, Copy)]
pub struct Json<'a>(pub &'a str);

/// Members whose values are left out of the count of items.
#[derive(Clone, Copy, Default)]
pub struct Uncounted {
    pub keys: &'static [&'static str],
    /// Deeper than this many objects and lists, a key means something else.
    pub depth: usize,
    /// Whether the objects that they list count as tiles.
    pub are_tiles: bool,
}

impl<'a> Json<'a> {
    /// `kind` is what the file should be, such as "an LDtk project".
    pub fn new(bytes: &'a [u8], kind: &str) -> Result<Self> {
        let text = str::from_utf8(bytes).context(|| format!("it is not UTF-8 text, so it is not {kind}"))?;
        let text = text.trim_start_matches('\u{feff}');
        match text.trim_start().chars().next() {
            Some('{') => Ok(Self(text)),
            Some(first) => bail!("it is not JSON, so it is not {kind}: it begins with {first:?}"),
            None => bail!("the file is empty"),
        }
    }

    /// Holds a part to the limits, and then parses it.
    pub fn read<T: Deserialize<'a>>(self, part: &'a str, uncounted: Uncounted) -> Result<T> {
        self.check_limits(part, uncounted)?;
        self.parse(part)
    }

    /// Parses what lies within a part that has been [read](Self::read).
    pub fn parse<T: Deserialize<'a>>(self, part: &'a str) -> Result<T> {
        serde_json::from_str(part).map_err(|error| self.explain(part, &error))
    }

    pub fn offset_of(self, part: &str) -> usize {
        part.as_ptr().addr() - self.0.as_ptr().addr()
    }

    /// Where a part starts. Finding out takes a pass over the text, so it is for messages only.
    pub fn place_of(self, part: &str) -> String {
        self.place_at(self.offset_of(part))
    }

    fn place_at(self, offset: usize) -> String {
        let before = &self.0[..self.0.floor_char_boundary(offset)];
        let line = 1 + before.bytes().filter(|&byte| byte == b'\n').count();
        format!("line {line}, column {}", 1 + before.rsplit('\n').next().unwrap_or("").chars().count())
    }

    pub fn explain(self, part: &str, error: &serde_json::Error) -> Error {
        let lines_before = part.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let place = self.place_at(self.offset_of(part) + offset);
        if error.is_eof() {
            return Error::new(format_args!("{place}: the file is cut short"));
        }
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        Error::new(format_args!("{place}: {cause}"))
    }

    /// Counts by the punctuation alone, before parsing takes memory. Bad syntax is the parser's to find.
    fn check_limits(self, part: &str, uncounted: Uncounted) -> Result {
        let place = |offset| self.place_at(self.offset_of(part) + offset);
        let (mut depth, mut items, mut tiles) = (0_usize, 0, 0);
        // The latest string, and the depth just outside the uncounted value that is open.
        let (mut key, mut outside) = ("", None);
        let mut bytes = part.bytes().enumerate();
        while let Some((offset, byte)) = bytes.next() {
            match byte {
                b'"' => {
                    let mut is_escaped = false;
                    let end = bytes.find(|&(_, byte)| {
                        let was_escaped = is_escaped;
                        is_escaped = !was_escaped && byte == b'\\';
                        !was_escaped && byte == b'"'
                    });
                    key = end.map_or("", |(end, _)| &part[offset + 1..end]);
                    continue;
                }
                b'[' | b'{' => {
                    if outside.is_none() && depth <= uncounted.depth && uncounted.keys.contains(&key) {
                        outside = Some(depth);
                    }
                    depth += 1;
                    check_depth(depth).context(|| place(offset))?;
                    tiles += usize::from(
                        uncounted.are_tiles && outside.is_some_and(|outside| depth == outside + 2),
                    );
                }
                b']' | b'}' => {
                    depth = depth.saturating_sub(1);
                    outside.take_if(|outside| *outside == depth);
                    continue;
                }
                b',' => {}
                _ => continue,
            }
            key = "";
            items += usize::from(outside.is_none());
            if items > MAX_ITEMS {
                bail!("{}: there are more than the limit of {MAX_ITEMS} values", place(offset));
            }
            if tiles > MAX_LISTED_TILES {
                bail!("{}: the level has more than the limit of {MAX_LISTED_TILES} tiles", place(offset));
            }
        }
        Ok(())
    }
}

/// A whole number. Other programs than the editors write some as `16.0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Whole(pub i32);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fits = |number| f64::from(number as i32) == number;
        let number =
            deserializer.deserialize_f64(Number { wanted: "a whole number within its range", fits })?;
        Ok(Self(number as i32))
    }
}

/// A number that is small enough to be multiplied by another.
#[derive(Clone, Copy, Default)]
#[cfg(feature = "ldtk")]
pub struct Real(pub f32);

#[cfg(feature = "ldtk")]
impl<'de> Deserialize<'de> for Real {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fits = |number: f64| number.abs() <= 1e9;
        let number =
            deserializer.deserialize_f64(Number { wanted: "a number within a billion of 0", fits })?;
        Ok(Self(number as f32))
    }
}

/// Checks a number while the parser is still at it, so that an error has the number's place.
struct Number {
    wanted: &'static str,
    fits: fn(f64) -> bool,
}

impl Visitor<'_> for Number {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.wanted)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<f64, E> {
        self.visit_f64(number as f64)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<f64, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<f64, E> {
        match (self.fits)(number) {
            true => Ok(number),
            false => Err(E::invalid_value(Unexpected::Other(&format!("{number:?}")), &self)),
        }
    }
}
