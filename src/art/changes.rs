//! Which parts of some pixels have been edited.

use glam::UVec2;

use super::area::Area;

/// Up to this many edits are kept exactly.
const MAX_EXACT: usize = 32;

/// More are kept as the blocks of this side that they touch.
const BLOCK_SIDE: u32 = 16;

#[derive(Debug)]
pub(crate) struct Changes {
    size: UVec2,
    exact: Vec<Area>,
    /// For each block, row by row, whether it has changed. Empty while `exact` serves.
    blocks: Vec<bool>,
    /// The area around the edits that `blocks` stands for.
    around: Area,
}

impl Changes {
    /// None yet, in pixels of `size`.
    pub fn new(size: UVec2) -> Self {
        Self { size, exact: Vec::new(), blocks: Vec::new(), around: Area::default() }
    }

    pub fn add(&mut self, area: Area) {
        let grid = blocks_under(Area::whole(self.size)).size;
        if self.blocks.is_empty() {
            if self.exact.len() < MAX_EXACT {
                return self.exact.push(area);
            }
            self.blocks.resize(grid.element_product() as usize, false);
            self.around = area;
            std::mem::take(&mut self.exact).into_iter().for_each(|exact| self.add(exact));
        }
        self.around = self.around.union(area);
        let touched = blocks_under(area);
        for row in touched.position.y..touched.end().y {
            self.blocks[(row * grid.x + touched.position.x) as usize..][..touched.size.x as usize].fill(true);
        }
    }

    /// Visits areas that together hold every change.
    pub fn for_each_area(&self, mut visit: impl FnMut(Area)) {
        if self.blocks.is_empty() {
            return self.exact.iter().copied().for_each(visit);
        }
        let changed = self.blocks.iter().filter(|&&is_changed| is_changed).count();
        if 2 * changed >= blocks_under(self.around).size.element_product() as usize {
            return visit(self.around);
        }
        let columns = blocks_under(Area::whole(self.size)).size.x;
        for (y, row) in (0..).zip(self.blocks.chunks(columns as usize)) {
            for_runs(
                row,
                |&is_changed| is_changed,
                |x, length| {
                    let (position, size) =
                        (UVec2::new(x, y) * BLOCK_SIDE, UVec2::new(length, 1) * BLOCK_SIDE);
                    visit(Area { position, size }.intersection(self.around));
                },
            );
        }
    }
}

fn blocks_under(area: Area) -> Area {
    let position = area.position / BLOCK_SIDE;
    Area {
        position,
        size: (area.end() + (BLOCK_SIDE - 1)) / BLOCK_SIDE - position,
    }
}

/// Visits the start and the length of each stretch of `row` whose items all pass `test`.
pub(crate) fn for_runs<T>(row: &[T], test: impl Fn(&T) -> bool, mut visit: impl FnMut(u32, u32)) {
    let mut start = 0;
    for run in row.split(|item| !test(item)) {
        if !run.is_empty() {
            visit(start, run.len() as u32);
        }
        start += run.len() as u32 + 1;
    }
}
