//! Finds the tile objects, loose tiles or levels that are in an area, without looking at the others.

use crate::base::Rect;

/// A k-d tree in a list: the middle entry of a slice is a branch, and its halves are the subtrees.
#[derive(Clone, Default)]
pub(crate) struct ObjectTree {
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    found: Found,
    bounds: Rect,
    /// Around this entry and both of its subtrees.
    branch_bounds: Rect,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Found {
    /// Its place in the order of painting.
    turn: usize,
    /// Its place among the layer's objects.
    pub index: usize,
}

impl ObjectTree {
    /// Takes each object's index and bounds, in the order of painting.
    pub fn new(objects: impl Iterator<Item = (usize, Rect)>) -> Self {
        let entry =
            |(turn, (index, bounds))| Entry { found: Found { turn, index }, bounds, branch_bounds: bounds };
        let mut entries: Vec<_> = objects.enumerate().map(entry).collect();
        arrange(&mut entries);
        Self { entries }
    }

    /// The rectangle around all of them.
    pub fn bounds(&self) -> Option<Rect> {
        Some(self.entries.get(self.entries.len() / 2)?.branch_bounds)
    }

    /// The indices of those that overlap `area`, in the order of painting.
    pub fn overlapping(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let mut found = Vec::new();
        self.find(area, &mut found);
        found.into_iter().map(|found| found.index)
    }

    /// Fills `found` with those that overlap `view`, in the order of painting.
    pub(super) fn find(&self, view: Rect, found: &mut Vec<Found>) {
        found.clear();
        search(&self.entries, view, found);
        found.sort_unstable();
    }
}

fn arrange(entries: &mut [Entry]) {
    let Some(around) = entries.iter().map(|entry| entry.bounds).reduce(Rect::union) else {
        return;
    };
    let axis = usize::from(around.height > around.width);
    let center = |entry: &Entry| entry.bounds.center()[axis];
    let (before, branch, after) =
        entries.select_nth_unstable_by(entries.len() / 2, |a, b| center(a).total_cmp(&center(b)));
    branch.branch_bounds = around;
    arrange(before);
    arrange(after);
}

fn search(entries: &[Entry], view: Rect, found: &mut Vec<Found>) {
    let middle = entries.len() / 2;
    let Some(branch) = entries.get(middle).filter(|branch| branch.branch_bounds.overlaps(view)) else {
        return;
    };
    if branch.bounds.overlaps(view) {
        found.push(branch.found);
    }
    search(&entries[..middle], view, found);
    search(&entries[middle + 1..], view, found);
}
