//! The run-length shorthand of boards and moves: `3#` is `###`, and `2(ul)` is `ulul`.

use keyblit::{Error, Result};

/// Writes out the runs in `text`, refusing to make more than `limit` characters.
pub fn expand(text: &str, limit: usize) -> Result<String> {
    let mut expanded: Vec<char> = Vec::new();
    // Where each open bracket starts in `expanded`, and how often its contents repeat.
    let mut groups = Vec::new();
    let mut count: Option<usize> = None;
    for mark in text.chars() {
        if let Some(digit) = mark.to_digit(10) {
            count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
            continue;
        }
        let (start, times) = match (mark, count.take()) {
            (_, Some(0)) => return Err(Error::new("a run length is 0")),
            ('(', times) => {
                groups.push((expanded.len(), times.unwrap_or(1)));
                continue;
            }
            (')', None) => groups.pop().ok_or_else(|| Error::new("a ) has no ( before it"))?,
            (')', Some(_)) => return Err(nothing_to_repeat()),
            (_, times) => {
                expanded.push(mark);
                (expanded.len() - 1, times.unwrap_or(1))
            }
        };
        let end = expanded.len();
        let length = (end - start).saturating_mul(times).saturating_add(start);
        if length > limit {
            return Err(Error::new(format!("with its run lengths it is longer than the limit of {limit}")));
        }
        while expanded.len() < length {
            expanded.extend_from_within(start..end);
        }
    }
    match (count, groups.is_empty()) {
        (Some(_), _) => Err(nothing_to_repeat()),
        (None, false) => Err(Error::new("a ( has no ) after it")),
        (None, true) => Ok(expanded.into_iter().collect()),
    }
}

fn nothing_to_repeat() -> Error {
    Error::new("a run length has nothing after it to repeat")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_and_groups_nest() {
        assert_eq!(expand("3#12-.", 16).unwrap(), "###------------.");
        assert_eq!(expand("u2(2(ld)R)", 99).unwrap(), "uldldRldldR");
        assert_eq!(expand("99999999999999999999999()#", 99).unwrap(), "#");
    }

    #[test]
    fn bad_runs_are_refused() {
        for (text, fault) in [
            ("4000000000#", "limit of 99"),
            ("99999999999999999999999999#", "limit of 99"),
            ("9(9(9(9(#))))", "limit of 99"),
            ("#3", "nothing after it"),
            ("(#3)", "nothing after it"),
            ("0#", "is 0"),
            ("2(#", "no )"),
            ("#)", "no ("),
        ] {
            let message = expand(text, 99).unwrap_err().to_string();
            assert!(message.contains(fault), "{text}: {message}");
        }
    }
}
