//! A session with what the flags ask of it: a limit, a GIF, a screenshot and statistics.

use std::io::{ErrorKind, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::flags::Flags;
#[cfg(feature = "gif")]
use super::gif::Film;
use super::signals::Signals;
use super::{Config, Session};
use crate::audio::Speaker;
use crate::base::platform::CAN_WAIT;
use crate::base::{Context, Result, say};
use crate::game::Game;

/// However it ends, the game gets to save: by [`finish`](Self::finish), or else when this is dropped.
pub(super) struct Play<G: Game> {
    /// First, so that a signal ends the program without waiting for the GPU to close.
    signals: Option<Signals>,
    pub session: Session<G>,
    /// The frames shown in a window.
    pub shown_frames: u64,
    /// What the host does after each update that went well.
    pub after_tick: Option<Box<dyn FnMut()>>,
    flags: Flags,
    #[cfg(feature = "gif")]
    film: Option<Film>,
    has_exited: bool,
}

impl<G: Game> Play<G> {
    pub fn new(session: Session<G>, config: &Config) -> Result<Self> {
        let mut play = Self {
            // Not before the game's constructor, which may set handlers of its own.
            signals: config.signals.then(Signals::take).flatten(),
            session,
            shown_frames: 0,
            after_tick: None,
            flags: config.flags.clone(),
            #[cfg(feature = "gif")]
            film: config.flags.gif.clone().map(Film::new),
            has_exited: false,
        };
        play.session.speaker = (!config.is_headless()).then(Speaker::new);
        play.session.tick.check()?;
        play.film()?;
        Ok(play)
    }

    pub fn is_interrupted(&self) -> bool {
        self.signals.as_ref().is_some_and(Signals::has_come)
    }

    pub fn is_over(&self) -> bool {
        let tick = &self.session.tick;
        tick.quitting || self.flags.ticks.is_some_and(|limit| tick.count() >= limit) || self.is_interrupted()
    }

    pub fn update(&mut self) -> Result {
        self.session.update()?;
        self.after_tick.iter_mut().for_each(|act| act());
        self.film()
    }

    pub fn is_rushing(&self) -> bool {
        self.session.tick.count() < self.rushed_ticks() && !self.is_over()
    }

    pub fn rush_one_tick(&mut self) -> Result {
        self.session.tick.mixer.set_skipping(true);
        let updated = self.update();
        self.session.tick.mixer.set_skipping(false);
        updated
    }

    /// The ticks that wait for no clock: all of a headless play, or those that `--resume` repeats.
    pub fn rushed_ticks(&self) -> u64 {
        match self.flags {
            Flags { headless: true, ticks: Some(ticks), .. } => ticks,
            Flags { headless: true, .. } | Flags { resume: Some(_), .. } => self.session.replay_length(),
            _ => 0,
        }
    }

    /// Writes what was asked for, and lets the game save even if that fails.
    pub fn finish(&mut self, present_mode: Option<String>) -> Result {
        self.signals.iter_mut().for_each(Signals::note_last_tick);
        let results = [self.finish_film(), self.screenshot(), self.print_stats(present_mode), self.exit()];
        let mut errors = results.into_iter().filter_map(Result::err);
        // After a signal `run` does not return, so nobody else could tell the first.
        let first = if self.is_interrupted() { None } else { errors.next() };
        errors.for_each(|error| say!("{error}"));
        first.map_or(Ok(()), Err)
    }

    /// Keeps what can be kept of a play that has failed. It draws nothing, as the GPU may be the cause.
    pub fn abandon(&mut self) {
        self.signals.iter_mut().for_each(Signals::note_last_tick);
        // A panic has printed its message, and must not get out of a destructor.
        if let Ok(Err(error)) = catch_unwind(AssertUnwindSafe(|| self.exit())) {
            say!("{error}");
        }
        *self.session.devices.recorder() = None;
        #[cfg(feature = "gif")]
        if let Some(Err(error)) = self.film.take().filter(|_| CAN_WAIT).map(Film::finish) {
            say!("{error}");
        }
    }

    fn exit(&mut self) -> Result {
        if std::mem::replace(&mut self.has_exited, true) {
            Ok(())
        } else if self.session.update_failed {
            self.session.devices.store().flush()
        } else {
            self.session.exit()
        }
    }

    fn screenshot(&mut self) -> Result {
        // The test keeps the encoder out of a browser's build, whose host refuses the flag.
        let Some(path) = self.flags.screenshot.as_ref().filter(|_| CAN_WAIT) else { return Ok(()) };
        self.session.picture()?.save(path)
    }

    fn print_stats(&mut self, present_mode: Option<String>) -> Result {
        if self.flags.stats {
            // Painting that is still waiting belongs to earlier ticks, not to this frame.
            self.session.devices.graphics().submit()?;
            let (stats, ticks) = (self.session.draw(1.0, |_| {})?, self.session.tick.count());
            let frames = if present_mode.is_some() { self.shown_frames } else { 1 };
            let counts = format!("draw_calls={} quads={}", stats.draw_calls, stats.quads);
            let mode = present_mode.map(|mode| format!(" present_mode={mode}")).unwrap_or_default();
            // A reader that has had enough, such as `head`, is no failure.
            writeln!(std::io::stdout(), "ticks={ticks} frames={frames} {counts}{mode}")
                .or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
                .context(|| "cannot write to stdout")?;
        }
        Ok(())
    }
}

#[cfg(feature = "gif")]
impl<G: Game> Play<G> {
    fn film(&mut self) -> Result {
        let time = self.session.tick.time();
        if let Some(film) = self.film.as_mut().filter(|film| CAN_WAIT && film.wants_frame(time)) {
            film.add(self.session.picture()?, time);
        }
        Ok(())
    }

    fn finish_film(&mut self) -> Result {
        let Some(film) = self.film.as_mut().filter(|_| CAN_WAIT) else { return Ok(()) };
        film.add(self.session.picture()?, self.session.tick.time());
        self.film.take().map_or(Ok(()), Film::finish)
    }
}

/// The host has refused `--gif`.
#[cfg(not(feature = "gif"))]
impl<G: Game> Play<G> {
    fn film(&mut self) -> Result {
        Ok(())
    }

    fn finish_film(&mut self) -> Result {
        Ok(())
    }
}

impl<G: Game> Drop for Play<G> {
    fn drop(&mut self) {
        self.abandon();
    }
}
