use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::AtomicBool;

use glam::Vec2;

use super::touch::Touches;
use super::{Binding, Event, Input, Key, MouseButton, PadButton, Stick, TouchPhase};

/// The state of every input device, and the events of the current tick that led to it.
#[derive(Debug, Default)]
pub(crate) struct InputState {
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
    /// Only triggers that are pulled are listed.
    pub triggers: BTreeMap<(u8, PadButton), f32>,
    /// What the player's layout has on each key, as far as events have told.
    pub labels: BTreeMap<Key, char>,
    pub pasted: String,
    pub composing: String,
    pub motion: Vec2,
    pub grabbed: bool,
    /// Each input that was ever pressed, once, with the latest last.
    pub history: Vec<Input>,
    /// In the order of pressing, so that releasing them all is the same in every run.
    down: Vec<Input>,
}

impl InputState {
    pub fn end_tick(&mut self) {
        self.events.clear();
        self.text.clear();
        self.pasted.clear();
        (self.wheel, self.motion) = (Vec2::ZERO, Vec2::ZERO);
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
            Event::Trigger(pad, trigger, amount) if amount > 0.0 => {
                self.pads.insert(pad);
                self.triggers.insert((pad, trigger), amount.min(1.0));
            }
            Event::Trigger(pad, trigger, _) => _ = self.triggers.remove(&(pad, trigger)),
            Event::Label(key, character) => _ = self.labels.insert(key, character),
            Event::Paste(character) => self.pasted.push(character),
            Event::Composing(character) => self.composing.push(character),
            Event::ComposingCleared => self.composing.clear(),
            Event::Motion(motion) => self.motion += motion,
            Event::Grab(grabbed) => self.grabbed = grabbed,
            Event::Pad(pad, true) => _ = self.pads.insert(pad),
            Event::Pad(pad, false) => {
                let is_its = |input| matches!(input, Input::Pad(owner, _) if owner == pad);
                self.release(is_its);
                self.history.retain(|&input| !is_its(input));
                self.triggers.retain(|&(owner, _), _| owner != pad);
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
                    self.triggers.clear();
                }
            }
            _ => {}
        }
        self.events.push(event);
    }

    /// The events that let go of everything, as when a replay hands over to the player.
    pub fn letting_go(&self) -> impl Iterator<Item = Event> {
        let ups = self.down.iter().map(|&input| Event::Up(input));
        let pads = self.pads.iter().map(|&pad| Event::Pad(pad, false));
        let composing = (!self.composing.is_empty()).then_some(Event::ComposingCleared);
        self.cancelling().into_iter().chain(ups).chain(pads).chain(composing)
    }

    pub fn held(&self, binding: &impl Binding) -> bool {
        self.down.iter().any(|&input| binding.includes(input)) || self.pressed(binding)
    }

    pub fn pressed(&self, binding: &impl Binding) -> bool {
        self.events.iter().any(|event| matches!(*event, Event::Down(input) if binding.includes(input)))
    }

    pub fn amount(&self, binding: &impl Binding) -> f32 {
        let pressed = self.events.iter().filter_map(|event| match *event {
            Event::Down(input) => Some(input),
            _ => None,
        });
        let digital =
            self.down.iter().copied().chain(pressed).filter(|&input| self.analogue(input).is_none());
        let pad_inputs = self
            .pads
            .iter()
            .flat_map(|&pad| PadButton::ALL.iter().map(move |&button| Input::Pad(pad, button)));
        let analogue = pad_inputs.filter_map(|input| Some((input, self.analogue(input)?)));
        let amounts = digital.map(|input| (input, 1.0)).chain(analogue);
        amounts.filter(|&(input, _)| binding.includes(input)).map(|(_, amount)| amount).fold(0.0, f32::max)
    }

    /// How far a trigger or a stick's direction is pushed, unless it is at rest.
    fn analogue(&self, input: Input) -> Option<f32> {
        let Input::Pad(pad, button) = input else { return None };
        let amount = match button.direction() {
            Some((stick, direction)) => self.sticks.get(&(pad, stick))?.dot(direction),
            None => *self.triggers.get(&(pad, button))?,
        };
        (amount > 0.0).then_some(amount.min(1.0))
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
            self.history.retain(|&earlier| earlier != input);
            self.history.push(input);
            self.events.push(Event::Down(input));
        }
    }

    fn release(&mut self, chosen: impl Fn(Input) -> bool) {
        self.events.extend(self.down.extract_if(.., |input| chosen(*input)).map(Event::Up));
    }
}
