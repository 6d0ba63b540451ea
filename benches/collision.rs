//! The time for every box of a crowd to move and find its neighbours: `cargo bench --bench collision`.

use std::hint::black_box;
use std::time::Instant;

use keyblit::collision::{ALL, Body, Id, Space};
use keyblit::{Random, Rect, Vec2};

const SIZE: f32 = 16.0;
/// Two boxes overlap if their corners are within a square of twice their size.
const AREA_PER_BOX: f32 = (2.0 * SIZE) * (2.0 * SIZE) / 4.0;
const ROUNDS: usize = 5;
const TICKS_PER_ROUND: usize = 3;

struct Crowd {
    space: Space,
    /// In no order of place, as a game would have them.
    members: Vec<(Id, Vec2)>,
    side: f32,
}

impl Crowd {
    fn new(count: usize, area_per_box: f32) -> Self {
        let (mut random, mut space) = (Random::new(1), Space::new());
        let side = (count as f32 * area_per_box).sqrt();
        let mut any = |low: f32, high: f32| Vec2::new(random.float(low..high), random.float(low..high));
        let member = |_| (space.add(Rect::at(any(0.0, side), (SIZE, SIZE)), Body::SLIDER), any(-2.0, 2.0));
        let members = (0..count).map(member).collect();
        Self { space, members, side }
    }

    fn drift(&mut self) {
        for (id, velocity) in &mut self.members {
            let rect = self.space.rect(*id).moved(*velocity);
            if !Rect::new(0.0, 0.0, self.side, self.side).contains(rect.position()) {
                *velocity = -*velocity;
            }
            self.space.set_rect(*id, rect);
        }
    }

    /// Returns the mean number of neighbours.
    fn find_pairs(&mut self) -> f64 {
        self.drift();
        2.0 * black_box(self.space.pairs(ALL, ALL)).len() as f64 / self.members.len() as f64
    }

    /// Returns the mean number of neighbours.
    fn find_one_by_one(&mut self) -> f64 {
        self.drift();
        let others =
            |&(id, _): &(Id, Vec2)| black_box(self.space.overlapping(self.space.rect(id), ALL)).len() - 1;
        self.members.iter().map(others).sum::<usize>() as f64 / self.members.len() as f64
    }

    /// Returns the mean number of hits.
    fn jostle(&mut self) -> f64 {
        let hits = self.members.iter().map(|&(id, velocity)| self.space.move_box(id, velocity).hits.len());
        hits.sum::<usize>() as f64 / self.members.len() as f64
    }
}

/// The crowds take turns, so that a busy machine slows both alike.
fn measure(name: &str, area_per_box: f32, counted: &str, tick: fn(&mut Crowd) -> f64) {
    let mut crowds = [10_000, 100_000].map(|count| (Crowd::new(count, area_per_box), Vec::new(), 0.0));
    for _ in 0..ROUNDS {
        for (crowd, times, mean) in &mut crowds {
            for _ in 0..TICKS_PER_ROUND {
                let start = Instant::now();
                *mean = tick(crowd);
                times.push(start.elapsed().as_secs_f64() * 1000.0);
            }
        }
    }
    let [small, large] = crowds.map(|(crowd, mut times, mean)| {
        times.sort_by(f64::total_cmp);
        let (count, median, best) = (crowd.members.len(), times[times.len() / 2], times[0]);
        println!("{name} boxes={count} {counted}={mean:.2} median_ms={median:.3} best_ms={best:.3}");
        median
    });
    println!("{name} ratio={:.1}", large / small);
}

fn main() {
    measure("pairs", AREA_PER_BOX, "neighbours", Crowd::find_pairs);
    measure("overlapping", AREA_PER_BOX, "neighbours", Crowd::find_one_by_one);
    measure("move_box", 4.0 * AREA_PER_BOX, "hits", Crowd::jostle);
}
