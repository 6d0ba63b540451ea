//! The surfaces behind layers, and behind copies of a surface that is drawn onto itself.

use std::time::Duration;

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::age::Moment;
use super::surface::Surface;

/// A scratch surface is freed when this many draw lists, and this much game time, have passed without it.
const IDLE_LISTS: u64 = 8;
const IDLE_TIME: Duration = Duration::from_secs(2);

/// If more surfaces than this are idle, as while a window is being resized, only the lists count.
const MAX_IDLE: usize = 4;

/// The small layers of one depth may fill this many times their target, or this many pixels if that is
/// more, on at most this many sheets. The rest are drawn one by one.
const SHEET_TARGETS: u32 = 4;
const SHEET_PIXELS: u32 = 8 << 20;
const MAX_SHEETS: u32 = 64;

/// A sheet has its target's size. For a target of twice this side or more it has this side, if the layer
/// needs at most half of that.
const SHEET_SIDE: u32 = 1024;

/// What a scratch surface is for. The first number is how many layers are open around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    Whole(usize),
    Sheet(usize, u32),
    /// The copy of a surface that an effect reads while it paints that surface.
    Input,
    /// Lent out as a `Layer`.
    Kept,
}

struct Scratch {
    surface: Surface,
    purpose: Purpose,
    last_use: Moment,
}

/// How far the sheets of one depth and size are filled, in rows from the top.
#[derive(Clone, Copy, Default)]
struct Shelves {
    sheet: u32,
    next: UVec2,
    row_height: u32,
}

/// Room for a small layer.
pub(super) struct Room<'a> {
    pub sheet: &'a Surface,
    pub position: UVec2,
}

#[derive(Default)]
pub(super) struct ScratchSurfaces {
    all: Vec<Scratch>,
    shelves: FxHashMap<(usize, UVec2), Shelves>,
}

impl ScratchSurfaces {
    /// Each is used up before the next of its depth is begun, so one a depth and size is enough.
    pub fn whole(&mut self, depth: usize, size: UVec2, now: Moment) -> &Surface {
        self.get(Purpose::Whole(depth), size, now)
    }

    pub fn input(&mut self, size: UVec2, now: Moment) -> &Surface {
        self.get(Purpose::Input, size, now)
    }

    /// A surface that neither a draw list nor a game holds.
    pub fn kept(&mut self, size: UVec2, now: Moment) -> &Surface {
        self.get(Purpose::Kept, size, now)
    }

    /// The memory of those that the current list has taken.
    pub fn kept_bytes(&self, now: Moment) -> usize {
        let is_taken =
            |scratch: &&Scratch| scratch.purpose == Purpose::Kept && scratch.last_use.list == now.list;
        self.all.iter().filter(is_taken).map(|scratch| scratch.surface.bytes()).sum()
    }

    /// Finds room that no other layer gets until `empty_sheets`. The first room of a sheet is at (0, 0).
    pub fn room(&mut self, depth: usize, size: UVec2, target: UVec2, now: Moment) -> Option<Room<'_>> {
        let is_tiny = target.min_element() >= 2 * SHEET_SIDE && size.max_element() <= SHEET_SIDE / 2;
        let sheet_size = if is_tiny { UVec2::splat(SHEET_SIDE) } else { target };
        let most_pixels = (SHEET_TARGETS * target.element_product()).max(SHEET_PIXELS);

        let mut shelves = self.shelves.get(&(depth, sheet_size)).copied().unwrap_or_default();
        if shelves.next.x + size.x > sheet_size.x {
            shelves.next = UVec2::new(0, shelves.next.y + std::mem::take(&mut shelves.row_height));
        }
        if shelves.next.y + size.y > sheet_size.y {
            shelves = Shelves { sheet: shelves.sheet + 1, ..Shelves::default() };
        }
        if shelves.sheet >= (most_pixels / sheet_size.element_product()).min(MAX_SHEETS) {
            return None;
        }
        let position = shelves.next;
        shelves.next.x += size.x;
        shelves.row_height = shelves.row_height.max(size.y);
        self.shelves.insert((depth, sheet_size), shelves);
        Some(Room {
            sheet: self.get(Purpose::Sheet(depth, shelves.sheet), sheet_size, now),
            position,
        })
    }

    pub fn empty_sheets(&mut self) {
        self.shelves.clear();
    }

    pub fn free_idle(&mut self, now: Moment) {
        let is_idle = |scratch: &Scratch, time| now.is_past(scratch.last_use, IDLE_LISTS, time);
        let idle = self.all.iter().filter(|scratch| is_idle(scratch, Duration::ZERO)).count();
        let patience = if idle > MAX_IDLE { Duration::ZERO } else { IDLE_TIME };
        self.all.retain(|scratch| !is_idle(scratch, patience));
    }

    fn get(&mut self, purpose: Purpose, size: UVec2, now: Moment) -> &Surface {
        let is_wanted = |scratch: &Scratch| {
            let is_free = purpose != Purpose::Kept || scratch.surface.is_last_handle();
            scratch.purpose == purpose && scratch.surface.id().size == size && is_free
        };
        let index = self.all.iter().position(is_wanted).unwrap_or_else(|| {
            self.all.push(Scratch { surface: Surface::of_size(size), purpose, last_use: now });
            self.all.len() - 1
        });
        self.all[index].last_use = now;
        &self.all[index].surface
    }
}
