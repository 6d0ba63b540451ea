//! Reads .slc files: XML with a `<Level>` for each board and an `<L>` for each of its rows.

use encoding_rs::{Encoding, UTF_8};
use keyblit::{Error, Result};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Entry, check_level_count};

pub(super) fn is_slc(text: &str) -> bool {
    ["<?xml", "<!", "<SokobanLevels"].iter().any(|start| text.trim_start().starts_with(start))
}

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Entry>> {
    let (text, ..) = declared_encoding(bytes)?.decode(bytes);
    let mut reader = Reader::from_str(&text);
    // Descriptions are often pasted in without escaping.
    reader.config_mut().allow_dangling_amp = true;
    let mut entries = Vec::new();
    let (mut line, mut counted) = (1, 0);
    loop {
        let position = reader.buffer_position() as usize;
        line += text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
        counted = position;
        match read_event(&mut reader, line, &mut entries) {
            Ok(true) => check_level_count(entries.len())?,
            Ok(false) => return Ok(entries),
            Err(error) => return Err(error.context(format!("line {line}"))),
        }
    }
}

/// Adds the next piece of XML to `entries`, and tells whether there is more.
fn read_event(reader: &mut Reader<&[u8]>, line: usize, entries: &mut Vec<Entry>) -> Result<bool> {
    let is = |tag: &BytesStart, name| tag.local_name().into_inner().eq_ignore_ascii_case(name);
    match (reader.read_event()?, entries.last_mut()) {
        (Event::Start(tag) | Event::Empty(tag), _) if is(&tag, "Level") => {
            let id = tag.try_get_attribute("Id")?;
            let title = id.map(|id| id.normalized_value(XmlVersion::Implicit1_0)).transpose()?;
            entries.push(Entry {
                line,
                title: title.unwrap_or_default().into_owned(),
                rows: String::new(),
            });
        }
        (Event::Start(tag), Some(entry)) if is(&tag, "L") => {
            let row = reader.read_text(tag.name())?;
            let cdata = row.strip_prefix("<![CDATA[").and_then(|row| row.strip_suffix("]]>"));
            entry.rows += &quick_xml::escape::unescape(cdata.unwrap_or(&row))?;
            entry.rows.push('\n');
        }
        (Event::Empty(tag), Some(entry)) if is(&tag, "L") => entry.rows.push('\n'),
        (Event::End(tag), _) if tag.local_name().into_inner().eq_ignore_ascii_case("SokobanLevels") => {
            return Ok(false);
        }
        (Event::Eof, Some(_)) => {
            return Err(Error::new("the file is cut short: </SokobanLevels> is missing"));
        }
        (Event::Eof, None) => return Ok(false),
        _ => {}
    }
    Ok(true)
}

/// The encoding in the XML declaration. A byte-order mark overrides it when the text is decoded.
fn declared_encoding(bytes: &[u8]) -> Result<&'static Encoding> {
    let mut buffer = Vec::new();
    let first = Reader::from_reader(bytes.trim_ascii_start()).read_event_into(&mut buffer);
    let Ok(Event::Decl(declaration)) = first else { return Ok(UTF_8) };
    let Some(label) = declaration.encoding().transpose()? else { return Ok(UTF_8) };
    let encoding = Encoding::for_label(label.as_bytes());
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    let encoding = encoding.map(Encoding::output_encoding);
    encoding.ok_or_else(|| Error::new(format!("the encoding {label:?} is unknown; save the file as UTF-8")))
}
