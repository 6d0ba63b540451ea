//! A play that nobody sees or hears, whose frames are only summed up.

use super::{Config, Session, Start};
use crate::base::Result;
use crate::canvas::sketch::{Drawing, Sketch};
use crate::game::{Devices, Game, Replay, Tick};
use crate::gpu::StandIn;

/// Where a rehearsal's surfaces are painted.
pub(crate) struct Studio {
    devices: Devices,
    /// For the frames, if the devices have a real GPU. If not, their stand-in takes those too.
    sketch: Option<Sketch>,
}

impl Studio {
    /// Only a game that reads a surface needs a GPU. What it paints there is in no fingerprint.
    pub fn new(has_gpu: bool) -> Self {
        let devices = Devices::new();
        devices.graphics().stand_in = (!has_gpu).then(|| Box::new(StandIn::new()));
        Self { devices, sketch: has_gpu.then(Sketch::new) }
    }

    /// Whether the play is void, because the game has asked for pixels and got none.
    pub fn lacked_gpu(&self) -> bool {
        self.devices.graphics().stand_in.as_ref().is_some_and(|stand_in| stand_in.was_read)
    }

    pub fn start<G: Game>(
        &self,
        config: &Config,
        replay: Replay,
        new: impl FnOnce(&mut Tick) -> Result<G>,
    ) -> Result<Session<G>> {
        let mut session = Start::from_replay(config, &self.devices, replay)?.construct(new)?;
        session.tick.check()?;
        Ok(session)
    }

    pub fn draw<G: Game>(&mut self, session: &Session<G>) -> Drawing {
        let mut graphics = self.devices.graphics();
        let sketch = self.sketch.as_mut().or(graphics.stand_in.as_mut().map(|stand_in| &mut stand_in.sketch));
        let drawn =
            sketch.map(|sketch| sketch.frame(session.frame_setup(1.0), |canvas| session.game.draw(canvas)));
        drawn.unwrap_or_default()
    }
}
