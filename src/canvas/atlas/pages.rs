//! Finds room for images in the pages of the atlas.

use etagere::{AllocId, AtlasAllocator, size2};
use glam::UVec2;

use crate::art::pixels::Area;
use crate::canvas::primitive::{PAGE_SIDE, Place};
use crate::canvas::record::PIECE_BITS;

pub(super) struct Piece {
    /// Which part of its image it is.
    pub area: Area,
    pub place: Place,
    allocation: AllocId,
}

/// Where one image lies.
pub(super) struct Room {
    pub pieces: Vec<Piece>,
    /// For an image too large for a page: a texel for each piece, which holds its place.
    pub table: Option<Piece>,
}

impl Room {
    pub fn place(&self) -> Place {
        match &self.table {
            Some(table) => Place(table.place.0 | Place::TABLE),
            None => self.pieces[0].place,
        }
    }

    pub fn last_page(&self) -> usize {
        self.all().map(|piece| piece.place.page()).max().unwrap_or(0)
    }

    fn all(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().chain(&self.table)
    }
}

#[derive(Default)]
pub(super) struct Pages(Vec<AtlasAllocator>);

impl Pages {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// How many pages the images would fill if there were no gaps.
    pub fn filled(&self) -> f32 {
        self.0.iter().map(|page| page.allocated_space() as f32).sum::<f32>() / (PAGE_SIDE * PAGE_SIDE) as f32
    }

    /// Room for an image within the first `limit` pages, which are added as they are needed.
    pub fn allocate(&mut self, size: UVec2, limit: usize) -> Option<Room> {
        let (count, mut room) = (self.count(), Room { pieces: Vec::new(), table: None });
        if self.fill(&mut room, size, limit).is_some() {
            return Some(room);
        }
        self.free(&room);
        self.0.truncate(count);
        None
    }

    fn fill(&mut self, room: &mut Room, size: UVec2, limit: usize) -> Option<()> {
        let is_large = size.max_element() > PAGE_SIDE;
        let side = if is_large { 1 << PIECE_BITS } else { PAGE_SIDE };
        let grid = (size + (side - 1)) / side;
        for y in 0..grid.y {
            for x in 0..grid.x {
                let position = UVec2::new(x, y) * side;
                room.pieces.push(
                    self.piece(Area { position, size: (size - position).min(UVec2::splat(side)) }, limit)?,
                );
            }
        }
        if is_large {
            room.table = Some(self.piece(Area::whole(grid), limit)?);
        }
        Some(())
    }

    fn piece(&mut self, area: Area, limit: usize) -> Option<Piece> {
        (0..limit).find_map(|page| {
            if page == self.count() {
                self.0.push(AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32)));
            }
            let found = self.0[page].allocate(size2(area.size.x as i32, area.size.y as i32))?;
            let position = UVec2::new(found.rectangle.min.x as u32, found.rectangle.min.y as u32);
            Some(Piece { area, place: Place::new(position, page), allocation: found.id })
        })
    }

    pub fn free(&mut self, room: &Room) {
        room.all().for_each(|piece| self.0[piece.place.page()].deallocate(piece.allocation));
    }

    /// Gives up the empty pages at the end, but for the very first.
    pub fn trim(&mut self) {
        while self.count() > 1 && self.0.pop_if(|page| page.is_empty()).is_some() {}
    }
}
