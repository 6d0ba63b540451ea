//! The limits that a map is held to, whichever editor saved it.

use crate::base::{Result, bail};

/// The most cells in all of a map's layers together. They take 512 MiB.
pub const MAX_CELLS: u64 = 1 << 27;
/// The most pixels in all of a map's images together: as many as in one image of the largest size.
pub const MAX_PIXELS: u64 = 1 << 28;
/// The deepest nesting, and the most elements and attributes, in one file. Cells are not counted.
const MAX_DEPTH: usize = 64;
pub const MAX_ITEMS: usize = 2_000_000;
/// How many warnings about one file are spelt out.
pub const MAX_WARNINGS: usize = 20;

pub fn check_depth(depth: usize) -> Result {
    if depth > MAX_DEPTH {
        bail!("elements are nested more than the limit of {MAX_DEPTH} deep");
    }
    Ok(())
}

/// As much of a value as a message has room for.
pub fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(60)]
}
