//! The text and XML forms, which are the same tags and attributes in two spellings.

use std::borrow::Cow;

use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};

use super::description::{ALL_CHANNELS, Character, Description, Holds};
use crate::base::{Context, Result, bail};

const CUT_SHORT: &str = "the font is cut short";

const TAGS: [&str; 7] = ["info", "common", "page", "chars", "char", "kernings", "kerning"];

/// No tag has a tenth as many, and the rest of a longer one is not looked at.
const MAX_ATTRIBUTES: usize = 256;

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
        read_lines(text, &mut font)?;
    }
    Ok(font)
}

fn read_lines(text: &str, font: &mut Description) -> Result {
    // What the latest list has announced: its tag and its count.
    let mut open_list = None;
    let mut last_lines = ["", ""];
    for (index, line) in text.lines().flat_map(|line| line.split('\r')).enumerate() {
        let (name, rest) = split_tag(line);
        last_lines = [last_lines[1], line];
        let Some(name) = TAGS.into_iter().find(|tag| tag.eq_ignore_ascii_case(name)) else { continue };
        let tag = attributes(rest);
        let added = add_tag(font, name, &tag).context(|| format!("line {}", index + 1));
        let is_unended = line.as_bytes().as_ptr_range().end == text.as_bytes().as_ptr_range().end;
        if is_unended { added.context(|| CUT_SHORT) } else { added }?;
        match name {
            "chars" | "kernings" => open_list = tag.number("count").ok().map(|count| (name, count)),
            _ if open_list.is_some_and(|(list, _)| !list.starts_with(name)) => open_list = None,
            _ => {}
        }
    }
    // A list that is short but has more after it was edited, not cut.
    if let Some((list, count)) = open_list {
        let found = if list == "chars" { font.characters.len() } else { font.kernings.len() };
        if i64::from(count) > found as i64 {
            bail!("{CUT_SHORT}: `{list} count` is {count}, but the file ends after {found}");
        }
    }
    if !text.ends_with(['\n', '\r']) && is_half_a_line(last_lines) {
        bail!("{CUT_SHORT} in its last line");
    }
    Ok(())
}

fn split_tag(line: &str) -> (&str, &str) {
    line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""))
}

/// Whether the second line stops within a tag's name, or before the attributes that the first one has.
fn is_half_a_line(lines: [&str; 2]) -> bool {
    let [(previous, previous_rest), (name, rest)] = lines.map(split_tag);
    if !TAGS.iter().any(|tag| tag.starts_with(name)) || name.is_empty() {
        return false;
    }
    let [previous_keys, keys] =
        [previous_rest, rest].map(|rest| attributes(rest).0.iter().map(|&(key, _)| key).collect::<Vec<_>>());
    keys.is_empty()
        || rest.ends_with('=')
        || (name == previous && keys.len() < previous_keys.len() && previous_keys.starts_with(&keys))
}

fn read_xml(reader: &mut Reader<&[u8]>, font: &mut Description) -> Result {
    let mut depth = 0;
    loop {
        let event = reader.read_event()?;
        depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
        match event {
            Event::Start(tag) | Event::Empty(tag) => {
                let mut pairs = Vec::new();
                for attribute in tag.attributes().with_checks(false).take(MAX_ATTRIBUTES) {
                    let attribute = attribute?;
                    pairs.push((
                        attribute.key.into_inner(),
                        attribute.normalized_value(XmlVersion::Implicit1_0)?,
                    ));
                }
                add_tag(font, tag.name().into_inner(), &Attributes(pairs))?;
            }
            Event::Eof if depth > 0 => bail!("{CUT_SHORT}"),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// Reads `key=value key="a value"`.
fn attributes(mut rest: &str) -> Attributes<'_> {
    let mut pairs = Vec::new();
    while let Some((before, after)) = rest.split_once('=').filter(|_| pairs.len() < MAX_ATTRIBUTES) {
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
        "info" => (font.size, font.outline) = (tag.number_or("size", 0)?, tag.number("outline").ok()),
        "common" => {
            font.line_height = tag.number("lineHeight")?;
            font.base = tag.number_or("base", font.line_height)?;
            font.packed = tag.number_or("packed", 0)? != 0;
            let holds = |name| tag.number(name).map_or(Holds::Coverage, Holds::from_number);
            (font.alpha, font.red) = (holds("alphaChnl"), holds("redChnl"));
        }
        // A page without a number or a file is missed only if a character is on it.
        "page" => font.pages.extend(tag.number("id").ok().zip(tag.text("file").ok().map(str::to_owned))),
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
