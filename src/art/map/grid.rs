//! Where cells lie. The conventions are Tiled's.

use glam::{IVec2, Mat2, Vec2};

use super::cells::CellRange;
use crate::art::image::MAX_SIDE;
use crate::base::{Rect, Result, bail};

/// How a map's cells are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles in rows and columns.
    #[default]
    Orthogonal,
    /// Diamonds, with cell (0, 0) at the top, x running down to the right and y down to the left.
    Isometric,
    /// Diamonds that fill a rectangle, with every other row or column shifted by half a cell.
    Staggered(Stagger),
    /// Hexagons, with every other row or column shifted by half a cell.
    Hexagonal {
        /// Shifted rows give pointed tops, and shifted columns flat ones.
        stagger: Stagger,
        /// The length in pixels of the two sides that are not slanted.
        side: u32,
    },
    /// Rows and columns that lean. The tiles' pictures stay upright.
    Oblique {
        /// In pixels, how far each row is to the right of the last, and each column below the last.
        skew: IVec2,
    },
}

/// Which rows are shifted to the right, or which columns downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stagger {
    /// Rows 1, 3, 5 and so on.
    OddRows,
    /// Rows 0, 2, 4 and so on.
    EvenRows,
    /// Columns 1, 3, 5 and so on.
    OddColumns,
    /// Columns 0, 2, 4 and so on.
    EvenColumns,
}

/// A staggered or hexagonal grid, described as if its rows were shifted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Honeycomb {
    /// Whether it is really the columns that are shifted, so that x and y trade places.
    pub columns: bool,
    /// 1 if the odd rows are shifted, else 0.
    pub parity: i32,
    /// From one cell to the next, along a row and between rows.
    pitch: Vec2,
    /// The height of a cell's pointed top.
    peak: f32,
}

impl Honeycomb {
    fn new(cell_size: IVec2, stagger: Stagger, side: i32) -> Self {
        let columns = matches!(stagger, Stagger::OddColumns | Stagger::EvenColumns);
        let parity = matches!(stagger, Stagger::OddRows | Stagger::OddColumns).into();
        let (width, height) =
            if columns { (cell_size.y, cell_size.x) } else { (cell_size.x, cell_size.y & !1) };
        let peak = (height - side).max(0) / 2;
        let pitch = IVec2::new(width & !1, peak + side).max(IVec2::ONE);
        Self { columns, parity, pitch: pitch.as_vec2(), peak: peak as f32 }
    }

    #[inline]
    fn turned(self, vector: Vec2) -> Vec2 {
        if self.columns { Vec2::new(vector.y, vector.x) } else { vector }
    }

    #[inline]
    fn shift(self, row: f32) -> f32 {
        if row as i32 & 1 == self.parity { self.pitch.x / 2.0 } else { 0.0 }
    }

    #[inline]
    fn corner(self, cell: Vec2) -> Vec2 {
        let cell = self.turned(cell);
        self.turned(cell * self.pitch + Vec2::new(self.shift(cell.y), 0.0))
    }

    fn cell_at(self, point: Vec2) -> Vec2 {
        let point = self.turned(point);
        let along = |row| (point.x - self.shift(row)) / self.pitch.x;
        let mut row = (point.y / self.pitch.y).floor();
        // Beside a cell's pointed top lie the bottoms of the row above.
        let off_center = (along(row).rem_euclid(1.0) * 2.0 - 1.0).abs();
        if point.y - row * self.pitch.y < off_center * self.peak {
            row -= 1.0;
        }
        self.turned(Vec2::new(along(row).floor(), row))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub orientation: Orientation,
    pub cell_size: Vec2,
    /// The size of the box around a cell, on whose bottom left corner a tile stands.
    pub box_size: Vec2,
    /// The direction, 1 or -1 in x and in y, in which an orthogonal or oblique map is painted.
    pub paint_step: IVec2,
    pub honeycomb: Option<Honeycomb>,
    /// LDtk's rule in place of standing: this point of a tile, from (0, 0) at top left to (1, 1), lies
    /// on the same point of its cell, and a flip mirrors it about the cell.
    pub pivot: Option<Vec2>,
    /// The steps in pixels for one cell in x and in y, not counting a honeycomb's shifts.
    axes: Mat2,
    /// The point where those axes start.
    origin: Vec2,
    /// From a cell's own point on the axes to the top left corner of its box.
    box_offset: Vec2,
}

impl Grid {
    /// `rows` places an isometric map so that its left corner is at x = 0.
    pub fn new(orientation: Orientation, width: u32, height: u32, rows: u32) -> Result<Self> {
        if width.min(height) == 0 || width.max(height) > MAX_SIDE {
            bail!("a cell's sides must be from 1 to {MAX_SIDE} pixels, not {width}x{height}");
        }
        let whole_size = IVec2::new(width as i32, height as i32);
        let size = whole_size.as_vec2();
        let mut grid = Self {
            orientation,
            cell_size: size,
            box_size: size,
            paint_step: IVec2::ONE,
            honeycomb: None,
            pivot: None,
            axes: Mat2::from_diagonal(size),
            origin: Vec2::ZERO,
            box_offset: Vec2::ZERO,
        };
        match orientation {
            Orientation::Orthogonal => {}
            Orientation::Isometric => {
                grid.axes = Mat2::from_cols(size / 2.0, size.with_x(-size.x) / 2.0);
                grid.origin.x = rows as f32 * size.x / 2.0;
                // Tiled halves whole numbers here, which moves odd-sized diamonds by half a pixel.
                let rounding = Vec2::new(-grid.origin.x.fract(), (size.y / 2.0).fract());
                grid.box_offset = rounding - (size / 2.0).floor().with_y(0.0);
            }
            Orientation::Oblique { skew } => {
                let skew = skew.as_vec2();
                grid.axes = Mat2::from_cols(size.with_y(skew.y), size.with_x(skew.x));
                grid.box_offset.x = skew.x;
                if grid.axes.determinant() == 0.0 {
                    bail!("a skew of {}, {} flattens {width}x{height} cells into a line", skew.x, skew.y);
                }
            }
            Orientation::Staggered(stagger) => grid.honeycomb = Some(Honeycomb::new(whole_size, stagger, 0)),
            Orientation::Hexagonal { stagger, side } => {
                if side > MAX_SIDE {
                    bail!("a hexagon's side of {side} pixels is more than the limit of {MAX_SIDE}");
                }
                grid.honeycomb = Some(Honeycomb::new(whole_size, stagger, side as i32));
            }
        }
        if let Some(comb) = grid.honeycomb {
            grid.axes = Mat2::from_diagonal(comb.turned(comb.pitch));
            grid.box_size = if comb.columns {
                comb.turned(comb.pitch + Vec2::new(0.0, comb.peak))
            } else {
                (whole_size & !1).as_vec2()
            };
        }
        Ok(grid)
    }

    pub fn is_hexagonal(&self) -> bool {
        matches!(self.orientation, Orientation::Hexagonal { .. })
    }

    /// The top left corner of a cell's box.
    #[inline]
    pub fn corner(&self, cell: IVec2) -> Vec2 {
        match self.honeycomb {
            Some(comb) => comb.corner(cell.as_vec2()),
            None => self.origin + self.box_offset + self.axes * cell.as_vec2(),
        }
    }

    pub fn cell_rect(&self, cell: IVec2) -> Rect {
        match self.honeycomb {
            Some(_) => Rect::at(self.corner(cell), self.box_size),
            None => self.around(Rect::at(cell.as_vec2(), Vec2::ONE)),
        }
    }

    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        match self.honeycomb {
            Some(comb) => comb.cell_at(point).as_ivec2(),
            None => self.in_cells(point).floor().as_ivec2(),
        }
    }

    /// The pixels that a range of cells covers.
    pub fn bounds(&self, range: CellRange) -> Rect {
        match self.honeycomb {
            _ if range.is_empty() => Rect::default(),
            Some(_) => self.boxes(range),
            None => self.around(Rect::at(range.start.as_vec2(), range.size().as_vec2())),
        }
    }

    /// The rectangle around the boxes of a range of cells, which is not empty.
    pub fn boxes(&self, range: CellRange) -> Rect {
        let (first, last) = (range.start, range.end - 1);
        // The next row or column in may be the one that is not shifted, and so stick out furthest.
        let edges = [first, (first + 1).min(last), (last - 1).max(first), last];
        let along = |row: IVec2| Rect::around(edges.map(|column| self.corner(column.with_y(row.y))));
        let corners = edges.into_iter().map(along).reduce(Rect::union).unwrap_or_default();
        Rect::at(corners.position(), corners.size() + self.box_size)
    }

    /// The cells within `limits` whose box may have its top left corner in `rect`.
    pub fn cells_cornered_in(&self, rect: Rect, limits: CellRange) -> CellRange {
        let corners = rect.moved(-self.box_offset).corners();
        let cells = Rect::around(corners.map(|corner| self.in_cells(corner)));
        let (start, end) = (cells.position().floor(), cells.end().floor() + 1.0);
        CellRange { start: start.as_ivec2(), end: end.as_ivec2() }.intersection(limits)
    }

    /// Where Tiled shows the origin of objects' coordinates, and how it leans their axes.
    #[cfg(feature = "tiled")]
    pub fn object_space(&self) -> glam::Affine2 {
        let units_in_cell = match self.orientation {
            Orientation::Isometric => Vec2::splat(self.cell_size.y),
            Orientation::Oblique { .. } => self.cell_size,
            _ => return glam::Affine2::IDENTITY,
        };
        let (x_axis, y_axis) = (self.axes.x_axis / units_in_cell.x, self.axes.y_axis / units_in_cell.y);
        glam::Affine2::from_cols(x_axis, y_axis, self.origin.floor())
    }

    fn in_cells(&self, point: Vec2) -> Vec2 {
        // Dividing last keeps a point on a cell's edge exactly there; an inverse matrix would not.
        let point = point - self.origin;
        Vec2::new(point.perp_dot(self.axes.y_axis), self.axes.x_axis.perp_dot(point))
            / self.axes.determinant()
    }

    fn around(&self, cells: Rect) -> Rect {
        Rect::around(cells.corners().map(|corner| self.origin + self.axes * corner))
    }
}
