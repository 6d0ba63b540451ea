use std::fmt;
use std::path::Path;

use glam::Vec2;

use super::{FrameStats, Golden};
use crate::art::Image;
use crate::base::Result;
use crate::game::{Devices, Event, Game, Input, Store, Tick, TouchPhase};
use crate::host::{Config, Session, Start};

/// Runs a game tick by tick in a test. Saved data stays in memory, the seed is 0 unless the
/// [`Config`] has one, and the GPU opens only when pixels are needed.
///
/// Input waits for the next tick, which only [`step`](Self::step) runs.
///
/// ```
/// use keyblit::testing::Harness;
/// use keyblit::{Canvas, Color, Config, Game, Key, Tick};
///
/// struct Dot(f32);
///
/// impl Game for Dot {
///     fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
///         self.0 += tick.axis(Key::Left, Key::Right);
///         Ok(())
///     }
///
///     fn draw(&self, canvas: &mut Canvas) {
///         canvas.pixel((self.0, 0.0), Color::RED);
///     }
/// }
///
/// let mut dot = Harness::new(Config::new("Dot", 64, 1), |_| Ok(Dot(0.0)))?;
/// dot.hold(Key::Right).step(30);
/// assert_eq!(dot.game().0, 30.0);
/// assert_eq!(dot.picture().pixel((30, 0)), Some(Color::RED));
/// # Ok::<(), keyblit::Error>(())
/// ```
pub struct Harness<G> {
    pub(super) session: Session<G>,
    pub(super) clipboard: String,
    config: Config,
}

impl<G: Game> Harness<G> {
    /// Makes the game, and runs no tick. Of the config's flags, `--seed`, `--replay` and `--record` apply.
    pub fn new(config: Config, new: impl FnOnce(&mut Tick) -> Result<G>) -> Result<Self> {
        Ok(Self {
            session: construct(Start::new(&config, &Devices::new(), false)?, new)?,
            clipboard: String::new(),
            config,
        })
    }

    /// Makes the game from a replay's seed and saved data, and plays the replay to its end.
    pub fn replay(
        config: Config,
        new: impl FnOnce(&mut Tick) -> Result<G>,
        path: impl AsRef<Path>,
    ) -> Result<Self> {
        let mut harness = Self::start_replay(config, new, path)?;
        harness.finish_replay()?;
        Ok(harness)
    }

    /// Like [`replay`](Self::replay), but runs no tick. Each [`step`](Self::step) plays more of the replay,
    /// so a test can stop on the way.
    ///
    /// ```no_run
    /// # use keyblit::{Config, Game, Result, Tick, testing::Harness};
    /// # fn test<G: Game>(config: Config, new: fn(&mut Tick) -> Result<G>) -> Result {
    /// let mut game = Harness::start_replay(config, new, "tests/replays/level-1.replay")?;
    /// game.step(600).assert_golden("tests/golden/boss.png");
    /// game.finish_replay()?.assert_golden("tests/golden/victory.png");
    /// # Ok(())
    /// # }
    /// ```
    pub fn start_replay(
        mut config: Config,
        new: impl FnOnce(&mut Tick) -> Result<G>,
        path: impl AsRef<Path>,
    ) -> Result<Self> {
        config.flags.replay = Some(path.as_ref().to_owned());
        Self::new(config, new)
    }

    /// Runs the ticks that are left of the replay, if any are.
    pub fn finish_replay(&mut self) -> Result<&mut Self> {
        self.try_step(self.session.replay_length().saturating_sub(self.session.tick.count()))
    }

    /// Exits the game and makes it anew, keeping only its saved data.
    pub fn restart(&mut self, new: impl FnOnce(&mut Tick) -> Result<G>) -> Result<&mut Self> {
        self.session.exit()?;
        self.config.flags.replay = None;
        let start = Start::new(&self.config, &Devices::new(), false)?;
        *start.devices.store() = Store::in_memory(self.session.devices.store().contents());
        self.session = construct(start, new)?;
        Ok(self)
    }

    /// Presses a key or button, until it is released.
    pub fn hold(&mut self, input: impl Into<Input>) -> &mut Self {
        self.send(Event::Down(input.into()))
    }

    /// Lets go of a key or button.
    pub fn release(&mut self, input: impl Into<Input>) -> &mut Self {
        self.send(Event::Up(input.into()))
    }

    /// Presses and releases a key or button, both before the next tick.
    pub fn tap(&mut self, input: impl Into<Input>) -> &mut Self {
        let input = input.into();
        self.hold(input).release(input)
    }

    /// Moves the pointer to a logical position.
    pub fn point_at(&mut self, position: impl Into<Vec2>) -> &mut Self {
        self.send(Event::Pointer(position.into()))
    }

    /// Puts the numbered finger on the screen at a logical position, or slides it there.
    pub fn touch(&mut self, finger: u8, position: impl Into<Vec2>) -> &mut Self {
        let phase = if self.finger_position(finger).is_some() { TouchPhase::Move } else { TouchPhase::Down };
        self.send(Event::Touch(finger, phase, position.into()))
    }

    /// Takes the numbered finger off the screen, if it is on it.
    pub fn lift(&mut self, finger: u8) -> &mut Self {
        match self.finger_position(finger) {
            Some(position) => self.send(Event::Touch(finger, TouchPhase::Up, position)),
            None => self,
        }
    }

    /// Touches the screen with the lowest free finger and lifts it, both before the next tick.
    pub fn tap_at(&mut self, position: impl Into<Vec2>) -> &mut Self {
        match (0..=u8::MAX).find(|&finger| self.finger_position(finger).is_none()) {
            Some(finger) => self.touch(finger, position).lift(finger),
            None => self,
        }
    }

    /// Where a finger is once the waiting input has arrived.
    fn finger_position(&self, finger: u8) -> Option<Vec2> {
        let tick = &self.session.tick;
        for &event in tick.pending.iter().rev() {
            match event {
                Event::Touch(number, phase, position) if number == finger => {
                    return (!phase.is_last()).then_some(position);
                }
                Event::Focus(false) if tick.focused() => return None,
                _ => {}
            }
        }
        tick.touches().iter().find(|touch| touch.finger() == finger).map(|touch| touch.position())
    }

    /// Types text, without pressing its keys.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.session.tick.pending.extend(text.chars().map(Event::Text));
        self
    }

    /// Sends any event, such as a turn of the wheel, a stick's position or a loss of focus.
    pub fn send(&mut self, event: Event) -> &mut Self {
        self.session.tick.pending.push(event);
        self
    }

    /// Runs this many ticks, or fewer if the game quits. Panics if an update fails.
    #[track_caller]
    pub fn step(&mut self, ticks: u64) -> &mut Self {
        if let Err(error) = self.try_step(ticks) {
            panic!("the game failed at tick {}: {error}", self.session.tick.count());
        }
        self
    }

    /// Like [`step`](Self::step), but returns an update's error.
    pub fn try_step(&mut self, ticks: u64) -> Result<&mut Self> {
        for _ in 0..ticks {
            if self.has_quit() {
                break;
            }
            self.serve_clipboard();
            self.session.update()?;
        }
        Ok(self)
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.session.game
    }

    /// The game, to set up a situation.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.session.game
    }

    /// The game's tick between updates, for its count, size, title, saved data and surfaces.
    pub fn tick(&mut self) -> &mut Tick {
        &mut self.session.tick
    }

    /// Whether the game has quit, or let its window be closed.
    pub fn has_quit(&self) -> bool {
        self.session.tick.quitting
    }

    /// Draws the game and reads the picture back. Panics if the GPU is missing or fails.
    #[track_caller]
    pub fn picture(&mut self) -> Image {
        match self.session.picture() {
            Ok(picture) => picture,
            Err(error) => panic!("cannot draw the game: {error}"),
        }
    }

    /// Panics unless the game's picture equals the [`Golden`] or the PNG at a path.
    #[track_caller]
    pub fn assert_golden(&mut self, golden: impl Into<Golden>) -> &mut Self {
        super::assert_golden(&self.picture(), golden);
        self
    }

    /// Draws one frame, waits for the GPU and says what it cost. No pixels are read back.
    pub fn draw(&mut self) -> Result<FrameStats> {
        FrameStats::measure(&mut self.session)
    }

    /// Destroys the GPU device, as a driver's reset would. The next tick reports
    /// [`surfaces_lost`](Tick::surfaces_lost). Panics if there is no GPU.
    #[track_caller]
    pub fn lose_device(&mut self) -> &mut Self {
        if let Err(error) = self.session.devices.graphics().destroy_device() {
            panic!("cannot lose the device: {error}");
        }
        self
    }
}

fn construct<G: Game>(mut start: Start, new: impl FnOnce(&mut Tick) -> Result<G>) -> Result<Session<G>> {
    start.tick.mixer.keep_history();
    let mut session = start.construct(new)?;
    session.tick.check()?;
    Ok(session)
}

impl<G> fmt::Debug for Harness<G> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Harness").field("tick", &self.session.tick).finish_non_exhaustive()
    }
}
