//! Cuts outlines into triangles.

use lyon_tessellation::{
    FillGeometryBuilder, FillOptions, FillRule, FillTessellator, FillVertex, GeometryBuilder,
    GeometryBuilderError, VertexId,
};

use super::outline::{Node, Outline};
use super::point::Precise;

/// lyon's time can grow as the square of an outline's points, so it gets no more than this many.
const MAX_LYON_POINTS: usize = 256;

/// Half the step between the places that an outline's points can have, so that lyon merges none of them.
const LYON_TOLERANCE: f32 = 1.0 / 512.0;

/// Cutting off every other corner, again and again, gives few thin triangles.
pub(super) fn fill_convex(nodes: &[Node], mut visit: impl FnMut([Precise; 3])) {
    let (count, mut step) = (nodes.len(), 1);
    while 2 * step < count {
        for tip in (step..count).step_by(2 * step) {
            visit([nodes[tip - step].at, nodes[tip].at, nodes.get(tip + step).unwrap_or(&nodes[0]).at]);
        }
        step *= 2;
    }
}

#[derive(Default)]
pub(super) struct Triangles {
    tessellator: FillTessellator,
    output: Output,
    sides: Vec<[Precise; 2]>,
}

#[derive(Default)]
struct Output {
    points: Vec<Precise>,
    corners: Vec<[VertexId; 3]>,
}

impl Triangles {
    /// `None` if the outline is long, or meets itself. lyon would round the place where it does, and
    /// its triangles could then overlap.
    pub fn of(&mut self, outline: &Outline, is_even_odd: bool) -> Option<impl Iterator<Item = [Precise; 3]>> {
        if outline.nodes.len() > MAX_LYON_POINTS || self.meets_itself(outline) {
            return None;
        }
        let rule = if is_even_odd { FillRule::EvenOdd } else { FillRule::NonZero };
        let options = FillOptions::tolerance(LYON_TOLERANCE).with_fill_rule(rule);
        let mut builder = self.tessellator.builder(&options, &mut self.output);
        for (nodes, _) in outline.parts() {
            let mut points = nodes.iter().map(|node| node.at.to_f32().to_point());
            builder.begin(points.next()?);
            points.for_each(|point| _ = builder.line_to(point));
            builder.close();
        }
        builder.build().ok()?;
        let Output { points, corners } = &self.output;
        Some(corners.iter().map(|corners| corners.map(|corner| points[corner.to_usize()])))
    }

    /// Whether two sides cross or touch, other than where one ends and the other starts.
    fn meets_itself(&mut self, outline: &Outline) -> bool {
        let top = |[from, to]: &[Precise; 2]| from.y.min(to.y);
        self.sides.clear();
        self.sides.extend(outline.sides().filter(|[from, to]| from != to));
        self.sides.sort_unstable_by(|a, b| top(a).total_cmp(&top(b)));
        self.sides.iter().enumerate().any(|(index, side)| {
            let bottom = side[0].y.max(side[1].y);
            self.sides[index + 1..]
                .iter()
                .take_while(|other| top(other) <= bottom)
                .any(|other| meet(*side, *other))
        })
    }
}

/// For sides whose heights overlap.
fn meet([a, b]: [Precise; 2], [c, d]: [Precise; 2]) -> bool {
    let are_apart = a.x.max(b.x) < c.x.min(d.x) || c.x.max(d.x) < a.x.min(b.x);
    let parts = |from: Precise, to: Precise, first: Precise, second: Precise| {
        (to - from).cross(first - from) * (to - from).cross(second - from) <= 0.0
    };
    !are_apart && b != c && d != a && parts(a, b, c, d) && parts(c, d, a, b)
}

impl GeometryBuilder for Output {
    fn begin_geometry(&mut self) {
        self.points.clear();
        self.corners.clear();
    }

    fn add_triangle(&mut self, a: VertexId, b: VertexId, c: VertexId) {
        self.corners.push([a, b, c]);
    }
}

impl FillGeometryBuilder for Output {
    fn add_fill_vertex(&mut self, vertex: FillVertex) -> Result<VertexId, GeometryBuilderError> {
        self.points.push(vertex.position().to_vector().to_f64());
        Ok(VertexId::from_usize(self.points.len() - 1))
    }
}
