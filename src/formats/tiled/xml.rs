//! TMX, TSX and TX files, as a tree of nodes.

use std::borrow::Cow;

use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::node::{Node, Position, Progress};
use crate::base::{Context, Error, Result, bail};

pub(super) fn parse(text: &str) -> Result<Node<'_>> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut progress = Progress::new(text);
    let mut open: Vec<Node> = Vec::new();
    loop {
        let place = progress.advance(reader.buffer_position() as usize);
        let content = match reader.read_event().context(|| place)? {
            Event::Start(tag) => {
                match open.last_mut() {
                    // A node for each cell would cost many times what the cells do, so they become CSV.
                    Some(data) if tag.name().0 == "tile" && matches!(&*data.name, "data" | "chunk") => {
                        let gid = tag.try_get_attribute("gid").context(|| place)?;
                        data.text.to_mut().extend([gid.as_ref().map_or("0", |gid| &gid.value), ","]);
                        reader.read_to_end(tag.name()).context(|| place)?;
                    }
                    _ => open.push(read_tag(&tag, place, open.len(), &mut progress)?),
                }
                continue;
            }
            Event::End(_) => {
                let mut node = open.pop().ok_or_else(|| Error::new("nothing is open here").context(place))?;
                node.children.shrink_to_fit();
                match open.last_mut() {
                    Some(parent) => parent.children.push(node),
                    None => return Ok(node),
                }
                continue;
            }
            Event::Text(text) => text.xml10_content(),
            Event::CData(text) => text.xml10_content(),
            Event::GeneralRef(name) => {
                unescape(&format!("&{};", &*name)).context(|| place)?.into_owned().into()
            }
            Event::Eof => match open.last() {
                Some(node) => bail!("{node}: the file is cut short, at {place}"),
                None => bail!("the file is cut short, at {place}"),
            },
            _ => continue,
        };
        if let Some(node) = open.last_mut() {
            append(&mut node.text, content);
        }
    }
}

fn read_tag<'a>(
    tag: &BytesStart,
    place: Position,
    depth: usize,
    progress: &mut Progress,
) -> Result<Node<'a>> {
    progress.count(depth)?;
    let mut node = Node::new(tag.name().0.to_owned(), place);
    for attribute in tag.attributes().with_checks(false) {
        progress.count(depth)?;
        let attribute = attribute.context(|| place)?;
        node.set(attribute.key.0, attribute.normalized_value(XmlVersion::Implicit1_0).context(|| place)?);
    }
    Ok(node)
}

/// A layer's data comes as one piece, which is then not copied.
fn append<'a>(text: &mut Cow<'a, str>, more: Cow<'a, str>) {
    if text.is_empty() {
        *text = more;
    } else {
        text.to_mut().push_str(&more);
    }
}
