use std::f64::consts::TAU;

use glam::Vec2;

use super::geometry::{Bounds, Point};
use crate::art::{MapObject, ObjectShape, Solidity, TileInfo};

/// How many sides a circle is given.
const ROUNDNESS: u32 = 16;

/// The part of its cell with which a tile stops boxes and rays. It turns and flips with the tile.
///
/// ```
/// use keyblit::TileInfo;
/// use keyblit::collision::Shape;
///
/// fn shape(tile: &TileInfo) -> Shape {
///     match tile.class() {
///         "hill" => Shape::slope(0.0, 1.0),
///         "stairs" => Shape::slope(0.0, 1.0).one_way(),
///         "slab" => Shape::slope(0.5, 0.5),
///         _ => Shape::of(tile),
///     }
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Shape(pub(super) Form);

#[derive(Clone, Debug)]
pub(super) enum Form {
    Cell(Solidity),
    /// From (0, 0) to (1, 1) is the cell or, if `follows_picture`, the tile's picture.
    Outlines {
        outlines: Vec<Outline>,
        follows_picture: bool,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Outline {
    pub points: Vec<Point>,
    pub is_closed: bool,
    pub is_one_way: bool,
}

impl Shape {
    /// Nothing.
    pub const NONE: Self = Self(Form::Cell(Solidity::Passable));
    /// The whole cell.
    pub const SOLID: Self = Self(Form::Cell(Solidity::Solid));
    /// The cell's top edge, from above.
    pub const ONE_WAY: Self = Self(Form::Cell(Solidity::OneWay));

    /// Ground that is `left` cells high at the cell's left edge and `right` at its right edge.
    /// `slope(0.0, 1.0)` rises to the right at 45 degrees.
    pub fn slope(left: f32, right: f32) -> Self {
        Self::polygon([(0.0, 1.0 - left), (1.0, 1.0 - right), (1.0, 1.0), (0.0, 1.0)])
    }

    /// An outline that does not cross itself, where (0, 0) is the cell's top left corner and (1, 1)
    /// its bottom right. It need not be convex, and may reach outside the cell.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        let points = points.into_iter().map(|point| point.into().into()).collect();
        let outlines = vec![Outline { points, is_closed: true, is_one_way: false }];
        Self(Form::Outlines { outlines, follows_picture: false })
    }

    /// The shapes that a tile was given in Tiled's collision editor or, if it has none, its whole
    /// cell as [`TileInfo::solidity`] says.
    ///
    /// A shape is one-way if it or its tile is marked `one_way`, as its class or as a bool property.
    /// A tile whose `solid` property is false, and that is not one-way, stops nothing.
    pub fn of(tile: &TileInfo) -> Self {
        let solidity = tile.solidity();
        let is_switched_off =
            solidity == Solidity::Passable && tile.properties().bool("solid") == Some(false);
        let size = tile.image().size().into();
        let outlines: Vec<_> = tile.shapes().iter().filter_map(|object| Outline::of(object, size)).collect();
        if outlines.is_empty() || is_switched_off {
            return solidity.into();
        }
        let shape = Self(Form::Outlines { outlines, follows_picture: true });
        if solidity == Solidity::OneWay { shape.one_way() } else { shape }
    }

    /// This shape, stopping only what comes from above.
    #[must_use]
    pub fn one_way(mut self) -> Self {
        match &mut self.0 {
            Form::Cell(Solidity::Passable) => {}
            Form::Cell(solidity) => *solidity = Solidity::OneWay,
            Form::Outlines { outlines, .. } => outlines.iter_mut().for_each(|line| line.is_one_way = true),
        }
        self
    }
}

impl From<Solidity> for Shape {
    fn from(solidity: Solidity) -> Self {
        Self(Form::Cell(solidity))
    }
}

impl Outline {
    fn of(object: &MapObject, picture_size: Point) -> Option<Self> {
        let frame = Bounds::of(object.frame);
        let half = frame.size() * 0.5;
        let points = match object.shape() {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => {
                points.iter().map(|&point| point.into()).collect()
            }
            ObjectShape::Rectangle if object.frame.size() != Vec2::ZERO => rounded_box(frame, Point::ZERO),
            ObjectShape::Ellipse => rounded_box(frame, half),
            ObjectShape::Capsule => rounded_box(frame, Point::from_fn(|_| half.x.min(half.y))),
            _ => return None,
        };
        let (sin, cos) = libm::sincos(object.rotation().into());
        let place = |point: Point| {
            let turned = Point::new(point.x * cos - point.y * sin, point.x * sin + point.y * cos);
            let placed = turned + object.position().into();
            Point::from_fn(|axis| placed[axis] / picture_size[axis].max(1.0))
        };
        Some(Self {
            points: points.into_iter().map(place).collect(),
            is_closed: !matches!(object.shape(), ObjectShape::Polyline(_)),
            is_one_way: Solidity::marked(object.class(), object.properties()) == Solidity::OneWay,
        })
    }
}

/// The outline of a box whose corners are quarters of an ellipse.
fn rounded_box(frame: Bounds, radius: Point) -> Vec<Point> {
    let (min, max) = (frame.min + radius, frame.max - radius);
    let centers = [max, Point::new(min.x, max.y), min, Point::new(max.x, min.y)];
    let mut points = Vec::new();
    for (center, quarter) in centers.into_iter().zip(0..) {
        for side in quarter * ROUNDNESS / 4..=(quarter + 1) * ROUNDNESS / 4 {
            let (sin, cos) = libm::sincos(TAU * f64::from(side) / f64::from(ROUNDNESS));
            points.push(center + Point::new(radius.x * cos, radius.y * sin));
        }
    }
    points.dedup();
    points
}
