//! Gives each board of a text file its title.
//!
//! A line between two boards could name either. Authors keep to one side throughout a file, so the
//! side is chosen once: the one on which more boards have a title, and have it nearer.

/// A bare line that is longer than this is prose.
const MAX_LABEL_LENGTH: usize = 60;

/// How the lines start that say something other than a title.
const OTHER_NOTES: [&str; 15] = [
    ":",
    "author:",
    "collection:",
    "comment:",
    "copyright",
    "date created:",
    "date of last change:",
    "date:",
    "description:",
    "e-mail:",
    "email:",
    "http",
    "id:",
    "solution",
    "title:",
];

#[derive(Clone, Copy)]
struct Candidate<'a> {
    title: &'a str,
    /// No blank line parts it from the board.
    touches: bool,
}

/// `notes` holds the lines before each board, and then those after the last.
pub(super) fn find<'a>(notes: &[&[&'a str]]) -> Vec<&'a str> {
    let mut keyed = choose_side(notes, keyed_title, Side::After);
    let only_in_header = || notes[1..].iter().copied().flatten().all(|line| keyed_title(line).is_none());
    if keyed.len() > 1 && only_in_header() {
        // That one names the collection.
        keyed[0] = None;
    }
    let labels = choose_side(notes, label, Side::Before);
    let title = |(keyed, label): (Option<Candidate<'a>>, _)| keyed.or(label).map_or("", |found| found.title);
    keyed.into_iter().zip(labels).map(title).collect()
}

#[derive(PartialEq)]
enum Side {
    Before,
    After,
}

fn choose_side<'a>(
    notes: &[&[&'a str]],
    title_in: fn(&str) -> Option<&str>,
    usual: Side,
) -> Vec<Option<Candidate<'a>>> {
    let (before, after): (Vec<_>, Vec<_>) = notes
        .windows(2)
        .map(|around| (nearest(around[0].iter().rev(), title_in), nearest(around[1].iter(), title_in)))
        .unzip();
    let weight = |side: &[Option<Candidate>]| -> usize {
        side.iter().flatten().map(|candidate| 1 + usize::from(candidate.touches)).sum()
    };
    let ties_go_after = usize::from(usual == Side::After);
    if weight(&after) + ties_go_after > weight(&before) { after } else { before }
}

/// The first title in `lines`, which run away from a board.
fn nearest<'a: 'b, 'b>(
    mut lines: impl Iterator<Item = &'b &'a str>,
    title_in: fn(&str) -> Option<&str>,
) -> Option<Candidate<'a>> {
    let mut touches = true;
    lines.find_map(|line| {
        touches &= !line.trim().is_empty();
        title_in(line).map(|title| Candidate { title, touches })
    })
}

fn keyed_title(line: &str) -> Option<&str> {
    strip_prefix(uncommented(line), "title:").map(str::trim).filter(|title| !title.is_empty())
}

/// A bare line or a comment, such as `Level 3` or `; 3`.
fn label(line: &str) -> Option<&str> {
    let line = uncommented(line);
    let is_other_note = OTHER_NOTES.iter().any(|start| strip_prefix(line, start).is_some());
    let is_moves =
        line.contains(char::is_alphabetic) && line.chars().all(|mark| "lurdLURD()0123456789".contains(mark));
    let is_label = line.contains(char::is_alphanumeric) && line.chars().count() <= MAX_LABEL_LENGTH;
    // `L1` is more likely a name than a move.
    (is_label && !is_other_note && (!is_moves || line.ends_with(char::is_numeric))).then_some(line)
}

fn uncommented(line: &str) -> &str {
    line.trim().trim_start_matches(';').trim_start()
}

/// What follows `prefix`, in any letter case.
fn strip_prefix<'a>(line: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
