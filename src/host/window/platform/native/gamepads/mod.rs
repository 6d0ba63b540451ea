//! Reads gamepads' raw buttons and axes through gilrs-core. gilrs itself would name them too, but it
//! drops the signs in a mapping and tells nobody which mapping it used.

mod layouts;
mod mapping;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::collections::HashMap;

use gilrs_core::{EvCode, EventType, FfDevice, Gilrs};

use self::mapping::{Hardware, Mapping, axis_position};
use crate::host::window::pads::{Pads, RUMBLE_LENGTH};

pub(in crate::host::window) struct Gamepads {
    gilrs: Option<Gilrs>,
    /// By device.
    mappings: HashMap<usize, Mapping>,
    /// By device, for those that have been asked to rumble. `None` has no motors.
    motors: HashMap<usize, Option<FfDevice>>,
    pub pads: Pads,
}

impl Gamepads {
    /// If the system's gamepad service cannot be reached, there are no pads.
    pub fn open(dead_zone: f32) -> Self {
        let gilrs = Gilrs::new().inspect_err(|error| log::warn!("no gamepads: {error}")).ok();
        let devices = gilrs.as_ref().map_or(0, Gilrs::last_gamepad_hint);
        let mut gamepads = Self {
            gilrs,
            mappings: HashMap::new(),
            motors: HashMap::new(),
            pads: Pads::new(dead_zone),
        };
        (0..devices).for_each(|device| gamepads.connect(device));
        gamepads
    }

    pub fn poll(&mut self) {
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            let device = event.id;
            match event.event {
                EventType::Connected => self.connect(device),
                EventType::Disconnected => {
                    self.motors.remove(&device);
                    self.pads.disconnect(device);
                }
                EventType::ButtonPressed(code) => self.report(device, code, 1.0),
                EventType::ButtonReleased(code) => self.report(device, code, 0.0),
                EventType::AxisValueChanged(value, code) => {
                    if let Some(&range) = self.gamepad(device).and_then(|gamepad| gamepad.axis_info(code)) {
                        self.report(device, code, axis_position(value, range.min, range.max));
                    }
                }
                _ => {}
            }
        }
    }

    pub fn rumble(&mut self, device: usize, (strong, weak): (f32, f32)) {
        let open = || self.gilrs.as_ref()?.gamepad(device)?.ff_device();
        if let Some(motors) = self.motors.entry(device).or_insert_with(open) {
            let level = |strength: f32| (strength * f32::from(u16::MAX)) as u16;
            motors.set_ff_state(level(strong), level(weak), RUMBLE_LENGTH);
        }
    }

    fn gamepad(&self, device: usize) -> Option<&gilrs_core::Gamepad> {
        self.gilrs.as_ref()?.gamepad(device)
    }

    fn connect(&mut self, device: usize) {
        let Some(gamepad) = self.gamepad(device).filter(|gamepad| gamepad.is_connected()) else { return };
        let numbers = |codes: &[EvCode]| codes.iter().map(|code| code.into_u32()).collect();
        let hardware = Hardware {
            guid: format!("{:032x}", u128::from_be_bytes(gamepad.uuid())),
            buttons: numbers(gamepad.buttons()),
            axes: numbers(gamepad.axes()),
        };
        let players_own = std::env::var("SDL_GAMECONTROLLERCONFIG").unwrap_or_default();
        self.mappings.insert(device, layouts::choose(&hardware, &players_own));
        self.pads.connect(device);
    }

    fn report(&mut self, device: usize, code: EvCode, value: f32) {
        if let Some(mapping) = self.mappings.get_mut(&device) {
            mapping.report(code.into_u32(), value, &mut self.pads, device);
        }
    }
}

/// Windows runs a motor until it is told otherwise.
impl Drop for Gamepads {
    fn drop(&mut self) {
        for motors in self.motors.values_mut().flatten() {
            motors.set_ff_state(0, 0, RUMBLE_LENGTH);
        }
    }
}
