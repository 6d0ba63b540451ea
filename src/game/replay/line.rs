//! One line of a replay, read and written.

use std::fmt;

use glam::{IVec2, Vec2};

use super::quoted::Quoted;
use super::words::{Words, phase_name};
use crate::art::image::MAX_SIDE;
use crate::base::{Result, bail};
use crate::game::{Event, Input, Key, MAX_SCALE, PadButton, Saved, Stick};

/// The first version of the format, which every release reads, and the latest.
pub(super) const FIRST_FORMAT: u32 = 1;
pub(super) const LATEST_FORMAT: u32 = 2;

#[derive(Debug, PartialEq)]
pub(super) enum Line {
    Header(u32),
    Seed(u64),
    Resumed(u64),
    Saved(String, Saved),
    Event(u64, Event),
    Text(u64, TextKind, String),
    End(u64),
}

/// The lines that stand for one event per character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TextKind {
    Typed,
    Pasted,
    Composing,
}

impl TextKind {
    pub fn event(self, character: char) -> Event {
        match self {
            Self::Typed => Event::Text(character),
            Self::Pasted => Event::Paste(character),
            Self::Composing => Event::Composing(character),
        }
    }

    fn describe(self, text: &str) -> String {
        let word = match self {
            Self::Typed => "text",
            Self::Pasted => "paste",
            Self::Composing => "composing",
        };
        format!("{word} {}", Quoted(text.as_bytes()))
    }
}

impl Line {
    /// `None` is a blank line or a comment.
    pub fn parse(text: &str) -> Result<Option<Self>> {
        let mut words = Words(text);
        let Some(first) = words.next() else { return Ok(None) };
        let line = match first.to_ascii_lowercase().as_str() {
            "keyblit" => {
                words.read("the word replay", |word| word.eq_ignore_ascii_case("replay").then_some(()))?;
                Self::Header(words.parse("a format version")?)
            }
            "seed" => Self::Seed(words.parse("a whole number from 0 up")?),
            "resumed" => Self::Resumed(words.parse("a tick number")?),
            "saved" => {
                let (name, version) = (words.text()?, words.parse("a version number")?);
                Self::Saved(name, Saved::new(version, &words.bytes()?))
            }
            _ => Self::parse_timed(Words(first).parse("a tick number, seed or saved")?, &mut words)?,
        };
        match words.next() {
            Some(extra) => bail!("unexpected {extra:.40} at the end of the line"),
            None => Ok(Some(line)),
        }
    }

    /// The nearest line that can be read back, since a test can send a game any numbers.
    pub fn for_event(tick: u64, event: Event) -> Option<Self> {
        let event = match event {
            Event::Pointer(vector)
            | Event::Wheel(vector)
            | Event::Motion(vector)
            | Event::Stick(_, _, vector)
            | Event::Touch(_, _, vector)
                if !vector.is_finite() =>
            {
                return None;
            }
            Event::Stick(pad, stick, position) => {
                Event::Stick(pad, stick, position.clamp(-Vec2::ONE, Vec2::ONE))
            }
            // A tick takes anything but a positive number as 0.
            Event::Trigger(pad, trigger, amount) => {
                Event::Trigger(pad, trigger, if amount > 0.0 { amount.min(1.0) } else { 0.0 })
            }
            Event::Resize(size) => Event::Resize(size.clamp(IVec2::ONE, IVec2::splat(MAX_SIDE as i32))),
            Event::Density(density) => Event::Density(density.clamp(1, MAX_SCALE)),
            Event::Scale(scale) => Event::Scale(scale.clamp(1, MAX_SCALE)),
            other => other,
        };
        Some(Self::Event(tick, event))
    }

    /// The oldest version of the format that has this line.
    pub fn format(&self) -> u32 {
        match *self {
            Self::Event(_, Event::Down(input) | Event::Up(input)) if is_right_stick(input) => 2,
            Self::Event(_, Event::Touch(..) | Event::Trigger(..) | Event::Label(..) | Event::Paste(_))
            | Self::Event(
                _,
                Event::Composing(_) | Event::ComposingCleared | Event::Motion(_) | Event::Grab(_),
            )
            | Self::Text(_, TextKind::Pasted | TextKind::Composing, _) => 2,
            _ => FIRST_FORMAT,
        }
    }

    fn parse_timed(tick: u64, words: &mut Words) -> Result<Self> {
        let kind = words.read("an event such as down, up or end", Some)?;
        let event = match kind.to_ascii_lowercase().as_str() {
            "end" => return Ok(Self::End(tick)),
            "text" => return Ok(Self::Text(tick, TextKind::Typed, words.text()?)),
            "paste" => return Ok(Self::Text(tick, TextKind::Pasted, words.text()?)),
            "composing" => return Ok(Self::Text(tick, TextKind::Composing, words.text()?)),
            "composing-cleared" => Event::ComposingCleared,
            "label" => Event::Label(words.read("a key", Key::named)?, words.character()?),
            "motion" => Event::Motion(words.vector()?),
            "grab" => Event::Grab(words.switch()?),
            "trigger" => {
                let (pad, trigger) =
                    (words.pad()?, words.read("LeftTrigger or RightTrigger", PadButton::named)?);
                let amount = |word: &str| word.parse().ok().filter(|amount| (0.0..=1.0).contains(amount));
                Event::Trigger(pad, trigger, words.read("an amount from 0 to 1", amount)?)
            }
            "down" => Event::Down(words.read("a key or button", Some)?.parse()?),
            "up" => Event::Up(words.read("a key or button", Some)?.parse()?),
            "repeat" => Event::Repeat(words.read("a key", Key::named)?),
            "pointer" => Event::Pointer(words.vector()?),
            "wheel" => Event::Wheel(words.vector()?),
            "touch" => {
                Event::Touch(words.parse("a finger's number from 0 to 255")?, words.phase()?, words.vector()?)
            }
            "stick" => {
                let (pad, stick) = (words.pad()?, words.read("left or right", Stick::named)?);
                let position = words.vector()?;
                if position.abs().max_element() > 1.0 {
                    bail!("a stick's position is from -1 to 1");
                }
                Event::Stick(pad, stick, position)
            }
            "pad" => Event::Pad(words.pad()?, words.switch()?),
            "focus" => Event::Focus(words.switch()?),
            "size" => {
                let mut side = || words.within("a size", 1..=MAX_SIDE).map(|side| side as i32);
                Event::Resize(IVec2::new(side()?, side()?))
            }
            "density" => Event::Density(words.within("a density", 1..=MAX_SCALE)?),
            "scale" => Event::Scale(words.within("a scale", 1..=MAX_SCALE)?),
            "fullscreen" => Event::Fullscreen(words.switch()?),
            "vsync" => Event::Vsync(words.switch()?),
            "close" => Event::Close,
            "surfaces-lost" => Event::SurfacesLost,
            "save-failed" => Event::SaveFailed,
            _ => bail!("unknown event {kind:.40}: the usual ones are down, up, pointer, wheel, text and end"),
        };
        Ok(Self::Event(tick, event))
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Header(format) => write!(f, "keyblit replay {format}"),
            Self::Seed(seed) => write!(f, "seed {seed}"),
            Self::Resumed(tick) => write!(f, "resumed {tick}"),
            Self::Saved(name, saved) => {
                write!(f, "saved {} {} {}", Quoted(name.as_bytes()), saved.version(), Quoted(saved.bytes()))
            }
            Self::Event(tick, event) => write!(f, "{tick} {}", describe(*event)),
            Self::Text(tick, kind, text) => write!(f, "{tick} {}", kind.describe(text)),
            Self::End(tick) => write!(f, "{tick} end"),
        }
    }
}

fn is_right_stick(input: Input) -> bool {
    matches!(input.actual(), Input::Pad(_, button) if matches!(button.direction(), Some((Stick::Right, _))))
}

/// Rust prints the shortest digits that read back as the same float, so positions are exact.
fn describe(event: Event) -> String {
    let switch = |on: bool| if on { "on" } else { "off" };
    match event {
        Event::Down(input) => format!("down {input}"),
        Event::Up(input) => format!("up {input}"),
        Event::Repeat(key) => format!("repeat {}", key.name()),
        Event::Text(character) => TextKind::Typed.describe(&character.to_string()),
        Event::Paste(character) => TextKind::Pasted.describe(&character.to_string()),
        Event::Composing(character) => TextKind::Composing.describe(&character.to_string()),
        Event::ComposingCleared => "composing-cleared".into(),
        Event::Label(key, character) => {
            format!("label {} {}", key.name(), Quoted(character.to_string().as_bytes()))
        }
        Event::Motion(Vec2 { x, y }) => format!("motion {x} {y}"),
        Event::Grab(on) => format!("grab {}", switch(on)),
        Event::Trigger(pad, trigger, amount) => format!("trigger {pad} {} {amount}", trigger.name()),
        Event::Pointer(Vec2 { x, y }) => format!("pointer {x} {y}"),
        Event::Wheel(Vec2 { x, y }) => format!("wheel {x} {y}"),
        Event::Touch(finger, phase, Vec2 { x, y }) => format!("touch {finger} {} {x} {y}", phase_name(phase)),
        Event::Stick(pad, stick, Vec2 { x, y }) => format!("stick {pad} {} {x} {y}", stick.name()),
        Event::Pad(pad, on) => format!("pad {pad} {}", switch(on)),
        Event::Focus(on) => format!("focus {}", switch(on)),
        Event::Resize(IVec2 { x, y }) => format!("size {x} {y}"),
        Event::Density(density) => format!("density {density}"),
        Event::Scale(scale) => format!("scale {scale}"),
        Event::Fullscreen(on) => format!("fullscreen {}", switch(on)),
        Event::Vsync(on) => format!("vsync {}", switch(on)),
        Event::Close => "close".into(),
        Event::SurfacesLost => "surfaces-lost".into(),
        Event::SaveFailed => "save-failed".into(),
    }
}

#[cfg(test)]
pub(super) const EVERY_KIND: &str = r#"keyblit replay 2
    seed 18446744073709551615
    resumed 40
    saved "best # score" 3 "é \"1\"\n\\\x00\xff"
    0 down Pad12South
    1 up MouseLeft
    2 repeat Backspace
    3 text "a #"
    4 pointer 0.33333334 -7
    5 wheel 0 1.5
    6 stick 2 Right -1 0.25
    7 pad 2 off
    8 focus off
    9 size 640 360
    10 density 3
    11 scale 2
    12 fullscreen on
    13 vsync off
    14 close
    15 surfaces-lost
    16 save-failed
    17 touch 0 down 1.5 -2
    18 touch 255 move 3 4
    19 touch 1 up 5 6
    20 touch 2 cancel 7 8
    21 trigger 3 RightTrigger 0.25
    22 label Semicolon "ö"
    23 paste "two\nlines"
    24 composing "にほ"
    25 composing-cleared
    26 motion -3 0.5
    27 grab off
    28 down Pad0RightStickUp
    29 end"#;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_is_written_as_it_is_read() {
        for text in EVERY_KIND.lines() {
            assert_eq!(Line::parse(text).unwrap().unwrap().to_string(), text.trim());
        }
    }

    #[test]
    fn any_bytes_survive_on_one_line() {
        let bytes: Vec<u8> = (0..=255).chain("\u{85}✓".bytes()).collect();
        let line = Line::Saved("all".into(), Saved::new(1, &bytes));
        assert!(!line.to_string().contains(char::is_control));
        assert_eq!(Line::parse(&line.to_string()).unwrap(), Some(line));
    }
}
