//! Gamepads' numbers, dead zones and thresholds, whatever reads the devices.

use std::time::Duration;

use glam::Vec2;

use crate::game::{Event, Input, PadButton, Stick};

/// A trigger or a direction goes down past the first and comes up below the second, so that it never chatters.
const THRESHOLDS: (f32, f32) = (0.5, 0.35);

const TRIGGERS: [PadButton; 2] = [PadButton::LeftTrigger, PadButton::RightTrigger];

/// Worn triggers rest a little above 0.
const TRIGGER_DEAD_ZONE: f32 = 0.05;

/// An order to a pad's motors lasts this long, so that they stop if the game hangs. It is renewed sooner.
#[cfg_attr(not(feature = "gamepad"), allow(dead_code))]
pub(super) const RUMBLE_LENGTH: Duration = Duration::from_millis(1500);
const RUMBLE_RENEWAL: Duration = Duration::from_millis(400);

#[derive(Debug, Default)]
struct Pad {
    device: usize,
    sticks: [Vec2; 2],
    triggers: [f32; 2],
    held: Vec<PadButton>,
    /// The last order to its strong and weak motors, and when that is to be renewed.
    motors: (f32, f32),
    renewal: Duration,
}

#[derive(Debug)]
pub(super) struct Pads {
    /// By number. An unplugged pad leaves a gap, so that other players keep their numbers.
    slots: Vec<Option<Pad>>,
    dead_zone: f32,
    pub events: Vec<Event>,
}

impl Pads {
    pub fn new(dead_zone: f32) -> Self {
        Self { slots: Vec::new(), dead_zone, events: Vec::new() }
    }

    pub fn numbers(&self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).zip(&self.slots).filter_map(|(number, slot)| slot.as_ref().map(|_| number))
    }

    pub fn connect(&mut self, device: usize) {
        if self.find(device).is_some() {
            return;
        }
        let free = self.slots.iter().position(Option::is_none).unwrap_or(self.slots.len());
        let Ok(number) = u8::try_from(free) else { return };
        self.slots.resize_with(self.slots.len().max(free + 1), || None);
        self.slots[free] = Some(Pad { device, ..Pad::default() });
        self.events.push(Event::Pad(number, true));
    }

    pub fn disconnect(&mut self, device: usize) {
        if let Some(number) = self.find(device) {
            self.slots[usize::from(number)] = None;
            self.events.push(Event::Pad(number, false));
        }
    }

    /// `amount` is from 0, at rest, to 1.
    pub fn button(&mut self, device: usize, button: PadButton, amount: f32) {
        let Some(number) = self.find(device) else { return };
        let Some(pad) = &mut self.slots[usize::from(number)] else { return };
        if let Some(index) = TRIGGERS.iter().position(|&trigger| trigger == button) {
            let pulled = ((amount - TRIGGER_DEAD_ZONE) / (1.0 - TRIGGER_DEAD_ZONE)).clamp(0.0, 1.0);
            let pulled = (pulled * 1000.0).round() / 1000.0;
            if pulled.is_finite() && std::mem::replace(&mut pad.triggers[index], pulled) != pulled {
                self.events.push(Event::Trigger(number, button, pulled));
            }
        }
        match pad.held.iter().position(|&held| held == button) {
            None if amount > THRESHOLDS.0 => pad.held.push(button),
            Some(index) if amount <= THRESHOLDS.1 => _ = pad.held.swap_remove(index),
            _ => return,
        }
        self.events.push(button_event(number, button, pad.held.contains(&button)));
    }

    /// `raw` has y down.
    pub fn stick(&mut self, device: usize, stick: Stick, raw: Vec2) {
        let Some(number) = self.find(device) else { return };
        let Some(pad) = &mut self.slots[usize::from(number)] else { return };

        // The dead zone is round, and the rest is stretched to start from 0. Thousandths keep replays short.
        let length = ((raw.length() - self.dead_zone) / (1.0 - self.dead_zone)).clamp(0.0, 1.0);
        let position = (raw.normalize_or_zero() * length * 1000.0).round() / 1000.0;
        if !position.is_finite() || std::mem::replace(&mut pad.sticks[stick as usize], position) == position {
            return;
        }
        self.events.push(Event::Stick(number, stick, position));
        for &button in PadButton::ALL {
            if let Some((_, direction)) = button.direction().filter(|&(owner, _)| owner == stick) {
                self.button(device, button, position.dot(direction));
            }
        }
    }

    /// The orders, by device, that make each numbered pad's motors run as `wanted`.
    pub fn rumble(&mut self, now: Duration, wanted: impl Fn(u8) -> (f32, f32)) -> Vec<(usize, (f32, f32))> {
        let mut orders = Vec::new();
        for (number, slot) in (0..=u8::MAX).zip(&mut self.slots) {
            let (Some(pad), motors) = (slot, wanted(number)) else { continue };
            if motors != pad.motors || (motors != (0.0, 0.0) && now >= pad.renewal) {
                (pad.motors, pad.renewal) = (motors, now + RUMBLE_RENEWAL);
                orders.push((pad.device, motors));
            }
        }
        orders
    }

    fn find(&self, device: usize) -> Option<u8> {
        let is_it =
            |number: &u8| self.slots[usize::from(*number)].as_ref().is_some_and(|pad| pad.device == device);
        self.numbers().find(is_it)
    }
}

fn button_event(number: u8, button: PadButton, down: bool) -> Event {
    let input = Input::Pad(number, button);
    if down { Event::Down(input) } else { Event::Up(input) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_pad_takes_the_lowest_free_number() {
        let mut pads = Pads::new(0.2);
        [7, 9, 9].into_iter().for_each(|device| pads.connect(device));
        pads.disconnect(7);
        pads.button(7, PadButton::South, 1.0);
        pads.button(9, PadButton::South, 1.0);
        pads.connect(4);
        let south = Event::Down(Input::Pad(1, PadButton::South));
        let on = |number| Event::Pad(number, true);
        assert_eq!(pads.events, [on(0), on(1), Event::Pad(0, false), south, on(0)]);
    }

    #[test]
    fn sticks_have_a_dead_zone_and_directions_that_do_not_chatter() {
        let mut pads = Pads::new(0.2);
        pads.connect(0);
        for (x, y) in [(0.1, -0.1), (0.68, 0.0), (0.56, 0.0), (0.19, 0.0), (0.0, -1.4)] {
            pads.stick(0, Stick::Left, Vec2::new(x, y));
        }
        let at = |x, y| Event::Stick(0, Stick::Left, Vec2::new(x, y));
        let right = |down| button_event(0, PadButton::StickRight, down);
        let up = button_event(0, PadButton::StickUp, true);
        let expected =
            [at(0.6, 0.0), right(true), at(0.45, 0.0), at(0.0, 0.0), right(false), at(0.0, -1.0), up];
        assert_eq!(pads.events[1..], expected);
    }

    #[test]
    fn motors_hear_of_changes_and_of_a_long_rumble_again() {
        let mut pads = Pads::new(0.2);
        [7, 9].into_iter().for_each(|device| pads.connect(device));
        let (on, off) = ((1.0, 0.5), (0.0, 0.0));
        let steps = [(0, off), (10, on), (20, on), (500, on), (510, off), (2000, off)];
        let orders = steps.map(|(milliseconds, motors)| {
            pads.rumble(Duration::from_millis(milliseconds), |pad| if pad == 1 { motors } else { off })
        });
        assert_eq!(orders, [vec![], vec![(9, on)], vec![], vec![(9, on)], vec![(9, off)], vec![]]);
    }

    #[test]
    fn a_trigger_is_an_amount_and_a_button() {
        let mut pads = Pads::new(0.2);
        pads.connect(0);
        for amount in [0.0, 0.04, 0.24, 0.24, f32::NAN, 1.0, 0.01] {
            pads.button(0, PadButton::RightTrigger, amount);
        }
        let at = |amount| Event::Trigger(0, PadButton::RightTrigger, amount);
        let button = |down| button_event(0, PadButton::RightTrigger, down);
        assert_eq!(pads.events[1..], [at(0.2), at(1.0), button(true), at(0.0), button(false)]);
    }
}
