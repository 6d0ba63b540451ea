//! Reads gamepads through gilrs.

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};
use glam::Vec2;

use super::pads::Pads;
use crate::game::{PadButton, Stick};

pub(super) struct Gamepads {
    gilrs: Option<Gilrs>,
    pub pads: Pads,
}

impl Gamepads {
    /// If the system's gamepad service cannot be reached, there are no pads.
    pub fn open(dead_zone: f32) -> Self {
        // The default filters would add a second dead zone to ours.
        let built = GilrsBuilder::new().with_default_filters(false).set_update_state(false).build();
        let gilrs = built.inspect_err(|error| log::warn!("no gamepads: {error}")).ok();
        let mut pads = Pads::new(dead_zone);
        gilrs.iter().flat_map(Gilrs::gamepads).for_each(|(id, _)| pads.connect(id.into()));
        Self { gilrs, pads }
    }

    pub fn poll(&mut self) {
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            let (device, gamepad) = (usize::from(event.id), gilrs.gamepad(event.id));
            let position = |x, y| Vec2::new(gamepad.value(x), -gamepad.value(y));
            match event.event {
                EventType::Connected => self.pads.connect(device),
                EventType::Disconnected => self.pads.disconnect(device),
                EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
                    if let Some(button) = pad_button(button) {
                        self.pads.button(device, button, matches!(event.event, EventType::ButtonPressed(..)));
                    }
                }
                EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                    self.pads.stick(device, Stick::Left, position(Axis::LeftStickX, Axis::LeftStickY));
                }
                EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => {
                    self.pads.stick(device, Stick::Right, position(Axis::RightStickX, Axis::RightStickY));
                }
                _ => {}
            }
        }
    }
}

fn pad_button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::LeftThumb => PadButton::LeftThumb,
        Button::RightThumb => PadButton::RightThumb,
        Button::Start => PadButton::Start,
        Button::Select => PadButton::Select,
        Button::C | Button::Z | Button::Mode | Button::Unknown => return None,
    })
}
