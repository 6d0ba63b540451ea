//! Tells XML from JSON.

use super::node::{Node, excerpt};
use super::{json, xml};
use crate::base::{Context, Result, bail};

/// Reads a file in either syntax whose root must be a `kind`: a map, tileset or template.
pub(super) fn parse<'a>(bytes: &'a [u8], kind: &'static str) -> Result<Node<'a>> {
    let text = str::from_utf8(bytes).context(|| "it is not UTF-8 text, as Tiled saves it")?;
    let text = text.trim_start_matches('\u{feff}');
    let root = match text.trim_start().chars().next() {
        Some('<') => xml::parse(text)?,
        Some('{') => json::parse(text, kind)?,
        Some(first) => {
            bail!("it is neither XML nor JSON, so it is not a Tiled {kind}: it begins with {first:?}")
        }
        None => bail!("the file is empty"),
    };
    if root.attribute("jsonVersion").is_some() || root.name == "world" {
        bail!("it is an LDtk project or a Tiled world, not a Tiled {kind}: load it as a `world::Project`");
    }
    if root.name != kind {
        bail!("it holds a {}, not a Tiled {kind}", excerpt(&root.name));
    }
    Ok(root)
}
