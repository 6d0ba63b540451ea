//! A session with what the flags ask of it: a limit, a GIF, a screenshot and statistics.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use super::Session;
use super::flags::Flags;
use super::progress::Progress;
use crate::base::{Context, Result};
use crate::game::Game;

pub(super) struct Play<G> {
    pub session: Session<G>,
    /// The frames shown in a window.
    pub shown_frames: u64,
    flags: Flags,
    #[cfg(feature = "gif")]
    gif: Option<super::gif::GifWriter>,
}

impl<G: Game> Play<G> {
    pub fn new(session: Session<G>, flags: &Flags) -> Result<Self> {
        let mut play = Self {
            session,
            shown_frames: 0,
            flags: flags.clone(),
            #[cfg(feature = "gif")]
            gif: None,
        };
        play.film()?;
        Ok(play)
    }

    pub fn is_over(&self) -> bool {
        let tick = &self.session.tick;
        tick.quitting || self.flags.ticks.is_some_and(|limit| tick.count() >= limit)
    }

    pub fn update(&mut self) -> Result {
        self.session.update()?;
        self.film()
    }

    /// Runs at full speed until `count` ticks are done, or the game is over.
    pub fn rush_to(&mut self, count: u64) -> Result {
        let mut progress = Progress::on_terminal(count);
        while self.session.tick.count() < count && !self.is_over() {
            self.update()?;
            progress.show(self.session.tick.count());
        }
        Ok(())
    }

    /// Writes what was asked for, and lets the game save even if that fails.
    pub fn finish(&mut self, present_mode: Option<String>) -> Result {
        let reported = self.report(present_mode);
        reported.and(self.session.exit())
    }

    fn report(&mut self, present_mode: Option<String>) -> Result {
        #[cfg(feature = "gif")]
        if let Some(gif) = self.gif.take() {
            gif.finish(&self.session.picture()?, self.session.tick.time())?;
        }
        if let Some(path) = &self.flags.screenshot {
            self.session.picture()?.save(path)?;
        }
        if self.flags.stats {
            // Painting that is still waiting belongs to earlier ticks, not to this frame.
            self.session.tick.graphics.submit()?;
            let (stats, ticks) = (self.session.draw(1.0, |_| {})?, self.session.tick.count());
            let frames = if present_mode.is_some() { self.shown_frames } else { 1 };
            let counts = format!("draw_calls={} quads={}", stats.draw_calls, stats.quads);
            let mode = present_mode.map(|mode| format!(" present_mode={mode}")).unwrap_or_default();
            writeln!(std::io::stdout(), "ticks={ticks} frames={frames} {counts}{mode}")?;
        }
        Ok(())
    }

    #[cfg(feature = "gif")]
    fn film(&mut self) -> Result {
        let Some(path) = &self.flags.gif else { return Ok(()) };
        let time = self.session.tick.time();
        if self.gif.as_ref().is_some_and(|gif| !gif.wants_frame(time)) {
            return Ok(());
        }
        let picture = self.session.picture()?;
        match &mut self.gif {
            Some(gif) => gif.add(&picture, time)?,
            None => self.gif = Some(super::gif::GifWriter::create(path, picture)?),
        }
        Ok(())
    }

    #[cfg(not(feature = "gif"))]
    fn film(&mut self) -> Result {
        if self.flags.gif.is_some() {
            crate::base::bail!("--gif needs keyblit's `gif` feature, which this game was built without");
        }
        Ok(())
    }
}

/// Refuses a file that cannot be written before the play, rather than after it.
pub(super) fn check_outputs(flags: &Flags) -> Result {
    let check = |path: &Path| {
        let existed = path.symlink_metadata().is_ok();
        File::options().append(true).create(true).open(path)?;
        if existed { Ok(()) } else { std::fs::remove_file(path) }
    };
    for path in [&flags.screenshot, &flags.gif].into_iter().flatten() {
        let advice = "give a file in a folder that exists and that you can write to";
        check(path).context(|| format!("cannot write {} ({advice})", path.display()))?;
    }
    Ok(())
}
