use glam::Vec2;

use crate::base::Color;

/// A shape's colour, going evenly from one to another. Before its start and past its end, those colours
/// go on. A plain [`Color`] serves wherever one is asked for.
///
/// Its points are in the shape's coordinates, and turn with it. Colours mix premultiplied, so one that
/// fades to [`Color::TRANSPARENT`] does not darken on the way.
///
/// ```
/// # fn draw(canvas: &mut keyblit::Canvas) {
/// use keyblit::{Color, geometry::Gradient};
///
/// let sky = Gradient::linear((0.0, 0.0), (0.0, 180.0), Color::hex(0x1a1833), Color::hex(0xe08850));
/// canvas.rounded_rect((0.0, 0.0, 320.0, 180.0), 0.0, sky);
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gradient {
    pub(super) start: Vec2,
    /// From the start to an end.
    pub(super) reach: Vec2,
    pub(super) colors: [Color; 2],
    pub(super) is_radial: bool,
}

impl Gradient {
    /// In straight bands, from `first` at one point to `last` at another.
    pub fn linear(from: impl Into<Vec2>, to: impl Into<Vec2>, first: Color, last: Color) -> Self {
        let start = from.into();
        Self {
            start,
            reach: to.into() - start,
            colors: [first, last],
            is_radial: false,
        }
    }

    /// In rings, from `inner` at a point to `outer` at a radius from it.
    pub fn radial(center: impl Into<Vec2>, radius: f32, inner: Color, outer: Color) -> Self {
        Self {
            start: center.into(),
            reach: Vec2::new(radius, 0.0),
            colors: [inner, outer],
            is_radial: true,
        }
    }
}

impl From<Color> for Gradient {
    fn from(color: Color) -> Self {
        Self::linear(Vec2::ZERO, Vec2::X, color, color)
    }
}
