//! The words of a line, read one at a time.

use std::ops::RangeInclusive;
use std::str::FromStr;

use glam::Vec2;

use super::quoted::unquote;
use super::ran_out::RanOut;
use crate::base::{Error, Result, bail};
use crate::game::TouchPhase;

/// What is left of a line.
pub(super) struct Words<'a>(pub &'a str);

impl<'a> Words<'a> {
    pub fn next(&mut self) -> Option<&'a str> {
        let rest = self.0.trim_start();
        let end = rest.find(|c: char| c.is_whitespace() || c == '#').unwrap_or(rest.len());
        self.0 = &rest[end..];
        (end > 0).then(|| &rest[..end])
    }

    pub fn read<T>(&mut self, expected: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Result<T> {
        let Some(word) = self.next() else { return Err(line_ends(expected)) };
        read(word).ok_or_else(|| Error::new(format!("expected {expected}, not {word:.40}")))
    }

    pub fn parse<T: FromStr>(&mut self, expected: &str) -> Result<T> {
        self.read(expected, |word| word.parse().ok())
    }

    pub fn within(&mut self, what: &str, range: RangeInclusive<u32>) -> Result<u32> {
        let expected = format!("{what} from {} to {}", range.start(), range.end());
        self.read(&expected, |word| word.parse().ok().filter(|number| range.contains(number)))
    }

    pub fn pad(&mut self) -> Result<u8> {
        self.parse("a gamepad's number from 0 to 255")
    }

    pub fn phase(&mut self) -> Result<TouchPhase> {
        let phases = [TouchPhase::Down, TouchPhase::Move, TouchPhase::Up, TouchPhase::Cancel];
        self.read("down, move, up or cancel", |word| {
            phases.into_iter().find(|&phase| phase_name(phase).eq_ignore_ascii_case(word))
        })
    }

    pub fn vector(&mut self) -> Result<Vec2> {
        let finite = |word: &str| word.parse().ok().filter(|number: &f32| number.is_finite());
        let mut number = || self.read("a finite number such as 12.5", finite);
        Ok(Vec2::new(number()?, number()?))
    }

    pub fn switch(&mut self) -> Result<bool> {
        self.read("on or off", |word| match word.to_ascii_lowercase().as_str() {
            "on" => Some(true),
            "off" => Some(false),
            _ => None,
        })
    }

    pub fn bytes(&mut self) -> Result<Vec<u8>> {
        let expected = "text between plain double quotes, like \"this\"";
        let rest = match self.0.trim_start().split_at_checked(1) {
            Some(("\"", rest)) => rest,
            _ if self.0.trim_start().is_empty() => return Err(line_ends(expected)),
            _ => bail!("expected {expected}"),
        };
        let (bytes, rest) = unquote(rest)?;
        self.0 = rest;
        Ok(bytes)
    }

    pub fn text(&mut self) -> Result<String> {
        Ok(String::from_utf8(self.bytes()?)?)
    }

    pub fn character(&mut self) -> Result<char> {
        self.text()?.parse().map_err(|_| Error::new("expected one character between the quotes"))
    }
}

fn line_ends(expected: &str) -> Error {
    RanOut(format!("expected {expected}, but the line ends")).into()
}

pub(super) fn phase_name(phase: TouchPhase) -> &'static str {
    match phase {
        TouchPhase::Down => "down",
        TouchPhase::Move => "move",
        TouchPhase::Up => "up",
        TouchPhase::Cancel => "cancel",
    }
}
