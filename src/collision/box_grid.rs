//! Finds the boxes in an area without looking at the others.
//!
//! A box is listed once, in the cell of its top left corner, on the level whose cells are two to four
//! times its size. A level wraps its endless plane of cells around a table that grows with its boxes.

use super::bucket::{Bucket, Edges, Entry};
use super::id::Id;
use crate::base::Rect;

/// The side of the finest level's cells is two to the power of this.
const FINEST: i32 = 4;
const BOXES_PER_BUCKET: usize = 4;

#[inline]
pub(super) fn edges_of(rect: Rect) -> Edges {
    [rect.x, rect.y, rect.right(), rect.bottom()]
}

/// Where a box is listed.
#[derive(Clone, Copy)]
struct Listing {
    level: u32,
    bucket: u32,
    index: u32,
}

#[derive(Clone)]
struct Level {
    /// The side of a cell is two to the power of this.
    scale: i32,
    cells_per_pixel: f64,
    /// No box on this level is larger.
    largest: f64,
    /// There is a power of two of them. A row of cells is a run of buckets.
    buckets: Vec<Bucket>,
    /// From one row to the next, in buckets. It is odd, so that a column too uses them all.
    pitch: u64,
    count: usize,
}

impl Level {
    fn new(scale: i32, buckets: usize) -> Self {
        let side = libm::scalbn(1.0, scale);
        Self {
            scale,
            cells_per_pixel: 1.0 / side,
            largest: side / 2.0,
            buckets: vec![Bucket::default(); buckets],
            pitch: buckets.isqrt() as u64 | 1,
            count: 0,
        }
    }

    /// Counted from far to the left, since dropping a fraction is quicker than `floor`.
    #[inline]
    fn cell(&self, coordinate: f64) -> u64 {
        u64::from((coordinate * self.cells_per_pixel + f64::from(1_u32 << 31)) as u32)
    }

    #[inline]
    fn bucket(&self, column: u64, row: u64) -> usize {
        (row * self.pitch + column) as usize & (self.buckets.len() - 1)
    }

    #[inline]
    fn bucket_of(&self, [left, top, ..]: Edges) -> usize {
        self.bucket(self.cell(left.into()), self.cell(top.into()))
    }

    fn push(&mut self, level: usize, entry: Entry) -> Listing {
        let bucket = self.bucket_of(entry.edges);
        let index = self.buckets[bucket].push(entry);
        self.count += 1;
        Listing { level: level as u32, bucket: bucket as u32, index: index as u32 }
    }

    #[inline]
    fn for_buckets_in(&self, [left, top, right, bottom]: Edges, mut visit: impl FnMut(&Bucket)) {
        let cells = |from: f32, to: f32| self.cell(f64::from(from) - self.largest)..self.cell(to.into()) + 1;
        let (columns, rows) = (cells(left, right), cells(top, bottom));
        if (columns.end - columns.start).saturating_mul(rows.end - rows.start) >= self.buckets.len() as u64 {
            return self.buckets.iter().for_each(visit);
        }
        for row in rows {
            for column in columns.clone() {
                visit(&self.buckets[self.bucket(column, row)]);
            }
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct BoxGrid {
    levels: Vec<Level>,
    /// By the slot of the box's id.
    places: Vec<Option<Listing>>,
}

impl BoxGrid {
    pub fn len(&self) -> usize {
        self.levels.iter().map(|level| level.count).sum()
    }

    /// Lists a box, or moves it. One without area is left out, since it overlaps nothing.
    pub fn set(&mut self, id: Id, rect: Rect, groups: u32) {
        if !rect.has_area() {
            return self.remove(id);
        }
        let (slot, edges) = (id.slot(), edges_of(rect));
        let (entry, scale) = (Entry { edges, groups, slot: slot as u32 }, scale_for(rect));
        if let Some(&Some(place)) = self.places.get(slot)
            && let level = &mut self.levels[place.level as usize]
            && level.scale == scale
            && level.bucket_of(edges) == place.bucket as usize
        {
            level.buckets[place.bucket as usize].set(place.index as usize, entry);
            return;
        }
        self.remove(id);
        self.places.resize(self.places.len().max(slot + 1), None);
        let index = self.level_with_room(scale);
        self.places[slot] = Some(self.levels[index].push(index, entry));
    }

    fn level_with_room(&mut self, scale: i32) -> usize {
        let Some(index) = self.levels.iter().position(|level| level.scale == scale) else {
            self.levels.push(Level::new(scale, 1));
            return self.levels.len() - 1;
        };
        let level = &mut self.levels[index];
        if level.count >= level.buckets.len() * BOXES_PER_BUCKET {
            let old = std::mem::replace(level, Level::new(scale, level.buckets.len() * 2));
            for entry in old.buckets.iter().flat_map(Bucket::entries) {
                self.places[entry.slot as usize] = Some(level.push(index, entry));
            }
        }
        index
    }

    pub fn remove(&mut self, id: Id) {
        let Some(place) = self.places.get_mut(id.slot()).and_then(Option::take) else { return };
        let level = &mut self.levels[place.level as usize];
        level.count -= 1;
        if let Some(moved) = level.buckets[place.bucket as usize].swap_remove(place.index as usize) {
            self.places[moved.slot as usize] = Some(place);
        }
    }

    /// Visits the boxes in `groups` that overlap `area`, which is not inside out. A box may come
    /// twice, since two rows of cells may share a bucket.
    #[inline]
    pub fn find(&self, area: Edges, groups: u32, mut visit: impl FnMut(Entry)) {
        for level in self.levels.iter().filter(|level| level.count > 0) {
            level.for_buckets_in(area, |bucket| bucket.find(area, groups, &mut visit));
        }
    }

    /// Every box, row by row, so that those near each other come together.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.levels.iter().flat_map(|level| &level.buckets).flat_map(Bucket::entries)
    }
}

/// The least whose cells are at least twice the size.
fn scale_for(rect: Rect) -> i32 {
    let exponent = (rect.width.max(rect.height).next_down().to_bits() >> 23) as i32 - 127;
    (exponent + 2).max(FINEST)
}
