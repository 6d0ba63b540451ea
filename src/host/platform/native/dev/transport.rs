//! Moves a game through its play: pausing, stepping, seeking, looping and filming. It knows no window,
//! and no clock.

use std::path::PathBuf;

use super::bookmark::Bookmark;
use super::command::Command;
use super::deck::{Deck, Session, guarded};
use super::export::{Camera, free_path};
use super::mode::{MAX_SPEED, Mode, NORMAL_SPEED};
use crate::base::files::shown;
use crate::base::{Error, Result, say};

pub(super) struct Transport<'a> {
    pub deck: Deck<'a>,
    pub mode: Mode,
    /// The tick that the game is being brought to, in silence and as fast as it can go.
    pub target: Option<u64>,
    /// Why the game cannot go on from here.
    pub failure: Option<String>,
    /// What has just been done, for the window to show.
    pub notice: Option<String>,
    /// Where replays and GIFs are saved.
    pub folder: PathBuf,
    /// The tick that a failure kept the game from. The next build tries for it again.
    unreached: Option<u64>,
    filming: Option<Filming>,
    /// The time towards the next tick, in the unit of the speed.
    owed: u32,
}

/// A GIF of the ticks from `first` to the target.
struct Filming {
    camera: Camera,
    path: PathBuf,
    first: u64,
    /// Where the developer was.
    back_to: u64,
}

impl<'a> Transport<'a> {
    pub fn new(deck: Deck<'a>, tick: Option<u64>, mode: Mode) -> Self {
        Self {
            target: Some(tick.unwrap_or(u64::MAX).min(deck.tape.length)),
            deck,
            mode,
            failure: None,
            notice: None,
            folder: PathBuf::new(),
            unreached: None,
            filming: None,
            owed: 0,
        }
    }

    /// The tick that the developer is at, though the game may still be on its way there.
    pub fn tick(&self, session: &Session) -> u64 {
        let back_to = self.filming.as_ref().map(|filming| filming.back_to);
        back_to.or(self.target).unwrap_or(session.tick.count())
    }

    /// All but the window's part.
    pub fn bookmark(&self, session: &Session) -> Bookmark {
        let tick = self.unreached.unwrap_or(self.tick(session));
        Bookmark {
            tick: (!self.is_players_turn(session)).then_some(tick),
            mode: self.mode,
            is_filming: self.is_filming(),
            window: None,
        }
    }

    pub fn is_filming(&self) -> bool {
        self.filming.is_some()
    }

    /// Whether only a new game can reach the target.
    pub fn must_go_back(&self, session: &Session) -> bool {
        self.target.is_some_and(|target| self.deck.is_spoilt || session.tick.count() > target)
    }

    /// Whether ticks follow the clock.
    pub fn is_playing(&self) -> bool {
        !self.mode.is_paused && self.target.is_none()
    }

    /// Whether the next tick takes its input from the player.
    pub fn is_players_turn(&self, session: &Session) -> bool {
        let is_at_end = session.tick.count() == self.deck.tape.length;
        is_at_end && self.is_playing() && !self.mode.is_open && self.mode.stretch().is_none()
    }

    pub fn obey(&mut self, session: &Session, command: Command) -> Result {
        let tick = self.tick(session);
        match command {
            Command::Open => (self.mode.is_open, self.mode.is_paused) = (true, true),
            Command::Close | Command::PlayOrPause if self.target.is_some() => self.interrupt(session),
            Command::Close => {
                self.mode.is_open = false;
                self.play();
            }
            Command::PlayOrPause if self.mode.is_paused => self.play(),
            Command::PlayOrPause => self.mode.is_paused = true,
            Command::Step(ticks) => self.go_to(tick.saturating_add_signed(ticks)),
            Command::GoTo(tick) => self.go_to(tick),
            Command::GoToEnd => self.go_to(self.deck.tape.length),
            Command::Slower => self.mode.speed = (self.mode.speed / 2).max(1),
            Command::Faster => self.mode.speed = (self.mode.speed * 2).min(MAX_SPEED),
            Command::MarkLoop => match (self.mode.loop_start, self.mode.loop_end) {
                (None, _) => self.mode.loop_start = Some(tick),
                (Some(start), None) => self.set_loop(start, tick),
                (Some(_), Some(_)) => self.set_loop(tick, tick),
            },
            Command::SetLoop(from, to) => self.set_loop(from, to),
            Command::TakeOver => self.take_over(session)?,
            Command::SaveReplay => {
                let path = free_path(&self.folder, "replay");
                // A replay of a failure must hold the tick that fails.
                let length = (tick + u64::from(self.failure.is_some())).min(self.deck.tape.length);
                self.tell(self.deck.up_to(length).save(&path).map(|()| path));
            }
            Command::SaveGif => self.start_filming(session),
            Command::MovePanel => self.mode.is_at_top = !self.mode.is_at_top,
        }
        Ok(())
    }

    /// How many ticks to play at the present speed, for `due` of the clock's.
    pub fn ticks_for(&mut self, due: u32) -> u32 {
        let owed = self.owed + due * self.mode.speed;
        self.owed = owed % NORMAL_SPEED;
        owed / NORMAL_SPEED
    }

    /// How far the game is towards its next tick, if the clock is `fraction` towards its own.
    pub fn fraction(&self, fraction: f32) -> f32 {
        let owed = self.owed as f32 + fraction * self.mode.speed as f32;
        if self.is_playing() { (owed / NORMAL_SPEED as f32).min(1.0) } else { 1.0 }
    }

    /// Plays one tick by the clock.
    pub fn play_tick(&mut self, session: &mut Session) {
        let (count, length) = (session.tick.count(), self.deck.tape.length);
        if let Some((start, _)) = self.mode.stretch().filter(|&(_, end)| count >= end) {
            self.target = Some(start);
        } else if self.deck.is_spoilt {
            self.target = Some(count);
        } else if let Err(error) = self.deck.step(session, self.is_players_turn(session)) {
            self.stop(count, &error);
        } else if count + 1 == length && self.mode.is_open && self.mode.stretch().is_none() {
            // Whoever watches a play to its end does not want the game to go on without a player.
            self.mode.is_paused = true;
        }
    }

    /// Brings the game towards the target, until it is there or `has_time` says no.
    /// A game that can be made only once stays where it is, if it must go back.
    pub fn work(&mut self, session: &mut Session, mut has_time: impl FnMut() -> bool) -> Result {
        while let Some(target) = self.target {
            if self.must_go_back(session) {
                if !self.deck.maker.can_repeat {
                    break;
                }
                self.deck.restart(session)?;
            }
            let count = session.tick.count();
            if let Some(filming) = self.filming.as_mut().filter(|filming| count >= filming.first)
                && let Err(error) = guarded(|| filming.camera.shoot(session, count == target))
            {
                self.deck.is_spoilt = true;
                self.stop(count, &error.context(format_args!("Tick {count} cannot be filmed")));
            } else if count == target {
                self.arrive();
            } else {
                session.tick.mixer.set_skipping(true);
                let stepped = self.deck.step(session, false);
                session.tick.mixer.set_skipping(false);
                if let Err(error) = stepped {
                    self.stop(count, &error);
                }
            }
            if !has_time() {
                break;
            }
        }
        Ok(())
    }

    /// Opens the timeline at `tick`, past which the game cannot go.
    pub fn stop(&mut self, tick: u64, error: &Error) {
        say!("{error}");
        let wanted = self.filming.take().map(|filming| filming.back_to).or(self.target);
        self.unreached = self.unreached.or(wanted);
        // A new program would know nothing of the failure, and run into it again.
        self.target = self.deck.maker.can_repeat.then_some(tick);
        self.failure = Some(error.to_string());
        (self.mode.is_open, self.mode.is_paused) = (true, true);
    }

    fn play(&mut self) {
        (self.mode.is_paused, self.failure, self.unreached) = (false, None, None);
    }

    fn go_to(&mut self, tick: u64) {
        (self.target, self.mode.is_paused) = (Some(tick), true);
        (self.filming, self.failure, self.unreached) = (None, None, None);
    }

    /// Stays wherever the game has got to.
    fn interrupt(&mut self, session: &Session) {
        self.go_to(session.tick.count());
    }

    /// A loop of no ticks is none.
    fn set_loop(&mut self, from: u64, to: u64) {
        let ends = (from != to).then_some((from.min(to), from.max(to)));
        (self.mode.loop_start, self.mode.loop_end) = ends.unzip();
    }

    fn take_over(&mut self, session: &Session) -> Result {
        let tick = self.tick(session).min(self.deck.tape.length);
        self.go_to(tick);
        self.set_loop(tick, tick);
        (self.mode.is_open, self.mode.is_paused) = (false, false);
        self.deck.tape = self.deck.up_to(tick);
        self.deck.record(&session.devices)
    }

    fn start_filming(&mut self, session: &Session) {
        let (path, back_to) = (free_path(&self.folder, "gif"), self.tick(session));
        let (first, last) = self.mode.stretch().unwrap_or((0, back_to));
        match Camera::new(&path) {
            Ok(camera) => {
                self.go_to(last);
                self.deck.is_spoilt |= session.tick.count() > first;
                self.filming = Some(Filming { camera, path, first, back_to });
            }
            Err(error) => self.tell(Err(error)),
        }
    }

    fn arrive(&mut self) {
        self.target = None;
        if let Some(Filming { camera, path, back_to, .. }) = self.filming.take() {
            self.target = Some(back_to);
            self.tell(camera.finish().map(|()| path));
        }
    }

    fn tell(&mut self, saved: Result<PathBuf>) {
        let notice = saved.map_or_else(|error| error.to_string(), |path| format!("Saved {}", shown(&path)));
        say!("{notice}");
        self.notice = Some(notice);
    }
}
