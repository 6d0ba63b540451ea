//! The tree that both syntaxes are read into.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use glam::Vec2;

use crate::base::{Color, Context, Result, bail};
use crate::formats::maps::limits::MAX_ITEMS;
pub(super) use crate::formats::maps::limits::{check_depth, excerpt};

/// An element of TMX, or the part of a JSON file that means the same.
#[derive(Default)]
pub(super) struct Node<'a> {
    pub name: Cow<'static, str>,
    pub attributes: Vec<(Box<str>, Box<str>)>,
    pub children: Vec<Node<'a>>,
    pub text: Cow<'a, str>,
    pub place: Position,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    line: u32,
    column: u32,
}

/// Follows a parser through a file, to tell places and to hold it to the limits.
pub(super) struct Progress<'a> {
    text: &'a str,
    offset: usize,
    place: Position,
    items: usize,
}

impl<'a> Progress<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, place: Position { line: 1, column: 1 }, items: 0 }
    }

    /// Moves forward to a byte offset, and returns its place.
    pub fn advance(&mut self, offset: usize) -> Position {
        if let Some(passed) = self.text.get(self.offset..offset) {
            if passed.contains('\n') {
                self.place.line += passed.bytes().filter(|&byte| byte == b'\n').count() as u32;
                self.place.column = 1;
            }
            self.place.column += passed.rsplit('\n').next().unwrap_or("").chars().count() as u32;
            self.offset = offset;
        }
        self.place
    }

    /// Moves forward to the start of a slice of the text.
    pub fn advance_to(&mut self, slice: &str) -> Position {
        self.advance(slice.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr()))
    }

    /// Counts one element or attribute.
    pub fn count(&mut self, depth: usize) -> Result {
        self.items += 1;
        check_depth(depth).context(|| self.place)?;
        if self.items > MAX_ITEMS {
            bail!("{}: the file has more than the limit of {MAX_ITEMS} elements and attributes", self.place);
        }
        Ok(())
    }
}

impl<'a> Node<'a> {
    pub fn new(name: impl Into<Cow<'static, str>>, place: Position) -> Self {
        Self { name: name.into(), place, ..Self::default() }
    }

    pub fn set(&mut self, name: &str, value: impl Into<Box<str>>) {
        self.attributes.push((name.into(), value.into()));
    }

    pub fn children_named(&self, name: &str) -> impl Iterator<Item = &Node<'a>> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Node<'a>> {
        self.children_named(name).next()
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| **key == *name).map(|(_, value)| &**value)
    }

    /// An attribute, unless it is missing or empty.
    pub fn given(&self, name: &str) -> Option<&str> {
        self.attribute(name).filter(|value| !value.is_empty())
    }

    pub fn string(&self, name: &str) -> &str {
        self.attribute(name).unwrap_or("")
    }

    /// The class of a tile or an object, which most versions of Tiled save as its type.
    pub fn class(&self) -> Option<&str> {
        self.given("class").or_else(|| self.given("type"))
    }

    fn convert<T>(
        &self,
        name: &str,
        wanted: &str,
        convert: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(value) = self.given(name) else { return Ok(None) };
        match convert(value.trim()) {
            None => bail!("{self}: `{name}` is {:?}, but must be {wanted}", excerpt(value)),
            converted => Ok(converted),
        }
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        self.convert(name, "a whole number within its range", parse_whole)
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T> {
        match self.number(name)? {
            Some(number) => Ok(number),
            None => bail!("{self}: `{name}` is missing"),
        }
    }

    pub fn float(&self, name: &str) -> Result<Option<f32>> {
        self.convert(name, "a number", parse_float)
    }

    pub fn vector(&self, x: &str, y: &str, default: f32) -> Result<Vec2> {
        Ok(Vec2::new(self.float(x)?.unwrap_or(default), self.float(y)?.unwrap_or(default)))
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool> {
        Ok(self.convert(name, "0, 1, true or false", parse_bool)?.unwrap_or(default))
    }

    pub fn color(&self, name: &str) -> Result<Option<Color>> {
        self.convert(name, "a colour like #rrggbb or #aarrggbb", parse_color)
    }

    /// The value that goes with the attribute's word. The first is the default.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T> {
        let word = self.given(name).map_or(choices[0].0, str::trim);
        if let Some(&(_, value)) = choices.iter().find(|(other, _)| other.eq_ignore_ascii_case(word)) {
            return Ok(value);
        }
        let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
        bail!("{self}: `{name}` is {:?}, but must be one of {}", excerpt(word), words.join(", "));
    }
}

/// Other programs than Tiled write some whole numbers as `16.0` or `1.6e1`.
#[inline]
pub(super) fn parse_whole<T: FromStr>(text: &str) -> Option<T> {
    let plain = text.strip_suffix(".0").unwrap_or(text).parse().ok();
    plain.or_else(|| text.parse::<f64>().ok()?.to_string().parse().ok())
}

pub(super) fn parse_float(text: &str) -> Option<f32> {
    text.parse().ok().filter(|number: &f32| number.is_finite())
}

pub(super) fn parse_bool(text: &str) -> Option<bool> {
    let is = |digit, word| text == digit || text.eq_ignore_ascii_case(word);
    (is("1", "true") || is("0", "false")).then(|| is("1", "true"))
}

pub(super) fn parse_color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some(Color::rgb(r, g, b)),
        8 => Some(Color::rgba(r, g, b, a)),
        _ => None,
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Names the node and its place, for messages.
impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, {}", self.place, excerpt(&self.name))?;
        self.given("name").map_or(Ok(()), |name| write!(f, " {:?}", excerpt(name)))
    }
}
