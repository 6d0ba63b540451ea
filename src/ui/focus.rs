//! Where the focus goes from a widget. It follows the rows and columns, and so reaches what is scrolled out of view.

use super::page::{Kind, Page, ROOT};

#[derive(Clone, Copy)]
pub struct Way {
    pub is_across: bool,
    pub is_forward: bool,
}

/// The stop beside `from`, if there is one.
pub fn neighbour(page: &Page, from: usize, way: Way) -> Option<usize> {
    page.lineage(from).take_while(|&index| index != ROOT).find_map(|index| {
        let parent = Some(page.nodes[index].parent).filter(|&parent| runs_along(page, parent, way))?;
        let mut siblings = with_stops(page, parent);
        let sibling = match way.is_forward {
            true => siblings.find(|&sibling| sibling > index),
            false => siblings.take_while(|&sibling| sibling < index).last(),
        };
        Some(enter(page, sibling?, from, way))
    })
}

/// The stop that the focus comes to, when it enters a node on its `way`.
pub fn enter(page: &Page, mut index: usize, from: usize, way: Way) -> usize {
    let offset = |index: usize| {
        let offset = page.nodes[index].measures.rect.position() - page.nodes[from].measures.rect.position();
        if way.is_across { offset.y.abs() } else { offset.x.abs() }
    };
    loop {
        let mut children = with_stops(page, index);
        let child = match (runs_along(page, index, way), way.is_forward) {
            (true, true) => children.next(),
            (true, false) => children.last(),
            (false, _) => children.min_by(|&a, &b| offset(a).total_cmp(&offset(b))),
        };
        let Some(child) = child else { return index };
        index = child;
    }
}

/// The stop that was declared after or before `from`.
pub fn in_order(page: &Page, from: usize, is_forward: bool) -> Option<usize> {
    if is_forward { page.stops().find(|&stop| stop > from) } else { page.stops().rfind(|&stop| stop < from) }
}

/// Scrolls the lists around a node until it shows. At a list's first or last stop, the text beyond comes too.
pub fn reveal(page: &mut Page, index: usize) {
    let (before, after) = (in_order(page, index, false), in_order(page, index, true));
    let mut rect = page.nodes[index].measures.unscrolled;
    for list in page.lineage(index).skip(1).collect::<Vec<_>>() {
        let is_beyond = |stop: Option<usize>| stop.is_none_or(|stop| !page.is_within(stop, list));
        let (is_first, is_last) = (is_beyond(before), is_beyond(after));
        let measures = &mut page.nodes[list].measures;
        let wanted = match (is_first, is_last) {
            (true, _) => 0.0,
            (_, true) => measures.overflow,
            _ => measures.scroll,
        };
        measures.scroll_to(
            wanted.max(rect.bottom() - measures.unscrolled.bottom()).min(rect.y - measures.unscrolled.y),
        );
        rect.y -= measures.scroll;
    }
}

fn runs_along(page: &Page, container: usize, way: Way) -> bool {
    matches!(page.nodes[container].kind, Kind::Row) == way.is_across
}

fn with_stops(page: &Page, parent: usize) -> impl Iterator<Item = usize> {
    page.children(parent).filter(|&child| page.nodes[child].measures.has_stop)
}
