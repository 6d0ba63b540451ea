//! What decides which ticks a window plays, and what it shows.

use std::time::Duration;

use winit::event::WindowEvent;

use super::Live;
use crate::base::Result;
use crate::game::Game;

/// The defaults are an ordinary play. It is a type parameter, so a game pays for no director but its own.
pub(in crate::host) trait Director<G: Game> {
    #[allow(dead_code, reason = "a build for browsers never names it")]
    fn handle(&mut self, live: &mut Live<G>, event: &WindowEvent) -> Result {
        live.handle(event)
    }

    /// `due` is how many ticks the clock asks for.
    fn run_ticks(&mut self, live: &mut Live<G>, due: u32) -> Result {
        for _ in 0..due {
            if live.play.is_over() || !live.play.session.is_ready() {
                break;
            }
            live.before_tick();
            live.play.update()?;
            live.after_tick();
        }
        Ok(())
    }

    /// Draws a frame `fraction` of the way to the next tick, and returns whether the window shows it.
    fn show(&mut self, live: &mut Live<G>, started: Duration, fraction: f32) -> Result<bool> {
        let repeats = live.draw_game(started, fraction)?;
        live.present(live.presentation(), None, repeats)
    }
}

#[allow(dead_code, reason = "a build for browsers has no director that needs these")]
impl<G: Game> Live<G> {
    /// Keeps the player's input from the game, until the next `hand_over`.
    pub fn take_controls(&mut self) {
        self.player_in_control = false;
    }

    /// Leaves the game's pointer where it is, until the mouse next moves.
    pub fn forget_mouse(&mut self) {
        self.shell.state.mouse = None;
    }

    pub fn close(&mut self) {
        self.closed = true;
    }
}

/// No director: the game plays by the clock.
pub(in crate::host) struct Alone;

impl<G: Game> Director<G> for Alone {}
