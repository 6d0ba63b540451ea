//! The time to update and record 100,000 live particles: `cargo bench --bench particles`.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use keyblit::testing::Harness;
use keyblit::{Canvas, Color, Config, Game, Particles, Result, Tick};

const LIVE: usize = 100_000;
const FRAMES: usize = 100;

/// Longer than any life, so that births and deaths have evened out.
const WARM_UP_TICKS: u64 = 200;

struct Fountain {
    particles: Particles,
    update: Vec<Duration>,
    record: RefCell<Vec<Duration>>,
}

impl Game for Fountain {
    fn update(&mut self, tick: &mut Tick) -> Result {
        let start = Instant::now();
        self.particles.update(tick);
        self.particles.burst((640.0, 300.0), LIVE - self.particles.len());
        self.update.push(start.elapsed());
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let start = Instant::now();
        self.particles.draw(canvas);
        self.record.borrow_mut().push(start.elapsed());
    }
}

fn main() -> Result {
    let particles = Particles::new(1)
        .with_speed(0.5..3.0)
        .with_life(Duration::from_secs(1)..Duration::from_secs(3))
        .with_gravity((0.0, 0.01))
        .with_drag(0.01)
        .with_sizes([3.0, 1.0])
        .with_colors([Color::WHITE, Color::YELLOW, Color::RED.with_opacity(0.2)]);
    let fountain = Fountain { particles, update: Vec::new(), record: RefCell::default() };
    let mut game = Harness::new(Config::new("Particles", 1280, 720), |_: &mut Tick| Ok(fountain))?;
    let mut frame = game.step(WARM_UP_TICKS).draw()?;
    for _ in 0..FRAMES {
        frame = game.step(1).draw()?;
    }
    let (update, record) = (median_ms(&game.game().update), median_ms(&game.game().record.borrow()));
    println!(
        "keyblit particles update_ms={update:.3} record_ms={record:.3} total_ms={:.3} quads={} draw_calls={}",
        update + record,
        frame.quads,
        frame.draw_calls,
    );
    Ok(())
}

fn median_ms(times: &[Duration]) -> f64 {
    let mut measured = times[times.len() - FRAMES..].to_vec();
    measured.sort();
    measured[FRAMES / 2].as_secs_f64() * 1000.0
}
