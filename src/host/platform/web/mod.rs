//! Runs a game in a page. Nothing may wait here, so it gets on a step at a time.

mod stage;

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use self::stage::Stage;
use crate::base::platform::page;
use crate::base::{Result, bail};
use crate::game::{Devices, Game, Tick};
use crate::host::{Config, Start};

/// Never returns: winit leaves `main` by an exception, and the browser calls it back from then on.
pub(crate) fn run<G: Game>(config: Config, new: impl FnOnce(&mut Tick) -> Result<G>) -> Result {
    if config.flags.screenshot.is_some() || config.flags.gif.is_some() {
        bail!(
            "a browser makes no screenshot or GIF; use ?record=play.replay, and give that to the desktop game"
        );
    }
    if config.flags.check {
        bail!("a browser cannot run a game twice; give --check to the desktop game");
    }
    let start = Start::new(&config, &Devices::new(), !config.is_headless())?;
    let mut app = App { config, stage: Some(Stage::Waiting(start, new)) };
    Ok(EventLoop::new()?.run_app(&mut app)?)
}

struct App<G: Game, F> {
    config: Config,
    /// `None` once the game has failed, or the page was left.
    stage: Option<Stage<G, F>>,
}

impl<G: Game, F: FnOnce(&mut Tick) -> Result<G>> App<G, F> {
    /// Goes on to the stage that `step` returns. Dropping a stage lets its game save.
    fn advance(&mut self, step: impl FnOnce(Stage<G, F>, &Config) -> Result<Stage<G, F>>) {
        let next = self.stage.take().map(|stage| step(stage, &self.config));
        self.stage =
            next.and_then(|next| next.inspect_err(|error| page::fail(&format!("Error: {error}"))).ok());
    }
}

impl<G: Game, F: FnOnce(&mut Tick) -> Result<G>> ApplicationHandler for App<G, F> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.advance(|stage, _| stage.handle(&event));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let Some(Stage::Playing(live)) = &mut self.stage {
            live.handle_device(&event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        event_loop.set_control_flow(ControlFlow::Wait);
        self.advance(|stage, config| stage.idle(event_loop, config));
    }

    /// The browser keeps the page for its Back button, and may drop it without another word.
    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.stage = None;
    }

    /// The page is being closed or reloaded.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.stage = None;
    }
}
