//! Packs the tiles that exactly fill a cell into images, in which the shader finds them by index.

use std::sync::{Arc, Weak};
use std::time::Duration;

use glam::UVec2;

use super::age::Moment;
use crate::art::map::tile_sheets::{SheetId, largest_layout, tiles_a_sheet};
use crate::art::pixels::{Area, Pixels};
use crate::art::{Image, TileInfo, TileMap};
use crate::base::Color;

/// A sheet is freed with its map, or when this many draw lists and this much game time have passed without it.
const IDLE_LISTS: u64 = 8;
const IDLE_TIME: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct TileSheets(Vec<PackedTiles>);

struct PackedTiles {
    /// The map's `tiles_version` and `animations_version`.
    tiles: Weak<()>,
    animations: Weak<()>,
    id: SheetId,
    image: Image,
    /// The index of the tile at the top left.
    first: u32,
    /// Each animated tile's index, and the index of the frame that is in its place.
    animated: Vec<(u32, u32)>,
    time: Duration,
    last_use: Moment,
}

impl TileSheets {
    /// One of a map's sheets, with each animated tile showing its frame for `time`.
    pub fn get(&mut self, map: &TileMap, id: SheetId, time: Duration, now: Moment) -> Image {
        let found = self.0.iter().position(|sheet| sheet.id == id && is(&sheet.tiles, &map.tiles_version));
        let sheet = match found {
            Some(index) => &mut self.0[index],
            None => self.0.push_mut(PackedTiles::new(map, id)),
        };
        sheet.last_use = now;
        sheet.show(map, time);
        sheet.image.clone()
    }

    pub fn free_idle(&mut self, now: Moment) {
        self.0.retain(|sheet| {
            sheet.tiles.strong_count() > 0 && !now.is_past(sheet.last_use, IDLE_LISTS, IDLE_TIME)
        });
    }
}

fn is(known: &Weak<()>, version: &Arc<()>) -> bool {
    known.as_ptr() == Arc::as_ptr(version)
}

fn members(map: &TileMap, id: SheetId) -> impl DoubleEndedIterator<Item = &TileInfo> {
    let count = tiles_a_sheet(id.tile_size()) as usize;
    let candidates = map.tiles.iter().skip(usize::from(id.number) * count).take(count);
    candidates.filter(move |info| map.sheets[info.index as usize] == Some(id))
}

impl PackedTiles {
    /// With each tile's own picture.
    fn new(map: &TileMap, id: SheetId) -> Self {
        let first = u32::from(id.number) * tiles_a_sheet(id.tile_size());
        let count = members(map, id).next_back().map_or(0, |last| last.index + 1 - first);
        let largest = largest_layout(id.tile_size()).max(UVec2::ONE);
        let columns = count.isqrt().max(count.div_ceil(largest.y)).next_power_of_two().min(largest.x);
        let size = UVec2::new(columns, count.div_ceil(columns)) * id.tile_size();
        let mut sheet = Self {
            tiles: Arc::downgrade(&map.tiles_version),
            animations: Weak::new(),
            id,
            image: Image::whole(Pixels::filled(size, Color::TRANSPARENT)),
            first,
            animated: Vec::new(),
            time: Duration::ZERO,
            last_use: Moment::default(),
        };
        members(map, id).for_each(|info| sheet.paint(info.index, &info.image));
        sheet
    }

    fn show(&mut self, map: &TileMap, time: Duration) {
        let has_new_animations = !is(&self.animations, &map.animations_version);
        if has_new_animations {
            self.animations = Arc::downgrade(&map.animations_version);
            // A tile that is listed already keeps the frame that it shows.
            let animated = members(map, self.id).filter(|info| info.animation().is_some());
            self.animated.extend(animated.map(|info| (info.index, info.index)));
            self.animated.sort_by_key(|&(index, _)| index);
            self.animated.dedup_by_key(|&mut (index, _)| index);
        } else if self.time == time {
            return;
        }
        self.time = time;

        let mut animated = std::mem::take(&mut self.animated);
        animated.retain_mut(|(index, shown)| {
            let info = &map.tiles[*index as usize];
            let wanted = info.shown_at(time);
            if std::mem::replace(shown, wanted) != wanted {
                self.paint(*index, &map.tiles[wanted as usize].image);
            }
            info.animation().is_some()
        });
        self.animated = animated;
    }

    fn paint(&mut self, index: u32, picture: &Image) {
        let tile_size = self.id.tile_size();
        let (place, columns) = (index - self.first, self.image.width() / tile_size.x);
        let position = UVec2::new(place % columns, place / columns) * tile_size;
        let pixels = Pixels::edit(&mut self.image.pixels, Area { position, size: tile_size });
        for (row, y) in picture.rows().zip(position.y..) {
            let start = pixels.index(position.with_y(y));
            for (target, &color) in pixels.colors[start..].iter_mut().zip(row) {
                *target = picture.keyed(color);
            }
        }
    }
}
