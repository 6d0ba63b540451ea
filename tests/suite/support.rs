//! What the tests of several parts need.

use keyblit::testing::Harness;
use keyblit::{Canvas, Config, Game, Random, Result, Tick};

/// A game that leaves everything to the test, through `Harness::tick`.
pub struct Idle;

impl Game for Idle {
    fn update(&mut self, _tick: &mut Tick) -> Result {
        Ok(())
    }

    fn draw(&self, _canvas: &mut Canvas) {}
}

pub fn idle_at(tick_rate: u32) -> Harness<Idle> {
    Harness::new(Config::new("Idle", 8, 8).with_tick_rate(tick_rate), |_| Ok(Idle)).unwrap()
}

#[track_caller]
pub fn assert_fails<T: std::fmt::Debug>(result: Result<T>, parts: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks one of {parts:?}");
}

/// `count` copies of a file, each damaged from its own seed, which is its place among them.
pub fn damaged(valid: &[u8], count: u64) -> impl Iterator<Item = Vec<u8>> {
    (0..count).map(|seed| damage(valid, &mut Random::new(seed)))
}

/// The file cut short, or with a few bytes changed, added or moved.
pub fn damage(valid: &[u8], random: &mut Random) -> Vec<u8> {
    // Small numbers, signs and the ends of ranges find more than random bytes do.
    const BYTES: &[u8] = &[0, 1, 2, 3, 8, 16, 0x7f, 0x80, 0xfe, 0xff, b'9', b'-'];
    let mut bytes = valid.to_vec();
    // Headers decide the most, so some files are damaged only near their start.
    let reach = if random.chance(0.3) { 64 } else { usize::MAX };
    for _ in 0..random.int(1..4) {
        let place = random.int(0..bytes.len().min(reach) as i32) as usize;
        match random.int(0..12) {
            0 => bytes.truncate(place + 1),
            1 => bytes.insert(place, random.bits() as u8),
            2 => bytes.copy_within(place.., place / 2),
            3..6 => bytes[place] ^= 1 << random.int(0..8),
            _ => bytes[place] = *random.pick(BYTES).unwrap(),
        }
    }
    bytes
}

/// Most changes of a byte only break the syntax, so this changes whole numbers.
#[cfg(feature = "formats")]
pub fn with_other_numbers(valid: &[u8], random: &mut Random) -> Vec<u8> {
    const JSON_VALUES: &[&str] =
        &["0", "-1", "3", "0.5", "99999", "1e30", "-1e30", "1e300", "4294967295", "null", "[]"];
    let runs = valid.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let mut swap = |run: &[u8]| {
        (run[0].is_ascii_digit() && random.chance(0.04)).then(|| *random.pick(JSON_VALUES).unwrap())
    };
    runs.flat_map(|run| swap(run).map_or(run, str::as_bytes)).copied().collect()
}
