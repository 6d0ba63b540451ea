//! The stages of a game in a page, from opening the GPU to showing its last picture.

use std::time::Duration;

use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};

use crate::base::Result;
use crate::base::platform::{Instant, page};
use crate::game::{Game, Tick};
use crate::gpu::Outage;
use crate::host::window::{Alone, Live, Shell};
use crate::host::{Config, Play, Start};

/// The time between two looks at something that the browser has yet to do.
const LOOK_AGAIN: Duration = Duration::from_millis(4);

/// How long ticks are rushed before the page gets a turn.
const RUSH_SLICE: Duration = Duration::from_millis(50);

/// `F` makes the game. A `u32` counts the looks at a GPU that is not ready.
pub(super) enum Stage<G: Game, F> {
    Waiting(Start, F),
    Opening(Shell, Start, F, u32),
    Rushing(Shell, Play<G>),
    Playing(Live<G>),
    Ending(Live<G>, u32),
    /// With the count of lost devices at which its picture was drawn.
    Ended(Live<G>, u32),
}

impl<G: Game, F: FnOnce(&mut Tick) -> Result<G>> Stage<G, F> {
    pub fn handle(mut self, event: &WindowEvent) -> Result<Self> {
        match (&mut self, event) {
            (Self::Playing(live), _) => live.handle(event)?,
            (Self::Opening(shell, ..) | Self::Rushing(shell, _), &WindowEvent::Occluded(is_occluded)) => {
                shell.occluded(is_occluded);
            }
            (Self::Ending(live, _), &WindowEvent::Resized(size)) => live.shell.resized(size),
            (Self::Ended(live, drawn_at), WindowEvent::Resized(_) | WindowEvent::Occluded(false)) => {
                live.handle(event)?;
                // The game has ended well, whatever becomes of its picture.
                _ = show_again(live, drawn_at);
            }
            _ => {}
        }
        Ok(self)
    }

    /// Does what can be done now, and tells the event loop when to come back.
    pub fn idle(self, event_loop: &ActiveEventLoop, config: &Config) -> Result<Self> {
        event_loop.set_control_flow(ControlFlow::wait_duration(LOOK_AGAIN));
        Ok(match self {
            Self::Waiting(start, new) => {
                let shell = Shell::new(event_loop, config, &start.tick.screen)?;
                let display = event_loop.owned_display_handle();
                is_done(start.devices.graphics().open_window(display, shell.window.clone()), 0)?;
                Self::Opening(shell, start, new, 1)
            }
            Self::Opening(shell, start, new, looks) => {
                if !is_done(start.devices.graphics().open(), looks)? {
                    return Ok(Self::Opening(shell, start, new, looks + 1));
                }
                Self::Rushing(shell, Play::new(start.construct(new)?, config)?)
            }
            Self::Rushing(shell, mut play) => {
                rush_a_slice(&mut play)?;
                if play.is_rushing() {
                    return Ok(Self::Rushing(shell, play));
                }
                let mut live = Live::new(shell, play, config);
                if config.is_headless() {
                    return Ok(Self::Ending(live, 0));
                }
                // The canvas got the keyboard before anybody listened.
                live.handle(&WindowEvent::Focused(true))?;
                Self::Playing(live)
            }
            Self::Playing(mut live) => {
                let wait = live.idle(&mut Alone)?;
                if live.play.shown_frames == 1 {
                    page::set_state("running");
                }
                if live.is_over() {
                    return Ok(Self::Ending(live, 0));
                }
                event_loop.set_control_flow(wait);
                Self::Playing(live)
            }
            Self::Ending(mut live, looks) => {
                if !is_done(draw(&mut live).and_then(|()| present(&live)), looks)? {
                    return Ok(Self::Ending(live, looks + 1));
                }
                live.play.session.speaker = None;
                live.finish()?;
                page::set_state("ended");
                let drawn_at = live.play.session.devices.graphics().devices_lost();
                Self::Ended(live, drawn_at)
            }
            Self::Ended(..) => {
                event_loop.set_control_flow(ControlFlow::Wait);
                self
            }
        })
    }
}

/// An outage is no error, until it has lasted as long as a desktop would wait.
fn is_done(attempt: Result, looks: u32) -> Result<bool> {
    match attempt {
        Err(error) if Outage::caused(&error) && looks * LOOK_AGAIN < Outage::ATTEMPTS * Outage::PAUSE => {
            Ok(false)
        }
        attempt => attempt.map(|()| true),
    }
}

fn rush_a_slice<G: Game>(play: &mut Play<G>) -> Result {
    let started = Instant::now();
    while play.is_rushing() && play.session.is_ready() && started.elapsed() < RUSH_SLICE {
        play.rush_one_tick()?;
    }
    Ok(())
}

/// Draws what `--screenshot` would have written.
fn draw<G: Game>(live: &mut Live<G>) -> Result {
    live.play.session.draw(1.0, |_| {}).map(drop)
}

fn present<G: Game>(live: &Live<G>) -> Result {
    let session = &live.play.session;
    // The game's size follows the page no longer, as in a replay.
    let presentation = live.shell.presentation(&session.tick.screen, true);
    session.devices.graphics().present(presentation, None, || {}).map(drop)
}

/// `Game::exit` may have changed the game, so it is drawn again only if its picture is gone.
fn show_again<G: Game>(live: &mut Live<G>, drawn_at: &mut u32) -> Result {
    live.play.session.devices.graphics().open()?;
    let devices_lost = live.play.session.devices.graphics().devices_lost();
    if std::mem::replace(drawn_at, devices_lost) != devices_lost {
        draw(live)?;
    }
    present(live)
}
