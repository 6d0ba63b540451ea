//! What the picture remembers of earlier ticks: where the bat was, and what has just happened.

use super::court::{Court, Event};

/// How long an event stays in the picture, in ticks.
pub const LIFE: u64 = 40;

pub struct Effects {
    /// The bat's centre in this tick and the one before.
    pub bat_x: [f32; 2],
    /// Each with its age in ticks, the oldest first.
    pub recent: Vec<(u64, Event)>,
}

impl Effects {
    pub fn new(court: &Court) -> Self {
        Self { bat_x: [court.bat_x; 2], recent: Vec::new() }
    }

    pub fn follow(&mut self, court: &Court) {
        self.bat_x = [court.bat_x, self.bat_x[0]];
        self.recent.retain_mut(|(age, _)| {
            *age += 1;
            *age < LIFE
        });
        for &event in &court.events {
            // Gifts' names all show over the bat, where there is room for one.
            if matches!(event, Event::Caught(_) | Event::Cleared) {
                self.recent.retain(|(_, earlier)| !matches!(earlier, Event::Caught(_)));
            }
            self.recent.push((0, event));
        }
    }

    /// The ticks since the latest event of a kind, or [`LIFE`] if that is longer ago.
    pub fn since(&self, is_wanted: impl Fn(&Event) -> bool) -> u64 {
        self.recent.iter().rfind(|(_, event)| is_wanted(event)).map_or(LIFE, |&(age, _)| age)
    }
}
