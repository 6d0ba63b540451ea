//! Which way each part of a paragraph runs, by Unicode's bidirectional algorithm.

use unicode_bidi::{BidiClass, Direction, Level, ParagraphBidiInfo, bidi_class, get_base_direction_full};

/// The algorithm takes quadratic time on some texts, so a longer paragraph than this many bytes is
/// resolved in parts.
const MAX_PART: usize = 8192;

/// Puts the level of each byte into the empty `levels`, unless all are 0, and returns that of the
/// paragraph, which its first letter decides.
pub(super) fn resolve_levels(paragraph: &str, levels: &mut Vec<u8>) -> u8 {
    use BidiClass::{AL, AN, R, RLE, RLI, RLO};
    let turns = |character: char| matches!(bidi_class(character), R | AL | AN | RLE | RLO | RLI);
    if paragraph.is_ascii() || !paragraph.chars().any(turns) {
        return 0;
    }
    let base = if get_base_direction_full(paragraph) == Direction::Rtl { Level::rtl() } else { Level::ltr() };
    let mut rest = paragraph;
    while !rest.is_empty() {
        let mut length = rest.floor_char_boundary(MAX_PART);
        if length < rest.len() {
            // Before a space, so that words and numbers stay whole.
            length = rest[..length].rfind(' ').filter(|&at| at > MAX_PART / 2).unwrap_or(length);
        }
        let part = ParagraphBidiInfo::new(&rest[..length], Some(base));
        levels.extend(part.reordered_levels(0..length).iter().map(Level::number));
        rest = &rest[length..];
    }
    base.number()
}
