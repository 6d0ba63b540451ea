//! Refuses WGSL that is nested or chained so deeply that translating it could overflow the stack.
//!
//! naga limits only brackets. Here the depth of its trees is bounded from the words and signs alone,
//! without recursion, and whether or not the source is valid.

use crate::base::{Result, bail};

const MAX_BRACKETS: usize = 190;
const MAX_OPERATORS: usize = 1024;
const MAX_BRANCHES: usize = 512;
/// Each can be built on the one before.
const MAX_DECLARATIONS: usize = 1024;

/// What is inside one pair of brackets of any kind, or the whole source.
#[derive(Default)]
struct Level {
    /// The operators and calls in the enclosing levels that this one lies under.
    operators_outside: usize,
    /// The height of the tallest finished item. Items end at a comma or with their statement.
    tallest_item: usize,
    /// The item's operators of low precedence, which part it into terms.
    joints: usize,
    tallest_term: usize,
    /// The term's other operators, members and indices.
    term_operators: usize,
    tallest_bracket: usize,
    /// The blocks and `else if`s around this place, since each of those lies within the one before.
    branches: usize,
    branches_at_start: usize,
    /// The arrays that this place is an element of.
    arrays: usize,
    arrays_at_start: usize,
}

impl Level {
    fn item_height(&self) -> usize {
        self.joints + self.tallest_term.max(self.term_operators + self.tallest_bracket)
    }

    fn end_term(&mut self) {
        self.tallest_term = self.tallest_term.max(self.term_operators + self.tallest_bracket);
        (self.term_operators, self.tallest_bracket) = (0, 0);
    }

    fn end_item(&mut self) {
        self.tallest_item = self.tallest_item.max(self.item_height());
        self.end_term();
        (self.joints, self.tallest_term, self.arrays) = (0, 0, self.arrays_at_start);
    }

    fn inner(&self) -> Self {
        Self {
            operators_outside: self.operators_outside + self.joints + self.term_operators,
            branches: self.branches,
            branches_at_start: self.branches,
            arrays: self.arrays,
            arrays_at_start: self.arrays,
            ..Self::default()
        }
    }
}

#[derive(Default)]
struct Gauge {
    level: Level,
    outer_levels: Vec<Level>,
    declarations: usize,
    /// The deepest nesting of arrays in this statement, which has been counted among the declarations.
    arrays_counted: usize,
}

pub(super) fn check(source: &str) -> Result {
    let (mut gauge, mut previous) = (Gauge::default(), "");
    let mut rest = skip_blanks(source);
    while !rest.is_empty() {
        let (token, after) = rest.split_at(token_length(rest));
        gauge.take(token, previous);
        // WGSL has no strings, but naga reads them, and within one `/*` would open no comment.
        let quote = (token == "\"").then(|| "an effect cannot have text in quotes".to_owned());
        if let Some(fault) = quote.or_else(|| gauge.excess()) {
            let before = &source[..source.len() - rest.len()];
            let line = 1 + before.matches('\n').count();
            let column = 1 + before.chars().rev().take_while(|&letter| letter != '\n').count();
            bail!("line {line}, column {column}: {fault}");
        }
        (previous, rest) = (token, skip_blanks(after));
    }
    Ok(())
}

impl Gauge {
    fn take(&mut self, token: &str, previous: &str) {
        let level = &mut self.level;
        let follows_operand = previous.ends_with(|last| is_in_word(last) || matches!(last, ')' | ']'))
            || previous.starts_with(|first: char| first.is_ascii_digit());
        match token {
            "(" | "[" => {
                level.term_operators += 1;
                self.open();
            }
            "{" => {
                level.end_item();
                self.open();
                self.level.branches += 1;
                self.level.branches_at_start += 1;
            }
            ")" | "]" | "}" => {
                let Some(outer) = self.outer_levels.pop() else { return };
                let mut inner = std::mem::replace(level, outer);
                inner.end_item();
                if token != "}" {
                    level.tallest_bracket = level.tallest_bracket.max(inner.tallest_item);
                }
            }
            "," => level.end_item(),
            ";" => {
                level.end_item();
                self.arrays_counted = 0;
            }
            "if" if previous == "else" => level.branches += 1,
            "if" => level.branches = level.branches_at_start,
            "fn" | "struct" => self.declarations += 1,
            "array" | "binding_array" | "ptr" => {
                level.arrays += 1;
                self.declarations += level.arrays.saturating_sub(self.arrays_counted);
                self.arrays_counted = self.arrays_counted.max(level.arrays);
            }
            "+" | "-" if is_exponent(previous) => level.term_operators += 1,
            "+" | "-" | "&" | "|" | "^" | "<" | ">" | "=" if follows_operand => {
                level.end_term();
                level.joints += 1;
            }
            _ if token.starts_with(is_in_word) => {}
            _ => level.term_operators += 1,
        }
    }

    fn open(&mut self) {
        let inner = self.level.inner();
        self.outer_levels.push(std::mem::replace(&mut self.level, inner));
    }

    fn excess(&self) -> Option<String> {
        let measures = [
            (self.outer_levels.len(), MAX_BRACKETS, "brackets within each other"),
            (self.level.operators_outside + self.level.item_height(), MAX_OPERATORS, "operators in a chain"),
            (self.level.branches, MAX_BRANCHES, "blocks and `else if`s within each other"),
            (self.declarations, MAX_DECLARATIONS, "functions, structs and array types"),
        ];
        let (_, limit, what) = measures.into_iter().find(|(count, limit, _)| count > limit)?;
        Some(format!("the shader has more than the limit of {limit} {what}"))
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_' || !(letter.is_ascii() || is_blank(letter))
}

/// Whether a sign after this token may be part of a number, as in `1e-3` or `1.e-3`.
fn is_exponent(token: &str) -> bool {
    token.ends_with(['e', 'E', 'p', 'P'])
        && (token.len() == 1 || token.starts_with(|first: char| first.is_ascii_digit()))
}

/// WGSL counts the two marks of direction as blank.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200e}' | '\u{200f}')
}

/// Of a word, a number or one sign.
fn token_length(text: &str) -> usize {
    let is_number = text.starts_with(|first: char| first.is_ascii_digit());
    let word = text.find(|letter| !is_in_word(letter)).unwrap_or(text.len());
    // Only one point, since any further ones are members.
    word.max(1) + usize::from(is_number && text[word..].starts_with('.'))
}

/// Skips blanks and comments.
fn skip_blanks(mut text: &str) -> &str {
    const LINE_ENDS: [char; 7] = ['\n', '\u{b}', '\u{c}', '\r', '\u{85}', '\u{2028}', '\u{2029}'];
    let mut open_comments = 0;
    while let Some(first) = text.chars().next() {
        let length = if text.starts_with("/*") {
            open_comments += 1;
            2
        } else if open_comments > 0 && text.starts_with("*/") {
            open_comments -= 1;
            2
        } else if open_comments > 0 || is_blank(first) {
            first.len_utf8()
        } else if text.starts_with("//") {
            text.find(LINE_ENDS).unwrap_or(text.len())
        } else {
            break;
        };
        text = &text[length..];
    }
    text
}
