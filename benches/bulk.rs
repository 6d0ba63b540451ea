//! `Canvas::sprites` beside a call per sprite, and beside a bare loop that only writes as many bytes:
//! `cargo bench --bench bulk`.

use std::cell::RefCell;
use std::hint::black_box;
use std::time::Instant;

use keyblit::testing::Harness;
use keyblit::{Camera, Canvas, Color, Config, Game, Image, Random, Result, SpriteInstance, Tick, Vec2};

const SPRITES: usize = 100_000;
const ROUNDS: usize = 41;
const SIZE: Vec2 = Vec2::new(1280.0, 720.0);
const SIDE: u32 = 4;

const WAYS: [&str; 3] = ["bare", "bulk", "calls"];

struct Bullet {
    at: Vec2,
    frame: usize,
    tint: Color,
}

/// As large as a record of the renderer's.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct BareRecord([f32; 4], [u32; 8]);

struct Swarm {
    frames: Vec<Image>,
    bullets: Vec<Bullet>,
    /// An index of `WAYS`.
    way: usize,
    bare: RefCell<Vec<BareRecord>>,
    milliseconds: RefCell<[Vec<f64>; 3]>,
}

impl Game for Swarm {
    fn update(&mut self, _tick: &mut Tick) -> Result {
        self.way = (self.way + 1) % WAYS.len();
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let start = Instant::now();
        canvas.with_camera(Camera::at(SIZE / 2.0), |canvas| match WAYS[self.way] {
            "bare" => self.write_bare_records(),
            "bulk" => self.draw_in_bulk(canvas),
            _ => self.draw_by_calls(canvas),
        });
        self.milliseconds.borrow_mut()[self.way].push(start.elapsed().as_secs_f64() * 1000.0);
    }
}

impl Swarm {
    /// No camera, snapping or culling.
    fn write_bare_records(&self) {
        let mut records = self.bare.borrow_mut();
        records.clear();
        for &Bullet { at, frame, tint } in &self.bullets {
            let (start, end) = (at - SIDE as f32 / 2.0, at + SIDE as f32 / 2.0);
            let tint = u32::from_le_bytes([tint.r, tint.g, tint.b, tint.a]);
            let words = [frame as u32 * SIDE, SIDE | SIDE << 16, 0, 0, 0, 0, tint, 0];
            records.push(BareRecord([start.x, start.y, end.x, end.y], words));
        }
        black_box(&*records);
    }

    fn draw_in_bulk(&self, canvas: &mut Canvas) {
        let instance = |bullet: &Bullet| {
            SpriteInstance::at(bullet.at).with_frame(bullet.frame).centered().with_tint(bullet.tint)
        };
        canvas.sprites(&self.frames, self.bullets.iter().map(instance));
    }

    fn draw_by_calls(&self, canvas: &mut Canvas) {
        for bullet in &self.bullets {
            canvas.sprite(&self.frames[bullet.frame], bullet.at).centered().tint(bullet.tint);
        }
    }
}

fn main() -> Result {
    let frames = Image::new(8 * SIDE, SIDE, Color::WHITE)?.split(SIDE, SIDE)?;
    let mut random = Random::new(1);
    let mut bullet = |index: usize| Bullet {
        at: Vec2::new(random.float(0.0..SIZE.x), random.float(0.0..SIZE.y)),
        frame: index % frames.len(),
        tint: Color::rgb(255, index as u8, 0),
    };
    let bullets = (0..SPRITES).map(&mut bullet).collect();
    let swarm = Swarm {
        frames,
        bullets,
        way: 0,
        bare: RefCell::default(),
        milliseconds: RefCell::default(),
    };

    let mut game = Harness::new(Config::new("Bulk", SIZE.x as u32, SIZE.y as u32), |_: &mut Tick| Ok(swarm))?;
    for _ in 0..ROUNDS * WAYS.len() {
        game.step(1).draw()?;
    }
    let [bare, bulk, calls] = game.game().milliseconds.take().map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    });
    println!(
        "keyblit bulk bare_ms={bare:.3} bulk_ms={bulk:.3} calls_ms={calls:.3} bulk_to_bare={:.2}",
        bulk / bare
    );
    Ok(())
}
