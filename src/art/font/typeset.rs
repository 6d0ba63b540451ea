//! Lays out text in one font for a moment, to measure or draw it.

use std::cell::RefCell;

use glam::Vec2;

use super::handle::Font;
use super::lines::{Lines, Rules, SPACES_PER_TAB};
use super::shaped::Shaped;
use super::shaping::{Styled, shape};

thread_local! {
    static TYPESETTER: RefCell<(Lines, Shaped)> = RefCell::default();
}

impl Font {
    /// The width of the longest line, up to where a further character would start, and the height
    /// of all lines. An empty text has one line.
    pub fn measure(&self, text: &str) -> Vec2 {
        self.measure_wrapped(text, f32::INFINITY)
    }

    /// The size of `text` when it is wrapped to `width`.
    pub fn measure_wrapped(&self, text: &str, width: f32) -> Vec2 {
        let rules = Rules { max_width: width, ..Rules::default() };
        self.typeset(text, &rules, |lines| lines.size) * self.unit()
    }

    /// More than the logical pixels that the ink of `text` can lie from its position, on each axis.
    /// This takes no shaping.
    pub(crate) fn farthest_ink(&self, text: &str, rules: &Rules) -> Vec2 {
        let reach = self.faces().map(|(face, look)| face.reach(look)).fold(0.0, f32::max);
        let step = SPACES_PER_TAB * reach + self.letter_spacing.abs();
        let breaks = match rules.max_width < f32::INFINITY {
            true => text.len(),
            false => text.bytes().filter(|&byte| byte == b'\n').count(),
        };
        Vec2::new(step * text.len() as f32, self.line_height().abs() * (breaks + 1) as f32) + 4.0 * reach
    }

    /// Lays `text` out and shows it to `visit`, which must not lay out another.
    pub(crate) fn typeset<R>(&self, text: &str, rules: &Rules, visit: impl FnOnce(&Lines) -> R) -> R {
        TYPESETTER.with_borrow_mut(|(lines, shaped)| {
            let styled = Styled::plain(text, self);
            lines.slots.clear();
            match self.plain_bitmap() {
                Some(_) => shape(styled, &mut lines.slots),
                None => shaped.recall(text, self, &mut lines.slots),
            }
            lines.arrange(styled, rules);
            visit(lines)
        })
    }
}
