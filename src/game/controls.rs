use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::AtomicBool;

use glam::Vec2;

use super::touch::Touches;
use super::{Binding, Event, Input, MouseButton, Stick, TouchPhase};

/// The state of every input device, and the events of the current tick that led to it.
#[derive(Debug, Default)]
pub(crate) struct Controls {
    pub events: Vec<Event>,
    pub text: String,
    /// Whether the game has asked for `text` since the window last looked.
    pub text_was_read: AtomicBool,
    pub pointer: Vec2,
    pub wheel: Vec2,
    pub touches: Touches,
    pub unfocused: bool,
    pub pads: BTreeSet<u8>,
    /// Only sticks away from their centre are listed.
    pub sticks: BTreeMap<(u8, Stick), Vec2>,
    /// In the order of pressing, so that releasing them all is the same in every run.
    down: Vec<Input>,
}

impl Controls {
    pub fn end_tick(&mut self) {
        self.events.clear();
        self.text.clear();
        self.wheel = Vec2::ZERO;
        self.touches.end_tick();
    }

    /// Takes in one event. Downs and ups that change nothing are dropped, so they always alternate.
    pub fn apply(&mut self, event: Event) {
        match event {
            Event::Down(input) => return self.press(input.actual()),
            Event::Up(input) => return self.release(|held| held == input.actual()),
            Event::Touch(finger, phase, position) => return self.touch(finger, phase, position),
            Event::Repeat(key) if !self.down.contains(&key.into()) => return,
            Event::Text(character) => self.text.push(character),
            Event::Pointer(position) => self.pointer = position,
            Event::Wheel(lines) => self.wheel += lines,
            Event::Stick(pad, stick, Vec2::ZERO) => _ = self.sticks.remove(&(pad, stick)),
            Event::Stick(pad, stick, position) => {
                self.pads.insert(pad);
                self.sticks.insert((pad, stick), position);
            }
            Event::Pad(pad, true) => _ = self.pads.insert(pad),
            Event::Pad(pad, false) => {
                self.release(|held| matches!(held, Input::Pad(owner, _) if owner == pad));
                self.sticks.retain(|&(owner, _), _| owner != pad);
                self.pads.remove(&pad);
            }
            Event::Focus(focused) if focused != self.unfocused => return,
            Event::Focus(focused) => {
                self.unfocused = !focused;
                if !focused {
                    self.cancelling().into_iter().for_each(|cancel| self.apply(cancel));
                    self.release(|_| true);
                    self.sticks.clear();
                }
            }
            _ => {}
        }
        self.events.push(event);
    }

    /// The events that let go of everything, as when a replay hands over to the player.
    pub fn letting_go(&self) -> impl Iterator<Item = Event> {
        let ups = self.down.iter().map(|&input| Event::Up(input));
        self.cancelling().into_iter().chain(ups).chain(self.pads.iter().map(|&pad| Event::Pad(pad, false)))
    }

    pub fn held(&self, binding: &impl Binding) -> bool {
        self.down.iter().any(|&input| binding.includes(input)) || self.pressed(binding)
    }

    pub fn pressed(&self, binding: &impl Binding) -> bool {
        self.events.iter().any(|event| matches!(*event, Event::Down(input) if binding.includes(input)))
    }

    fn cancelling(&self) -> Vec<Event> {
        let touches = self.touches.on_screen();
        touches.map(|touch| Event::Touch(touch.finger(), TouchPhase::Cancel, touch.position())).collect()
    }

    /// The mouse events of a finger arise here, past the recorder, so that a replay has them only once.
    fn touch(&mut self, finger: u8, phase: TouchPhase, position: Vec2) {
        let Some(is_pointing) = self.touches.apply(finger, phase, position) else { return };
        self.events.push(Event::Touch(finger, phase, position));
        if !is_pointing {
            return;
        }
        if phase == TouchPhase::Down || position != self.pointer {
            self.apply(Event::Pointer(position));
        }
        match phase {
            TouchPhase::Down => self.press(MouseButton::Left.into()),
            TouchPhase::Move => {}
            TouchPhase::Up | TouchPhase::Cancel => self.apply(Event::Up(MouseButton::Left.into())),
        }
    }

    fn press(&mut self, input: Input) {
        if let Input::Pad(pad, _) = input {
            self.pads.insert(pad);
        }
        if !self.down.contains(&input) {
            self.down.push(input);
            self.events.push(Event::Down(input));
        }
    }

    fn release(&mut self, chosen: impl Fn(Input) -> bool) {
        self.events.extend(self.down.extract_if(.., |input| chosen(*input)).map(Event::Up));
    }
}
