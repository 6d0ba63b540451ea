//! A short list of boxes, laid out so that eight are compared at once and most lists need no allocation.

const LANES: usize = 8;

/// The left, top, right and bottom of a rectangle.
pub(super) type Edges = [f32; 4];

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub edges: Edges,
    pub groups: u32,
    /// Of the box's id.
    pub slot: u32,
}

/// An unused lane is in no group.
#[derive(Clone, Default)]
struct Chunk {
    edges: [[f32; LANES]; 4],
    groups: [u32; LANES],
    slots: [u32; LANES],
}

impl Chunk {
    #[inline]
    fn get(&self, lane: usize) -> Entry {
        Entry {
            edges: self.edges.each_ref().map(|edge| edge[lane]),
            groups: self.groups[lane],
            slot: self.slots[lane],
        }
    }

    #[inline]
    fn find(&self, [left, top, right, bottom]: Edges, groups: u32, visit: &mut impl FnMut(Entry)) {
        let [lefts, tops, rights, bottoms] = &self.edges;
        let mut found = 0_u32;
        for lane in 0..LANES {
            let in_x = (lefts[lane] < right) & (left < rights[lane]);
            let in_y = (tops[lane] < bottom) & (top < bottoms[lane]);
            found |= u32::from(in_x & in_y & (self.groups[lane] & groups != 0)) << lane;
        }
        while found != 0 {
            visit(self.get(found.trailing_zeros() as usize % LANES));
            found &= found - 1;
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Bucket {
    first: Chunk,
    more: Vec<Chunk>,
    len: usize,
}

impl Bucket {
    #[inline]
    fn get(&self, index: usize) -> Entry {
        let chunk = if index < LANES { &self.first } else { &self.more[index / LANES - 1] };
        chunk.get(index % LANES)
    }

    #[inline]
    pub fn set(&mut self, index: usize, entry: Entry) {
        let chunk = if index < LANES { &mut self.first } else { &mut self.more[index / LANES - 1] };
        let lane = index % LANES;
        for (edges, edge) in chunk.edges.iter_mut().zip(entry.edges) {
            edges[lane] = edge;
        }
        (chunk.groups[lane], chunk.slots[lane]) = (entry.groups, entry.slot);
    }

    /// Returns its index.
    pub fn push(&mut self, entry: Entry) -> usize {
        let index = self.len;
        self.len += 1;
        self.more.resize_with(index / LANES, Chunk::default);
        self.set(index, entry);
        index
    }

    /// Fills the gap with the last entry, and returns that if it was another.
    pub fn swap_remove(&mut self, index: usize) -> Option<Entry> {
        self.len -= 1;
        let last = self.get(self.len);
        self.set(index, last);
        self.set(self.len, Entry::default());
        self.more.truncate(self.len.saturating_sub(1) / LANES);
        (index < self.len).then_some(last)
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        (0..self.len).map(|index| self.get(index))
    }

    /// Visits those that overlap `area` and are in one of `groups`.
    #[inline]
    pub fn find(&self, area: Edges, groups: u32, visit: &mut impl FnMut(Entry)) {
        self.first.find(area, groups, visit);
        for chunk in &self.more {
            chunk.find(area, groups, visit);
        }
    }
}
