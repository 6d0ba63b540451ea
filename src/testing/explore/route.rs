//! The way to a place.

use std::sync::Arc;

use crate::game::Replay;

/// The first ticks of a play, which many places share.
#[derive(Clone, Default)]
pub(super) struct Route {
    pub play: Arc<Replay>,
    pub length: u64,
}

impl Route {
    pub fn whole(play: Replay) -> Self {
        Self { length: play.length, play: Arc::new(play) }
    }

    pub fn cut_to(&self, length: u64) -> Self {
        Self { length, ..self.clone() }
    }

    pub fn to_replay(&self) -> Replay {
        let count = self.play.events.partition_point(|&(tick, _)| tick < self.length);
        Replay {
            events: self.play.events[..count].to_vec(),
            length: self.length,
            ..Replay::default()
        }
    }
}
