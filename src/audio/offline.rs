//! Mixes a game's commands into memory, through the same engine that feeds a device.

use std::convert::Infallible;
use std::time::Duration;

use kira::backend::{Backend, Renderer};

use super::Command;
use super::engine::Engine;

/// The most time between two runs of the engine, which a live game runs on every tick.
const BLOCK: Duration = Duration::from_millis(20);

struct Memory(Option<Renderer>);

impl Backend for Memory {
    /// The sample rate.
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _buffer_size: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

/// Left and right samples from time zero to `end`. The commands are in order of time.
pub(super) fn mix<'a>(
    commands: impl Iterator<Item = (Duration, &'a Command)>,
    end: Duration,
    sample_rate: u32,
) -> Vec<[f32; 2]> {
    let sample_at = |time: Duration| (time.as_nanos() * u128::from(sample_rate) / 1_000_000_000) as usize;
    let Ok(mut engine) = Engine::<Memory>::new(sample_rate);
    let mut commands = commands.peekable();
    let mut mixed = vec![[0.0; 2]; sample_at(end)];
    let mut now = Duration::ZERO;
    while now < end {
        let due = std::iter::from_fn(|| commands.next_if(|(time, _)| *time <= now));
        engine.run(due.map(|(_, command)| command));
        let next = commands.peek().map_or(end, |(time, _)| *time).min(now + BLOCK);
        if let Some(renderer) = &mut engine.manager.backend_mut().0 {
            renderer.on_start_processing();
            renderer.process(mixed[sample_at(now)..sample_at(next)].as_flattened_mut(), 2);
        }
        now = next;
    }
    mixed
}
