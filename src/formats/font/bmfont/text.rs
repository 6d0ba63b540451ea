//! The text and XML forms, which are the same tags and attributes in two spellings.

use std::borrow::Cow;

use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};

use super::description::{ALL_CHANNELS, Character, Description};
use crate::base::{Context, Result, bail};

pub(super) fn read(bytes: &[u8]) -> Result<Description> {
    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_start_matches('\u{feff}');
    let mut font = Description::default();
    if text.trim_start().starts_with('<') {
        let mut reader = Reader::from_str(text);
        read_xml(&mut reader, &mut font).context(|| {
            let read = text.bytes().take(reader.buffer_position() as usize);
            format!("line {}", 1 + read.filter(|&byte| byte == b'\n').count())
        })?;
    } else {
        for (index, line) in text.lines().flat_map(|line| line.split('\r')).enumerate() {
            let (name, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
            add_tag(&mut font, name, &attributes(rest)).context(|| format!("line {}", index + 1))?;
        }
    }
    Ok(font)
}

fn read_xml(reader: &mut Reader<&[u8]>, font: &mut Description) -> Result {
    let mut depth = 0;
    loop {
        let event = reader.read_event()?;
        depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        match event {
            Event::Start(tag) | Event::Empty(tag) => {
                let mut pairs = Vec::new();
                for attribute in tag.attributes().with_checks(false) {
                    let attribute = attribute?;
                    pairs.push((
                        attribute.key.into_inner(),
                        attribute.normalized_value(XmlVersion::Implicit1_0)?,
                    ));
                }
                add_tag(font, tag.name().into_inner(), &Attributes(pairs))?;
            }
            Event::Eof if depth > 0 => bail!("the font is cut short"),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// Reads `key=value key="a value"`.
fn attributes(mut rest: &str) -> Attributes<'_> {
    let mut pairs = Vec::new();
    while let Some((before, after)) = rest.split_once('=') {
        let after = after.trim_start();
        let (value, after) = match after.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None => after.split_once(char::is_whitespace).unwrap_or((after, "")),
        };
        pairs.push((before.split_whitespace().next_back().unwrap_or(""), Cow::Borrowed(value)));
        rest = after;
    }
    Attributes(pairs)
}

fn add_tag(font: &mut Description, name: &str, tag: &Attributes) -> Result {
    match name.to_ascii_lowercase().as_str() {
        "info" => font.size = tag.number_or("size", 0)?,
        "common" => {
            font.line_height = tag.number("lineHeight")?;
            font.base = tag.number_or("base", font.line_height)?;
            font.packed = tag.number_or("packed", 0)? != 0;
        }
        "page" => _ = font.pages.insert(tag.number("id")?, tag.text("file")?.to_owned()),
        "char" => font.characters.push(Character {
            id: tag.number("id")?,
            x: tag.number("x")?,
            y: tag.number("y")?,
            width: tag.number("width")?,
            height: tag.number("height")?,
            x_offset: tag.number("xoffset")?,
            y_offset: tag.number("yoffset")?,
            advance: tag.number("xadvance")?,
            page: tag.number_or("page", 0)?,
            channels: tag.number_or("chnl", ALL_CHANNELS)?,
        }),
        "kerning" => font.kernings.push([tag.number("first")?, tag.number("second")?, tag.number("amount")?]),
        _ => {}
    }
    Ok(())
}

struct Attributes<'a>(Vec<(&'a str, Cow<'a, str>)>);

impl Attributes<'_> {
    fn text(&self, name: &str) -> Result<&str> {
        match self.0.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)) {
            Some((_, value)) => Ok(value),
            None => bail!("`{name}` is missing"),
        }
    }

    /// Some exporters write fractions, which are rounded.
    fn number(&self, name: &str) -> Result<i32> {
        let text = self.text(name)?;
        match text.trim().parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(number.round() as i32),
            _ => bail!("`{name}` is {text:?}, which is not a number"),
        }
    }

    fn number_or(&self, name: &str, default: i32) -> Result<i32> {
        if self.text(name).is_ok() { self.number(name) } else { Ok(default) }
    }
}
