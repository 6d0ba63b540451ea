//! Playing sounds from a tick.

use std::time::Duration;

use glam::Vec2;

use super::Tick;
use crate::audio::{Action, Bus, BusControl, Sound, SoundControl};

/// Sound. None of these tells the game anything, so a replay is the same with any device or none.
impl Tick {
    /// Starts a new voice of `sound`: one playing instance, mixed over whatever is already playing.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn update(tick: &mut Tick, jump: &Sound, rain: &Sound) {
    /// tick.play(jump).volume(0.8);
    /// tick.play(rain).looping(true);
    /// # }
    /// ```
    #[doc(alias("play_sound", "PlaySound"))]
    pub fn play(&mut self, sound: &Sound) -> SoundControl<'_> {
        self.mixer.ask(Action::Play, sound)
    }

    /// Makes `sound` the music. It loops on [`Bus::MUSIC`] and fades in, while all else there fades out, so
    /// that the loudness holds. If it is looping there already it goes on, so this may be called on every tick.
    ///
    /// ```
    /// # use {keyblit::{Sound, Tick}, std::time::Duration};
    /// fn choose_music(tick: &mut Tick, calm: &Sound, battle: &Sound, enemies: usize) {
    ///     tick.crossfade(if enemies == 0 { calm } else { battle }, Duration::from_secs(2)).volume(0.6);
    /// }
    /// ```
    #[doc(alias = "play_music")]
    pub fn crossfade(&mut self, sound: &Sound, duration: Duration) -> SoundControl<'_> {
        self.mixer.ask(Action::Crossfade, sound).bus(Bus::MUSIC).looping(true).fade(duration)
    }

    /// Changes the voices of `sound` that are in progress. Settings that are not given stay as they are.
    pub fn adjust(&mut self, sound: &Sound) -> SoundControl<'_> {
        self.mixer.ask(Action::Adjust, sound)
    }

    /// Ends the voices of `sound` that are in progress.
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

    /// Changes a bus: its volume, pause or filter. Settings that are not given stay as they are.
    pub fn bus(&mut self, bus: Bus) -> BusControl<'_> {
        self.mixer.bus(bus)
    }

    /// Sets where [placed](SoundControl::at) sounds are heard from, and the distance at which they are silent.
    /// Until then it is the middle of the picture, and the range is the picture's diagonal.
    pub fn set_listener(&mut self, position: impl Into<Vec2>, range: f32) {
        self.mixer.set_listener(position.into(), range);
    }
}

/// Lengths and positions of sounds. They need the `sound-timing` feature, which `audio` includes. They are
/// counted by the game's clock and never ask a device, so they replay.
#[cfg(feature = "sound-timing")]
impl Tick {
    /// How many ticks `sound` lasts at a pitch of 1, rounded up.
    pub fn sound_length(&self, sound: &Sound) -> u64 {
        crate::audio::Mixer::length(sound, self.tick_rate())
    }

    /// How many ticks into `sound` its newest voice is, or `None` if none is in progress. It is 0 in the tick
    /// that starts the voice, and follows its pitch, pauses and loop.
    ///
    /// ```
    /// # use keyblit::{Sound, Tick};
    /// /// At 120 beats per minute and 60 ticks per second.
    /// fn is_on_the_beat(tick: &Tick, music: &Sound) -> bool {
    ///     tick.sound_position(music).is_some_and(|position| position % 30 == 0)
    /// }
    /// ```
    pub fn sound_position(&self, sound: &Sound) -> Option<u64> {
        self.mixer.position(sound, None, self.tick_rate())
    }

    /// Like [`sound_position`](Self::sound_position), among the voices with a [tag](SoundControl::tag).
    pub fn tagged_sound_position(&self, sound: &Sound, tag: u64) -> Option<u64> {
        self.mixer.position(sound, Some(tag), self.tick_rate())
    }

    /// Whether a voice of `sound` is in progress, even if it is paused or fading out. A stop counts from the
    /// next tick.
    pub fn is_playing(&self, sound: &Sound) -> bool {
        self.sound_position(sound).is_some()
    }
}
