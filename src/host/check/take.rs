//! One of the two plays of a check.

use crate::base::{Context, Error, Result, bail};
use crate::canvas::sketch::Drawing;
use crate::game::{Game, Replay, Tick};
use crate::host::{Config, Session, Studio, caught};

#[derive(Debug, PartialEq)]
pub(crate) enum Report {
    Drawn(Drawing),
    Ended,
    /// The game has read a surface, so it must start again with a GPU.
    NeedsGpu,
}

pub(crate) struct Take<G> {
    studio: Studio,
    /// `None` if the game could not start without a GPU.
    session: Option<Session<G>>,
    length: u64,
}

impl<G: Game> Take<G> {
    /// Plays the config's `--replay`, for its `--ticks` if it has any.
    pub fn start(config: &Config, has_gpu: bool, new: impl FnOnce(&mut Tick) -> Result<G>) -> Result<Self> {
        let replay = config.flags.replay.as_deref().map(Replay::load).transpose()?.unwrap_or_default();
        let (length, studio) = (config.flags.ticks.unwrap_or(replay.length), Studio::new(has_gpu));
        if length == 0 {
            bail!("the replay has no ticks to check");
        }
        let started = guarded("as it started", || studio.start(config, replay, new));
        let session = if studio.lacked_gpu() { None } else { Some(started?) };
        Ok(Self { studio, session, length })
    }

    pub fn next_tick(&mut self) -> Result<Report> {
        let Some(session) = &mut self.session else { return Ok(Report::NeedsGpu) };
        let (tick, length) = (session.tick.count(), session.replay_length());
        let has_quit = session.tick.quitting && tick > 0;
        if has_quit && tick < length {
            bail!("the game abandons the replay: it quits at tick {}, and the replay has {length}", tick - 1);
        }
        let report = if has_quit || tick == self.length {
            guarded("as it exited", || session.exit()).map(|()| Report::Ended)
        } else {
            guarded(format_args!("at tick {tick}"), || {
                session.update()?;
                Ok(Report::Drawn(self.studio.draw(session)))
            })
        };
        if self.studio.lacked_gpu() { Ok(Report::NeedsGpu) } else { report }
    }
}

fn guarded<T>(when: impl std::fmt::Display, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let worked =
        caught(work).map_err(|panic| Error::new(format_args!("the game panicked {when}: {panic}")))?;
    worked.context(|| format!("the game failed {when}"))
}
