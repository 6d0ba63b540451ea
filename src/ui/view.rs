//! The page that the player sees, with its focus and scrolling, which outlast each tick's declaration.

use std::mem;

use rustc_hash::{FxHashMap, FxHashSet};

use super::focus::{self, Way};
use super::layout;
use super::navigation::Command;
use super::page::{Id, Node, Page, ROOT};
use super::theme::{Metrics, Theme};
use crate::Rect;

/// How many pages back the focus is remembered.
const TRAIL_LENGTH: usize = 32;

/// What became of the focused widget when a page was declared anew.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    /// It is still there, perhaps with another label.
    Kept,
    /// It went from a page that stayed.
    Removed,
    /// This is another page.
    Left,
}

#[derive(Clone, Debug, Default)]
pub struct View {
    pub page: Page,
    pub focus: Option<usize>,
    pub metrics: Metrics,
    /// The area in which the page was laid out. `None` if it must be laid out again.
    pub area: Option<Rect>,
    /// The focused widget, if it came with another label than the tick before.
    renamed: Option<usize>,
    /// The widgets that had the focus on the pages that led here.
    trail: Vec<Id>,
}

impl View {
    pub fn focused(&self) -> Option<&Node> {
        Some(&self.page.nodes[self.focus?])
    }

    pub fn renamed_focus(&self) -> Option<usize> {
        self.renamed.filter(|_| self.renamed == self.focus)
    }

    /// Takes a newly declared page. `may_have_left` says that a button or Back was just used, after which a page
    /// of the same shape with other labels is another page, and not a translation.
    pub fn show(&mut self, mut page: Page, theme: &Theme, area: Rect, may_have_left: bool) -> Fate {
        if !(self.area.replace(area) == Some(area) && page.copy_layout(&self.page)) {
            layout::arrange(&mut page, theme, area);
        }
        let (old, old_focus) = (mem::replace(&mut self.page, page), self.focus);
        self.metrics = theme.metrics();
        let fate = self.carry_focus(&old, may_have_left);
        if fate == Fate::Left {
            self.turn_page(old_focus.map(|index| old.nodes[index].id));
        } else {
            let scrolled = old.nodes.iter().filter(|node| node.measures.scroll > 0.0);
            let scrolls: FxHashMap<Id, f32> = scrolled.map(|node| (node.id, node.measures.scroll)).collect();
            for node in &mut self.page.nodes {
                node.measures.scroll_to(scrolls.get(&node.id).copied().unwrap_or(0.0));
            }
        }
        if fate != Fate::Kept || self.focus != old_focus {
            self.reveal();
        }
        layout::apply_scrolling(&mut self.page);
        fate
    }

    fn carry_focus(&mut self, old: &Page, may_have_left: bool) -> Fate {
        self.renamed = None;
        let Some(focus) = self.focus.take() else { return Fate::Left };
        let page = &self.page;
        self.focus = page.stops().find(|&stop| page.nodes[stop].id == old.nodes[focus].id);
        if self.focus.is_some() {
            return Fate::Kept;
        }
        let widgets = old.nodes.iter().filter(|node| node.kind.is_widget());
        let known: FxHashSet<Id> = widgets.map(|node| node.id).collect();
        let shares_a_widget = page.nodes.iter().any(|node| known.contains(&node.id));
        let has_same_shape = page.nodes.len() == old.nodes.len()
            && page.nodes.iter().zip(&old.nodes).all(|(new, old)| new.kind.is_like(&old.kind));
        if !shares_a_widget && (may_have_left || !has_same_shape) {
            return Fate::Left;
        }
        self.focus = page.stops().find(|&stop| stop >= focus).or(page.stops().next_back());
        self.renamed = self.focus.filter(|&stop| has_same_shape && stop == focus);
        if self.renamed.is_some() { Fate::Kept } else { Fate::Removed }
    }

    /// Gives the focus to the widget from which this page was left, or else to its first.
    fn turn_page(&mut self, left_from: Option<Id>) {
        let page = &self.page;
        let is_stop = |index: &usize| page.nodes[*index].measures.is_stop;
        let mut steps = self.trail.iter().enumerate().rev();
        if let Some((depth, index)) =
            steps.find_map(|(depth, &id)| Some((depth, page.find(id).filter(is_stop)?)))
        {
            self.trail.truncate(depth);
            self.focus = Some(index);
            return;
        }
        self.trail.extend(left_from);
        self.trail.drain(..self.trail.len().saturating_sub(TRAIL_LENGTH));
        let start = page.start.unwrap_or(ROOT);
        self.focus = page.stops().find(|&stop| stop >= start).or(page.stops().next());
    }

    pub fn reveal(&mut self) {
        if let Some(focus) = self.focus {
            focus::reveal(&mut self.page, focus);
        }
    }

    /// Moves the focus, or scrolls. Up, Down and Next go round at the ends.
    pub fn steer(&mut self, command: Command, is_shifted: bool) {
        let Some(from) = self.focus else { return };
        let is_forward = match command {
            Command::Next => !is_shifted,
            _ => matches!(command, Command::Down | Command::Right | Command::PageDown),
        };
        let way = Way {
            is_across: matches!(command, Command::Left | Command::Right),
            is_forward,
        };
        let page = &self.page;
        let next_in_order = focus::in_order(page, from, is_forward);
        let target = match command {
            Command::Left | Command::Right => focus::neighbour(page, from, way),
            Command::Next => next_in_order
                .or_else(|| if is_forward { page.stops().next() } else { page.stops().next_back() }),
            Command::Up | Command::Down => {
                // Left and Right cannot leave a slider, so from it Up and Down must reach its neighbours in a row.
                let steps = page.nodes[from].kind.steps();
                let next = if steps { next_in_order } else { focus::neighbour(page, from, way) };
                if self.scroll_past(from, next, self.metrics.pitch(), is_forward) {
                    return;
                }
                next.or_else(|| Some(focus::enter(&self.page, ROOT, from, way)))
            }
            Command::PageUp | Command::PageDown => {
                let Some(list) = page.scrolling_around(from) else { return };
                let height = page.nodes[list].measures.rect.height;
                let next = self.a_page_from(from, list, way);
                if self.scroll_past(from, next, height, is_forward) {
                    return;
                }
                next
            }
            Command::Accept | Command::Back => None,
        };
        self.focus = target.or(self.focus);
        self.reveal();
    }

    /// Scrolls a list that the focus would leave while it has more to show, such as text. Returns whether it did.
    fn scroll_past(&mut self, from: usize, next: Option<usize>, distance: f32, is_forward: bool) -> bool {
        let page = &self.page;
        let is_left = |list: &usize| next.is_none_or(|next| !page.is_within(next, *list));
        let has_more = |list: &usize| {
            let measures = &page.nodes[*list].measures;
            if is_forward { measures.scroll < measures.overflow } else { measures.scroll > 0.0 }
        };
        let Some(list) = page.lineage(from).take_while(is_left).find(has_more) else { return false };
        let measures = &mut self.page.nodes[list].measures;
        measures.scroll_to(measures.scroll + if is_forward { distance } else { -distance });
        true
    }

    /// The furthest stop of a list that is at most its height away.
    fn a_page_from(&self, from: usize, list: usize, way: Way) -> Option<usize> {
        let rect = |index: usize| self.page.nodes[index].measures.rect;
        let next = |&index: &usize| focus::neighbour(&self.page, index, way);
        let is_near = |&index: &usize| (rect(index).y - rect(from).y).abs() <= rect(list).height;
        let stops =
            std::iter::successors(next(&from), next).take_while(|&index| self.page.is_within(index, list));
        stops
            .enumerate()
            .take_while(|(turn, index)| *turn == 0 || is_near(index))
            .last()
            .map(|(_, index)| index)
    }
}
