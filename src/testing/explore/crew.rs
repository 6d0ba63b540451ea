//! Plays trials on several threads, and gives their outcomes back in the order of the plans.

use std::collections::{BTreeMap, VecDeque};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use super::subject::Subject;
use super::trial::{Outcome, Plan, Player};
use crate::game::Game;

/// What a game has on Linux's main thread.
const STACK_BYTES: usize = 8 << 20;

const MAX_THREADS: usize = 256;

/// The numbered plans that nobody has taken yet. `None` ends the threads.
struct Queue {
    plans: Mutex<Option<VecDeque<(u64, Plan)>>>,
    changed: Condvar,
}

impl Queue {
    fn change<R>(&self, change: impl FnOnce(&mut Option<VecDeque<(u64, Plan)>>) -> R) -> R {
        change(&mut self.plans.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn wait_for_plan(&self) -> Option<(u64, Plan)> {
        let plans = self.plans.lock().ok()?;
        let is_empty = |plans: &mut Option<VecDeque<_>>| plans.as_ref().is_some_and(VecDeque::is_empty);
        self.changed.wait_while(plans, is_empty).ok()?.as_mut()?.pop_front()
    }
}

pub(super) struct Crew<'a, G> {
    queue: &'a Queue,
    /// This thread's, for when there is no other.
    alone: Option<Player<'a, G>>,
    outcomes: Receiver<(u64, Outcome)>,
    /// Those that came before their turn.
    early: BTreeMap<u64, Outcome>,
    given: u64,
    returned: u64,
}

impl<G: Game> Crew<'_, G> {
    pub fn with<R>(subject: &Subject<G>, threads: usize, work: impl FnOnce(&mut Crew<G>) -> R) -> R {
        let queue = &Queue { plans: Mutex::new(Some(VecDeque::new())), changed: Condvar::new() };
        thread::scope(|scope| {
            let (sender, outcomes) = mpsc::channel();
            let spawn = |sender| {
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                builder.spawn_scoped(scope, move || serve(subject, queue, &sender)).ok()
            };
            let spawned =
                std::iter::repeat_n(sender, threads.clamp(1, MAX_THREADS)).filter_map(spawn).count();
            let alone = (spawned == 0).then(|| Player::new(subject));
            work(&mut Crew { queue, alone, outcomes, early: BTreeMap::new(), given: 0, returned: 0 })
        })
    }

    /// The plans whose outcomes have not been returned.
    pub fn pending(&self) -> u64 {
        self.given - self.returned
    }

    pub fn give(&mut self, plan: Plan) {
        self.queue.change(|plans| plans.as_mut().map(|plans| plans.push_back((self.given, plan))));
        self.queue.changed.notify_one();
        self.given += 1;
    }

    /// Waits for the outcome of the oldest pending plan.
    pub fn next_outcome(&mut self) -> Option<Outcome> {
        while self.pending() > 0 && !self.early.contains_key(&self.returned) {
            let (number, outcome) = match &mut self.alone {
                Some(player) => {
                    self.queue.wait_for_plan().map(|(number, plan)| (number, player.play(&plan)))?
                }
                None => self.outcomes.recv().ok()?,
            };
            self.early.insert(number, outcome);
        }
        self.early.remove(&self.returned).inspect(|_| self.returned += 1)
    }
}

impl<G> Drop for Crew<'_, G> {
    fn drop(&mut self) {
        self.queue.change(|plans| *plans = None);
        self.queue.changed.notify_all();
    }
}

fn serve<G: Game>(subject: &Subject<G>, queue: &Queue, outcomes: &Sender<(u64, Outcome)>) {
    let mut player = Player::new(subject);
    while let Some((number, plan)) = queue.wait_for_plan() {
        // Nobody listens once a fault is found.
        _ = outcomes.send((number, player.play(&plan)));
    }
}
