//! The ways in which a play goes wrong.

use crate::host::Panic;

/// What the game was doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Start,
    Update,
    Draw,
    /// Answering a rule, a goal or the place.
    Question,
    Exit,
}

#[derive(Clone, Debug)]
pub(super) enum Fault {
    Panic(Stage, Panic),
    Error(Stage, String),
    BrokenRule(String),
    /// The same input led to another place than before.
    Strayed,
}

impl Fault {
    pub fn stage(&self) -> Stage {
        match *self {
            Self::Panic(stage, _) | Self::Error(stage, _) => stage,
            Self::BrokenRule(_) | Self::Strayed => Stage::Question,
        }
    }

    /// Whether both have one cause. The numbers in a message change as a play is shrunk.
    pub fn is_like(&self, other: &Self) -> bool {
        let words = |message: &str| message.replace(|c: char| c.is_ascii_digit() || "-.".contains(c), "");
        let is_alike = match (self, other) {
            (Self::Panic(_, one), Self::Panic(_, other)) if one.location.is_some() => {
                one.location == other.location
            }
            (Self::Panic(_, one), Self::Panic(_, other)) => words(&one.message) == words(&other.message),
            (Self::Error(_, one), Self::Error(_, other)) => words(one) == words(other),
            (Self::BrokenRule(one), Self::BrokenRule(other)) => one == other,
            _ => false,
        };
        is_alike && self.stage() == other.stage()
    }

    /// For a file's name.
    pub fn name(&self) -> &str {
        match self {
            Self::Panic(..) => "panic",
            Self::Error(..) => "error",
            Self::BrokenRule(name) => name,
            Self::Strayed => "strayed",
        }
    }

    /// Says what happened at the end of a play of this many ticks.
    pub fn describe(&self, length: u64) -> String {
        let at = length.checked_sub(1).map_or("at the start".into(), |tick| format!("at tick {tick}"));
        let when = match self.stage() {
            Stage::Start => "the game's constructor".to_owned(),
            Stage::Update => format!("{at}, `update`"),
            Stage::Draw => format!("{at}, `draw`"),
            Stage::Question => format!("{at}, a rule, a goal or `place`"),
            Stage::Exit => format!("{at}, `exit`"),
        };
        match self {
            Self::Panic(_, panic) => format!("{when} panicked: {panic}"),
            Self::Error(_, message) => format!("{when} failed: {message}"),
            Self::BrokenRule(name) => format!("{at}, the rule \"{name}\" is broken"),
            Self::Strayed => format!(
                "{at}, the same input led to another place than before, so the game does not replay; \
                 `Harness::check` finds the cause"
            ),
        }
    }
}
