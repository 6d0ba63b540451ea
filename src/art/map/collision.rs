//! Moving a box through a layer of cells.

use glam::{IVec2, Vec2};

use super::cells::Cells;
use super::{MapLayer, Properties, TileInfo, TileMap};
use crate::base::Rect;

const X: usize = 0;
const Y: usize = 1;

/// How a tile or a box stops a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solidity {
    /// Not at all.
    Passable,
    /// From every side.
    Solid,
    /// Only when the box comes down on its top edge. To drop through, start a pixel lower.
    OneWay,
}

impl Solidity {
    pub(crate) fn marked(class: &str, properties: &Properties) -> Self {
        let is = |mark| properties.bool(mark).unwrap_or_else(|| class.eq_ignore_ascii_case(mark));
        if is("one_way") {
            Self::OneWay
        } else if is("solid") {
            Self::Solid
        } else {
            Self::Passable
        }
    }
}

/// Where [`TileMap::move_box`] left a box, and which of the box's sides were stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// The box in its new place.
    pub rect: Rect,
    /// It was stopped while moving left.
    pub hit_left: bool,
    /// It was stopped while moving right.
    pub hit_right: bool,
    /// It was stopped while moving up.
    pub hit_top: bool,
    /// It was stopped while moving down, so it stands on something.
    pub hit_bottom: bool,
}

impl TileInfo {
    /// How the tile was marked in Tiled: `one_way` or `solid`, either as its class or as a bool
    /// property that is true. An unmarked tile is passable.
    pub fn solidity(&self) -> Solidity {
        Solidity::marked(self.class(), self.properties())
    }
}

impl TileMap {
    /// Moves `rect` by `motion` until a cell of `layer` stops it, and then slides it along that cell.
    /// It passes through no wall, however fast it goes.
    ///
    /// `solidity` says how each tile stops it. [`TileInfo::solidity`] goes by marks made in Tiled.
    /// A tile stops it with its whole cell. Cells that the box already overlaps let it out, and so
    /// does the edge of the map. The layer's offset counts, and its parallax does not.
    ///
    /// In every orientation cell (x, y) is here the rectangle at (x, y) times the cell's size, as
    /// on an orthogonal map. For slopes, other boxes and platforms, see [`collision`](crate::collision).
    ///
    /// ```
    /// use keyblit::{Color, Image, Solidity, Tile, TileMap};
    ///
    /// let mut map = TileMap::new([Image::new(16, 16, Color::GRAY)?], 10, 10)?;
    /// let ground = map.add_layer("ground");
    /// map.set(ground, (0, 5), Tile::new(0));
    /// let moved = map.move_box(ground, (2.0, 0.0, 8.0, 12.0), (3.0, 500.0), |_| Solidity::Solid);
    /// assert_eq!((moved.rect.x, moved.rect.bottom(), moved.hit_bottom), (5.0, 80.0, true));
    /// # Ok::<(), keyblit::Error>(())
    /// ```
    pub fn move_box(
        &self,
        layer: usize,
        rect: impl Into<Rect>,
        motion: impl Into<Vec2>,
        mut solidity: impl FnMut(&TileInfo) -> Solidity,
    ) -> Movement {
        let (rect, motion) = (rect.into(), motion.into());
        if !(rect.position().is_finite() && rect.end().is_finite() && motion.is_finite()) {
            return Movement { rect, ..Movement::default() };
        }
        let Some(tiles) = self.layers.get(layer).and_then(MapLayer::tiles) else {
            return Movement { rect: rect.moved(motion), ..Movement::default() };
        };
        let (cells, offset) = (&tiles.cells, self.look(layer).offset);
        let mut axes =
            [X, Y].map(|axis| Sweep::new(axis, rect, motion, offset, self.grid_of(layer).cell_size, cells));

        // The box's front edges cross into new columns and rows one at a time, in order of time.
        loop {
            let times = [X, Y].map(|axis| axes[axis].next_crossing());
            let axis = if times[Y] <= times[X] { Y } else { X };
            if times[axis] >= 1.0 {
                break;
            }
            let line = axes[axis].front + axes[axis].direction();
            let is_landing = axis == Y && motion.y > 0.0;
            let is_blocked = axes[1 - axis].span_at(times[axis]).any(|across| {
                let cell = if axis == X { IVec2::new(line, across) } else { IVec2::new(across, line) };
                let info = cells.get(cell).and_then(|tile| self.tile_info(tile));
                match info.map_or(Solidity::Passable, &mut solidity) {
                    Solidity::Passable => false,
                    Solidity::Solid => true,
                    Solidity::OneWay => is_landing,
                }
            });
            if is_blocked {
                axes[axis].is_stopped = true;
            } else {
                axes[axis].front = line;
            }
        }

        let [x, y] = axes;
        Movement {
            rect: Rect::at((x.end(), y.end()), rect.size()),
            hit_left: x.is_stopped && motion.x < 0.0,
            hit_right: x.is_stopped && motion.x > 0.0,
            hit_top: y.is_stopped && motion.y < 0.0,
            hit_bottom: y.is_stopped && motion.y > 0.0,
        }
    }
}

/// A box's way along one axis, over a time from 0 to 1. Lengths are in pixels.
struct Sweep {
    start: f64,
    size: f64,
    motion: f64,
    /// Where cell 0 starts.
    origin: f64,
    cell_size: f64,
    /// An overlap this slight is the rounding of an `f32`, and counts as touching.
    slack: f64,
    /// The cell that the box's front edge is in.
    front: i32,
    /// The first and last cells that can hold a tile.
    used: (i32, i32),
    is_stopped: bool,
}

impl Sweep {
    fn new(axis: usize, rect: Rect, motion: Vec2, origin: Vec2, cell_size: Vec2, cells: &Cells) -> Self {
        let (start, size) = (f64::from(rect.position()[axis]), f64::from(rect.size()[axis].max(0.0)));
        let mut sweep = Self {
            start,
            size,
            motion: motion[axis].into(),
            origin: origin[axis].into(),
            cell_size: cell_size[axis].into(),
            slack: (start.abs() + size + 64.0) * 2.0 * f64::from(f32::EPSILON),
            front: 0,
            used: (cells.extent.start[axis], cells.extent.end[axis] - 1),
            is_stopped: false,
        };
        let (first, last) = sweep.cells_under(start);
        // A box that comes from far away skips the emptiness between.
        sweep.front = if sweep.motion > 0.0 { last } else { first }.clamp(sweep.used.0 - 1, sweep.used.1 + 1);
        sweep
    }

    fn direction(&self) -> i32 {
        if self.motion > 0.0 { 1 } else { -1 }
    }

    /// The first and last cells that the box overlaps. They are crossed if it is too thin to overlap any.
    fn cells_under(&self, start: f64) -> (i32, i32) {
        let cell = |position: f64| ((position - self.origin) / self.cell_size).floor() as i32;
        (cell(start + self.slack), cell(start + self.size - self.slack))
    }

    /// Where the box starts when its front edge is about to leave the front cell.
    fn contact(&self) -> f64 {
        let edge = |cell: i32| self.origin + f64::from(cell) * self.cell_size;
        if self.motion > 0.0 { edge(self.front + 1) - self.size } else { edge(self.front) }
    }

    fn next_crossing(&self) -> f64 {
        let has_cells_ahead =
            if self.motion > 0.0 { self.front < self.used.1 } else { self.front > self.used.0 };
        if self.is_stopped || self.motion == 0.0 || !has_cells_ahead {
            return f64::INFINITY;
        }
        ((self.contact() - self.start) / self.motion).max(0.0)
    }

    fn position_at(&self, time: f64) -> f64 {
        if self.is_stopped { self.contact() } else { self.start + self.motion * time }
    }

    /// The cells along this axis that the box occupies at `time`.
    fn span_at(&self, time: f64) -> std::ops::RangeInclusive<i32> {
        let (first, last) = self.cells_under(self.position_at(time));
        // The front cell counts from the moment that it is entered, or the box would slip between corners.
        let (first, last) = match self.motion {
            0.0 => (first.min(last), first.max(last)),
            0.0.. => (first.min(self.front), self.front),
            _ => (self.front, last.max(self.front)),
        };
        first.max(self.used.0)..=last.min(self.used.1)
    }

    fn end(&self) -> f32 {
        let exact = self.position_at(1.0);
        let rounded = exact as f32;
        // Rounding must not push a stopped box into the wall.
        match self.is_stopped {
            true if self.motion > 0.0 && f64::from(rounded) > exact => rounded.next_down(),
            true if self.motion < 0.0 && f64::from(rounded) < exact => rounded.next_up(),
            _ => rounded,
        }
    }
}
