//! One game from its start: a known play, and then new input.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::fault::{Fault, Stage};
use super::hands::Hands;
use super::route::Route;
use super::subject::Subject;
use crate::base::{Error, Random};
use crate::canvas::sketch::Drawing;
use crate::game::{Game, Replay};
use crate::host::{Session, Studio, caught};

/// A frame costs as much as many updates, so one tick in this many is drawn.
const TICKS_PER_FRAME: u64 = 8;

/// Fewer if the test names the places, since frames then serve only to find faults.
const TICKS_PER_FRAME_WITH_PLACES: u64 = 32;

pub(super) struct Plan {
    pub route: Route,
    pub purpose: Purpose,
}

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    /// Plays `ticks` more from the route's end, which should be `place`.
    Explore { place: Option<u64>, ticks: u64, seed: u64 },
    /// Looks for a fault along the route.
    Repeat { draws: bool },
}

#[derive(Default)]
pub(super) struct Outcome {
    /// All that was played, with the tick that failed.
    pub route: Route,
    /// Each place, and each goal's index, with the ticks that it took to get there first.
    pub places: Vec<(u64, u64)>,
    pub goals: Vec<(usize, u64)>,
    pub fault: Option<Fault>,
}

/// Plays trials on one thread.
pub(super) struct Player<'a, G> {
    subject: &'a Subject<'a, G>,
    /// Kept, since a GPU takes long to open.
    with_gpu: Option<Studio>,
}

impl<'a, G: Game> Player<'a, G> {
    pub fn new(subject: &'a Subject<'a, G>) -> Self {
        Self { subject, with_gpu: None }
    }

    pub fn play(&mut self, plan: &Plan) -> Outcome {
        let mut studio = Studio::new(false);
        let outcome = Trial::run(self.subject, &mut studio, plan);
        if !studio.lacked_gpu() {
            return outcome;
        }
        let mut studio = self.with_gpu.take().unwrap_or_else(|| Studio::new(true));
        let outcome = Trial::run(self.subject, &mut studio, plan);
        // A panic may have left a draw half made.
        self.with_gpu = outcome.fault.is_none().then_some(studio);
        outcome
    }
}

struct Trial<'a, G> {
    subject: &'a Subject<'a, G>,
    studio: &'a mut Studio,
    play: Replay,
    /// How many of the play's events the game has had.
    sent: usize,
    stage: Stage,
    seen: FxHashSet<u64>,
    outcome: Outcome,
}

impl<'a, G: Game> Trial<'a, G> {
    fn run(subject: &'a Subject<'a, G>, studio: &'a mut Studio, plan: &Plan) -> Outcome {
        let mut trial = Self {
            subject,
            studio,
            play: Replay { length: 0, ..plan.route.to_replay() },
            sent: 0,
            stage: Stage::Start,
            seen: FxHashSet::default(),
            outcome: Outcome::default(),
        };
        let fault = caught(|| trial.follow(plan).err())
            .unwrap_or_else(|panic| Some(Fault::Panic(trial.stage, panic)));
        trial.play.events.truncate(trial.sent);
        trial.play.events.shrink_to_fit();
        Outcome { route: Route::whole(trial.play), fault, ..trial.outcome }
    }

    fn follow(&mut self, &Plan { ref route, purpose }: &Plan) -> Result<(), Fault> {
        let started = self.studio.start(&self.subject.config, Replay::default(), &self.subject.new);
        let session = &mut started.map_err(|error| self.failure(&error))?;
        match purpose {
            Purpose::Explore { place, ticks, seed } => {
                while self.play.length < route.length && !session.tick.quitting {
                    self.update(session)?;
                }
                self.stage = Stage::Question;
                let found = self.subject.place.as_ref().map(|place| place(&session.game));
                if self.play.length < route.length
                    || place.zip(found).is_some_and(|(one, other)| one != other)
                {
                    return Err(Fault::Strayed);
                }
                self.play_on(session, route.length + ticks, Random::new(seed))?;
            }
            Purpose::Repeat { draws } => loop {
                let left = route.length - self.play.length;
                self.look(
                    session,
                    draws && (left < TICKS_PER_FRAME || left.is_multiple_of(TICKS_PER_FRAME)),
                )?;
                if left == 0 || session.tick.quitting {
                    break;
                }
                self.update(session)?;
            },
        }
        self.stage = Stage::Exit;
        session.exit().map_err(|error| self.failure(&error))
    }

    fn play_on(&mut self, session: &mut Session<G>, end: u64, mut random: Random) -> Result<(), Fault> {
        // Each trial draws other ticks.
        let phase = u64::from(random.bits());
        let (mut hands, mut events) = (Hands::new(self.subject.inputs.as_deref(), random), Vec::new());
        let has_places = self.subject.place.is_some();
        let ticks_per_frame = if has_places { TICKS_PER_FRAME_WITH_PLACES } else { TICKS_PER_FRAME };
        self.look(session, true)?;
        while self.play.length < end && !session.tick.quitting {
            events.clear();
            hands.act(&session.tick, &mut events);
            self.play.add_tick(session.tick.count(), &events);
            self.update(session)?;
            let known = self.outcome.places.len();
            self.look(session, (self.play.length + phase).is_multiple_of(ticks_per_frame))?;
            if self.outcome.places.len() > known {
                hands.keep_going();
            }
        }
        Ok(())
    }

    fn update(&mut self, session: &mut Session<G>) -> Result<(), Fault> {
        let count = session.tick.count();
        while let Some(&(tick, event)) = self.play.events.get(self.sent)
            && tick == count
        {
            session.tick.pending.push(event);
            self.sent += 1;
        }
        // The hands have answered it, or never will.
        session.tick.wishes.paste = false;
        (self.stage, self.play.length) = (Stage::Update, count + 1);
        session.update().map_err(|error| self.failure(&error))
    }

    fn look(&mut self, session: &Session<G>, draws: bool) -> Result<(), Fault> {
        let (subject, game, length) = (self.subject, &session.game, self.play.length);
        self.stage = Stage::Question;
        if let Some(rule) = subject.rules.iter().find(|rule| !(rule.holds)(game)) {
            return Err(Fault::BrokenRule(rule.name.clone()));
        }
        for (index, goal) in subject.goals.iter().enumerate() {
            if self.outcome.goals.iter().all(|&(reached, _)| reached != index) && (goal.holds)(game) {
                self.outcome.goals.push((index, length));
            }
        }
        let place = subject.place.as_ref().map(|place| place(game));

        self.stage = Stage::Draw;
        let drawing = draws.then(|| self.studio.draw(session));
        // No play goes on from a game that has quit.
        if let Some(place) = place.or_else(|| drawing.as_ref().map(lines_of))
            && !session.tick.quitting
            && self.seen.insert(place)
        {
            self.outcome.places.push((place, length));
        }
        Ok(())
    }

    fn failure(&self, error: &Error) -> Fault {
        Fault::Error(self.stage, error.to_string())
    }
}

/// The lines that draw tell a game's screens and states apart, without knowing the game.
fn lines_of(drawing: &Drawing) -> u64 {
    let mut lines: Vec<_> = drawing.strokes.iter().map(|stroke| (stroke.line, &stroke.file)).collect();
    lines.sort_unstable();
    lines.dedup();
    FxBuildHasher.hash_one(lines)
}
