//! The engine's samples, for whoever takes them. It outlives any one device, so sounds do too.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use kira::backend::{Backend, Renderer};

/// Clones share one mix. Only one of them draws on it at a time, so nobody waits for the lock.
#[derive(Clone)]
pub struct Output(Arc<Mutex<Mix>>);

struct Mix {
    /// kira hands it over while the engine is made.
    renderer: Option<Renderer>,
    sample_rate: u32,
}

impl Output {
    /// Mixes the next samples, with those of the `channels` interleaved.
    pub fn fill(&self, samples: &mut [f32], channels: u16) {
        if let Some(renderer) = &mut self.lock().renderer {
            renderer.on_start_processing();
            renderer.process(samples, channels);
        }
    }

    /// Lets `time` go by unheard.
    pub fn skip(&self, time: Duration) {
        let count = (time.as_secs_f64() * f64::from(self.lock().sample_rate)).round();
        self.fill(&mut vec![0.0; count as usize], 1);
    }

    pub fn set_sample_rate(&self, sample_rate: u32) {
        let mut mix = self.lock();
        mix.sample_rate = sample_rate;
        if let Some(renderer) = &mut mix.renderer {
            renderer.on_change_sample_rate(sample_rate);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Mix> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Backend for Output {
    /// The sample rate.
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _buffer_size: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(Arc::new(Mutex::new(Mix { renderer: None, sample_rate }))), sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.lock().renderer = Some(renderer);
        Ok(())
    }
}
