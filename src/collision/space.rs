use std::fmt;

use glam::{IVec2, Vec2};

use super::body::Body;
use super::box_grid::{BoxGrid, edges_of};
use super::bucket::Edges;
use super::geometry::{Bounds, Path};
use super::id::Id;
use super::obstacle::{Obstacle, Part};
use super::piece::Piece;
use super::walls::Walls;
use crate::art::{Solidity, Tile};
use crate::base::Rect;

/// A long way is searched for boxes in stretches of this many pixels.
const STRIDE: f64 = 64.0;

/// Boxes and the walls of maps, to move among and to ask about. All are in the same pixels.
///
/// A call with an id that was removed does nothing. A box without area can move, but nothing meets it.
///
/// ```
/// use keyblit::collision::{ALL, Body, Space};
///
/// let mut space = Space::new();
/// let hero = space.add((0.0, 0.0, 16.0, 16.0), Body::SLIDER);
/// let coin = space.add((30.0, 4.0, 8.0, 8.0), Body::SENSOR);
/// let moved = space.move_box(hero, (20.0, 0.0));
/// assert_eq!(space.overlapping(moved.rect, ALL), [hero, coin]);
/// ```
#[doc(alias("physics", "aabb"))]
#[derive(Clone, Default)]
pub struct Space {
    /// For each slot, the id of what is in it, or of what will be next.
    ids: Vec<Id>,
    /// By slot. The slots of walls are empty here.
    boxes: Vec<Option<Placed>>,
    free_slots: Vec<usize>,
    walls: Vec<(Id, Walls)>,
    grid: BoxGrid,
}

#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub rect: Rect,
    pub body: Body,
    /// The direction in which it last slid, or zero.
    pub heading: Vec2,
}

impl Placed {
    pub fn part(&self, id: Id) -> Part {
        let piece = Piece::upright(Bounds::of(self.rect), self.body.solidity == Solidity::OneWay);
        Part { owner: id, cell: None, piece }
    }
}

impl Space {
    /// An empty space.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a box.
    pub fn add(&mut self, rect: impl Into<Rect>, body: Body) -> Id {
        let (id, rect) = (self.next_id(), rect.into());
        self.boxes[id.slot()] = Some(Placed { rect, body, heading: Vec2::ZERO });
        self.grid.set(id, rect, body.groups);
        id
    }

    /// Adds the walls of a map. A space may hold those of many maps and layers.
    pub fn add_walls(&mut self, walls: Walls) -> Id {
        let id = self.next_id();
        self.walls.push((id, walls));
        id
    }

    /// Takes out a box or some walls.
    pub fn remove(&mut self, id: Id) {
        if !self.contains(id) {
            return;
        }
        if self.boxes[id.slot()].take().is_none() {
            self.walls.retain(|(other, _)| *other != id);
        }
        self.grid.remove(id);
        self.ids[id.slot()] = id.successor();
        self.free_slots.push(id.slot());
    }

    /// Whether the box or the walls are still here.
    pub fn contains(&self, id: Id) -> bool {
        self.placed(id).is_some() || self.walls.iter().any(|(other, _)| *other == id)
    }

    /// Where a box is. For anything else it is empty.
    pub fn rect(&self, id: Id) -> Rect {
        self.placed(id).map_or(Rect::default(), |placed| placed.rect)
    }

    /// Puts a box somewhere, or resizes it, whatever is in the way.
    pub fn set_rect(&mut self, id: Id, rect: impl Into<Rect>) {
        self.change(id, |placed| placed.rect = rect.into());
    }

    /// Changes how a box behaves.
    pub fn set_body(&mut self, id: Id, body: Body) {
        self.change(id, |placed| placed.body = body);
    }

    /// Changes a cell of some walls, as [`TileMap::set`](crate::TileMap::set) does for their map.
    pub fn set_tile(&mut self, walls: Id, cell: impl Into<IVec2>, tile: impl Into<Option<Tile>>) {
        if let Some((_, walls)) = self.walls.iter_mut().find(|(id, _)| *id == walls) {
            walls.set(cell.into(), tile.into());
        }
    }

    /// Every box, in the order of their ids.
    pub fn boxes(&self) -> impl Iterator<Item = (Id, Rect)> {
        self.ids.iter().zip(&self.boxes).filter_map(|(&id, placed)| Some((id, placed.as_ref()?.rect)))
    }

    /// What overlaps `area` and is in one of `groups`, in the order of their ids: boxes of any
    /// solidity, and walls that are solid there. What only touches does not overlap.
    pub fn overlapping(&self, area: impl Into<Rect>, groups: u32) -> Vec<Id> {
        let area = area.into();
        if !area.has_area() {
            return Vec::new();
        }
        let mut found = self.ids_in(edges_of(area), groups);
        for (owner, walls) in self.walls_in(groups) {
            let (bounds, mut is_found) = (Bounds::of(area), false);
            walls.for_pieces_in(bounds, |_, piece| {
                let part = Part { owner, cell: None, piece };
                is_found =
                    is_found || !piece.is_one_way && Obstacle::new(part, bounds.size()).holds(bounds.min);
            });
            if is_found {
                found.insert(found.partition_point(|&id| id < owner), owner);
            }
        }
        found
    }

    /// Each two boxes that overlap, of which the first is in one of `groups` and the second in one of
    /// `others`, in the order of their ids. A pair that would do either way round comes once.
    ///
    /// For a crowd this is quicker than asking for each box's neighbours.
    ///
    /// ```
    /// use keyblit::collision::{Body, Space};
    ///
    /// let (enemies, bullets) = (2, 4);
    /// let mut space = Space::new();
    /// let bat = space.add((0.0, 0.0, 16.0, 16.0), Body::SLIDER.with_groups(enemies));
    /// let shot = space.add((14.0, 4.0, 4.0, 4.0), Body::SENSOR.with_groups(bullets));
    /// assert_eq!(space.pairs(bullets, enemies), [(shot, bat)]);
    /// ```
    pub fn pairs(&self, groups: u32, others: u32) -> Vec<(Id, Id)> {
        // Both slots in one number sort quicker than two ids.
        let mut pairs = Vec::new();
        self.grid.entries().filter(|first| first.groups & groups != 0).for_each(|first| {
            self.grid.find(first.edges, others, |second| {
                let does_either_way = second.groups & groups != 0 && first.groups & others != 0;
                if first.slot < second.slot || !does_either_way {
                    pairs.push(u64::from(first.slot) << 32 | u64::from(second.slot));
                }
            });
        });
        pairs.sort_unstable();
        pairs.dedup();
        pairs
            .into_iter()
            .map(|pair| (self.ids[(pair >> 32) as usize], self.ids[pair as u32 as usize]))
            .collect()
    }

    fn ids_in(&self, area: Edges, groups: u32) -> Vec<Id> {
        let mut found = Vec::with_capacity(16);
        self.grid.find(area, groups, |entry| found.push(self.ids[entry.slot as usize]));
        found.sort_unstable();
        found.dedup();
        found
    }

    fn next_id(&mut self) -> Id {
        let slot = self.free_slots.pop().unwrap_or(self.ids.len());
        if slot == self.ids.len() {
            self.ids.push(Id::new(slot, 0));
            self.boxes.push(None);
        }
        self.ids[slot]
    }

    pub(super) fn placed(&self, id: Id) -> Option<&Placed> {
        self.boxes.get(id.slot())?.as_ref().filter(|_| self.ids[id.slot()] == id)
    }

    pub(super) fn change(&mut self, id: Id, change: impl FnOnce(&mut Placed)) {
        if self.ids.get(id.slot()) == Some(&id)
            && let Some(placed) = &mut self.boxes[id.slot()]
        {
            change(placed);
            self.grid.set(id, placed.rect, placed.body.groups);
        }
    }

    fn walls_in(&self, groups: u32) -> impl Iterator<Item = (Id, &Walls)> {
        self.walls.iter().filter(move |(_, walls)| walls.groups & groups != 0).map(|(id, walls)| (*id, walls))
    }

    /// The boxes that overlap a padded area, in the order of their ids.
    pub(super) fn boxes_in(&self, area: Bounds, groups: u32) -> impl Iterator<Item = (Id, &Placed)> {
        let (min, max) = (area.min.rounded(), area.max.rounded());
        let ids = self.ids_in([min.x, min.y, max.x, max.y], groups);
        ids.into_iter().filter_map(|id| Some((id, self.boxes[id.slot()].as_ref()?)))
    }

    /// Visits the parts that a path may meet, some more than once, each with whether it is passable.
    /// `visit` returns when the path meets that part, so that what lies beyond can be left out.
    pub(super) fn for_parts_along(
        &self,
        path: Path,
        groups: u32,
        mut visit: impl FnMut(Part, bool) -> Option<f64>,
    ) {
        let mut earliest = f64::INFINITY;
        for (owner, walls) in self.walls_in(groups) {
            walls.march(path, |area| {
                walls.for_pieces_in(area, |cell, piece| {
                    let time = visit(Part { owner, cell: Some(cell), piece }, false);
                    earliest = earliest.min(time.unwrap_or(earliest));
                });
                earliest
            });
        }
        // Past this many stretches it is quicker to look at every box.
        let most_stretches = self.grid.len() / 8;
        path.march(Bounds::WORLD, STRIDE, most_stretches, |area| {
            for (id, placed) in self.boxes_in(area, groups) {
                let time = visit(placed.part(id), placed.body.solidity == Solidity::Passable);
                earliest = earliest.min(time.unwrap_or(earliest));
            }
            earliest
        });
    }
}

impl fmt::Debug for Space {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Space({} boxes, {:?})", self.boxes().count(), self.walls)
    }
}
