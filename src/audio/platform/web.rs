//! Keeps a game's sound on the page's audio context, which a browser lets run only after a gesture.

use std::time::Duration;

use wasm_bindgen::closure::Closure;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::audio::command::Command;
use crate::audio::engine::{Engine, Output};

/// Until the context tells its own.
const FIRST_SAMPLE_RATE: u32 = 48_000;

/// From a number of frames and a sample rate to that many left and right samples, interleaved.
type Mix = Closure<dyn FnMut(usize, u32) -> Vec<f32>>;

#[wasm_bindgen(module = "/web/speaker.js")]
extern "C" {
    type PageSpeaker;

    #[wasm_bindgen(constructor)]
    fn new(mix: &Mix) -> PageSpeaker;

    #[wasm_bindgen(method)]
    fn start(this: &PageSpeaker);

    #[wasm_bindgen(method, js_name = isHeard)]
    fn is_heard(this: &PageSpeaker) -> bool;

    #[wasm_bindgen(method)]
    fn close(this: &PageSpeaker);
}

pub(crate) struct Speaker {
    engine: Engine,
    output: Output,
    page: PageSpeaker,
    /// The page calls it until it is closed.
    _mix: Mix,
}

impl Speaker {
    pub fn new() -> Self {
        let (engine, output) = Engine::new(FIRST_SAMPLE_RATE);
        let (heard, mut last_rate) = (output.clone(), FIRST_SAMPLE_RATE);
        let mix = Mix::new(move |frames: usize, sample_rate: u32| {
            if std::mem::replace(&mut last_rate, sample_rate) != sample_rate {
                heard.set_sample_rate(sample_rate);
            }
            let mut samples = vec![0.0; 2 * frames];
            heard.fill(&mut samples, 2);
            samples
        });
        Self { engine, output, page: PageSpeaker::new(&mix), _mix: mix }
    }

    /// Carries out the commands of one tick, which lasts for `delta`.
    pub fn run(&mut self, commands: &[Command], delta: Duration) {
        self.engine.run(commands);
        if commands.iter().any(Command::may_start_a_sound) {
            self.page.start();
        }
        // The sounds go on unheard, so that the first gesture brings the music and no old effects.
        if !self.page.is_heard() {
            self.output.skip(delta);
        }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.page.close();
    }
}
