//! Runs a game in a window on Linux, Windows or macOS.

mod at_exit;
mod display;
mod menu_keys;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::cell::RefCell;
use std::rc::Rc;

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowId;

use self::at_exit::at_exit;
use self::menu_keys::MenuKeys;
use super::crash::CrashReplay;
use super::rush::rush;
use crate::base::{Context, Result};
use crate::game::{Devices, Game, SaveFolder, Tick};
use crate::host::window::{Alone, Director, Live, Shell};
use crate::host::{Config, Play, Start};

pub(super) fn run<G: Game>(config: Config, new: impl FnOnce(&mut Tick) -> Result<G>) -> Result {
    let start = Start::new(&config, &Devices::new(), true)?;
    if !config.crash_replay {
        return drive(Alone, |event_loop, _| open(event_loop, &config, start, new));
    }

    let folder = SaveFolder::named(&config.save_folder).into_path();
    let crash = CrashReplay::new(&start.devices, folder, start.replay.length);
    let (devices, beginning) = (start.devices.clone(), start.beginning());
    // Not before: a window or a GPU that fails to open leaves no play to keep.
    let new = move |tick: &mut Tick| {
        *devices.journal() = Some(beginning);
        new(tick)
    };
    crash.watch(|| {
        drive(Alone, |event_loop, _| {
            let (mut live, crash) = (open(event_loop, &config, start, new)?, crash.clone());
            live.play.after_tick = Some(Box::new(move || crash.make_room()));
            Ok(live)
        })
    })
}

/// Runs the event loop for the window that `open` makes.
pub(super) fn drive<G: Game, D: Director<G>>(
    director: D,
    open: impl FnOnce(&ActiveEventLoop, &mut D) -> Result<Live<G>>,
) -> Result {
    let mut app = App {
        open: Some(open),
        director,
        live: Rc::default(),
        menu_keys: MenuKeys::default(),
        result: Ok(()),
    };
    let ran = display::connect()?.run_app(&mut app);
    app.result.and(ran.context(|| "lost the connection to the display"))
}

fn open<G: Game>(
    event_loop: &ActiveEventLoop,
    config: &Config,
    start: Start,
    new: impl FnOnce(&mut Tick) -> Result<G>,
) -> Result<Live<G>> {
    let shell = Shell::new(event_loop, config, &start.tick.screen)?;
    start.devices.graphics().open_window(event_loop.owned_display_handle(), shell.window.clone())?;
    let mut play = Play::new(start.construct(new)?, config)?;
    rush(&mut play)?;
    Ok(Live::new(shell, play, config))
}

struct App<G: Game, D, F> {
    /// A window can be made only once the event loop runs.
    open: Option<F>,
    director: D,
    /// Shared with the hook that runs if the display is lost.
    live: Rc<RefCell<Option<Live<G>>>>,
    menu_keys: MenuKeys,
    result: Result,
}

impl<G: Game, D, F> App<G, D, F> {
    fn with_live(&mut self, event_loop: &ActiveEventLoop, act: impl FnOnce(&mut Live<G>, &mut D) -> Result) {
        let mut live = self.live.borrow_mut();
        let Some(live) = live.as_mut().filter(|_| !event_loop.exiting()) else { return };
        self.result = act(live, &mut self.director);
        if self.result.is_err() || live.is_over() || live.play.is_interrupted() {
            event_loop.exit();
        }
    }

    fn keep(&mut self, live: Live<G>) {
        self.live.replace(Some(live));
        let shared = Rc::downgrade(&self.live);
        at_exit(move || {
            // It is borrowed if the game itself ends the program, in the middle of an update.
            if let Some(live) = shared.upgrade()
                && let Ok(mut live) = live.try_borrow_mut()
                && let Some(live) = live.as_mut()
            {
                live.play.abandon();
            }
        });
    }
}

impl<G: Game, D: Director<G>, F> ApplicationHandler for App<G, D, F>
where
    F: FnOnce(&ActiveEventLoop, &mut D) -> Result<Live<G>>,
{
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(open) = self.open.take() else { return };
        match open(event_loop, &mut self.director) {
            Ok(live) => self.keep(live),
            Err(error) => {
                self.result = Err(error);
                event_loop.exit();
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(event) = self.menu_keys.filter(event_loop, event) {
            self.with_live(event_loop, |live, director| director.handle(live, &event));
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let Some(live) = self.live.borrow_mut().as_mut() {
            live.handle_device(&event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.with_live(event_loop, |live, director| {
            live.idle(director).map(|flow| event_loop.set_control_flow(flow))
        });
    }

    /// Not after `run_app`, which on macOS never returns from a log-off or the Dock's Quit.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(mut live) = self.live.take().filter(|_| self.result.is_ok()) {
            self.result = live.finish();
        }
    }
}
