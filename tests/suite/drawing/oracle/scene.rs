//! Scenes as plain data. Their `Debug` form is what a failure prints.

use keyblit::{Blend, Color, Filter, Vec2};

/// The logical size of the picture.
pub const SIZE: (i32, i32) = (48, 40);

#[derive(Clone, Debug)]
pub enum Draw {
    Clear(Color),
    Sprite(Art, Look),
    Shape(Shape, Pen),
    Map(Map),
    Scope(Scope, Vec<Draw>),
}

#[derive(Clone, Debug)]
pub enum Scope {
    Camera(Lens),
    Clip {
        at: Vec2,
        size: Vec2,
    },
    /// The look's position is zero.
    Layer(Look),
    /// The draws are painted on a surface of this size, which is then shown as a sprite.
    Surface((i32, i32), Look),
    Sorting,
    /// One group of a `Sorting`.
    Depth(f32),
}

impl Draw {
    /// Its place in a `Sorting`.
    pub fn depth(&self) -> f32 {
        if let Self::Scope(Scope::Depth(depth), _) = self { *depth } else { 0.0 }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Lens {
    pub center: Vec2,
    pub zoom: f32,
    pub rotation: f32,
    pub snap: bool,
}

/// An image of noise, so that a texel from the wrong place shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Art {
    pub size: (i32, i32),
    pub seed: u32,
    pub alphas: Alphas,
    /// Whether magenta is the image's own key.
    pub keyed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Alphas {
    Opaque,
    OpaqueOrClear,
    Any,
}

impl Art {
    pub fn texel(&self, x: i32, y: i32) -> Color {
        let mut bits = self.seed ^ (x as u32) ^ ((y as u32) << 16);
        bits = (bits ^ (bits >> 16)).wrapping_mul(0x9e37_79b1);
        bits = (bits ^ (bits >> 15)).wrapping_mul(0x85eb_ca6b);
        bits ^= bits >> 13;
        let color = match bits % 13 {
            0 | 1 => Color::MAGENTA,
            2 => Color::CYAN,
            // Nearly the key.
            3 => Color::rgb(255, 1, 255),
            _ => Color::hex(bits >> 8),
        };
        match (self.alphas, bits % 5) {
            (Alphas::OpaqueOrClear | Alphas::Any, 0) => Color { a: 0, ..color },
            (Alphas::Any, 1 | 2) => Color { a: bits as u8, ..color },
            _ => color,
        }
    }

    pub fn key(&self) -> Option<Color> {
        self.keyed.then_some(Color::MAGENTA)
    }
}

/// A position, and the calls on the sprite's builder.
#[derive(Clone, Debug, Default)]
pub struct Look {
    pub at: Vec2,
    pub options: Vec<SpriteOption>,
}

/// A later one replaces an earlier one of its kind. A look never has both a `Source` and a `Region`.
#[derive(Clone, Copy, Debug)]
pub enum SpriteOption {
    /// A corner and a size, in whole units.
    Source(Vec2, Vec2),
    /// The same, but cut from the image beforehand, as a sheet's frames are.
    Region(Vec2, Vec2),
    Size(Vec2),
    Origin(Vec2),
    Centered,
    Scale(f32),
    Rotation(f32),
    Flip(bool, bool),
    Unsnapped,
    Smooth,
    Key(Option<Color>),
    Tint(Color),
    /// An opaque colour, and the amount out of 255.
    Fill(Color, u8),
    /// Out of 255.
    Opacity(u8),
    Blend(Blend),
    /// The offset, an opaque colour, and the opacity out of 255.
    Shadow(Vec2, Color, u8),
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Line(Vec2, Vec2),
    Rect { at: Vec2, size: Vec2 },
    Circle { center: Vec2, radius: f32 },
    Triangle([Vec2; 3]),
}

#[derive(Clone, Copy, Debug)]
pub struct Pen {
    pub color: Color,
    pub blend: Blend,
    pub stroke: Option<f32>,
    pub snap: bool,
}

/// One orthogonal layer of square tiles.
#[derive(Clone, Debug)]
pub struct Map {
    pub at: Vec2,
    pub tiles: [Art; 3],
    pub columns: i32,
    pub rows: i32,
    pub seed: u32,
    /// How many cells out of 8 hold a tile.
    pub fullness: u32,
    /// Whether the layer also holds an unseen tile of another size, and so is drawn tile by tile.
    pub by_tile: bool,
    pub tint: Color,
    pub filter: Filter,
}

#[derive(Clone, Copy)]
pub struct Cell {
    pub tile: usize,
    pub flip: (bool, bool),
    pub transpose: bool,
}

impl Map {
    /// The first cell is empty, to leave room for the unseen tile.
    pub fn cell(&self, x: i32, y: i32) -> Option<Cell> {
        let bits = keyblit::Random::new(u64::from(self.seed) + (x + y * self.columns) as u64).bits();
        let bit = |place: u32| bits >> place & 1 == 1;
        let flip = (bit(3), bit(4));
        let cell = Cell { tile: (bits >> 8) as usize % self.tiles.len(), flip, transpose: bit(5) };
        (bits % 8 < self.fullness && (x, y) != (0, 0)).then_some(cell)
    }
}
