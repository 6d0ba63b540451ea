//! Makes random draws.
//!
//! Most numbers are eighths and quarters, which `f32` adds and multiplies exactly, so that ties are real ties.

use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::Range;

use keyblit::{Blend, Color, Filter, Random, Vec2};

use super::scene::{Alphas, Art, Draw, Lens, Look, Map, Pen, SIZE, Scope, Shape, SpriteOption};

const ZOOMS: [f32; 10] = [0.25, 0.5, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0];

/// What scenes may hold besides opaque draws that snap, whose pixels are all exact.
#[derive(Clone, Copy)]
pub struct Kinds {
    /// Translucency, tints, fills and smoothing.
    pub blends: bool,
    /// Rotation, slanted edges, draws that do not snap, and any zoom.
    pub loose: bool,
}

pub struct Maker {
    pub random: Random,
    pub kinds: Kinds,
    /// The camera that the next draws are seen through.
    lens: Lens,
    /// The logical size of what they are drawn on.
    size: (i32, i32),
}

impl Maker {
    pub fn new(seed: u64, kinds: Kinds) -> Self {
        Self { random: Random::new(seed), kinds, lens: no_lens(SIZE), size: SIZE }
    }

    /// Fewer than `most` draws of any kind, in up to `levels` scopes.
    pub fn draws(&mut self, levels: u32, most: i32) -> Vec<Draw> {
        (0..self.random.int(1..most)).map(|_| self.draw(levels)).collect()
    }

    fn draw(&mut self, levels: u32) -> Draw {
        match self.random.int(0..if levels > 0 { 20 } else { 12 }) {
            0..=6 => self.sprite(),
            7..=10 => self.shape(24.0),
            11 => self.map(),
            12..=14 => self.camera(|maker| maker.draws(levels - 1, 6)),
            15 | 16 => self.clip(|maker| match maker.chance(0.2) {
                true => vec![Draw::Clear(maker.color())],
                false => maker.draws(levels - 1, 6),
            }),
            17 => self.layer(levels - 1),
            18 => self.sorting(levels - 1),
            _ => self.surface(levels - 1),
        }
    }

    pub fn camera(&mut self, content: impl FnOnce(&mut Self) -> Vec<Draw>) -> Draw {
        let mut lens = Lens {
            center: self.offset(40.0),
            zoom: self.pick(&ZOOMS),
            rotation: 0.0,
            snap: true,
        };
        match self.random.int(0..if self.kinds.loose { 8 } else { 4 }) {
            0 => lens.center += self.offset(2000.0),
            4 | 5 => lens.zoom = self.random.float(0.4..3.0),
            6 => (lens.rotation, lens.snap) = (self.random.float(-PI..PI), self.chance(0.5)),
            7 => (lens.center, lens.snap) = (lens.center + self.jitter(), false),
            _ => {}
        }
        let outer = std::mem::replace(&mut self.lens, lens);
        let draws = content(self);
        self.lens = outer;
        Draw::Scope(Scope::Camera(lens), draws)
    }

    pub fn clip(&mut self, content: impl FnOnce(&mut Self) -> Vec<Draw>) -> Draw {
        let size = self.offset(20.0) + 18.0;
        Draw::Scope(Scope::Clip { at: self.place() - size / 2.0, size }, content(self))
    }

    /// It may be empty, or hold one small thing, or only things out of view.
    pub fn layer(&mut self, levels: u32) -> Draw {
        let draws = match self.random.int(0..8) {
            0 => Vec::new(),
            1 => vec![Draw::Sprite(self.art(), Look { at: self.place() + 500.0, options: Vec::new() })],
            2 => vec![Draw::Clear(self.color()), self.sprite()],
            3 | 4 => vec![self.sprite()],
            _ => self.draws(levels, 6),
        };
        let mut options = self.colouring();
        if self.chance(0.4) {
            options.extend(self.placing(self.size));
        }
        if is_unsnapped(&options) {
            options.push(SpriteOption::Origin(self.jitter()));
        }
        Draw::Scope(Scope::Layer(Look { at: Vec2::ZERO, options: compatible(options) }), draws)
    }

    pub fn sorting(&mut self, levels: u32) -> Draw {
        let groups = (0..self.random.int(0..8)).map(|_| {
            let draws = if self.chance(0.1) { Vec::new() } else { self.draws(levels, 3) };
            Draw::Scope(Scope::Depth(self.depth()), draws)
        });
        Draw::Scope(Scope::Sorting, groups.collect())
    }

    pub fn depth(&mut self) -> f32 {
        match self.random.int(0..4) {
            0 => self.pick(&[0.0, -0.0, 1.0, -1.0]),
            1 => self.pick(&[1.0, 1.0 + f32::EPSILON, 1e-30, -1e-30, 1e30, f32::INFINITY, f32::NEG_INFINITY]),
            2 => self.random.int(-3..4) as f32,
            _ => self.random.float(-100.0..100.0),
        }
    }

    fn surface(&mut self, levels: u32) -> Draw {
        let (size, outer) = (self.pair(1..40), (self.lens, self.size));
        (self.lens, self.size) = (no_lens(size), size);
        let draws = self.draws(levels, 8);
        (self.lens, self.size) = outer;
        Draw::Scope(Scope::Surface(size, self.look(size)), draws)
    }

    pub fn sprite(&mut self) -> Draw {
        let art = self.art();
        let mut look = self.look(art.size);
        if self.chance(0.15) {
            look.options.push(SpriteOption::Key(self.pick(&[None, Some(Color::CYAN), Some(Color::MAGENTA)])));
        }
        Draw::Sprite(art, look)
    }

    fn look(&mut self, size: (i32, i32)) -> Look {
        let options =
            if self.chance(0.2) { Vec::new() } else { [self.placing(size), self.colouring()].concat() };
        let at = self.place() + if is_unsnapped(&options) { self.jitter() } else { Vec2::ZERO };
        Look { at, options: compatible(options) }
    }

    fn placing(&mut self, (width, height): (i32, i32)) -> Vec<SpriteOption> {
        let mut options = Vec::new();
        let first = (self.random.int(0..width), self.random.int(0..height));
        let part =
            vector((1 + self.random.int(0..width - first.0), 1 + self.random.int(0..height - first.1)));
        match self.random.int(0..10) {
            0 | 1 => options.push(SpriteOption::Source(vector(first), part)),
            // It may overhang.
            2 => options.push(SpriteOption::Source(vector(first) - 3.0, part + vector(self.pair(0..8)))),
            3 => options.push(SpriteOption::Size(self.offset(10.0) + 10.5)),
            4 => options.extend([SpriteOption::Source(vector(first), part), SpriteOption::Size(part + 2.5)]),
            _ => {}
        }
        match self.random.int(0..4) {
            0 => options.push(SpriteOption::Centered),
            1 => options.push(SpriteOption::Origin(self.offset(8.0))),
            _ => {}
        }
        if self.chance(0.5) {
            let sign = self.pick(&[1.0, 1.0, 1.0, -1.0]);
            options.push(SpriteOption::Scale(sign * self.pick(&ZOOMS)));
        }
        if self.chance(0.5) {
            options.push(SpriteOption::Flip(self.chance(0.5), self.chance(0.5)));
        }
        match self.random.int(0..10) {
            _ if !self.kinds.loose => {}
            0..=2 => options.push(SpriteOption::Rotation(self.random.float(-7.0..7.0))),
            3 => options.push(SpriteOption::Unsnapped),
            4 => {
                let quarters = self.random.int(-2..4) as f32;
                options.extend([SpriteOption::Rotation(quarters * FRAC_PI_2), SpriteOption::Unsnapped]);
            }
            _ => {}
        }
        options
    }

    pub fn colouring(&mut self) -> Vec<SpriteOption> {
        let blends = self.kinds.blends;
        let offers = [
            (0.3, SpriteOption::Blend(self.blend())),
            (0.2, SpriteOption::Shadow(self.offset(4.0), self.opaque(), self.alpha())),
            (0.15, SpriteOption::Fill(self.opaque(), self.alpha())),
            (if blends { 0.3 } else { 0.0 }, SpriteOption::Tint(self.color())),
            (if blends { 0.3 } else { 0.0 }, SpriteOption::Opacity(self.alpha())),
            (if blends { 0.25 } else { 0.0 }, SpriteOption::Smooth),
        ];
        compatible(offers.into_iter().filter(|offer| self.chance(offer.0)).map(|offer| offer.1).collect())
    }

    /// At most about `reach` across.
    pub fn shape(&mut self, reach: f32) -> Draw {
        let (at, loose) = (self.place(), self.kinds.loose);
        let mut pen = self.pen();
        let shape = match self.random.int(0..if loose { 6 } else { 4 }) {
            0 => Shape::Rect { at, size: self.offset(reach / 2.0) + reach / 2.0 - 1.0 },
            1 => Shape::Circle { center: at, radius: self.offset(reach / 2.0).x.abs() },
            2 => Shape::Line(at, at + self.offset(reach) * self.pick(&[Vec2::X, Vec2::Y])),
            3 if !loose => {
                // Thin at any zoom.
                pen.stroke = (self.lens.zoom > 1.25).then_some(0.25);
                Shape::Line(at, at + self.offset(reach))
            }
            3 => Shape::Line(at, at + self.offset(reach)),
            _ => Shape::Triangle([at, at + self.offset(reach), at + self.offset(reach)]),
        };
        Draw::Shape(shape, pen)
    }

    pub fn pen(&mut self) -> Pen {
        // At a zoom of 0.75, the thinnest stroke is a number that `f32` does not hold.
        let thinnest = if self.lens.zoom == 0.75 { 1.5 } else { 0.0 };
        Pen {
            color: self.color(),
            blend: if self.chance(0.4) { self.blend() } else { Blend::Normal },
            stroke: self
                .chance(0.5)
                .then(|| self.pick(&[0.5_f32, 1.0, 1.0, 2.0, 2.5, 3.0, 6.0]).max(thinnest)),
            snap: !(self.kinds.loose && self.chance(0.25)),
        }
    }

    pub fn map(&mut self) -> Draw {
        let (side, by_tile) = (self.pick(&[1, 2, 3, 4, 4, 5, 7, 8, 8, 16]), self.chance(0.5));
        // In fours, so that the map's own edges lie on whole pixels at each of `ZOOMS`.
        let (columns, rows) = (self.pick(&[4, 8]), self.pick(&[4, 8]));
        let mut at = self.place() - vector((columns * side, rows * side)) / 2.0;
        if by_tile && side % 4 != 0 {
            // Corners fall on ties, so the layer's snapped position must be a number that `f32` holds.
            at = (at / 4.0).floor() * 4.0;
        }
        Draw::Map(Map {
            at,
            tiles: [(); 3].map(|()| Art { size: (side, side), ..self.art() }),
            columns,
            rows,
            seed: self.random.bits(),
            fullness: self.pick(&[2, 6, 8]),
            by_tile,
            tint: if self.kinds.blends && self.chance(0.3) { self.color() } else { Color::WHITE },
            filter: if self.kinds.blends && self.chance(0.3) { Filter::Smooth } else { Filter::Nearest },
        })
    }

    pub fn art(&mut self) -> Art {
        let alphas = [Alphas::Opaque, Alphas::OpaqueOrClear, Alphas::Any];
        Art {
            size: self.pair(1..17),
            seed: self.random.bits(),
            alphas: self.pick(&alphas[..if self.kinds.blends { 3 } else { 2 }]),
            keyed: self.chance(0.5),
        }
    }

    pub fn opaque(&mut self) -> Color {
        Color::hex(self.random.bits())
    }

    pub fn color(&mut self) -> Color {
        Color { a: self.alpha(), ..self.opaque() }
    }

    fn alpha(&mut self) -> u8 {
        if self.kinds.blends && self.chance(0.6) { self.random.bits() as u8 } else { 255 }
    }

    fn blend(&mut self) -> Blend {
        let modes = [Blend::Normal, Blend::Replace, Blend::Erase, Blend::Add, Blend::Multiply];
        self.pick(&modes[..if self.kinds.blends { 5 } else { 3 }])
    }

    /// A point in view, or a little outside it.
    pub fn place(&mut self) -> Vec2 {
        let reach = self.size.0.max(self.size.1) as f32 / 2.0 / self.lens.zoom + 4.0;
        let at = ((self.lens.center - 2.0) * 8.0).floor() / 8.0 + self.offset(reach);
        if self.chance(0.3) { at.floor() } else { at }
    }

    /// Up to `reach` either way, in wholes, halves or eighths.
    pub fn offset(&mut self, reach: f32) -> Vec2 {
        let parts = self.pick(&[1.0, 2.0, 8.0]);
        let most = (reach * parts) as i32;
        vector(self.pair(-most..most + 1)) / parts
    }

    /// Moves an unsnapped draw off the ties, where the GPU would decide all of it.
    fn jitter(&mut self) -> Vec2 {
        Vec2::new(self.random.float(0.0..1.0), self.random.float(0.0..1.0))
    }

    pub fn pair(&mut self, range: Range<i32>) -> (i32, i32) {
        (self.random.int(range.clone()), self.random.int(range))
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        *self.random.pick(items).unwrap()
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.random.chance(probability)
    }
}

/// The rules do not say where a smoothed key stops being left out, which only `Replace` would show.
fn compatible(mut options: Vec<SpriteOption>) -> Vec<SpriteOption> {
    if options.iter().any(|option| matches!(option, SpriteOption::Blend(Blend::Replace))) {
        options.retain(|option| !matches!(option, SpriteOption::Smooth));
    }
    options
}

fn is_unsnapped(options: &[SpriteOption]) -> bool {
    options.iter().any(|option| matches!(option, SpriteOption::Unsnapped))
}

fn no_lens(size: (i32, i32)) -> Lens {
    Lens { center: vector(size) / 2.0, zoom: 1.0, rotation: 0.0, snap: true }
}

pub fn vector((x, y): (i32, i32)) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}
