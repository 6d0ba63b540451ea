//! What the player does with the controls in a tick.

use std::time::Duration;

use glam::Vec2;

use super::bindings::{Action, Controls};
use super::inputs::Device;
use crate::game::{Binding, Event, Input, Tick};

/// Playing.
impl<A: Action> Controls<A> {
    /// Whether any input of the action is down.
    pub fn held(&self, tick: &Tick, action: A) -> bool {
        tick.held(self.inputs(action))
    }

    /// Whether any input of the action went down since the last tick.
    pub fn pressed(&self, tick: &Tick, action: A) -> bool {
        tick.pressed(self.inputs(action))
    }

    /// Whether any input of the action came up since the last tick.
    pub fn released(&self, tick: &Tick, action: A) -> bool {
        tick.released(self.inputs(action))
    }

    /// Like [`pressed`](Self::pressed), but also each time the keyboard repeats a held key.
    pub fn repeated(&self, tick: &Tick, action: A) -> bool {
        tick.repeated(self.inputs(action))
    }

    /// How far the action is pushed, from 0 to 1. Sticks and triggers give all the values between.
    pub fn amount(&self, tick: &Tick, action: A) -> f32 {
        tick.amount(self.inputs(action))
    }

    /// The [amount](Self::amount) of `positive` less that of `negative`, so from -1 to 1.
    pub fn axis(&self, tick: &Tick, negative: A, positive: A) -> f32 {
        self.amount(tick, positive) - self.amount(tick, negative)
    }

    /// A direction from four actions, with y down. It is no longer than 1, so that two keys together are
    /// no faster than one.
    pub fn vector(&self, tick: &Tick, [left, right, up, down]: [A; 4]) -> Vec2 {
        Vec2::new(self.axis(tick, left, right), self.axis(tick, up, down)).clamp_length_max(1.0)
    }

    /// The device on which this player last pressed anything.
    pub fn device(&self, tick: &Tick) -> Device {
        let devices = self.devices();
        let at_first = if devices.keyboard { Device::Keyboard } else { Device::Pad };
        tick.last_pressed(devices).map_or(at_first, Device::of)
    }

    /// What to press for the action, for a hint such as "E: talk". It is the [label](Tick::label) of its
    /// first input on the [device](Self::device) in use, or else on another, or else empty.
    pub fn label(&self, tick: &Tick, action: A) -> String {
        let input = self.input(action, self.device(tick)).or(self.inputs(action).first().copied());
        input.map(|input| tick.label(input)).unwrap_or_default()
    }

    /// This player's first press since the last tick, to [`rebind`](Self::rebind) an action to.
    pub fn listen(&self, tick: &Tick) -> Option<Input> {
        let devices = self.devices();
        tick.events().iter().find_map(|event| match *event {
            Event::Down(input) if devices.includes(input) => Some(input),
            _ => None,
        })
    }

    /// Shakes this player's gamepad, with a strength from 0 to 1, unless they last used the keyboard.
    pub fn rumble(&self, tick: &mut Tick, strength: f32, duration: Duration) {
        let pad = match tick.last_pressed(self.devices()) {
            Some(Input::Pad(pad, _)) => Some(pad),
            _ => self.pad().filter(|_| self.device(tick) == Device::Pad),
        };
        if let Some(pad) = pad {
            tick.rumble(pad, strength, strength, duration);
        }
    }

    fn devices(&self) -> PlayersDevices {
        let mut inputs = self.entries.iter().flat_map(|entry| entry.defaults.iter().chain(&entry.inputs));
        let keyboard = self.pad().is_none() || inputs.any(|&input| Device::of(input) == Device::Keyboard);
        PlayersDevices { keyboard, pad: self.pad() }
    }
}

/// Every input of one player's devices. A player with a pad of their own and no keys has no keyboard.
struct PlayersDevices {
    keyboard: bool,
    pad: Option<u8>,
}

impl Binding for PlayersDevices {
    fn includes(&self, input: Input) -> bool {
        match input {
            Input::Pad(pad, _) => self.pad.is_none_or(|own| own == pad),
            _ => self.keyboard,
        }
    }
}
