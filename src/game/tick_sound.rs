//! Playing sounds from a tick.

use super::Tick;
use crate::audio::{Action, Sound, SoundControl};

/// Sound. None of these tells the game anything, so a replay is the same with any device or none.
impl Tick {
    /// Starts `sound`, over whatever is playing, itself included.
    pub fn play(&mut self, sound: &Sound) -> SoundControl<'_> {
        self.mixer.ask(Action::Play, sound)
    }

    /// Changes the plays of `sound` that are in progress. Settings that are not given stay as they are.
    pub fn adjust(&mut self, sound: &Sound) -> SoundControl<'_> {
        self.mixer.ask(Action::Adjust, sound)
    }

    /// Ends the plays of `sound` that are in progress.
    pub fn stop(&mut self, sound: &Sound) -> SoundControl<'_> {
        self.mixer.ask(Action::Stop, sound)
    }

    /// Ends every sound that is playing or paused.
    pub fn stop_sounds(&mut self) {
        self.mixer.stop_all();
    }

    /// Sets the master volume, from 0 to 1, which multiplies that of every sound. It starts at 1.
    pub fn set_volume(&mut self, volume: f32) {
        self.mixer.set_volume(volume);
    }
}
