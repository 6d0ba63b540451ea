//! The recorded play, and the two things that can be done to a game: start it again, and play one tick.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use crate::audio::Speaker;
use crate::base::{Error, Result, bail, platform};
use crate::canvas::Canvas;
use crate::game::{Devices, Game, Recorder, Replay, Tick};
use crate::host::{self, Config, Start};

pub(super) type AnyGame = Box<dyn Game>;
type Make<'a> = Box<dyn FnMut(&mut Tick) -> Result<AnyGame> + 'a>;
pub(super) type Session = host::Session<AnyGame>;

/// The game's constructor.
pub(super) struct Maker<'a> {
    pub make: Make<'a>,
    pub can_repeat: bool,
}

pub(super) struct Deck<'a> {
    pub config: Config,
    /// The whole play, with the ticks that the game has yet to reach again.
    pub tape: Replay,
    /// The tape's file, which holds each tick before that is played.
    pub path: PathBuf,
    /// Whether the game has failed halfway through something, and must start again before it plays on.
    pub is_spoilt: bool,
    pub maker: Maker<'a>,
}

impl<'a> Deck<'a> {
    pub fn new(config: Config, mut tape: Replay, path: PathBuf, maker: Maker<'a>) -> Self {
        tape.seed = tape
            .seed
            .or(config.flags.seed)
            .or(config.seed)
            .or_else(|| Some(platform::random_number().into()));
        Self { config, tape, path, is_spoilt: false, maker }
    }

    /// The start of the play. Its saved data is the tape's, in memory.
    pub fn start(&self, devices: &Devices) -> Result<Start> {
        let beginning = Replay {
            seed: self.tape.seed,
            saved: self.tape.saved.clone(),
            ..Replay::default()
        };
        let start = Start::from_replay(&self.config, devices, beginning)?;
        start.keep_journal();
        Ok(start)
    }

    pub fn construct(&mut self, start: Start) -> Result<Session> {
        let mut session = start.construct(&mut self.maker.make)?;
        // It must hear of the loops that start on the way to a tick.
        session.speaker = Some(Speaker::new());
        session.tick.check()?;
        Ok(session)
    }

    /// Writes the tape's file afresh, and has new ticks added to it.
    pub fn record(&self, devices: &Devices) -> Result {
        // Windows replaces no file that is open.
        *devices.recorder() = None;
        *devices.recorder() = Some(Recorder::create(&self.path, &self.tape)?);
        Ok(())
    }

    /// Goes back to tick 0. The old game does not get to `exit`, since its ticks never happened.
    pub fn restart(&mut self, session: &mut Session) -> Result {
        // It goes first, since it may hold something of which there is only one.
        session.game = Box::new(Gone);
        session.devices.graphics().start_over();
        *session = self.construct(self.start(&session.devices)?)?;
        self.is_spoilt = false;

        // The window may still be as a later tick wanted it.
        session.tick.requests.title = true;
        session.tick.requests.pointer_visible.get_or_insert(true);
        Ok(())
    }

    /// Plays the tape's next tick, or at its end a new one. Only the player's own tick may end the game.
    pub fn step(&mut self, session: &mut Session, is_players: bool) -> Result {
        let count = session.tick.count();
        if !is_players {
            session.tick.pending.clear();
            session.tick.pending.extend(self.tape.events_at(count));
        }
        let updated = guarded(|| session.update());
        if let Some(journal) = &mut *session.devices.journal() {
            if journal.length > self.tape.length {
                self.tape.events.append(&mut journal.events);
                self.tape.length = journal.length;
            }
            journal.events.clear();
        }

        let quits = !is_players && std::mem::take(&mut session.tick.quitting) && count >= self.tape.resumed;
        self.is_spoilt = quits || updated.is_err();
        if let Err(error) = updated {
            return Err(error.context(format_args!("Tick {count} fails")));
        }
        if quits {
            bail!("Tick {count} ends the game");
        }
        Ok(())
    }

    /// The first `length` ticks of the tape.
    pub fn up_to(&self, length: u64) -> Replay {
        let mut part = self.tape.clone();
        part.events.retain(|&(tick, _)| tick < length);
        (part.length, part.resumed) = (length, part.resumed.min(length));
        part
    }
}

/// Turns a panic into an error. The panic's own message, with its line, has gone to the terminal.
pub(super) fn guarded<T>(act: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(act)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(Error::new(text.unwrap_or("a panic")))
    })
}

/// Stands in between two games.
struct Gone;

impl Game for Gone {
    fn update(&mut self, _: &mut Tick) -> Result {
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}
}
