//! Draws a scene one pixel at a time, from the rules in the manual.

use keyblit::{Blend, Color};

use super::scene::{Area, Draw, Look, Map, Point, Shape, Source};

#[derive(Clone, Copy, Default)]
struct Dot {
    /// Premultiplied, from 0 to 255.
    rgba: [f64; 4],
    /// How far a GPU may be from it: 1 for each blend that went into it.
    slack: f64,
}

impl Dot {
    fn of(color: Color) -> Self {
        let alpha = f64::from(color.a);
        let [r, g, b] = [color.r, color.g, color.b].map(|value| f64::from(value) * alpha / 255.0);
        Self { rgba: [r, g, b, alpha], slack: 0.0 }
    }

    fn tinted(self, tint: Color) -> Self {
        let tint = Self::of(tint).rgba;
        Self {
            rgba: [0, 1, 2, 3].map(|index| self.rgba[index] * tint[index] / 255.0),
            ..self
        }
    }
}

pub struct Bitmap {
    rows: Vec<Vec<Dot>>,
    /// The first pixel, and the one past the last.
    clip: (Point, Point),
    pan: Point,
}

impl Bitmap {
    pub fn new(width: i32, height: i32) -> Self {
        let rows = vec![vec![Dot::default(); width as usize]; height as usize];
        Self { rows, clip: ((0, 0), (width, height)), pan: (0, 0) }
    }

    /// A pixel and its slack. Straight alpha cannot hold light that was added beyond the alpha.
    pub fn read_back(&self, (x, y): Point) -> ([f64; 4], f64) {
        let Dot { rgba, slack } = self.rows[y as usize][x as usize];
        (rgba.map(|value| value.min(rgba[3])), slack)
    }

    pub fn draw(&mut self, draws: &[Draw]) {
        for item in draws {
            let (clip, pan) = (self.clip, self.pan);
            match item {
                Draw::Clear(color) => {
                    self.pan = (0, 0);
                    points(((0, 0), clip.1))
                        .for_each(|point| self.put(point, Dot::of(*color), Blend::Replace));
                }
                Draw::Sprite(source, look) => self.sprite(source, look),
                Draw::Shape(shape, color, blend) => {
                    shape_points(shape)
                        .into_iter()
                        .for_each(|point| self.put(point, Dot::of(*color), *blend));
                }
                Draw::Map(map) => self.map(map),
                Draw::Clipped((at, size), draws) => {
                    let (start, end) = (add(*at, pan), add(add(*at, pan), *size));
                    self.clip.0 = (start.0.max(clip.0.0), start.1.max(clip.0.1));
                    self.clip.1 = (end.0.min(clip.1.0), end.1.min(clip.1.1));
                    self.draw(draws);
                }
                Draw::Panned(offset, draws) => {
                    self.pan = *offset;
                    self.draw(draws);
                }
                Draw::Layer(alpha, draws) => self.layer(*alpha, draws),
            }
            (self.clip, self.pan) = (clip, pan);
        }
    }

    fn layer(&mut self, alpha: u8, draws: &[Draw]) {
        let size = (self.rows[0].len() as i32, self.rows.len() as i32);
        let mut layer = Self { clip: self.clip, pan: self.pan, ..Self::new(size.0, size.1) };
        layer.draw(draws);
        self.pan = (0, 0);
        for (x, y) in points(((0, 0), size)) {
            let dot = layer.rows[y as usize][x as usize].tinted(Color { a: alpha, ..Color::WHITE });
            self.put((x, y), dot, Blend::Normal);
        }
    }

    fn sprite(&mut self, source: &Source, look: &Look) {
        let texels: Vec<Vec<Option<Dot>>> = match source {
            Source::Image { art, key } => {
                art.iter().map(|row| row.iter().map(|&color| keyed(color, *key)).collect()).collect()
            }
            Source::Surface { size, draws } => {
                let mut surface = Self::new(size.0, size.1);
                surface.draw(draws);
                surface.rows.into_iter().map(|row| row.into_iter().map(Some).collect()).collect()
            }
        };
        let shadow = look.shadow.map(|(offset, alpha)| {
            let alpha = (f64::from(alpha) * f64::from(look.tint.a) / 255.0).round() as u8;
            (add(look.at, offset), Color::rgba(0, 0, 0, alpha))
        });
        let (first, (width, height)) = look.part;
        for (at, tint) in shadow.into_iter().chain([(look.at, look.tint)]) {
            for point in points(((0, 0), (width * look.scale, height * look.scale))) {
                let unscaled = (point.0 / look.scale, point.1 / look.scale);
                let (x, y) = add(first, flipped(unscaled, (width, height), look.flip));
                if let Some(dot) = texels[y as usize][x as usize] {
                    self.put(add(at, point), dot.tinted(tint), look.blend);
                }
            }
        }
    }

    fn map(&mut self, map: &Map) {
        let side = map.tiles[0].len() as i32;
        let size = (map.cells[0].len() as i32 * side, map.cells.len() as i32 * side);
        for point in points(((0, 0), size)) {
            let Some(cell) = map.cells[(point.1 / side) as usize][(point.0 / side) as usize] else {
                continue;
            };
            let (x, y) = flipped((point.0 % side, point.1 % side), (side, side), cell.flip);
            let (x, y) = if cell.transpose { (y, x) } else { (x, y) };
            if let Some(dot) = keyed(map.tiles[cell.tile][y as usize][x as usize], map.key) {
                self.put(add(map.at, point), dot, Blend::Normal);
            }
        }
    }

    fn put(&mut self, point: Point, source: Dot, blend: Blend) {
        let ((x, y), (start, end)) = (add(point, self.pan), self.clip);
        if x < start.0 || y < start.1 || x >= end.0 || y >= end.1 {
            return;
        }
        let target = &mut self.rows[y as usize][x as usize];
        let left = 1.0 - source.rgba[3] / 255.0;
        for (index, (d, s)) in target.rgba.iter_mut().zip(source.rgba).enumerate() {
            let exact = match blend {
                Blend::Add | Blend::Multiply if index == 3 => *d,
                Blend::Add => s + *d,
                Blend::Multiply => s * *d / 255.0 + *d * left,
                Blend::Erase => *d * left,
                Blend::Replace => s,
                _ => s + *d * left,
            };
            *d = exact.round().min(255.0);
        }

        let is_all_or_nothing = left == 0.0 || source.rgba == [0.0; 4];
        let is_exact = source.slack == 0.0 && source.rgba.iter().all(|value| value.fract() == 0.0);
        let covers = blend == Blend::Replace || left == 0.0 && matches!(blend, Blend::Normal | Blend::Erase);
        target.slack = match is_exact && is_all_or_nothing && blend != Blend::Multiply {
            true if covers => 0.0,
            true => target.slack,
            // A source's own slack comes in through both its colour and its alpha.
            false => target.slack + 2.0 * source.slack + 1.0,
        };
    }
}

fn shape_points(shape: &Shape) -> Vec<Point> {
    match *shape {
        Shape::Line(from, to) => bresenham(from, to),
        Shape::Rect { area, filled } => {
            let ((left, top), (width, height)) = area;
            let is_edge = |(x, y)| x == left || y == top || x == left + width - 1 || y == top + height - 1;
            points(area).filter(|&point| filled || is_edge(point)).collect()
        }
        Shape::Circle { center, radius, filled } => {
            let is_in = |x: i32, y: i32| (x, y) == (0, 0) || x * x + y * y - x.max(y) < radius * radius;
            let is_drawn = |x, y| is_in(x, y) && (filled || !is_in(x + 1, y) || !is_in(x, y + 1));
            let square = points(((-radius, -radius), (2 * radius + 1, 2 * radius + 1)));
            square.filter(|(x, y)| is_drawn(x.abs(), y.abs())).map(|point| add(center, point)).collect()
        }
    }
}

fn bresenham(from: Point, to: Point) -> Vec<Point> {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let (along, aside) = ((dx.signum(), 0), (0, dy.signum()));
    let (long, short, along, aside) = match dx.abs() >= dy.abs() {
        true => (dx.abs(), dy.abs(), along, aside),
        false => (dy.abs(), dx.abs(), aside, along),
    };
    let (mut line, mut error) = (vec![from], -long);
    for _ in 0..long {
        let mut next = add(line[line.len() - 1], along);
        error += 2 * short;
        if error >= 0 {
            next = add(next, aside);
            error -= 2 * long;
        }
        line.push(next);
    }
    line
}

fn keyed(color: Color, key: Option<Color>) -> Option<Dot> {
    (Some(Color { a: 255, ..color }) != key).then(|| Dot::of(color))
}

fn flipped((x, y): Point, (width, height): Point, flip: (bool, bool)) -> Point {
    (if flip.0 { width - 1 - x } else { x }, if flip.1 { height - 1 - y } else { y })
}

fn points(((left, top), (width, height)): Area) -> impl Iterator<Item = Point> {
    (top..top + height).flat_map(move |y| (left..left + width).map(move |x| (x, y)))
}

fn add(a: Point, b: Point) -> Point {
    (a.0 + b.0, a.1 + b.1)
}
