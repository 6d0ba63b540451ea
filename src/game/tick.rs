use std::fmt;
use std::panic::Location;
use std::time::Duration;

use glam::{IVec2, Vec2};

use super::clock::Timeline;
use super::input_state::InputState;
use super::requests::{Requests, Wishes};
use super::{Devices, Event, MAX_SCALE, Readback, Saved, Screen};
use crate::art::Image;
use crate::audio::{Mixer, Speaker};
use crate::base::{Error, Random, Rect, Result};
use crate::canvas::{Blend, Canvas, Surface};

/// Everything that a game gets from outside during one update: time, random numbers, input, sound, saved
/// data and the window. All of it is recorded, so a game that uses nothing else replays exactly.
///
/// A game's constructor gets one too, before tick 0 and without input.
///
/// ```
/// use keyblit::{Key, Tick};
///
/// fn roll(tick: &mut Tick) -> Option<i32> {
///     tick.pressed(Key::Space).then(|| tick.random().int(1..7))
/// }
/// ```
#[doc(alias("context"))]
pub struct Tick {
    pub(crate) mixer: Mixer,
    pub(crate) controls: InputState,
    pub(crate) screen: Screen,
    pub(crate) requests: Requests,
    pub(crate) wishes: Wishes,
    /// The events that the next update will see.
    pub(crate) pending: Vec<Event>,
    pub(crate) quitting: bool,
    /// The first failure in a call that returns none. It ends the game after the update.
    failure: Option<Error>,
    timeline: Timeline,
    random: Random,
    /// The host's. All else here is plain state.
    devices: Devices,
}

/// Time and chance.
impl Tick {
    /// The number of this update, counting from 0.
    pub fn count(&self) -> u64 {
        self.timeline.count
    }

    /// The game time at the start of this update.
    pub fn time(&self) -> Duration {
        self.timeline.time()
    }

    /// The game time that this update covers. Deltas differ by a nanosecond, so that their sum
    /// is always [`time`](Self::time).
    #[doc(alias("dt", "delta_time", "get_frame_time", "GetFrameTime"))]
    pub fn delta(&self) -> Duration {
        self.timeline.delta()
    }

    /// The number of ticks per second.
    pub fn tick_rate(&self) -> u32 {
        self.timeline.rate()
    }

    /// Changes the number of ticks per second, from 1 to 10,000, starting with this one.
    pub fn set_tick_rate(&mut self, rate: u32) {
        self.timeline.set_rate(rate);
    }

    /// The game's random numbers, from the run's seed.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn update(tick: &mut Tick) {
    /// let die = tick.random().int(1..7);
    /// let x = tick.random().float(0.0..320.0);
    /// let is_rare = tick.random().chance(0.01);
    /// # }
    /// ```
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }
}

/// Surfaces.
impl Tick {
    /// Draws into a surface, over its contents.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn update(tick: &mut Tick, floor: &Surface, hit: Vec2) {
    /// tick.paint(floor, |canvas| {
    ///     canvas.circle(hit, 3.0, Color::RED);
    /// });
    /// # }
    /// ```
    #[doc(alias("render to texture", "setCanvas", "BeginTextureMode"))]
    pub fn paint(&mut self, surface: &Surface, paint: impl FnOnce(&mut Canvas)) {
        let painted = self.devices.graphics().paint(surface, self.time(), paint);
        self.note(painted);
    }

    /// Copies a rectangle of one surface to another, or within one, replacing what was there.
    /// The copy is clipped to both, and the two places may overlap.
    #[track_caller]
    pub fn blit(&mut self, from: &Surface, rect: impl Into<Rect>, to: &Surface, at: impl Into<Vec2>) {
        let (rect, at) = (rect.into(), at.into());
        let Some(inside) = rect.intersection(Rect::at(Vec2::ZERO, from.size())) else { return };
        let at = at + (inside.position() - rect.position());
        let caller = Location::caller();
        self.paint(to, |canvas| {
            canvas
                .as_line(caller, |canvas| _ = canvas.surface(from, at).source(inside).blend(Blend::Replace));
        });
    }

    /// The pixels of a surface. This waits for the GPU, so it is too slow for every tick.
    /// A browser cannot wait, so there it fails: use [`read_later`](Self::read_later).
    pub fn read(&mut self, surface: &Surface) -> Result<Image> {
        self.devices.graphics().read(surface)
    }

    /// Starts to read the pixels that a surface has now. They arrive exactly three ticks later, on every
    /// platform and in every replay.
    pub fn read_later(&mut self, surface: &Surface) -> Readback {
        let started = self.devices.graphics().read_later(surface, self.count() + Readback::TICKS);
        Readback(started.unwrap_or_else(|error| {
            self.note(Err(error));
            Default::default()
        }))
    }

    /// Whether the GPU was reset since the last tick, so that surfaces must be painted again.
    /// Images, fonts and maps come back by themselves.
    pub fn surfaces_lost(&self) -> bool {
        self.events().contains(&Event::SurfacesLost)
    }
}

/// Saved data. Headless and replayed runs keep it in memory, and never touch the player's.
impl Tick {
    /// What was last saved under `name`. A damaged file is set aside with a message, and is `None`.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn update(tick: &mut Tick) {
    /// let best: u32 = tick.load("best").and_then(|saved| saved.text().parse().ok()).unwrap_or(0);
    /// # }
    /// ```
    pub fn load(&mut self, name: &str) -> Option<Saved> {
        let is_new = !self.devices.store().knows(name);
        let saved = self.devices.store().load(name)?;
        if is_new {
            self.devices.record_saved(name, &saved);
        }
        Some(saved)
    }

    /// Saves up to 64 MiB under a `name` of up to 64 bytes, atomically. `version` is the game's own
    /// number for the layout of `data`.
    ///
    /// Only those limits give an error. If the disk fails the game plays on, and is sent
    /// [`Event::SaveFailed`].
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn update(tick: &mut Tick, best: u32) -> Result {
    /// tick.save("best", 1, best.to_string())?;
    /// # Ok(())
    /// # }
    /// ```
    pub fn save(&mut self, name: &str, version: u32, data: impl AsRef<[u8]>) -> Result {
        if !self.devices.store().save(name, version, data.as_ref())? {
            self.pending.push(Event::SaveFailed);
        }
        Ok(())
    }
}

impl Tick {
    pub(crate) fn new(screen: Screen, rate: u32, seed: u64, devices: Devices) -> Self {
        Self {
            mixer: Mixer::default(),
            controls: InputState::default(),
            screen,
            requests: Requests::default(),
            wishes: Wishes::default(),
            pending: Vec::new(),
            quitting: false,
            failure: None,
            timeline: Timeline::new(rate),
            random: Random::new(seed),
            devices,
        }
    }

    /// Takes in the pending events, ready for an update.
    pub(crate) fn begin(&mut self) -> Result {
        // An input method is asked for anew at every tick, and its text goes with it.
        if self.wishes.ime_caret.take().is_none() {
            self.controls.composing.clear();
        }
        for event in self.pending.drain(..) {
            match event {
                Event::Resize(size) => {
                    let size = size.max(IVec2::ZERO).as_uvec2();
                    Screen::check_size(size)?;
                    self.screen.size = size;
                }
                Event::Density(density) => self.screen.density = density.clamp(1, MAX_SCALE),
                Event::Scale(scale) => self.screen.scale = scale.clamp(1, MAX_SCALE),
                Event::Fullscreen(fullscreen) => self.screen.fullscreen = fullscreen,
                Event::Vsync(vsync) => self.screen.vsync = vsync,
                Event::Close => self.quitting = true,
                _ => {}
            }
            self.controls.apply(event);
        }
        Ok(())
    }

    /// Hands over this tick's sounds, and moves on to the next.
    pub(crate) fn end(&mut self, speaker: Option<&mut Speaker>) -> Result {
        self.mixer.end_tick(self.delta(), self.size(), speaker);
        self.controls.end_tick();
        self.timeline.count += 1;
        self.check()
    }

    /// Reports a failure in a call that could not.
    pub(crate) fn check(&mut self) -> Result {
        self.failure.take().map_or(Ok(()), Err)
    }

    fn note(&mut self, result: Result) {
        self.failure = self.failure.take().or(result.err());
    }
}

impl fmt::Debug for Tick {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Tick")
            .field("count", &self.count())
            .field("events", &self.events())
            .finish_non_exhaustive()
    }
}
