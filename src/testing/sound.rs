//! What a test can ask about sound.

use super::Harness;
use crate::audio::Sound;
use crate::game::Game;

/// Sound. No device is opened.
impl<G: Game> Harness<G> {
    /// Every sound that the game has started, oldest first, with or without the `audio` feature.
    pub fn sounds_played(&self) -> Vec<Sound> {
        self.session.tick.mixer.started()
    }

    /// How often the game has started `sound`.
    pub fn times_played(&self, sound: &Sound) -> usize {
        self.sounds_played().iter().filter(|&played| played == sound).count()
    }

    /// The left and right samples that a device would have been given since the game began,
    /// `sample_rate` to a second of game time. Each call mixes them anew. Needs the `audio` feature.
    #[cfg(feature = "audio")]
    pub fn mixed_samples(&self, sample_rate: u32) -> Vec<[f32; 2]> {
        self.session.tick.mixer.mix(sample_rate)
    }
}
