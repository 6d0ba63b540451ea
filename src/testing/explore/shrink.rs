//! Leaves out of a play all that its fault does not need.

use std::mem::discriminant;
use std::ops::Range;

use super::fault::{Fault, Stage};
use super::route::Route;
use super::subject::Subject;
use super::trial::{Plan, Player, Purpose};
use crate::game::{Event, Game, Input, Replay};

/// Shrinking takes at most as many ticks as the search was given, or this many if that is more.
const LEAST_BUDGET: u64 = 500_000;

/// What a start of the game counts as, in ticks. It often loads files.
const START_COST: u64 = 200;

/// Returns the shortest play that was found, and its fault. `None` if the play does not fail again.
pub(super) fn shrink<G: Game>(
    subject: &Subject<G>,
    fault: Fault,
    play: Replay,
    budget: u64,
) -> Option<(Fault, Replay)> {
    let left = budget.max(LEAST_BUDGET).saturating_add(play.length);
    let mut shrinker = Shrinker { player: Player::new(subject), fault, play: play.clone(), left };
    if !shrinker.attempt(play) {
        return None;
    }
    loop {
        let size = (shrinker.play.length, shrinker.play.events.len());
        shrinker.drop_controls();
        shrinker.drop_time();
        shrinker.drop_events();
        if size == (shrinker.play.length, shrinker.play.events.len()) {
            return Some((shrinker.fault, shrinker.play));
        }
    }
}

struct Shrinker<'a, G> {
    player: Player<'a, G>,
    fault: Fault,
    play: Replay,
    /// Of the budget.
    left: u64,
}

impl<G: Game> Shrinker<'_, G> {
    /// Takes a play, up to its fault, if that is the same one.
    fn attempt(&mut self, play: Replay) -> bool {
        let purpose = Purpose::Repeat { draws: self.fault.stage() == Stage::Draw };
        let outcome = self.player.play(&Plan { route: Route::whole(play), purpose });
        self.left = self.left.saturating_sub(START_COST + outcome.route.length);
        let Some(fault) = outcome.fault.filter(|fault| self.fault.is_like(fault)) else { return false };
        (self.fault, self.play) = (fault, outcome.route.to_replay());
        true
    }

    fn attempt_with(&mut self, events: Vec<(u64, Event)>, length: u64) -> bool {
        self.left > 0
            && self.attempt(Replay { events: without_idle_presses(events), length, ..Replay::default() })
    }

    /// Each key, button and other kind of event, all through the play.
    fn drop_controls(&mut self) {
        let mut controls: Vec<Event> = Vec::new();
        for &(_, event) in &self.play.events {
            if !controls.iter().any(|&known| is_same_control(known, event)) {
                controls.push(event);
            }
        }
        for control in controls {
            let others = self.play.events.iter().filter(|&&(_, event)| !is_same_control(control, event));
            self.attempt_with(others.copied().collect(), self.play.length);
        }
    }

    /// Stretches of ticks, from half of the play down to one.
    fn drop_time(&mut self) {
        for span in halvings(self.play.length) {
            let mut start = 0;
            while start + span <= self.play.length && self.left > 0 {
                let events = without_ticks(&self.play.events, start..start + span);
                if !self.attempt_with(events, self.play.length - span) {
                    start += span.div_ceil(2);
                }
            }
        }
    }

    /// Runs of events, from all of them down to one.
    fn drop_events(&mut self) {
        for count in halvings(2 * self.play.events.len() as u64).map(|count| count as usize) {
            let mut start = 0;
            while start < self.play.events.len() && self.left > 0 {
                let mut events = self.play.events.clone();
                events.drain(start..(start + count).min(events.len()));
                if !self.attempt_with(events, self.play.length) {
                    start += count;
                }
            }
        }
    }
}

/// Half of a number, half of that, and so on down to 1.
fn halvings(whole: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(whole.div_ceil(2).max(1)), |&last| (last > 1).then(|| last.div_ceil(2)))
}

fn input_of(event: Event) -> Option<Input> {
    match event {
        Event::Down(input) | Event::Up(input) => Some(input),
        _ => None,
    }
}

fn is_same_control(one: Event, other: Event) -> bool {
    input_of(one) == input_of(other)
        && (input_of(one).is_some() || discriminant(&one) == discriminant(&other))
}

/// Each control's last event among these ticks moves to the tick after them, so that what was held by then still is.
fn without_ticks(events: &[(u64, Event)], ticks: Range<u64>) -> Vec<(u64, Event)> {
    let [start, end] = [ticks.start, ticks.end].map(|edge| events.partition_point(|&(tick, _)| tick < edge));
    let mut lasts: Vec<(u64, Event)> = Vec::new();
    for &(_, event) in &events[start..end] {
        lasts.retain(|&(_, last)| !is_same_control(last, event));
        lasts.push((ticks.start, event));
    }
    let later = events[end..].iter().map(|&(tick, event)| (tick - (ticks.end - ticks.start), event));
    events[..start].iter().copied().chain(lasts).chain(later).collect()
}

/// Leaves out each press of what is down already, and each release of what is up.
fn without_idle_presses(mut events: Vec<(u64, Event)>) -> Vec<(u64, Event)> {
    let mut held: Vec<Input> = Vec::new();
    events.retain(|&(_, event)| {
        let before = held.len();
        match event {
            Event::Down(input) if !held.contains(&input) => held.push(input),
            Event::Up(input) => held.retain(|&other| other != input),
            Event::Focus(false) => held.clear(),
            Event::Pad(pad, false) => {
                held.retain(|input| !matches!(*input, Input::Pad(owner, _) if owner == pad))
            }
            _ => {}
        }
        input_of(event).is_none() || held.len() != before
    });
    events
}
