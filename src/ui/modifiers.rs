//! Shift, Ctrl and their like. A quick shortcut can let go of them in the very tick of its key.

use crate::{Event, Input, Key, Tick};

const SHIFT: [Key; 2] = [Key::ShiftLeft, Key::ShiftRight];
const COMMAND: [Key; 4] = [Key::ControlLeft, Key::ControlRight, Key::SuperLeft, Key::SuperRight];
const ALT: [Key; 2] = [Key::AltLeft, Key::AltRight];

/// Whether Shift was down at any moment of this tick.
pub(super) fn is_shift_held(tick: &Tick) -> bool {
    tick.held(SHIFT) || tick.released(SHIFT)
}

/// The modifiers that are down at one point among a tick's events.
pub(super) struct Modifiers {
    down: Vec<Key>,
}

impl Modifiers {
    pub fn before_events(tick: &Tick) -> Self {
        let mut modifiers = Self { down: all().filter(|&key| tick.held(key)).collect() };
        for (key, is_down) in tick.events().iter().rev().filter_map(change_of) {
            modifiers.set(key, !is_down);
        }
        modifiers
    }

    pub fn follow(&mut self, event: &Event) {
        if let Some((key, is_down)) = change_of(event) {
            self.set(key, is_down);
        }
    }

    pub fn has_shift(&self) -> bool {
        self.has_any(&SHIFT)
    }

    /// Windows reports AltGr, which types letters, as Ctrl with Alt.
    pub fn has_command(&self) -> bool {
        self.has_any(&COMMAND) && !self.has_any(&ALT)
    }

    fn has_any(&self, keys: &[Key]) -> bool {
        keys.iter().any(|key| self.down.contains(key))
    }

    fn set(&mut self, key: Key, is_down: bool) {
        self.down.retain(|&other| other != key);
        self.down.extend(is_down.then_some(key));
    }
}

fn all() -> impl Iterator<Item = Key> {
    SHIFT.into_iter().chain(COMMAND).chain(ALT)
}

/// The modifier that an event moves, and whether it goes down.
fn change_of(event: &Event) -> Option<(Key, bool)> {
    let (Event::Down(Input::Key(key)) | Event::Up(Input::Key(key))) = *event else { return None };
    all().any(|modifier| modifier == key).then_some((key, matches!(event, Event::Down(_))))
}
