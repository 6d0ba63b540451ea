//! Runs a game in a window.

mod desktop;
mod display;
#[cfg(feature = "gamepad")]
mod gamepads;
mod input;
mod keyboard;
mod live;
mod overlay;
mod pacer;
#[cfg(any(test, feature = "gamepad"))]
mod pads;
mod shell;
mod state;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowId;

use self::live::Live;
use super::{Config, Start};
use crate::base::{Context, Result};
use crate::game::{Game, Tick};

pub(super) fn run<G: Game>(config: Config, start: Start, new: impl FnOnce(&mut Tick) -> Result<G>) -> Result {
    let mut app = App { waiting: Some((config, start, new)), live: None, result: Ok(()) };
    let ran = display::connect()?.run_app(&mut app);
    app.result.and(ran.context(|| "lost the connection to the display"))
}

struct App<G, F> {
    /// A window can be made only once the event loop runs.
    waiting: Option<(Config, Start, F)>,
    live: Option<Live<G>>,
    result: Result,
}

impl<G: Game, F> App<G, F> {
    fn with_live(&mut self, event_loop: &ActiveEventLoop, act: impl FnOnce(&mut Live<G>) -> Result) {
        let Some(live) = self.live.as_mut().filter(|_| !event_loop.exiting()) else { return };
        self.result = act(live);
        if self.result.is_err() || live.is_over() {
            event_loop.exit();
        }
    }
}

impl<G: Game, F: FnOnce(&mut Tick) -> Result<G>> ApplicationHandler for App<G, F> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((config, start, new)) = self.waiting.take() else { return };
        match Live::open(event_loop, &config, start, new) {
            Ok(live) => self.live = Some(live),
            Err(error) => {
                self.result = Err(error);
                event_loop.exit();
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.with_live(event_loop, |live| live.handle(&event));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.with_live(event_loop, |live| live.idle().map(|flow| event_loop.set_control_flow(flow)));
    }

    /// Not after `run_app`, which never returns from Cmd+Q on macOS.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(live) = self.live.take() {
            self.result = live.finish(std::mem::replace(&mut self.result, Ok(())));
        }
    }
}
