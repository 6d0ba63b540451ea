//! Decides where images lie in the pages of the GPU's atlas, and lists what must be uploaded.
//!
//! Room is freed only between draw lists, because all of a list's uploads run before its draws.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};

use etagere::{AllocId, AtlasAllocator, size2};
use glam::UVec2;
use rustc_hash::FxHashMap;

use super::quad::{Features, flags};
use crate::art::pixels::{Area, Pixels};
use crate::base::{Color, Result, bail};

/// The largest texture and the most array layers that WebGL2 promises.
pub(crate) const PAGE_SIDE: u32 = 2048;
pub(crate) const MAX_PAGES: usize = 256;

/// An image too large for a page is cut into pieces of this side, which the shader finds in a table.
const PIECE_SIDE: u32 = 512;

/// An image that has gone undrawn for this many lists gives up its room before the atlas grows.
const IDLE_LISTS: u64 = 300;

/// A dropped image keeps its room this long, since an edited version may yet come to take it over.
const DROPPED_LISTS: u64 = 8;

/// A texel of the atlas: 11 bits of x, 11 of y and 8 of page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place(pub u32);

impl Place {
    fn new(position: UVec2, page: usize) -> Self {
        Self(position.x | position.y << 11 | (page as u32) << 22)
    }

    pub fn position(self) -> UVec2 {
        UVec2::new(self.0, self.0 >> 11) % PAGE_SIDE
    }

    pub fn page(self) -> usize {
        (self.0 >> 22) as usize
    }

    pub fn moved(self, offset: UVec2) -> Self {
        Self::new(self.position() + offset, self.page())
    }
}

/// What a quad needs to find an image.
#[derive(Clone, Copy)]
pub(crate) struct Location {
    pub place: Place,
    pub flags: u8,
    /// What drawing it needs, at the least.
    pub features: Features,
}

/// An area of some pixels that must be copied to the atlas.
pub(crate) struct Upload {
    pub pixels: Arc<Pixels>,
    pub area: Area,
    pub to: Place,
}

struct Piece {
    area: Area,
    place: Place,
    allocation: AllocId,
}

struct Slot {
    /// Keeps the address from being used for other pixels, and tells when these are gone.
    pixels: Weak<Pixels>,
    pieces: Vec<Piece>,
    table: Option<Piece>,
    is_translucent: bool,
    /// The number of the last list that drew these pixels, and their index in its `in_use`.
    last_use: Option<(u64, u32)>,
}

impl Slot {
    fn location(&self) -> Location {
        let (place, flags) = match &self.table {
            Some(table) => (table.place, flags::LARGE),
            None => (self.pieces[0].place, 0),
        };
        Location {
            place,
            flags,
            features: Features::of(flags) | Features::TRANSLUCENT.when(self.is_translucent),
        }
    }

    fn is_dropped(&self) -> bool {
        self.pixels.strong_count() == 0
    }

    fn idle_lists(&self, list: u64) -> u64 {
        self.last_use.map_or(0, |(last, _)| list - last)
    }
}

#[derive(Default)]
pub(crate) struct Atlas {
    pub uploads: Vec<Upload>,
    pages: Vec<AtlasAllocator>,
    /// By the address of the pixels.
    slots: FxHashMap<usize, Slot>,
    /// The address and location of all that the current list draws.
    in_use: Vec<(usize, Location)>,
    list: u64,
    upload_bytes: usize,
    full: bool,
}

impl Atlas {
    /// Where `pixels`, which must not be empty, will be when the list is drawn.
    /// `None` means that the atlas is full, which `check` then reports.
    #[inline]
    pub fn locate(&mut self, pixels: &Arc<Pixels>) -> Option<Location> {
        self.recall(pixels).or_else(|| self.look_up(pixels))
    }

    /// The quick half of `locate`, which finds only pixels that the current list has drawn.
    #[inline]
    pub fn recall(&self, pixels: &Arc<Pixels>) -> Option<Location> {
        let &(address, location) = self.in_use.get(pixels.atlas_hint.load(Relaxed) as usize)?;
        (address == Arc::as_ptr(pixels).addr()).then_some(location)
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// The size of the waiting uploads.
    pub fn upload_bytes(&self) -> usize {
        self.upload_bytes
    }

    pub fn check(&self) -> Result {
        if self.full {
            bail!(
                "the images of one frame do not fit in the atlas, which has {MAX_PAGES} pages of \
                 {PAGE_SIDE}x{PAGE_SIDE} pixels; draw fewer or smaller images at once"
            );
        }
        Ok(())
    }

    /// Frees the room of dropped images, once the list that may have drawn them is submitted.
    pub fn start_list(&mut self) {
        self.uploads.clear();
        self.upload_bytes = 0;
        self.in_use.clear();
        self.list += 1;
        let list = self.list;
        self.free_where(|slot| slot.idle_lists(list) > DROPPED_LISTS && slot.is_dropped());
    }

    #[cold]
    fn look_up(&mut self, pixels: &Arc<Pixels>) -> Option<Location> {
        let address = Arc::as_ptr(pixels).addr();
        if !self.slots.contains_key(&address) {
            let slot = self.take_over(pixels).or_else(|| self.admit(pixels))?;
            self.slots.insert(address, slot);
        }
        let slot = self.slots.get_mut(&address)?;
        let index = match slot.last_use {
            Some((list, index)) if list == self.list => index,
            _ => {
                self.in_use.push((address, slot.location()));
                self.in_use.len() as u32 - 1
            }
        };
        slot.last_use = Some((self.list, index));
        pixels.atlas_hint.store(index, Relaxed);
        Some(slot.location())
    }

    /// Edited pixels take the room of their earlier version, if nothing needs that any more.
    fn take_over(&mut self, pixels: &Arc<Pixels>) -> Option<Slot> {
        let edits = pixels.edits.as_ref()?;
        let earlier = edits.of.as_ptr().addr();
        if edits.of.strong_count() > 0 || self.slots.get(&earlier)?.idle_lists(self.list) == 0 {
            return None;
        }
        let mut slot = self.slots.remove(&earlier)?;
        for &area in &edits.areas {
            self.upload(pixels, area, &slot.pieces);
            slot.is_translucent |= pixels.is_translucent(area);
        }
        Some(Slot { pixels: Arc::downgrade(pixels), ..slot })
    }

    fn admit(&mut self, pixels: &Arc<Pixels>) -> Option<Slot> {
        let is_large = pixels.size.max_element() > PAGE_SIDE;
        let side = if is_large { PIECE_SIDE } else { PAGE_SIDE };
        let grid = (pixels.size + (side - 1)) / side;
        let mut pieces = Vec::new();
        for y in 0..grid.y {
            for x in 0..grid.x {
                let position = UVec2::new(x, y) * side;
                let size = (pixels.size - position).min(UVec2::splat(side));
                pieces.push(self.allocate(Area { position, size })?);
            }
        }
        self.upload(pixels, Area::whole(pixels.size), &pieces);

        let mut table = None;
        if is_large {
            let places = pieces.iter().map(|piece| bytemuck::cast::<_, Color>(piece.place.0.to_le_bytes()));
            let piece = self.allocate(Area::whole(grid))?;
            self.upload(&Pixels::new(grid, places.collect()), piece.area, std::slice::from_ref(&piece));
            table = Some(piece);
        }
        let is_translucent = pixels.is_translucent(Area::whole(pixels.size));
        Some(Slot {
            pixels: Arc::downgrade(pixels),
            pieces,
            table,
            is_translucent,
            last_use: None,
        })
    }

    fn upload(&mut self, pixels: &Arc<Pixels>, changed: Area, pieces: &[Piece]) {
        for piece in pieces {
            let position = changed.position.max(piece.area.position);
            let area = Area {
                position,
                size: changed.end().min(piece.area.end()).saturating_sub(position),
            };
            if !area.is_empty() {
                let to = piece.place.moved(position - piece.area.position);
                self.upload_bytes += 4 * area.size.element_product() as usize;
                self.uploads.push(Upload { pixels: Arc::clone(pixels), area, to });
            }
        }
    }

    fn allocate(&mut self, area: Area) -> Option<Piece> {
        if self.full {
            return None;
        }
        let piece = self.find_room(area).or_else(|| {
            let (list, can_grow) = (self.list, self.pages.len() < MAX_PAGES);
            let patience = if can_grow { IDLE_LISTS } else { 0 };
            self.free_where(|slot| slot.idle_lists(list) > if slot.is_dropped() { 0 } else { patience });
            self.find_room(area).or_else(|| {
                if can_grow {
                    self.pages.push(AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32)));
                }
                self.find_room(area)
            })
        });
        self.full = piece.is_none();
        piece
    }

    fn find_room(&mut self, area: Area) -> Option<Piece> {
        self.pages.iter_mut().enumerate().find_map(|(page, allocator)| {
            let room = allocator.allocate(size2(area.size.x as i32, area.size.y as i32))?;
            let position = UVec2::new(room.rectangle.min.x as u32, room.rectangle.min.y as u32);
            Some(Piece { area, place: Place::new(position, page), allocation: room.id })
        })
    }

    fn free_where(&mut self, unwanted: impl Fn(&Slot) -> bool) {
        for (_, slot) in self.slots.extract_if(|_, slot| unwanted(slot)) {
            for piece in slot.pieces.iter().chain(&slot.table) {
                self.pages[piece.place.page()].deallocate(piece.allocation);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// More than half a page each way, so each takes a page of its own.
    fn page_filler() -> Arc<Pixels> {
        Pixels::new(UVec2::splat(1025), bytemuck::zeroed_vec(1025 * 1025))
    }

    #[test]
    fn a_full_atlas_is_an_error_only_when_one_list_needs_it_all() {
        let images: Vec<_> = (0..=MAX_PAGES).map(|_| page_filler()).collect();
        let mut atlas = Atlas::default();
        assert!(images[..MAX_PAGES].iter().all(|pixels| atlas.locate(pixels).is_some()));
        atlas.start_list();
        assert!(atlas.locate(&images[MAX_PAGES]).is_some());
        assert!(atlas.check().is_ok());

        assert_eq!(images.iter().filter(|pixels| atlas.locate(pixels).is_none()).count(), 1);
        assert!(atlas.check().unwrap_err().to_string().contains("do not fit in the atlas"));
    }

    #[test]
    fn idle_images_make_way_before_the_atlas_grows() {
        let (first, second) = (page_filler(), page_filler());
        let mut atlas = Atlas::default();
        atlas.locate(&first);
        (0..=IDLE_LISTS).for_each(|_| atlas.start_list());
        atlas.locate(&second);
        assert_eq!(atlas.page_count(), 1);
        atlas.locate(&first);
        assert_eq!((atlas.page_count(), atlas.uploads.len()), (2, 2));
    }
}
