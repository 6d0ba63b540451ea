//! Works out what a light reaches, as a fan of triangles.
//!
//! Each quarter of the view from the light is a plane of its own, in which x is the slope of a ray and y is
//! 1 over the depth of what it hits. A wall is a straight line there too, and the nearest is the highest.

use glam::Vec2;

use super::envelope::{Envelope, Line};
use super::point::{Precise, precise, rough, turned};
use super::vertex::Vertex;

/// Two points on a ray are one if they are closer than this many radii.
const SAME_POINT: f64 = 1e-6;

/// The vertices and indices that [`Canvas::light`](crate::Canvas::light) draws: all that can be seen from
/// `position`, in the square that reaches `radius` from it each way. The vertices are white, and their
/// `uv` lay an image over that square.
///
/// A wall that is not finite, or lies on a ray from the light, casts no shadow.
///
/// ```
/// use keyblit::{Vec2, geometry};
///
/// let wall = [Vec2::new(5.0, -20.0), Vec2::new(5.0, 20.0)];
/// let (vertices, _indices) = geometry::light_mesh((0.0, 0.0), 10.0, &[wall]);
/// assert!(vertices.iter().all(|vertex| vertex.position.x <= 5.0));
/// ```
pub fn light_mesh<'w>(
    position: impl Into<Vec2>,
    radius: f32,
    walls: impl IntoIterator<Item = &'w [Vec2; 2]>,
) -> (Vec<Vertex>, Vec<u32>) {
    let mut light = Light::default();
    light.work_out(position.into(), radius, walls);
    (light.vertices, light.indices)
}

/// Its buffers are kept from one light to the next.
#[derive(Default)]
pub(super) struct Light {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// Those in reach, in radii from the light. Each runs clockwise around it.
    walls: Vec<[Precise; 2]>,
    envelope: Envelope,
    /// The far sides of the fan's wedges, likewise, and in order.
    rim: Vec<[Precise; 2]>,
}

impl Light {
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
    }

    pub fn work_out<'w>(
        &mut self,
        position: Vec2,
        radius: f32,
        walls: impl IntoIterator<Item = &'w [Vec2; 2]>,
    ) {
        self.clear();
        if !(radius > 0.0 && (position.abs() + radius).is_finite()) {
            return;
        }
        self.walls.clear();
        for &[from, to] in walls {
            let is_in_reach = (from.min(to) - position).max(position - from.max(to)).max_element() < radius;
            if is_in_reach {
                self.add_wall([from, to].map(|end| (precise(end) - precise(position)) / f64::from(radius)));
            }
        }
        self.rim.clear();
        let mut ahead = Precise::new(1.0, 0.0);
        for _ in 0..4 {
            self.add_quarter(ahead);
            ahead = turned(ahead);
        }
        self.make_fan(precise(position), radius.into());
    }

    fn add_wall(&mut self, [from, to]: [Precise; 2]) {
        let turn = from.cross(to);
        if turn.is_normal() {
            self.walls.push(if turn > 0.0 { [from, to] } else { [to, from] });
        }
    }

    /// Adds the rim within an eighth of a turn of `ahead`.
    fn add_quarter(&mut self, ahead: Precise) {
        let aside = turned(ahead);
        self.envelope.clear();
        for wall in &self.walls {
            let [from, to] = wall.map(|end| Precise::new(end.dot(ahead), end.dot(aside)));
            let slope_of = |end: Precise| (end.y.abs() <= end.x).then(|| end.y / end.x);
            let crosses_first_ray = from.x + from.y <= 0.0 && to.x + to.y > 0.0;
            let Some(start) = slope_of(from).or(crosses_first_ray.then_some(-1.0)) else { continue };
            let end = slope_of(to).unwrap_or(1.0);
            if start < end {
                let (along, turn) = (to - from, from.cross(to));
                self.envelope.add(Line { height: along.y / turn, slope: -along.x / turn }, start, end);
            }
        }

        let mut start = -1.0;
        for piece in self.envelope.finish() {
            // Only rounding, on a wall that all but touches the light, could give a height below 1.
            let hit = |slope: f64| (ahead + aside * slope) / piece.line.at(slope).max(1.0);
            self.rim.push([hit(start), hit(piece.end)]);
            start = piece.end;
        }
    }

    /// Vertex 0 is the light. Wedge n has the two after 2n, or shares its first with the wedge before it.
    fn make_fan(&mut self, position: Precise, radius: f64) {
        let Self { vertices, indices, rim, .. } = self;
        let vertex = |offset: Precise| {
            Vertex::at(rough(position + offset * radius)).with_uv(rough(offset) / 2.0 + 0.5)
        };
        vertices.push(vertex(Precise::zero()));
        vertices.extend(rim.as_flattened().iter().copied().map(vertex));

        // How much further the second of two points on a ray lies.
        let step = |near: Precise, far: Precise| far.length() - near.length();
        for (wedge, &[start, end]) in rim.iter().enumerate() {
            let (before, after) = ((wedge + rim.len() - 1) % rim.len(), (wedge + 1) % rim.len());
            let [own_start, own_end, end_before, start_after] =
                [2 * wedge + 1, 2 * wedge + 2, 2 * before + 2, 2 * after + 1].map(|index| index as u32);

            // At the edge of a shadow, the longer wedge takes the shorter one's corner too. If it only
            // passed by that corner, rounding would leave pixels between the two dark, or light them twice.
            let (step_in, step_out) = (step(rim[before][1], start), step(rim[after][0], end));
            let first = if step_in >= -SAME_POINT { end_before } else { own_start };
            let last = if step_out > SAME_POINT { start_after } else { own_end };
            indices.extend([0, first, last]);
            if step_out > SAME_POINT {
                indices.extend([first, own_end, last]);
            }
            if step_in > SAME_POINT {
                indices.extend([first, own_start, own_end]);
            }
        }
    }
}
