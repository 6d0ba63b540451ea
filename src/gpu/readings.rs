//! Reads of surfaces that are answered at a later tick.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use glam::UVec2;

use super::device::Gpu;
use super::read_back::{self, Band};
use crate::art::Image;
use crate::base::{Color, Result};

struct Reading {
    due_tick: u64,
    size: UVec2,
    /// Empty if the pixels were lost.
    bands: Vec<Band>,
    answer: Arc<OnceLock<Image>>,
}

/// In the order in which they are due.
#[derive(Default)]
pub(super) struct Readings(VecDeque<Reading>);

impl Readings {
    pub fn add(&mut self, due_tick: u64, size: UVec2, bands: Vec<Band>) -> Arc<OnceLock<Image>> {
        let answer = Arc::default();
        self.0.push_back(Reading { due_tick, size, bands, answer: Arc::clone(&answer) });
        answer
    }

    /// Whether the pixels for all that are due by `tick` are in main memory.
    pub fn have_arrived(&self, tick: u64) -> bool {
        let due = self.0.iter().take_while(|reading| reading.due_tick <= tick);
        due.flat_map(|reading| &reading.bands).all(Band::has_arrived)
    }

    /// Has all be answered with transparent images.
    pub fn lose(&mut self) {
        self.0.iter_mut().for_each(|reading| reading.bands.clear());
    }

    pub fn answer(&mut self, gpu: Option<&Gpu>, tick: u64) -> Result {
        while let Some(Reading { size, bands, answer, .. }) =
            self.0.pop_front_if(|next| next.due_tick <= tick)
        {
            let gpu = gpu.filter(|_| !bands.is_empty());
            let image = match gpu.map(|gpu| (read_back::collect(gpu, size, bands), gpu.is_lost())) {
                Some((image, false)) => image?,
                _ => Image::new(size.x, size.y, Color::TRANSPARENT)?,
            };
            answer.get_or_init(|| image);
        }
        Ok(())
    }
}
