//! Where things go, for any logical size.

use keyblit::{IVec2, Rect, Vec2};

/// The smallest size that has room for a row of bricks and a rally.
pub const MIN_SIZE: Vec2 = Vec2::new(160.0, 120.0);
pub const SCORE_BAR_HEIGHT: f32 = 32.0;
pub const BORDER: f32 = 16.0;
pub const BRICK_SIZE: Vec2 = Vec2::new(32.0, 16.0);
pub const BALL_RADIUS: f32 = 6.0;
pub const BAT_HEIGHT: f32 = 14.0;
const MAX_ROWS: i32 = 9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub size: Vec2,
    /// The inside of the borders, which is open at the bottom.
    pub field: Rect,
    /// The room for bricks.
    pub wall: Rect,
    /// Columns and rows of bricks.
    pub cells: IVec2,
    pub bat_top: f32,
}

impl Layout {
    /// Below [`MIN_SIZE`] the court is cut off rather than squeezed.
    pub fn new(size: Vec2) -> Self {
        let size = size.max(MIN_SIZE);
        let top = SCORE_BAR_HEIGHT + BORDER;
        let field = Rect::new(BORDER, top, size.x - 2.0 * BORDER, size.y - top);
        let bat_top = size.y - BAT_HEIGHT - (size.y / 24.0).floor().min(20.0);

        // The upper half holds the bricks, under a gap for the ball to rattle about in.
        let room = ((bat_top - top) / 2.0 / BRICK_SIZE.y) as i32;
        let gap = (room / 4).min(3);
        let cells = IVec2::new((field.width / BRICK_SIZE.x) as i32, (room - gap).min(MAX_ROWS));
        let wall_size = cells.as_vec2() * BRICK_SIZE;
        let wall_corner = (((size.x - wall_size.x) / 2.0).floor(), top + gap as f32 * BRICK_SIZE.y);
        Self { size, field, wall: Rect::at(wall_corner, wall_size), cells, bat_top }
    }

    pub fn text_scale(&self) -> f32 {
        if self.size.x >= 480.0 && self.size.y >= 400.0 { 2.0 } else { 1.0 }
    }

    pub fn brick(&self, cell: IVec2) -> Rect {
        Rect::at(self.wall.position() + cell.as_vec2() * BRICK_SIZE, BRICK_SIZE)
    }

    /// The cells that `rect` overlaps, on the grid or off it.
    pub fn cells_under(&self, rect: Rect) -> impl Iterator<Item = IVec2> + use<> {
        let corner = rect.position() - self.wall.position();
        let first = (corner / BRICK_SIZE).floor().as_ivec2();
        let end = ((corner + rect.size()) / BRICK_SIZE).ceil().as_ivec2();
        (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| IVec2::new(x, y)))
    }
}
