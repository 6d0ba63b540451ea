//! The game, and what the test has said about it.

use crate::base::Result;
use crate::game::{Input, Tick};
use crate::host::Config;

type Constructor<'a, G> = Box<dyn Fn(&mut Tick) -> Result<G> + Sync + 'a>;
type Question<'a, G, Answer> = Box<dyn Fn(&G) -> Answer + Sync + 'a>;

pub(super) struct Subject<'a, G> {
    pub config: Config,
    pub new: Constructor<'a, G>,
    /// `None` is every kind.
    pub inputs: Option<Vec<Input>>,
    /// The hash of the place.
    pub place: Option<Question<'a, G, u64>>,
    pub rules: Vec<Condition<'a, G>>,
    pub goals: Vec<Condition<'a, G>>,
}

pub(super) struct Condition<'a, G> {
    pub name: String,
    pub holds: Question<'a, G, bool>,
}
