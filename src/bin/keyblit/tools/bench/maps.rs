//! Scenes of tile maps.

use keyblit::{Camera, Canvas, Color, Error, Game, Image, Orientation, Result, Tick, Tile, TileMap};

use super::discs::{Numbers, by_frame, discs};

const TILES: u32 = 64;

/// Beyond this, filling three layers cell by cell takes too long.
const MAX_SIDE: u32 = 8192;

/// Three layers: the first full, and the others a quarter full.
fn random_map(tiles: Vec<Image>, side: u32) -> Result<TileMap> {
    if side > MAX_SIDE {
        return Err(Error::new(format_args!(
            "the --count of a map scene is at most {MAX_SIDE} cells a side"
        )));
    }
    let (mut map, mut numbers) = (TileMap::new(tiles, side, side)?, Numbers(2));
    for name in ["ground", "middle", "top"] {
        let layer = map.add_layer(name);
        for cell in (0..side as i32).flat_map(|y| (0..side as i32).map(move |x| (x, y))) {
            let number = numbers.next();
            if layer == 0 || number >> 22 == 0 {
                map.set(layer, cell, Tile::new((number >> 12) % TILES));
            }
        }
    }
    Ok(map)
}

pub fn disc_map(side: u32) -> Result<TileMap> {
    random_map(discs(TILES)?, side)
}

pub fn near(side: u32) -> Result<Box<dyn Game>> {
    scrolled(side, 1.0)
}

pub fn far(side: u32) -> Result<Box<dyn Game>> {
    scrolled(side, 0.125)
}

/// Moves one cell right and down a frame, and starts again before the map runs out.
fn scrolled(side: u32, zoom: f32) -> Result<Box<dyn Game>> {
    let map = disc_map(side)?;
    by_frame(move |canvas, frame| {
        let corner = map.cell_size() * (frame % 384) as f32;
        let camera = Camera::at(corner + canvas.size() / zoom / 2.0).with_zoom(zoom);
        canvas.with_camera(camera, |canvas| _ = canvas.map(&map, (0.0, 0.0)));
    })
}

/// Diamonds of 32x16 pixels.
pub fn isometric(side: u32) -> Result<Box<dyn Game>> {
    let diamond = |number: u32| {
        Image::from_fn(32, 16, |x, y| match (2 * x - 31).abs() + 2 * (2 * y - 15).abs() <= 33 {
            true => Color::rgb((number * 37) as u8, 120 + 4 * y as u8, 60),
            false => Color::TRANSPARENT,
        })
    };
    let tiles = (0..TILES).map(diamond).collect::<Result<Vec<_>>>()?;
    let map = random_map(tiles, side)?.with_grid(Orientation::Isometric, 32, 16)?;
    by_frame(move |canvas, frame| {
        let camera = Camera::at(map.bounds().center() + (frame % 1024) as f32);
        canvas.with_camera(camera, |canvas| _ = canvas.map(&map, (0.0, 0.0)));
    })
}

struct Edited {
    map: TileMap,
    edits: u32,
}

/// The map of `tiles`, with some of its visible cells changed on every frame.
pub fn edited(edits: u32) -> Result<Box<dyn Game>> {
    Ok(Box::new(Edited { map: disc_map(1024)?, edits }))
}

impl Game for Edited {
    fn update(&mut self, tick: &mut Tick) -> Result {
        let random = tick.random();
        for _ in 0..self.edits {
            let (layer, cell) = (random.int(0..3) as usize, (random.int(0..80), random.int(0..45)));
            self.map.set(layer, cell, Tile::new(random.bits() % TILES));
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.map(&self.map, (0.0, 0.0));
    }
}
