use glam::{IVec2, Vec2};

use super::id::Id;
use crate::base::Rect;

/// Where a ray or a moving box met something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The box or the walls that it met.
    pub id: Id,
    /// The cell of those walls. A box has none.
    pub cell: Option<IVec2>,
    /// A point on the surface.
    pub point: Vec2,
    /// The direction out of the surface, of length 1. It is zero for a ray that starts in a wall.
    pub normal: Vec2,
}

/// Where [`Space::move_box`](super::Space::move_box) left a box, and what it met.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// The box in its new place.
    pub rect: Rect,
    /// It was held back while moving left. A slope that a walker climbs does not hold it back.
    pub hit_left: bool,
    /// It was held back while moving right.
    pub hit_right: bool,
    /// It was held back while moving up.
    pub hit_top: bool,
    /// It was held back while moving down. For a walker: it ends the move on the ground.
    pub hit_bottom: bool,
    /// What a walker stands on. Of several, it is the nearest to the middle of its feet.
    pub ground: Option<Id>,
    /// It overlaps something solid that should stop it. No move causes that: it started so.
    pub is_inside: bool,
    /// The surfaces that it pressed against, in the order that it met them.
    pub hits: Vec<Hit>,
}
