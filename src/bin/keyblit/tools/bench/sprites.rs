//! Scenes of sprites, one call each.

use keyblit::{Canvas, Game, Image, Result, Shadow, Tick, Vec2};

use super::discs::{Numbers, by_frame, disc, discs};

pub fn same(count: u32) -> Result<Box<dyn Game>> {
    scattered(count, discs(1)?)
}

pub fn mixed(count: u32) -> Result<Box<dyn Game>> {
    scattered(count, discs(64)?)
}

fn scattered(count: u32, images: Vec<Image>) -> Result<Box<dyn Game>> {
    by_frame(move |canvas, frame| {
        let mut numbers = Numbers(1);
        for image in images.iter().cycle().take(count as usize) {
            let (x, y) = ((numbers.next() + frame) % 1264, numbers.next() % 704);
            canvas.sprite(image, (x as f32, y as f32));
        }
    })
}

/// Rotated, scaled and tinted, each with a shadow.
pub fn styled(count: u32) -> Result<Box<dyn Game>> {
    let images = discs(64)?;
    by_frame(move |canvas, frame| {
        let mut numbers = Numbers(1);
        for image in images.iter().cycle().take(count as usize) {
            canvas
                .sprite(image, (numbers.below(1280), numbers.below(720)))
                .centered()
                .rotation((numbers.below(628) + frame as f32) / 100.0)
                .scale(0.5 + numbers.below(150) / 100.0)
                .tint(numbers.color())
                .shadow(Shadow::offset(2.0, 2.0));
        }
    })
}

/// The corners that keep an 8x8 sprite on a 1920x1080 screen.
const FIELD: Vec2 = Vec2::new(1912.0, 1072.0);

struct Swarm {
    image: Image,
    /// Positions and velocities.
    motes: Vec<(Vec2, Vec2)>,
}

pub fn moving(count: u32) -> Result<Box<dyn Game>> {
    let mut numbers = Numbers(1);
    let mut unit = || Vec2::new(numbers.below(10_000), numbers.below(10_000)) / 10_000.0;
    let motes = (0..count).map(|_| (unit() * FIELD, unit() * 4.0 - 2.0)).collect();
    Ok(Box::new(Swarm { image: disc(8, 0)?, motes }))
}

impl Game for Swarm {
    fn update(&mut self, _tick: &mut Tick) -> Result {
        for (position, velocity) in &mut self.motes {
            let next = *position + *velocity;
            *velocity = Vec2::select(next.cmplt(Vec2::ZERO) | next.cmpgt(FIELD), -*velocity, *velocity);
            *position += *velocity;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        for &(position, _) in &self.motes {
            canvas.sprite(&self.image, position);
        }
    }
}
