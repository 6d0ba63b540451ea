//! Stands in for the speaker without the `audio` feature.

use std::time::Duration;

use super::command::Command;

pub(crate) struct Speaker;

impl Speaker {
    pub fn new() -> Self {
        Self
    }

    pub fn run(&mut self, _commands: &[Command], _delta: Duration) {}
}
