//! Walks the objects and lists of a JSON file as slices of its text.

use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::node::{Progress, check_depth, excerpt};
use crate::base::{Context, Error, Result, bail};

/// An object or list of at least this many bytes is stepped over, not read again for each level around it.
const LONG: usize = 256;

/// A file whose syntax and depth have been checked.
pub(super) struct JsonText<'a> {
    pub root: &'a str,
    /// Where the long objects and lists lie, as addresses, in the order in which they open.
    long_values: Vec<Range<usize>>,
}

impl<'a> JsonText<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let root: &RawValue = serde_json::from_str(text).map_err(|error| match error.is_eof() {
            true => Error::from(error).context("the file is cut short"),
            false => error.into(),
        })?;
        let (mut open, mut long_values) = (Vec::new(), Vec::new());
        let (mut in_string, mut is_escaped) = (false, false);
        for (offset, byte) in text.bytes().enumerate() {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' => is_escaped = true,
                b'"' => in_string = !in_string,
                b'[' | b'{' if !in_string => {
                    open.push(offset);
                    check_depth(open.len()).context(|| Progress::new(text).advance(offset))?;
                }
                b']' | b'}' if !in_string => {
                    if let Some(start) = open.pop().filter(|start| offset - start >= LONG) {
                        long_values.push(address(&text[start..])..address(&text[offset + 1..]));
                    }
                }
                _ => {}
            }
        }
        long_values.sort_unstable_by_key(|range| range.start);
        Ok(Self { root: root.get(), long_values })
    }

    /// Visits the keys and values of an object, or the values of a list with empty keys.
    pub fn for_each(&self, json: &'a str, mut visit: impl FnMut(&str, &'a str) -> Result) -> Result {
        let Some(mut rest) = json.strip_prefix(['{', '[']).map(str::trim_ascii_start) else {
            bail!("{} is not a JSON object or list", excerpt(json));
        };
        while !rest.starts_with(['}', ']']) {
            let key = if json.starts_with('{') { plain(self.take_value(&mut rest)?)? } else { String::new() };
            visit(&key, self.take_value(&mut rest)?)?;
        }
        Ok(())
    }

    /// Takes a key or a value off the front, and the colon or comma after it.
    fn take_value(&self, rest: &mut &'a str) -> Result<&'a str> {
        let length = match self.long_values.binary_search_by_key(&address(rest), |range| range.start) {
            Ok(index) => self.long_values[index].len(),
            Err(_) => <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(rest))?.get().len(),
        };
        let (value, after) = rest.split_at(length);
        *rest = after.trim_ascii_start().trim_start_matches([':', ',']).trim_ascii_start();
        Ok(value)
    }
}

fn address(text: &str) -> usize {
    text.as_ptr().addr()
}

/// A string without its quotes and escapes, or a number or bool as it is written.
pub(super) fn plain(json: &str) -> Result<String> {
    Ok(if json.starts_with('"') { serde_json::from_str(json)? } else { json.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_value_is_stepped_over_without_being_read() {
        let cells = format!("[{}1]", "1,".repeat(LONG));
        let text = format!(r#"{{ "a" : {cells} , "b": [2] }}"#);
        let mut json = JsonText::new(&text).unwrap();
        assert_eq!(json.long_values.len(), 2);
        // Only a walk that goes by the table can take the list to reach this far.
        json.long_values[1].end = address(&text[text.len() - 2..]);
        let mut values = Vec::new();
        json.for_each(json.root, |_, value| {
            values.push(value);
            Ok(())
        })
        .unwrap();
        assert_eq!(values, [format!(r#"{cells} , "b": [2]"#)]);
    }
}
