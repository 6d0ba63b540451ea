//! The pixels that the rules give to each shape.

use super::bitmap::{Bitmap, Dot};
use super::geometry::{MARGIN, Point, View, both, corners, point, snap};
use super::scene::{Pen, Shape};

/// Past this many pixels, a circle's radius or a line's length does not square exactly in `f32`.
const LONGEST_EXACT: f64 = 2048.0;

pub struct ShapePainter<'a> {
    pub target: &'a mut Bitmap,
    pub view: View,
    pub pen: Pen,
}

impl ShapePainter<'_> {
    pub fn draw(&mut self, shape: Shape) {
        match (shape, self.pen.stroke.map(f64::from)) {
            (Shape::Line(from, to), width) => self.line(from.into(), to.into(), width.unwrap_or(1.0)),
            (Shape::Rect { at, size }, None) => self.rect(at.into(), Point::from(at) + size.into()),
            (Shape::Rect { at, size }, Some(width)) => {
                self.frame(at.into(), Point::from(at) + size.into(), width);
            }
            (Shape::Circle { center, radius }, width) => {
                let middle = self.view.project(Point::from(center) + both(0.5));
                let diameter = ((2.0 * f64::from(radius) + 1.0) * self.view.scale).max(1.0);
                if self.circle(middle, diameter, width).is_none() {
                    let reach = both(diameter / 2.0);
                    self.target.leave_undecided(&[middle - reach, middle + reach]);
                }
            }
            (Shape::Triangle(points), None) => self.polygon(points.map(Point::from), self.pen.snap),
            (Shape::Triangle([a, b, c]), Some(width)) => {
                for (from, to) in [(a, b), (b, c), (c, a)] {
                    self.line(from.into(), to.into(), width);
                }
            }
        }
    }

    /// `covers` says whether a pixel's centre is in the shape, or `None` if the GPU decides.
    fn fill(&mut self, hull: &[Point], covers: impl Fn(Point) -> Option<bool>) {
        let color = Dot::of(self.pen.color);
        self.target.paint(hull, self.pen.blend, |center| match covers(center) {
            Some(is_inside) => is_inside.then_some(color),
            None => Some(Dot::UNDECIDED),
        });
    }

    /// It must be convex.
    fn polygon<const N: usize>(&mut self, points: [Point; N], snaps: bool) {
        let Some(points) = self.view.place(points, snaps) else {
            return self.target.leave_undecided(&points.map(|point| self.view.project(point)));
        };
        let turn = (points[1] - points[0]).aside().dot(points[2] - points[1]);
        if turn == 0.0 {
            return;
        }
        let sides: [(Point, Point); N] = std::array::from_fn(|index| {
            let inward = (points[(index + 1) % N] - points[index]).direction().aside() * turn.signum();
            (points[index], inward)
        });
        self.fill(&points, |center| {
            let depths = sides.iter().map(|&(start, inward)| (center - start).dot(inward));
            let depth = depths.fold(f64::INFINITY, f64::min);
            (depth.abs() >= MARGIN).then_some(depth > 0.0)
        });
    }

    fn rect(&mut self, min: Point, max: Point) {
        if min.x < max.x && min.y < max.y {
            self.polygon(corners(min, max), self.pen.snap);
        }
    }

    fn frame(&mut self, min: Point, max: Point, width: f64) {
        let width = both(width.max(1.0 / self.view.scale));
        let (start, end) = (min + width, max - width);
        if start.x >= end.x || start.y >= end.y {
            return self.rect(min, max);
        }
        self.rect(min, point(max.x, start.y));
        self.rect(point(min.x, end.y), max);
        self.rect(point(min.x, start.y), point(start.x, end.y));
        self.rect(point(end.x, start.y), point(max.x, end.y));
    }

    /// It runs through the middles of its end pixels, and out to their far sides.
    fn line(&mut self, from: Point, to: Point, width: f64) {
        let reach = width.min(1.0) / 2.0;
        let (from, to) = (from + both(reach), to + both(reach));
        if width * self.view.scale < 1.5 {
            return self.thin_line(self.view.project(from), self.view.project(to));
        }
        let along = (to - from).direction();
        let (from, to, side) = (from - along * reach, to + along * reach, along.aside() * (width / 2.0));
        let is_upright = along.x == 0.0 || along.y == 0.0;
        self.polygon([from - side, to - side, to + side, from + side], self.pen.snap && is_upright);
    }

    /// One pixel for each step along the longer axis: the nearest, and on a tie the one nearer to the end.
    fn thin_line(&mut self, from: Point, to: Point) {
        let pixel_center = |at: Point| Some((at - both(0.5)).snapped()? + both(0.5));
        let (Some(from), Some(to)) = (pixel_center(from), pixel_center(to)) else {
            return self.target.leave_undecided(&[from, to]);
        };
        let way = to - from;
        let (level, upright) = (point(way.x.signum(), 0.0), point(0.0, way.y.signum()));
        let (along, aside) = if way.x.abs() >= way.y.abs() { (level, upright) } else { (upright, level) };
        let (long, short) = (way.dot(along), way.dot(aside));
        self.fill(&[from, to], |center| {
            let offset = center - from;
            let ideal = offset.dot(along) * short / long.max(1.0);
            let miss = offset.dot(aside) - ideal;
            let is_sure = long <= LONGEST_EXACT || (miss.abs() - 0.5).abs() >= MARGIN;
            is_sure.then_some(-0.5 < miss && miss <= 0.5)
        });
    }

    /// In the picture's pixels. `None` if rounding decides its size or place.
    fn circle(&mut self, mut middle: Point, mut diameter: f64, width: Option<f64>) -> Option<()> {
        let snaps = self.pen.snap && self.view.snaps;
        if snaps {
            diameter = snap(diameter)?;
            middle = (middle - both(diameter / 2.0)).snapped()? + both(diameter / 2.0);
        }
        let thickness = match width {
            Some(width) => snap(width * self.view.scale)?.max(1.0),
            None => diameter,
        };
        let radius = (diameter - 1.0) / 2.0;
        let in_disc =
            |x: f64, y: f64, radius: f64| x + y == 0.0 || x * x + y * y - x.max(y) < radius * radius;
        let covers = |at: Point| {
            let (x, y) = ((at.x - middle.x).abs(), (at.y - middle.y).abs());
            let in_hole = || match thickness == 1.0 {
                true => in_disc(x + 1.0, y, radius) && in_disc(x, y + 1.0, radius),
                false => in_disc(x, y, radius - thickness),
            };
            x.max(y) < diameter / 2.0 && in_disc(x, y, radius) && !(2.0 * thickness < diameter && in_hole())
        };
        let reach = both(diameter / 2.0);
        self.fill(&[middle - reach, middle + reach], |center| {
            let is_inside = covers(center);
            let is_sure = snaps && radius <= LONGEST_EXACT
                || corners(center - both(MARGIN), center + both(MARGIN)).map(covers) == [is_inside; 4];
            is_sure.then_some(is_inside)
        });
        Some(())
    }
}
