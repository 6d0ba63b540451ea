//! A game and its tick, as windows, headless runs and tests all drive them.

use std::path::PathBuf;

use super::Config;
use crate::art::Image;
use crate::audio::Speaker;
use crate::base::{Result, platform, warn_aloud};
use crate::canvas::{Canvas, Figures};
use crate::game::{Devices, Event, Game, Recorder, Replay, SaveFolder, Store, Tick};
use crate::gpu::{self, FrameSetup};

/// All that a game starts from. It is made first, so that a bad replay is refused before a window opens.
pub(crate) struct Start {
    pub tick: Tick,
    pub devices: Devices,
    pub replay: Replay,
    record: Option<PathBuf>,
    resumes: bool,
}

impl Start {
    /// A `live` start is a player's: it has a fresh seed and the real saved data, unless it replays.
    pub fn new(config: &Config, devices: &Devices, live: bool) -> Result<Self> {
        let flags = &config.flags;
        let path = flags.replay.as_ref().or(flags.resume.as_ref());
        let mut replay = path.map(|path| Replay::load(path)).transpose()?.unwrap_or_default();
        if flags.resume.is_some() {
            replay.resumed = replay.length;
        }
        Ok(Self {
            record: flags.record.clone(),
            resumes: flags.resume.is_some(),
            ..Self::of(config, devices, replay, live && path.is_none())?
        })
    }

    /// A start that plays `replay`, whatever files the flags name.
    pub fn from_replay(config: &Config, devices: &Devices, replay: Replay) -> Result<Self> {
        Self::of(config, devices, replay, false)
    }

    fn of(config: &Config, devices: &Devices, mut replay: Replay, live: bool) -> Result<Self> {
        let seed = replay.seed.or(config.flags.seed).or(config.seed);
        let seed = *replay.seed.insert(seed.unwrap_or_else(|| if live { fresh_seed() } else { 0 }));
        let tick = Tick::new(config.screen()?, config.tick_rate, seed, devices.clone());
        *devices.store() = if live {
            Store::on_disk(SaveFolder::named(&config.save_folder))
        } else {
            Store::in_memory(replay.saved.clone())
        };
        Ok(Self { tick, devices: devices.clone(), replay, record: None, resumes: false })
    }

    /// Has the devices' journal hold all of the play that starts here.
    #[allow(dead_code, reason = "a build for browsers has no timeline")]
    pub fn keep_journal(&self) {
        *self.devices.journal() = Some(self.beginning());
    }

    /// The play before its first tick.
    pub fn beginning(&self) -> Replay {
        let Replay { seed, resumed, .. } = self.replay;
        Replay {
            seed,
            resumed,
            saved: self.devices.store().contents(),
            ..Replay::default()
        }
    }

    pub fn construct<G: Game>(self, new: impl FnOnce(&mut Tick) -> Result<G>) -> Result<Session<G>> {
        if let Some(path) = &self.record {
            // A resumed play is copied whole at once, since the recording may be replacing its file.
            let start = if self.resumes { &self.replay } else { &self.beginning() };
            *self.devices.recorder() = Some(Recorder::create(path, start)?);
        }
        let Self { mut tick, devices, replay, .. } = self;
        let game = new(&mut tick)?;
        Ok(Session { game, tick, devices, speaker: None, replay, update_failed: false })
    }
}

/// Short enough to type.
fn fresh_seed() -> u64 {
    platform::random_number().into()
}

pub(crate) struct Session<G> {
    pub game: G,
    pub tick: Tick,
    pub devices: Devices,
    /// `None` unless somebody listens.
    pub speaker: Option<Speaker>,
    /// Whether the game's last update returned an error or panicked, and may have left it half changed.
    pub update_failed: bool,
    replay: Replay,
}

impl<G: Game> Session<G> {
    pub fn replay_length(&self) -> u64 {
        self.replay.length
    }

    /// Whether the next update takes its input from a replay.
    pub fn is_replaying(&self) -> bool {
        self.tick.count() < self.replay.length
    }

    /// Whether the next update can run. In a browser it cannot until the reads that are due have arrived.
    pub fn is_ready(&self) -> bool {
        self.devices.graphics().await_reads(self.tick.count())
    }

    pub fn update(&mut self) -> Result {
        if self.is_replaying() {
            self.tick.pending.extend(self.replay.events_at(self.tick.count()));
        }
        self.hear_from_gpu()?;
        let tick = &mut self.tick;
        self.devices.record_tick(tick.count(), &tick.pending);
        tick.begin()?;
        // Set beforehand, so that it holds after a panic too.
        self.update_failed = true;
        let updated = self.game.update(tick);
        // A GPU that has gone is the machine's failure, though `tick.read` hands it to the game.
        self.update_failed = updated.as_ref().is_err_and(|error| !gpu::Outage::caused(error));
        updated?;
        // Whatever ended the play that is resumed must not end this one too.
        tick.quitting &= tick.count() >= self.replay.resumed;
        if tick.quitting && tick.count() + 1 < self.replay.length {
            let (count, length) = (tick.count(), self.replay.length);
            warn_aloud!("the game quit at tick {count}, but its replay goes on to tick {length}");
        }
        tick.end(self.speaker.as_mut())
    }

    /// Tells the coming tick of lost surfaces, and answers its reads.
    fn hear_from_gpu(&mut self) -> Result {
        let (count, pending) = (self.tick.count(), &mut self.tick.pending);
        let mut graphics = self.devices.graphics();
        graphics.await_reads(count);
        match (graphics.take_surfaces_lost(), pending.contains(&Event::SurfacesLost)) {
            (true, false) => pending.push(Event::SurfacesLost),
            // A replayed loss must be a real one, for the pixels to be the same.
            (false, true) => {
                graphics.destroy_device()?;
                graphics.take_surfaces_lost();
            }
            _ => {}
        }
        graphics.answer_reads(count, pending.contains(&Event::SurfacesLost))
    }

    /// Draws a frame `fraction` of the way from the tick before the last to the last, with `over` on top.
    pub fn draw(&mut self, fraction: f32, over: impl FnMut(&mut Canvas)) -> Result<gpu::FrameStats> {
        self.draw_with_figures(fraction, Figures::default(), over)
    }

    /// Like [`draw`](Self::draw), for a window, whose figures the game may show.
    pub fn draw_with_figures(
        &mut self,
        fraction: f32,
        figures: Figures,
        mut over: impl FnMut(&mut Canvas),
    ) -> Result<gpu::FrameStats> {
        self.devices.graphics().frame(self.frame_setup(fraction), |canvas| {
            canvas.figures = figures;
            self.game.draw(canvas);
            over(canvas);
        })
    }

    /// The game as screenshots, GIFs and goldens have it.
    pub fn picture(&mut self) -> Result<Image> {
        self.tick.check()?;
        for _ in 0..gpu::Outage::ATTEMPTS {
            self.draw(1.0, |_| {})?;
            let losses = self.devices.graphics().devices_lost();
            let picture = self.devices.graphics().picture()?;
            if self.devices.graphics().devices_lost() == losses {
                return Ok(picture);
            }
        }
        Err(crate::base::Error::new("the graphics device is lost whenever the picture is read"))
    }

    pub fn frame_setup(&self, fraction: f32) -> FrameSetup {
        let (size, density) = (self.tick.size(), self.tick.screen.density as f32);
        FrameSetup { size, density, fraction, time: self.tick.time() }
    }

    pub fn exit(&mut self) -> Result {
        let exited = self.game.exit(&mut self.tick);
        exited.and(self.tick.check()).and(self.devices.store().flush())
    }
}
