//! The keyboard on the screen, for a player who has only a pad or fingers.

use super::editor::{Edit, Editor, Motion};
use super::page::{Kind, Node, Page};

const LOWER: [&str; 4] = ["1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-"];
const UPPER: [&str; 4] = ["!?@#&*()+/", "QWERTYUIOP", "ASDFGHJKL\"", "ZXCVBNM;:_"];

/// Signs, so that they need no translation.
const SHIFT: &str = "aA";
const ERASE: &str = "←";
const DONE: &str = "✓";

/// The field stands first on the page, inside the root and the panel.
pub const FIELD: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct Keyboard {
    is_shifted: bool,
}

impl Keyboard {
    /// The keys, under a copy of the field.
    pub fn page(&self, field: &Node) -> Page {
        let mut page = Page::default();
        page.open(Kind::Panel);
        page.add(field.kind.clone(), field.label.clone(), 0, false);
        page.open(Kind::List(None));
        for (number, keys) in if self.is_shifted { UPPER } else { LOWER }.into_iter().enumerate() {
            if number == 1 {
                page.start = Some(page.nodes.len());
            }
            add_row(&mut page, keys.matches(|_| true));
        }
        page.open(Kind::Row);
        for keys in [&[SHIFT][..], &[" "], &[ERASE, DONE]] {
            add_row(&mut page, keys.iter().copied());
        }
        (0..3).for_each(|_| page.close());
        page
    }

    /// Presses the key with this label.
    pub fn press(&mut self, label: &str, editor: &mut Editor) {
        match label {
            SHIFT => self.is_shifted = !self.is_shifted,
            ERASE => editor.edits.push(Edit::Erase(Motion::Back)),
            DONE => editor.is_done = true,
            _ => editor.insert(label),
        }
    }
}

fn add_row<'a>(page: &mut Page, keys: impl Iterator<Item = &'a str>) {
    page.open(Kind::Row);
    for key in keys {
        page.add(Kind::Button, key.into(), 0, true);
    }
    page.close();
}
