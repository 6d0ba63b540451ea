//! Mixes a game's commands into memory, through the same engine that feeds a device.

use std::time::Duration;

use super::conductor::Engine;
use crate::audio::command::Command;

/// The most time between two runs of the engine, which a live game runs on every tick.
const BLOCK: Duration = Duration::from_millis(20);

/// Left and right samples from time zero to `end`. The commands are in order of time.
pub fn mix<'a>(
    commands: impl Iterator<Item = (Duration, &'a Command)>,
    end: Duration,
    sample_rate: u32,
) -> Vec<[f32; 2]> {
    let sample_at = |time: Duration| (time.as_nanos() * u128::from(sample_rate) / 1_000_000_000) as usize;
    let (mut engine, output) = Engine::new(sample_rate);
    let mut commands = commands.peekable();
    let mut mixed = vec![[0.0; 2]; sample_at(end)];
    let mut now = Duration::ZERO;
    while now < end {
        let due = std::iter::from_fn(|| commands.next_if(|(time, _)| *time <= now));
        engine.run(due.map(|(_, command)| command));
        let next = commands.peek().map_or(end, |(time, _)| *time).min(now + BLOCK);
        output.fill(mixed[sample_at(now)..sample_at(next)].as_flattened_mut(), 2);
        now = next;
    }
    mixed
}
