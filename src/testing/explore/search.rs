//! Spends a budget of ticks on trials.
//!
//! A plan depends only on the outcomes of the trials that lie a set number before it, and those are taken
//! in their order. So the result is the same however many threads play, and however fast.

use std::collections::VecDeque;

use super::archive::Archive;
use super::crew::Crew;
use super::fault::Fault;
use super::route::Route;
use super::subject::Subject;
use super::trial::{Outcome, Plan, Purpose};
use crate::base::Random;
use crate::game::Game;

/// How many trials are under way at once: few at first, when each one teaches much, and then one more
/// for each so many that are done.
const LEAST_PENDING: u64 = 4;
const MOST_PENDING: u64 = 512;
const TRIALS_PER_PENDING: u64 = 32;

/// A trial plays about this many new ticks, and half as many as it has replayed.
const NEW_TICKS: u64 = 50;

/// Some play twice as long, and some of those twice again, for what only time brings.
const MOST_DOUBLINGS: usize = 8;

/// What a trial takes from the budget at least, so that a game that quits at once is not started for ever.
const LEAST_COST: u64 = 32;

pub(super) struct Search<'a, G> {
    pub subject: &'a Subject<'a, G>,
    pub archive: Archive,
    /// The shortest play to each goal.
    pub goals: Vec<Option<Route>>,
    pub fault: Option<(Fault, Route)>,
    pub budget: u64,
    pub ticks: u64,
    /// How many had been played when the latest place was found.
    pub ticks_at_latest_place: u64,
    random: Random,
    stops_at_goals: bool,
}

impl<'a, G: Game> Search<'a, G> {
    pub fn new(subject: &'a Subject<'a, G>, seed: u64, budget: u64, stops_at_goals: bool) -> Self {
        Self {
            subject,
            archive: Archive::default(),
            goals: vec![None; subject.goals.len()],
            fault: None,
            budget,
            ticks: 0,
            ticks_at_latest_place: 0,
            random: Random::new(seed),
            stops_at_goals: stops_at_goals && !subject.goals.is_empty(),
        }
    }

    pub fn run(&mut self, threads: usize) {
        Crew::with(self.subject, threads, |crew| {
            // The first trial only finds where the game starts.
            crew.give(Plan {
                route: Route::default(),
                purpose: Purpose::Explore { place: None, ticks: 0, seed: 0 },
            });
            let (mut left, mut costs, mut done) = (self.budget, VecDeque::from([0]), 0);
            while let Some((outcome, cost)) = crew.next_outcome().zip(costs.pop_front()) {
                left += cost - outcome.route.length.max(LEAST_COST).min(cost);
                done += 1;
                self.learn(outcome);
                if self.fault.is_some() || (self.stops_at_goals && self.goals.iter().all(Option::is_some)) {
                    break;
                }
                while crew.pending() < (LEAST_PENDING + done / TRIALS_PER_PENDING).min(MOST_PENDING)
                    && let Some((plan, cost)) = self.plan(left)
                {
                    left -= cost;
                    costs.push_back(cost);
                    crew.give(plan);
                }
            }
        });
    }

    /// The next trial, and the most ticks that it can take of those that are left.
    fn plan(&mut self, left: u64) -> Option<(Plan, u64)> {
        let random = &mut self.random;
        let place = self.archive.choose(random).filter(|_| left > 0)?;
        // Near the end of the budget, only the start is within reach.
        let (route, place) = match place.route.length < left {
            true => (place.route.clone(), Some(place.hash)),
            false => (Route::default(), None),
        };
        // Without a `place` to lead the way, only long plays get far.
        let (least, doubling) = if self.subject.place.is_some() { (0, 0.2) } else { (1, 0.45) };
        let doublings = least + (0..MOST_DOUBLINGS).take_while(|_| random.chance(doubling)).count();
        let ticks = ((NEW_TICKS << doublings) + route.length / 2).min(left - route.length);
        let seed = u64::from(random.bits()) << 32 | u64::from(random.bits());
        let cost = route.length + ticks;
        Some((Plan { route, purpose: Purpose::Explore { place, ticks, seed } }, cost))
    }

    fn learn(&mut self, Outcome { route, places, goals, fault }: Outcome) {
        self.ticks += route.length;
        for (place, length) in places {
            if self.archive.visit(place, &route, length) {
                self.ticks_at_latest_place = self.ticks;
            }
        }
        for (index, length) in goals {
            if self.goals[index].as_ref().is_none_or(|known| length < known.length) {
                self.goals[index] = Some(route.cut_to(length));
            }
        }
        self.fault = fault.map(|fault| (fault, route));
    }
}
