//! What the picture remembers of earlier ticks: where things were, and what has just broken.

use keyblit::Vec2;

use super::court::{Court, Event};

/// How long an event stays in the picture, in ticks.
pub const LIFE: u64 = 32;

pub struct Effects {
    /// The ball's centre in this tick and those before it.
    pub trail: [Vec2; 5],
    /// The bat's centre in this tick and the one before.
    pub bat_x: [f32; 2],
    /// Each with the court's tick at which it happened.
    pub recent: Vec<(u64, Event)>,
}

impl Effects {
    pub fn new(court: &Court) -> Self {
        Self { trail: [court.ball; 5], bat_x: [court.bat_x; 2], recent: Vec::new() }
    }

    pub fn follow(&mut self, court: &Court) {
        self.bat_x = [court.bat_x, self.bat_x[0]];
        self.trail.rotate_right(1);
        self.trail[0] = court.ball;
        if court.events.iter().any(|event| matches!(event, Event::Miss | Event::Cleared)) {
            self.trail.fill(court.ball);
        }
        self.recent.retain(|&(tick, _)| court.ticks - tick < LIFE);
        self.recent.extend(court.events.iter().map(|&event| (court.ticks, event)));
    }
}
