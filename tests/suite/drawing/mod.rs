//! The canvas and the GPU: pixels worked out by hand, and against a CPU blitter.

mod batching;
mod blending;
mod bulk;
mod cameras;
mod combinations;
mod effect_inputs;
mod effects;
mod geometry;
mod kept_layers;
mod layers;
mod memory;
mod mipmaps;
mod oracle;
mod oversize;
mod resources;
mod sampling;
mod shapes;
mod sprites;
mod surfaces;
mod transforms;
mod viewports;

use keyblit::testing::{FrameStats, Harness};
use keyblit::{Canvas, Color, Config, Density, Game, Image, Surface, Tick};

/// A game that draws whatever it was last given.
struct Show(Box<dyn Fn(&mut Canvas)>);

impl Game for Show {
    fn update(&mut self, _tick: &mut Tick) -> keyblit::Result {
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0(canvas);
    }
}

/// One GPU for all the pictures of a test.
struct Stage(Harness<Show>);

impl Stage {
    fn new(width: u32, height: u32) -> Self {
        Self::with_density(width, height, 1)
    }

    fn with_density(width: u32, height: u32, density: u32) -> Self {
        let config = Config::new("Stage", width, height).with_density(Density::Fixed(density));
        Self(Harness::new(config, |_| Ok(Show(Box::new(|_| {})))).unwrap())
    }

    fn tick(&mut self) -> &mut Tick {
        self.0.tick()
    }

    /// What `draw` paints on a new surface of the stage's size, cleared to `ground`.
    fn paint(&mut self, ground: Color, draw: impl FnOnce(&mut Canvas)) -> Image {
        let size = self.tick().size().as_uvec2();
        let surface = Surface::new(size.x, size.y).unwrap();
        self.tick().paint(&surface, |canvas| {
            canvas.clear(ground);
            draw(canvas);
        });
        self.tick().read(&surface).unwrap()
    }

    /// Makes `draw` the game's frame, and draws it once.
    fn frame(&mut self, draw: impl Fn(&mut Canvas) + 'static) -> FrameStats {
        self.0.game_mut().0 = Box::new(draw);
        self.0.draw().unwrap()
    }

    fn picture(&mut self) -> Image {
        self.0.picture()
    }
}

const LETTERS: [(char, Color); 9] = [
    ('.', Color::BLACK),
    ('_', Color::TRANSPARENT),
    ('r', Color::RED),
    ('g', Color::GREEN),
    ('b', Color::BLUE),
    ('y', Color::YELLOW),
    ('c', Color::CYAN),
    ('m', Color::MAGENTA),
    ('w', Color::WHITE),
];

/// An image from rows of `LETTERS`, with spaces between the rows.
fn art(rows: &str) -> Image {
    let rows: Vec<Vec<char>> = rows.split_whitespace().map(|row| row.chars().collect()).collect();
    Image::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        LETTERS.iter().find(|(letter, _)| *letter == rows[y as usize][x as usize]).unwrap().1
    })
    .unwrap()
}

/// The reverse of `art`. Any other colour is a question mark.
fn letters(image: &Image) -> String {
    let letter = |color| LETTERS.iter().find(|(_, known)| *known == color).map_or('?', |found| found.0);
    let all: Vec<char> = pixels(image).map(|(_, color)| letter(color)).collect();
    all.chunks(image.width() as usize).map(String::from_iter).collect::<Vec<_>>().join(" ")
}

fn pixels(image: &Image) -> impl Iterator<Item = ((i32, i32), Color)> {
    let places = (0..image.height() as i32).flat_map(|y| (0..image.width() as i32).map(move |x| (x, y)));
    places.map(|place| (place, image.pixel(place).unwrap()))
}

/// An opaque image whose texels all differ, up to 4096 a side.
fn distinct(width: u32, height: u32) -> Image {
    Image::from_fn(width, height, |x, y| Color::rgb(x as u8, y as u8, (x / 256 + y / 256 * 16) as u8))
        .unwrap()
}

fn channels(color: Color) -> [u8; 4] {
    [color.r, color.g, color.b, color.a]
}

#[track_caller]
fn assert_near(got: Color, wanted: Color, tolerance: u8) {
    let is_near = channels(got).into_iter().zip(channels(wanted)).all(|(a, b)| a.abs_diff(b) <= tolerance);
    assert!(is_near, "{got:?} is not within {tolerance} of {wanted:?}");
}

#[track_caller]
fn assert_same(got: &Image, wanted: &Image) {
    assert_eq!(got.size(), wanted.size());
    let first_difference = pixels(got).zip(pixels(wanted)).find(|(got, wanted)| got != wanted);
    assert_eq!(first_difference, None);
}
