//! Decides which images are in the GPU's atlas, and lists what must be uploaded.
//!
//! A list never frees room that it has drawn from, because all of its uploads run before its draws.

mod contents;
mod pages;
#[cfg(test)]
mod tests;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};
use std::time::Duration;

use rustc_hash::FxHashMap;

use self::contents::Contents;
use self::pages::{Pages, Piece, Room};
use super::age::Moment;
use super::primitive::{PAGE_SIDE, Place};
use crate::art::pixels::{Area, Pixels};
use crate::base::{Color, Result, bail};

/// The most array layers that WebGL2 promises.
pub(crate) const MAX_PAGES: usize = 256;

/// 128 MiB. The atlas has more pages only while the last few lists draw more than these hold.
pub(crate) const BUDGET_PAGES: usize = 8;

/// An image is taken to be in every frame if one of this many lists has drawn it.
const RECENT_LISTS: u64 = 2;

/// A dropped image keeps its room this long, since an edited version may yet come to take it over.
const DROPPED_LISTS: u64 = 8;

/// An image that has gone undrawn for so many lists leaves an atlas that is over its budget. Once as much
/// game time has passed too, it leaves any atlas of more than a page.
const IDLE_LISTS: u64 = 120;
const IDLE_TIME: Duration = Duration::from_secs(10);

/// An area of some pixels that must be copied to the atlas.
pub(crate) struct Upload {
    pub pixels: Arc<Pixels>,
    pub area: Area,
    pub to: Place,
}

struct Tenant {
    /// Keeps the address from being used for other pixels, and tells when these are gone.
    pixels: Weak<Pixels>,
    room: Room,
    last_use: Moment,
    /// Its index in `in_use`, if the current list has drawn it.
    index: u32,
}

impl Tenant {
    fn is_dropped(&self) -> bool {
        self.pixels.strong_count() == 0
    }
}

pub(crate) struct Atlas {
    /// In the order in which they must run.
    pub uploads: Vec<Upload>,
    pages: Pages,
    /// By the address of the pixels.
    tenants: FxHashMap<usize, Tenant>,
    /// The address and place of all that the current list draws.
    in_use: Vec<(usize, Place)>,
    now: Moment,
    budget: usize,
    upload_bytes: usize,
    is_full: bool,
    /// Whether images have left since the last page was found unable to move into the others. Those that
    /// made way for new ones do not count, as their room is about to be filled again.
    may_shrink: bool,
    /// If this is there, it gives the places, and no page is ever made.
    contents: Option<Contents>,
}

impl Default for Atlas {
    fn default() -> Self {
        Self::with_budget(BUDGET_PAGES)
    }
}

impl Atlas {
    pub fn with_budget(pages: usize) -> Self {
        Self {
            uploads: Vec::new(),
            pages: Pages::default(),
            tenants: FxHashMap::default(),
            in_use: Vec::new(),
            now: Moment::default(),
            budget: pages,
            upload_bytes: 0,
            is_full: false,
            may_shrink: false,
            contents: None,
        }
    }

    /// An atlas for fingerprints, in which a place is a checksum of the pixels.
    pub fn of_contents() -> Self {
        Self { contents: Some(Contents::default()), ..Self::default() }
    }

    /// Where `pixels`, which must not be empty, will be when the list is drawn.
    /// `None` means that the atlas is full, which `check` then reports.
    #[inline(always)]
    pub fn locate(&mut self, pixels: &Arc<Pixels>) -> Option<Place> {
        self.recall(pixels).or_else(|| self.look_up(pixels))
    }

    /// The quick half of `locate`, which finds only pixels that the current list has drawn.
    #[inline(always)]
    pub fn recall(&self, pixels: &Arc<Pixels>) -> Option<Place> {
        let &(address, place) = self.in_use.get(pixels.atlas_hint.load(Relaxed) as usize)?;
        (address == Arc::as_ptr(pixels).addr()).then_some(place)
    }

    pub fn page_count(&self) -> usize {
        self.pages.count()
    }

    pub fn budget(&self) -> usize {
        self.budget
    }

    /// The size of the waiting uploads.
    pub fn upload_bytes(&self) -> usize {
        self.upload_bytes
    }

    pub fn check(&self) -> Result {
        if self.is_full {
            bail!(
                "the images of one frame do not fit in the atlas, which has {MAX_PAGES} pages of \
                 {PAGE_SIDE}x{PAGE_SIDE} pixels; draw fewer or smaller images at once"
            );
        }
        Ok(())
    }

    pub(super) fn set_moment(&mut self, now: Moment) {
        self.now = now;
    }

    /// Gives back room, once the list that may have drawn from it is submitted.
    pub(super) fn start_list(&mut self, now: Moment) {
        self.uploads.clear();
        self.upload_bytes = 0;
        self.in_use.clear();
        self.contents.iter_mut().for_each(Contents::forget_dropped);
        self.now = now;

        let count = self.pages.count();
        let patience = if count > self.budget { Duration::ZERO } else { IDLE_TIME };
        let tenants = self.tenants.len();
        self.evict(|tenant| match tenant.is_dropped() {
            true => now.is_past(tenant.last_use, DROPPED_LISTS, Duration::ZERO),
            false => count > 1 && now.is_past(tenant.last_use, IDLE_LISTS, patience),
        });
        self.pages.trim();
        self.may_shrink |= self.tenants.len() < tenants;
        self.may_shrink = self.may_shrink && self.empty_last_page().is_some();
    }

    /// Moves the last page's images into the room before it, if the atlas is sparse and they fit.
    fn empty_last_page(&mut self) -> Option<()> {
        let last = self.pages.count().checked_sub(1)?;
        if last == 0 || (last < self.budget && 2.0 * self.pages.filled() > last as f32) {
            return None;
        }
        let on_last_page = self.tenants.iter().filter(|(_, tenant)| tenant.room.last_page() == last);
        let images: Option<Vec<_>> = on_last_page.map(|(_, tenant)| tenant.pixels.upgrade()).collect();
        for pixels in images? {
            let room = self.pages.allocate(pixels.size, last)?;
            self.upload_whole(&pixels, &room);
            let tenant = self.tenants.get_mut(&Arc::as_ptr(&pixels).addr())?;
            self.pages.free(&std::mem::replace(&mut tenant.room, room));
        }
        Some(())
    }

    #[cold]
    #[inline(never)]
    fn look_up(&mut self, pixels: &Arc<Pixels>) -> Option<Place> {
        if let Some(contents) = &mut self.contents {
            return Some(contents.place_of(pixels));
        }
        let address = Arc::as_ptr(pixels).addr();
        if !self.tenants.contains_key(&address) {
            let room = self.take_over(pixels).or_else(|| self.admit(pixels))?;
            let tenant = Tenant {
                pixels: Arc::downgrade(pixels),
                room,
                last_use: self.now,
                index: u32::MAX,
            };
            self.tenants.insert(address, tenant);
        }
        let tenant = self.tenants.get_mut(&address)?;
        if self.in_use.get(tenant.index as usize).is_none_or(|&(listed, _)| listed != address) {
            tenant.index = self.in_use.len() as u32;
            self.in_use.push((address, tenant.room.place()));
        }
        tenant.last_use = self.now;
        pixels.atlas_hint.store(tenant.index, Relaxed);
        Some(tenant.room.place())
    }

    /// Edited pixels take the room of their earlier version, if nothing needs that any more.
    fn take_over(&mut self, pixels: &Arc<Pixels>) -> Option<Room> {
        let edits = pixels.edits.as_ref()?;
        let earlier = edits.of.as_ptr().addr();
        if edits.of.strong_count() > 0 || self.tenants.get(&earlier)?.last_use.list == self.now.list {
            return None;
        }
        let Tenant { room, .. } = self.tenants.remove(&earlier)?;
        edits.changes.for_each_area(|area| self.upload(pixels, area, &room.pieces));
        Some(room)
    }

    fn admit(&mut self, pixels: &Arc<Pixels>) -> Option<Room> {
        let room = if self.is_full { None } else { self.make_room(pixels) };
        self.is_full = room.is_none();
        room.inspect(|room| self.upload_whole(pixels, room))
    }

    /// Takes the cheapest step that gives room.
    fn make_room(&mut self, pixels: &Pixels) -> Option<Room> {
        let (size, list) = (pixels.size, self.now.list);
        if let Some(room) = self.pages.allocate(size, self.pages.count()) {
            return Some(room);
        }
        self.evict(|tenant| tenant.is_dropped() && tenant.last_use.list < list);
        loop {
            if let Some(room) = self.pages.allocate(size, self.pages.count().max(self.budget)) {
                return Some(room);
            }
            let Some(age) = self.middle_age_of_idle() else { break };
            self.evict(|tenant| list - tenant.last_use.list >= age);
        }
        self.pages.allocate(size, MAX_PAGES).or_else(|| {
            self.evict(|tenant| tenant.last_use.list < list);
            self.pages.allocate(size, MAX_PAGES)
        })
    }

    /// An age in lists that about half of the idle images have reached, and at least one has.
    fn middle_age_of_idle(&self) -> Option<u64> {
        let ages = self.tenants.values().map(|tenant| self.now.list - tenant.last_use.list);
        let mut ages: Vec<u64> = ages.filter(|&age| age > RECENT_LISTS).collect();
        let middle = ages.len() / 2;
        (!ages.is_empty()).then(|| *ages.select_nth_unstable(middle).1)
    }

    fn upload_whole(&mut self, pixels: &Arc<Pixels>, room: &Room) {
        self.upload(pixels, Area::whole(pixels.size), &room.pieces);
        if let Some(table) = &room.table {
            let places =
                room.pieces.iter().map(|piece| bytemuck::cast::<_, Color>(piece.place.0.to_le_bytes()));
            self.upload(
                &Pixels::new(table.area.size, places.collect()),
                table.area,
                std::slice::from_ref(table),
            );
        }
    }

    fn upload(&mut self, pixels: &Arc<Pixels>, changed: Area, pieces: &[Piece]) {
        for piece in pieces {
            let area = changed.intersection(piece.area);
            if !area.is_empty() {
                let to = piece.place.moved(area.position - piece.area.position);
                self.upload_bytes += 4 * area.size.element_product() as usize;
                self.uploads.push(Upload { pixels: Arc::clone(pixels), area, to });
            }
        }
    }

    fn evict(&mut self, unwanted: impl Fn(&Tenant) -> bool) {
        for (_, tenant) in self.tenants.extract_if(|_, tenant| unwanted(tenant)) {
            self.pages.free(&tenant.room);
        }
    }
}
