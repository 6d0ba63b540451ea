//! The one place that encodes primitives for the GPU. `shaders/record.wgsl` decodes them, with the
//! constants that are listed here.

use glam::{IVec2, UVec2, Vec2, Vec4, Vec4Swizzles};

use super::primitive::{Cells, Corner, INWARDS, Paint, Place, Quad, Shading, Solid, Source, pair, twice};
use crate::base::Color;

/// Declares numbers that Rust and WGSL both know by the same names.
macro_rules! shared_constants {
    ($($(#[$doc:meta])* $name:ident = $value:expr;)*) => {
        $($(#[$doc])* pub(crate) const $name: u32 = $value;)*

        pub(crate) const SHADER_CONSTANTS: &[(&str, u32)] = &[$((stringify!($name), $name)),*];
    };
}

shared_constants! {
    /// A record's kind, in three bits of its `style`.
    KIND = 7 << 24;
    SPRITE = 0;
    SOLID = 1 << 24;
    TRIANGLE = 2 << 24;
    CIRCLE = 3 << 24;
    LINE = 4 << 24;
    /// A shaded or textured triangle. A record of `DATA` with its texels and colours follows.
    MESH = 5 << 24;
    CELLS = 6 << 24;
    /// More numbers for the record before it. It draws nothing.
    DATA = 7 << 24;

    /// Flags in `style`. Its low 24 bits are the colour key.
    KEYED = 1 << 27;
    SMOOTH = 1 << 28;
    ADDS = 1 << 29;
    /// The tint is the primitive's own colour, which an effect sees.
    COLORED = 1 << 30;

    /// Flags in the `style` of a mesh's `DATA`. A gradient's last colour is that record's `tint`.
    PREMULTIPLIED = 1;
    GRADIENT = 2;
    RADIAL = 4;
    GLOW = 8;

    /// Flags in `place`.
    TABLE = Place::TABLE;
    SURFACE = Place::SURFACE;

    /// An image too large for a page is cut into pieces of 2 to this power a side.
    PIECE_BITS = 9;
    /// The most parameters that an effect takes.
    MAX_PARAMETERS = 512;
    /// Up to this many travel with each primitive, and so do not end its batch.
    OWN_PARAMETERS = 8;
    /// The most further images and surfaces that an effect reads.
    MAX_INPUTS = 4;
}

/// Three rows of four words. All of them mean the same for a sprite; the constructors say what
/// the other kinds keep in them.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Record {
    edges: Vec4,
    /// The source's top left and size, each as two 16-bit numbers.
    source: [u32; 2],
    place: u32,
    style: u32,
    skew: Vec2,
    tint: u32,
    fill: u32,
}

const _: () = assert!(size_of::<Record>() == 48);

impl Record {
    #[inline(always)]
    pub fn sprite(quad: Quad, source: Source, paint: Paint) -> Self {
        Self::blank(SPRITE, quad, paint).showing(source)
    }

    /// One of an effect's further images or surfaces.
    pub fn input(source: Source) -> Self {
        Self { style: DATA, ..bytemuck::Zeroable::zeroed() }.showing(source)
    }

    #[inline(always)]
    fn showing(self, source: Source) -> Self {
        Self {
            source: [halves(source.area.position), halves(source.area.size)],
            place: source.place.0,
            style: self.style | source.key.map_or(0, |key| word(key) & 0xff_ffff | KEYED),
            ..self
        }
    }

    /// The same sprite in another place and tint.
    #[inline(always)]
    pub fn again(&self, quad: Quad, tint: Color) -> Self {
        Self { edges: quad.edges, skew: quad.skew, tint: word(tint), ..*self }
    }

    #[inline(always)]
    pub fn solid(solid: Solid, paint: Paint) -> Self {
        match solid {
            Solid::Quad(quad) => Self::blank(SOLID, quad, paint),
            Solid::Triangle(points) => Self::blank(TRIANGLE, as_quad(points), paint),
            Solid::Circle { square, thickness } => {
                Self { source: [thickness.to_bits(), 0], ..Self::blank(CIRCLE, square, paint) }
            }
            Solid::Line { band, from, delta } => Self {
                source: [from, delta].map(|point| signed_halves(point.as_ivec2())),
                ..Self::blank(LINE, band, paint)
            },
        }
    }

    /// Without a source, its size is 0.
    #[inline]
    pub fn mesh([a, b, c]: [Corner; 3], shading: Shading, source: Option<Source>, paint: Paint) -> [Self; 2] {
        let points = as_quad([a.position, b.position, c.position]);
        let first = match source {
            Some(source) => Self::sprite(points, source, paint),
            None => Self::blank(SPRITE, points, paint),
        };
        let (flags, last_color) = match shading {
            Shading::Straight => (0, 0),
            Shading::Premultiplied => (PREMULTIPLIED, 0),
            Shading::Linear(color) => (GRADIENT, word(color)),
            Shading::Radial(color) => (GRADIENT | RADIAL, word(color)),
            Shading::Glow => (GRADIENT | GLOW, 0),
        };
        let second = Self {
            edges: pair(a.texel, b.texel),
            source: [word(a.color), word(b.color)],
            place: 0,
            style: DATA | flags,
            skew: c.texel,
            tint: last_color,
            fill: word(c.color),
        };
        [Self { style: first.style | MESH, ..first }, second]
    }

    pub fn cells(cells: Cells, paint: Paint) -> Self {
        let Cells { quad, snaps, place, columns_and_rows, sheet } = cells;
        let layout = [sheet.number, sheet.capacity.ilog2() as u8, sheet.columns.ilog2() as u8, snaps.into()];
        let blank = Self::blank(CELLS, quad, paint);
        Self {
            source: [u32::from_le_bytes(layout), halves(columns_and_rows)],
            place: place.0,
            style: blank.style | sheet.tile_size.x | sheet.tile_size.y << 12,
            fill: sheet.place.0,
            ..blank
        }
    }

    pub fn parameters(numbers: &[f32]) -> Self {
        let number = |index: usize| numbers.get(index).copied().unwrap_or(0.0);
        Self {
            edges: Vec4::new(number(0), number(1), number(2), number(3)),
            source: [0; 2],
            place: 0,
            style: DATA,
            skew: Vec2::new(number(4), number(5)),
            tint: number(6).to_bits(),
            fill: number(7).to_bits(),
        }
    }

    #[inline(always)]
    fn blank(kind: u32, quad: Quad, paint: Paint) -> Self {
        let flag = |flag: u32, is_set: bool| if is_set { flag } else { 0 };
        Self {
            edges: quad.edges,
            source: [0; 2],
            place: 0,
            style: kind
                | flag(SMOOTH, paint.is_smooth)
                | flag(ADDS, paint.adds)
                | flag(COLORED, paint.is_colored),
            skew: quad.skew,
            tint: word(paint.tint),
            fill: word(paint.fill),
        }
    }

    /// Whether it is a primitive, and not more numbers for one.
    pub fn draws(&self) -> bool {
        self.style & KIND != DATA
    }

    /// The box around all that it can draw, as `Quad::extent` gives it.
    pub fn extent(&self) -> Vec4 {
        match self.style & KIND {
            DATA => Vec4::INFINITY,
            TRIANGLE | MESH => {
                let [a, b, c] = [self.edges.xyxy(), self.edges.zwzw(), twice(self.skew)];
                (a * INWARDS).min(b * INWARDS).min(c * INWARDS)
            }
            _ => Quad { edges: self.edges, skew: self.skew }.extent(),
        }
    }

    /// Its words for a fingerprint. Positions are rounded to the 256ths of a pixel that a GPU works in,
    /// which hides the sign of a zero and nearly all that two platforms' sines differ by.
    pub fn portable_words(&self) -> [u32; 12] {
        let word = |number: f32| match self.draws() {
            true => (number * 256.0).round() as i32 as u32,
            false => (number + 0.0).to_bits(),
        };
        let Self { edges, source: [corner, size], place, style, skew, tint, fill } = *self;
        let [left, top, right, bottom, across, down] =
            [edges.x, edges.y, edges.z, edges.w, skew.x, skew.y].map(word);
        [left, top, right, bottom, across, down, corner, size, place, style, tint, fill]
    }

    /// The texel of its source that a sprite shows at `point`.
    pub fn texel_at(&self, point: Vec2) -> Option<Vec2> {
        let [corner, across, down] = Quad { edges: self.edges, skew: self.skew }.corners();
        let (across, down, point) = (across - corner, down - corner, point - corner);
        let share = Vec2::new(point.perp_dot(down), across.perp_dot(point)) / across.perp_dot(down);
        let [start, size] = self.source.map(|word| UVec2::new(word & 0xffff, word >> 16).as_vec2());
        let is_inside = share.min_element() >= 0.0 && share.max_element() < 1.0;
        (self.style & KIND == SPRITE && is_inside).then(|| start + share * size)
    }

    /// Moves it by whole pixels.
    pub fn move_by(&mut self, offset: IVec2) {
        match self.style & KIND {
            DATA => return,
            TRIANGLE | MESH => self.skew += offset.as_vec2(),
            LINE => {
                let from = IVec2::new((self.source[0] as i16).into(), self.source[0] as i32 >> 16);
                self.source[0] = signed_halves(from + offset);
            }
            _ => {}
        }
        self.edges += twice(offset.as_vec2());
    }

    /// The parts of the shader that drawing it takes.
    #[inline]
    fn needs(&self) -> Needs {
        const BY_KIND: [u8; 8] = [
            Needs::TEXELS.0,
            Needs::SOLIDS.0,
            Needs::SOLIDS.0,
            Needs::SOLIDS.0 | Needs::CUTOUTS.0,
            Needs::SOLIDS.0 | Needs::CUTOUTS.0,
            Needs::SOLIDS.0 | Needs::MESHES.0,
            Needs::CELLS.0,
            0,
        ];
        let kind = self.style & KIND;
        // A black fill, as in most shadows, only darkens the tint.
        let has_fill = self.fill & 0xff_ffff != 0 && kind != CELLS && kind != DATA;
        let when = |needs: Needs, condition: bool| if condition { needs.0 } else { 0 };
        Needs(
            BY_KIND[(kind >> 24) as usize]
                | when(Needs::KEYS, self.style & KEYED != 0 || self.place & SURFACE != 0 || has_fill)
                | when(Needs::TEXELS, kind == MESH && self.source[1] != 0)
                | when(Needs::SMOOTHING, self.style & SMOOTH != 0)
                | when(Needs::TABLES, self.place & TABLE != 0),
        )
    }
}

/// A set of parts of the shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Needs(u8);

impl Needs {
    pub const TEXELS: Self = Self(1);
    pub const SOLIDS: Self = Self(2);
    /// Colour keys, fills and surfaces.
    pub const KEYS: Self = Self(4);
    pub const SMOOTHING: Self = Self(8);
    /// Large images.
    pub const TABLES: Self = Self(16);
    /// Circles and thin lines.
    pub const CUTOUTS: Self = Self(32);
    pub const MESHES: Self = Self(64);
    pub const CELLS: Self = Self(128);
    pub const ALL: Self = Self(u8::MAX);

    /// All that some records need.
    pub fn of(records: &[Record]) -> Self {
        records.iter().fold(Self::default(), |needs, record| needs.and(record.needs()))
    }

    #[must_use]
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn covers(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

/// A triangle keeps its three points, bit for bit, in a quad's six numbers.
#[inline(always)]
fn as_quad([a, b, c]: [Vec2; 3]) -> Quad {
    Quad { edges: pair(a, b), skew: c }
}

#[inline(always)]
fn word(color: Color) -> u32 {
    u32::from_le_bytes([color.r, color.g, color.b, color.a])
}

#[inline(always)]
fn halves(numbers: UVec2) -> u32 {
    numbers.x | numbers.y << 16
}

fn signed_halves(numbers: IVec2) -> u32 {
    halves(numbers.as_uvec2() & 0xffff)
}
