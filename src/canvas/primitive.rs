//! What every draw call comes down to, in the target's pixels. `record` encodes these for the GPU.

use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};

use crate::art::pixels::Area;
use crate::base::Color;

/// The side of a page of the atlas: the largest texture that WebGL2 promises.
pub(crate) const PAGE_SIDE: u32 = 2048;

/// Turns the two corners of a box into numbers that all grow as the box shrinks.
pub(super) const INWARDS: Vec4 = Vec4::new(1.0, 1.0, -1.0, -1.0);

/// A parallelogram, named by where the corners of its source land.
///
/// The top left lands on `edges.xy`. The top right is at `edges.z`, and `skew.y` lower. The bottom left
/// is at `edges.w`, and `skew.x` to the right. So a level quad has no skew, and its edges are exact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Quad {
    pub edges: Vec4,
    pub skew: Vec2,
}

impl Quad {
    #[inline(always)]
    pub fn level(edges: Vec4) -> Self {
        Self { edges, skew: Vec2::ZERO }
    }

    #[inline(always)]
    pub fn from_corners([corner, across, down]: [Vec2; 3]) -> Self {
        Self {
            edges: Vec4::new(corner.x, corner.y, across.x, down.y),
            skew: Vec2::new(down.x - corner.x, across.y - corner.y),
        }
    }

    /// The top left, top right and bottom left.
    pub fn corners(self) -> [Vec2; 3] {
        let Self { edges, skew } = self;
        [edges.xy(), Vec2::new(edges.z, edges.y + skew.y), Vec2::new(edges.x + skew.x, edges.w)]
    }

    /// The part between two points, which are given as fractions of the source.
    pub fn part(self, start: Vec2, end: Vec2) -> Self {
        let [corner, across, down] = self.corners();
        let at = |x: f32, y: f32| corner + (across - corner) * x + (down - corner) * y;
        Self::from_corners([at(start.x, start.y), at(end.x, start.y), at(start.x, end.y)])
    }

    /// The box around the quad, as its least and greatest corner times `INWARDS`.
    /// A NaN in the quad gives a NaN here.
    #[inline(always)]
    pub fn extent(self) -> Vec4 {
        let level = (self.edges * INWARDS).min(self.edges.zwxy() * INWARDS);
        if self.skew == Vec2::ZERO {
            return level;
        }
        let skew = twice(self.skew);
        level + (skew * INWARDS - skew.abs()) * 0.5
    }
}

/// Two points as one vector, which the processor works on at once.
#[inline(always)]
pub(crate) fn pair(first: Vec2, second: Vec2) -> Vec4 {
    Vec4::new(first.x, first.y, second.x, second.y)
}

#[inline(always)]
pub(crate) fn twice(point: Vec2) -> Vec4 {
    pair(point, point)
}

/// A texel of the atlas: 11 bits of x, 11 of y and 8 of page. The two bits above say what lies there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place(pub u32);

impl Place {
    /// What lies here is a table of the places of a large image's pieces.
    pub const TABLE: u32 = 1 << 30;
    /// The texels are a surface's, whose colours are premultiplied already.
    pub const SURFACE: u32 = 1 << 31;

    pub fn new(position: UVec2, page: usize) -> Self {
        Self(position.x | position.y << 11 | (page as u32) << 22)
    }

    pub fn position(self) -> UVec2 {
        UVec2::new(self.0, self.0 >> 11) % PAGE_SIDE
    }

    pub fn page(self) -> usize {
        usize::from((self.0 >> 22) as u8)
    }

    pub fn moved(self, offset: UVec2) -> Self {
        Self::new(self.position() + offset, self.page())
    }
}

/// The texels that a primitive shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    /// Where the whole image or surface starts.
    pub place: Place,
    pub area: Area,
    pub key: Option<Color>,
}

/// How a primitive is coloured, as far as that can change within a batch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Paint {
    /// Multiplies the source, or is the colour of a primitive without one.
    pub tint: Color,
    /// Replaces the source's colour, as far as its alpha says.
    pub fill: Color,
    pub is_smooth: bool,
    /// It adds its colour and covers nothing, which is `Blend::Add` in a batch of `Blend::Normal`.
    pub adds: bool,
    /// An effect sees the tint as the primitive's colour, as it does for one without a source.
    pub is_colored: bool,
}

/// A primitive of one colour.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Solid {
    Quad(Quad),
    Triangle([Vec2; 3]),
    /// Allegro's circle within a level square. A thickness of 0 fills it.
    Circle {
        square: Quad,
        thickness: f32,
    },
    /// Allegro's line, whose pixels all lie in `band`. Both points fit 16 bits.
    Line {
        band: Quad,
        from: Vec2,
        delta: Vec2,
    },
}

impl Solid {
    /// As `Quad::extent`.
    #[inline(always)]
    pub fn extent(self) -> Vec4 {
        match self {
            Self::Quad(quad) | Self::Circle { square: quad, .. } | Self::Line { band: quad, .. } => {
                quad.extent()
            }
            Self::Triangle([a, b, c]) => {
                let (a, b, c) = (twice(a) * INWARDS, twice(b) * INWARDS, twice(c) * INWARDS);
                // `min` may pass over a NaN, which the sum keeps.
                a.min(b).min(c) + (a * 0.0 + b * 0.0 + c * 0.0)
            }
        }
    }
}

/// A corner of a triangle that is shaded or textured.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub position: Vec2,
    /// In texels from the top left of the source's area.
    pub texel: Vec2,
    pub color: Color,
}

/// How the corners of a triangle colour it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Shading {
    Straight,
    /// Their colours are premultiplied already.
    Premultiplied,
    /// Their colour turns into this one as the x of their texels goes from 0 to 1. It takes no texture.
    Linear(Color),
    /// The same, by the length of their texels.
    Radial(Color),
    /// Their colour fades by (1 - d²)², where d is that length.
    Glow,
}

/// A block of map cells, from which the shader picks a tile at each pixel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cells {
    pub quad: Quad,
    /// Whether the quad's edges move to whole pixels. The cells stay where they are.
    pub snaps: bool,
    /// Where the top left cell lies.
    pub place: Place,
    pub columns_and_rows: UVec2,
    pub sheet: TileSheet,
}

/// Tiles of one size, row by row, with their keys already made transparent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileSheet {
    pub place: Place,
    pub tile_size: UVec2,
    /// A power of two.
    pub columns: u32,
    /// How many indices each sheet stands for: a power of two.
    pub capacity: u32,
    /// Which run of `capacity` indices it holds. Cells with other tiles are left out.
    pub number: u8,
}
