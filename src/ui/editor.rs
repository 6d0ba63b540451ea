//! Typing in a text field. The text is the game's, so edits wait here until the field is declared.

use std::ops::Range;

use super::modifiers::Modifiers;
use super::page::{FieldText, Id};
use super::words::{LINE_LIMIT, one_line};
use crate::text::Layout;
use crate::{Event, Font, Input, Key, Tick};

#[derive(Clone, Debug)]
pub enum Edit {
    Insert(String),
    Erase(Motion),
    Move { motion: Motion, selects: bool },
    Copy,
    Cut,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    Back,
    Forward,
    Start,
    End,
    /// To so many pixels from the left of the text that shows.
    Point(f32),
}

#[derive(Clone, Debug)]
pub struct Editor {
    pub field: Id,
    pub edits: Vec<Edit>,
    /// Whether typing ends, once the field has had its last edits.
    pub is_done: bool,
    /// The room for text, in pixels.
    pub width: f32,
    /// What is to go to the clipboard.
    pub copied: Option<String>,
    composing: String,
    /// In bytes of the text: the caret, the selection's other end, and the first letter that shows.
    caret: usize,
    anchor: usize,
    first: usize,
}

impl Editor {
    /// With the caret at the end.
    pub fn new(field: Id, width: f32) -> Self {
        let (caret, anchor) = (usize::MAX, usize::MAX);
        Self {
            field,
            is_done: false,
            edits: Vec::new(),
            width,
            copied: None,
            composing: String::new(),
            caret,
            anchor,
            first: 0,
        }
    }

    /// Notes what this tick typed, pressed and pasted.
    pub fn read(&mut self, tick: &mut Tick) {
        // Asking is what lets dead keys combine, and what fetches the layout's labels.
        _ = (tick.text(), tick.label(Key::V));
        let mut modifiers = Modifiers::before_events(tick);
        let mut pastes = false;
        for event in tick.events() {
            modifiers.follow(event);
            let key = match *event {
                Event::Down(Input::Key(key)) | Event::Repeat(key) => key,
                Event::Text(character) => {
                    self.insert(character.encode_utf8(&mut [0; 4]));
                    continue;
                }
                _ => continue,
            };
            let go = |motion| Edit::Move { motion, selects: modifiers.has_shift() };
            match (key, modifiers.has_command().then(|| letter_of(tick, key)).as_deref()) {
                (Key::Backspace, _) => self.edits.push(Edit::Erase(Motion::Back)),
                (Key::Delete, _) => self.edits.push(Edit::Erase(Motion::Forward)),
                (Key::Left, _) => self.edits.push(go(Motion::Back)),
                (Key::Right, _) => self.edits.push(go(Motion::Forward)),
                (Key::Home, _) => self.edits.push(go(Motion::Start)),
                (Key::End, _) => self.edits.push(go(Motion::End)),
                (_, Some("A")) => self.select(Motion::Start, Motion::End),
                (_, Some("C")) => self.edits.push(Edit::Copy),
                (_, Some("X")) => self.edits.push(Edit::Cut),
                (_, Some("V")) => pastes = true,
                _ => {}
            }
        }
        self.insert(&tick.pasted().lines().collect::<Vec<_>>().join(" "));
        self.composing = one_line(tick.composing());
        if pastes {
            tick.request_paste();
        }
    }

    pub fn insert(&mut self, text: &str) {
        let text = text.replace('\t', " ").replace(char::is_control, "");
        match self.edits.last_mut() {
            _ if text.is_empty() => {}
            Some(Edit::Insert(before)) => before.push_str(&text),
            _ => self.edits.push(Edit::Insert(text)),
        }
    }

    pub fn select(&mut self, from: Motion, to: Motion) {
        self.edits
            .extend([Edit::Move { motion: from, selects: false }, Edit::Move { motion: to, selects: true }]);
    }

    /// Makes the waiting edits, and returns whether they changed the text. It grows to at most `limit` characters.
    pub fn apply(&mut self, text: &mut String, limit: usize, font: &Font) -> bool {
        // The game may have changed the text.
        for byte in [&mut self.caret, &mut self.anchor, &mut self.first] {
            *byte = text.floor_char_boundary(*byte);
        }
        let mut is_changed = false;
        for edit in std::mem::take(&mut self.edits) {
            let selection = self.selection();
            match edit {
                Edit::Insert(new) => {
                    let kept =
                        text[..selection.start].chars().count() + text[selection.end..].chars().count();
                    let new: String = new.chars().take(limit.saturating_sub(kept)).collect();
                    is_changed |= !new.is_empty() && self.replace(text, &new);
                }
                Edit::Erase(motion) => {
                    if selection.is_empty() {
                        self.caret = self.target(motion, text, font);
                    }
                    is_changed |= self.replace(text, "");
                }
                Edit::Move { motion, selects } => {
                    self.caret = match motion {
                        Motion::Back if !selects && !selection.is_empty() => selection.start,
                        Motion::Forward if !selects && !selection.is_empty() => selection.end,
                        _ => self.target(motion, text, font),
                    };
                    self.anchor = if selects { self.anchor } else { self.caret };
                }
                Edit::Copy | Edit::Cut if selection.is_empty() => {}
                Edit::Copy | Edit::Cut => {
                    self.copied = Some(text[selection].to_owned());
                    is_changed |= matches!(edit, Edit::Cut) && self.replace(text, "");
                }
            }
        }
        let latest = self.earliest_for(text, font).min(self.caret);
        self.first = self.first.min(latest).max(self.earliest_for(&text[..self.caret], font));
        is_changed
    }

    /// What the field shows, after [`apply`](Self::apply).
    pub fn shown(&self, text: &str) -> FieldText {
        if self.is_done {
            return FieldText::resting(text);
        }
        let mut text = one_line(&text[self.first..]);
        let within = |byte: usize| byte.saturating_sub(self.first).min(text.len());
        let (caret, selection) = (within(self.caret), self.selection());
        let selection =
            if self.composing.is_empty() { within(selection.start)..within(selection.end) } else { 0..0 };
        text.insert_str(caret, &self.composing);
        let composing = caret..caret + self.composing.len();
        FieldText { text, caret: Some(composing.end), selection, composing }
    }

    fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    fn replace(&mut self, text: &mut String, new: &str) -> bool {
        let selection = self.selection();
        let differs = text[selection.clone()] != *new;
        self.caret = selection.start + new.len();
        self.anchor = self.caret;
        self.first = self.first.min(selection.start);
        text.replace_range(selection, new);
        differs
    }

    fn target(&self, motion: Motion, text: &str, font: &Font) -> usize {
        let laid_out = |part: &str| Layout::new(font, [one_line(part)]);
        let (before, after) = text.split_at(self.caret);
        match motion {
            Motion::Back => {
                let near = tail(before);
                let letter = laid_out(near).letters().last().map_or(near, |last| &near[last.range.start..]);
                self.caret - step_length(letter, letter.chars().next_back())
            }
            Motion::Forward => {
                let letter =
                    laid_out(after).letters().first().map_or(after, |first| &after[..first.range.end]);
                self.caret + step_length(letter, letter.chars().next())
            }
            Motion::Start => 0,
            Motion::End => text.len(),
            // From beyond the left edge a selection scrolls, letter by letter.
            Motion::Point(x) if x < 0.0 => text.floor_char_boundary(self.first.saturating_sub(1)),
            Motion::Point(x) => self.first + laid_out(&text[self.first..]).byte_at((x, 0.0)),
        }
    }

    /// The first byte from which the rest of `text` fits the field.
    fn earliest_for(&self, text: &str, font: &Font) -> usize {
        let near = tail(text);
        let (layout, mut room) = (Layout::new(font, [one_line(near)]), self.width);
        let too_much = layout.letters().iter().rfind(|letter| {
            room -= letter.rect.width;
            room < 0.0
        });
        text.len() - near.len() + too_much.map_or(0, |letter| letter.range.end)
    }
}

/// The caret passes an emoji or a letter with marks in one step, but a ligature by its `nearest` character.
fn step_length(letter: &str, nearest: Option<char>) -> usize {
    if letter.chars().all(char::is_alphanumeric) { nearest.map_or(0, char::len_utf8) } else { letter.len() }
}

/// The end of `text`, as long as the longest line that shows.
fn tail(text: &str) -> &str {
    &text[text.char_indices().nth_back(LINE_LIMIT - 1).map_or(0, |(byte, _)| byte)..]
}

/// Shortcuts follow the player's layout, unless it has no Latin letters.
fn letter_of(tick: &Tick, key: Key) -> String {
    Some(tick.label(key)).filter(|label| label.is_ascii()).unwrap_or_else(|| Input::from(key).to_string())
}
