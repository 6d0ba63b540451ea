//! Scenes as plain data, on whole pixels.

use keyblit::{Blend, Color, Random};

pub const WIDTH: i32 = 48;
pub const HEIGHT: i32 = 40;

pub type Point = (i32, i32);

/// The top left corner and the size.
pub type Area = (Point, Point);

/// Rows of straight colours.
pub type Art = Vec<Vec<Color>>;

pub enum Draw {
    Clear(Color),
    Sprite(Source, Look),
    Shape(Shape, Color, Blend),
    Map(Map),
    Clipped(Area, Vec<Draw>),
    /// Through a camera that moves them this far.
    Panned(Point, Vec<Draw>),
    /// On a scratch layer with this alpha.
    Layer(u8, Vec<Draw>),
}

pub enum Source {
    Image { art: Art, key: Option<Color> },
    Surface { size: Point, draws: Vec<Draw> },
}

pub struct Look {
    pub at: Point,
    pub part: Area,
    pub scale: i32,
    pub flip: (bool, bool),
    pub tint: Color,
    pub blend: Blend,
    /// The offset and alpha.
    pub shadow: Option<(Point, u8)>,
}

pub enum Shape {
    Line(Point, Point),
    Rect { area: Area, filled: bool },
    Circle { center: Point, radius: i32, filled: bool },
}

pub struct Map {
    pub at: Point,
    pub tiles: Vec<Art>,
    pub key: Option<Color>,
    pub cells: Vec<Vec<Option<Cell>>>,
}

#[derive(Clone, Copy)]
pub struct Cell {
    pub tile: usize,
    pub flip: (bool, bool),
    pub transpose: bool,
}

pub struct Maker {
    pub random: Random,
    /// Without it, every pixel is either opaque or left out.
    pub blends: bool,
}

impl Maker {
    pub fn scene(&mut self) -> Vec<Draw> {
        let mut draws = vec![Draw::Clear(self.color())];
        draws.extend(self.draws(0, 24));
        draws
    }

    fn draws(&mut self, depth: u32, most: i32) -> Vec<Draw> {
        (0..self.random.int(1..most)).map(|_| self.draw(depth)).collect()
    }

    fn draw(&mut self, depth: u32) -> Draw {
        match self.random.int(0..if depth < 2 { 16 } else { 11 }) {
            0..=4 => {
                let size = self.point(1..14);
                Draw::Sprite(Source::Image { art: self.art(size), key: self.key() }, self.look(size))
            }
            5..=8 => Draw::Shape(self.shape(), self.color(), self.blend()),
            9 | 10 => Draw::Map(self.map()),
            11 => Draw::Clipped((self.place(), self.point(0..40)), self.draws(depth + 1, 6)),
            12 => Draw::Clipped((self.place(), self.point(0..20)), vec![Draw::Clear(self.color())]),
            13 => Draw::Panned(self.point(-20..20), self.draws(depth + 1, 6)),
            14 => Draw::Layer(self.alpha(), self.draws(depth + 1, 6)),
            _ => {
                let size = self.point(1..40);
                Draw::Sprite(Source::Surface { size, draws: self.draws(depth + 1, 8) }, self.look(size))
            }
        }
    }

    fn look(&mut self, (width, height): Point) -> Look {
        let (x, y) = (self.random.int(0..width), self.random.int(0..height));
        let part = ((x, y), (1 + self.random.int(0..width - x), 1 + self.random.int(0..height - y)));
        let mut look = Look {
            at: self.place(),
            part: ((0, 0), (width, height)),
            scale: 1,
            flip: (false, false),
            tint: Color::WHITE,
            blend: Blend::Normal,
            shadow: None,
        };
        if self.coin() {
            look.part = if self.coin() { part } else { look.part };
            look.scale = self.random.int(1..5);
            look.flip = (self.coin(), self.coin());
            look.tint = if self.blends && self.coin() { self.color() } else { Color::WHITE };
            look.blend = self.blend();
            look.shadow = self.coin().then(|| (self.point(-3..4), self.alpha()));
        }
        look
    }

    fn shape(&mut self) -> Shape {
        match self.random.int(0..3) {
            0 => Shape::Line(self.place(), self.place()),
            1 => Shape::Rect { area: (self.place(), self.point(0..24)), filled: self.coin() },
            _ => Shape::Circle {
                center: self.place(),
                radius: self.random.int(0..16),
                filled: self.coin(),
            },
        }
    }

    fn map(&mut self) -> Map {
        let (side, (columns, rows)) = (self.random.int(1..7), self.point(1..9));
        let tiles = (0..3).map(|_| self.art((side, side))).collect();
        let mut cell = || {
            let (tile, flip) = (self.random.int(0..4) as usize, (self.coin(), self.coin()));
            (tile < 3).then_some(Cell { tile, flip, transpose: self.coin() })
        };
        let cells = (0..rows).map(|_| (0..columns).map(|_| cell()).collect()).collect();
        Map { at: self.place(), tiles, key: self.key(), cells }
    }

    fn art(&mut self, (width, height): Point) -> Art {
        let mut texel = || match self.random.int(0..6) {
            0 => Color::MAGENTA,
            1 => Color { a: 0, ..self.color() },
            _ => self.color(),
        };
        (0..height).map(|_| (0..width).map(|_| texel()).collect()).collect()
    }

    fn key(&mut self) -> Option<Color> {
        self.coin().then_some(Color::MAGENTA)
    }

    fn color(&mut self) -> Color {
        Color { a: self.alpha(), ..Color::hex(self.random.bits()) }
    }

    fn alpha(&mut self) -> u8 {
        if self.blends && self.coin() { self.random.bits() as u8 } else { 255 }
    }

    fn blend(&mut self) -> Blend {
        let modes = [Blend::Normal, Blend::Normal, Blend::Replace, Blend::Erase, Blend::Add, Blend::Multiply];
        modes[self.random.int(0..if self.blends { 6 } else { 4 }) as usize]
    }

    fn place(&mut self) -> Point {
        (self.random.int(-12..WIDTH), self.random.int(-12..HEIGHT))
    }

    fn point(&mut self, range: std::ops::Range<i32>) -> Point {
        (self.random.int(range.clone()), self.random.int(range))
    }

    fn coin(&mut self) -> bool {
        self.random.chance(0.5)
    }
}
