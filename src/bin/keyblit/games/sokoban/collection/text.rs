//! Finds the boards among the notes of an XSB or .sok file.

use std::ops::Range;

use keyblit::Result;

use super::{Entry, check_level_count, titles};

const TAB_STOP: usize = 8;

pub(super) fn read(text: &str) -> Result<Vec<Entry>> {
    let text = text.replace("\r\n", "\n");
    let mut lines: Vec<&str> = text.split(['\n', '\r']).collect();
    blank_out_comment_blocks(&mut lines);
    let boards = find_boards(&lines)?;

    // The notes before each board, and those after the last.
    let starts = [0].into_iter().chain(boards.iter().map(|board| board.end));
    let ends = boards.iter().map(|board| board.start).chain([lines.len()]);
    let notes: Vec<_> = starts.zip(ends).map(|(start, end)| &lines[start..end]).collect();

    let entry = |(board, title): (Range<usize>, &str)| {
        let rows = lines[board.clone()].iter().map(|line| plain_row(line) + "\n").collect();
        Entry { line: board.start + 1, title: title.to_owned(), rows }
    };
    Ok(boards.into_iter().zip(titles::find(&notes)).map(entry).collect())
}

/// What lies between `Comment:` and `Comment-End:` may look like anything, even a board.
fn blank_out_comment_blocks(lines: &mut [&str]) {
    let mut opened = None;
    for index in 0..lines.len() {
        let line = lines[index].trim().trim_end_matches(':');
        if line.eq_ignore_ascii_case("comment") {
            opened = Some(index);
        } else if ["comment-end", "comment_end"].iter().any(|end| line.eq_ignore_ascii_case(end)) {
            lines[opened.take().unwrap_or(index)..=index].fill(";");
        }
    }
}

fn find_boards(lines: &[&str]) -> Result<Vec<Range<usize>>> {
    let mut boards = Vec::new();
    let mut next = 0;
    while next < lines.len() {
        let start = next;
        let rows: Vec<_> =
            lines[start..].iter().map(|line| row(line)).take_while(|row| is_row(row)).collect();
        next += rows.len().max(1);

        // A rule of dashes or dots may touch a board without being part of it.
        let is_solid = |row: &&str| row.contains(['#', '*']);
        let (Some(first), Some(last)) = (rows.iter().position(is_solid), rows.iter().rposition(is_solid))
        else {
            continue;
        };
        let rows = &rows[first..=last];
        let has = |marks: &[char]| rows.iter().any(|row| row.contains(marks));
        // One or two lines of hashes are an ornament.
        if has(&['#']) && (rows.len() >= 3 || has(&['@', '+', '$', '|'])) {
            boards.push(start + first..start + last + 1);
            check_level_count(boards.len())?;
        }
    }
    Ok(boards)
}

/// The line without a comment or space at its end.
fn row(line: &str) -> &str {
    let row = line.split_once(';').map_or(line, |(row, _comment)| row);
    row.trim_end_matches(|mark: char| mark.is_whitespace() || mark.is_control() || mark == '|')
}

fn is_row(row: &str) -> bool {
    let is_stray = |mark: &char| !mark.is_whitespace() && !"#@+$*.-_pPbB|()0123456789".contains(*mark);
    let inner = row.trim_matches(|mark: char| mark.is_whitespace() || matches!(mark, '-' | '_'));
    match row.chars().filter(is_stray).take(3).count() {
        // `#12` and `12.` are titles: a row ends neither in a run length nor in a run of goals alone.
        0 => {
            let is_number = row.trim_end_matches('.').trim().parse::<u32>().is_ok();
            !row.is_empty() && !is_number && !row.ends_with(|mark: char| mark.is_ascii_digit())
        }
        // A slip of the finger between two walls is reported, rather than cutting the board in two.
        1 | 2 => inner.starts_with('#') && inner.ends_with('#'),
        _ => false,
    }
}

/// The row with plain spaces for tabs, and for the no-break spaces of web pages.
fn plain_row(line: &str) -> String {
    let mut plain = String::new();
    for mark in row(line).chars() {
        match mark {
            '\t' => plain.push_str(&" ".repeat(TAB_STOP - plain.len() % TAB_STOP)),
            _ if mark.is_whitespace() => plain.push(' '),
            _ => plain.push(mark),
        }
    }
    plain
}
