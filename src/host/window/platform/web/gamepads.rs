//! Reads gamepads through the browser, which lays out those that it knows as its "standard gamepad".

use glam::Vec2;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::game::PadButton::{self, *};
use crate::game::Stick;
use crate::host::window::pads::{Pads, RUMBLE_LENGTH};

#[rustfmt::skip]
const STANDARD_BUTTONS: [PadButton; 16] = [
    South, East, West, North, LeftBumper, RightBumper, LeftTrigger, RightTrigger,
    Select, Start, LeftThumb, RightThumb, Up, Down, Left, Right,
];

/// A pad's index, four axes and its buttons.
const NUMBERS_PER_PAD: usize = 5 + STANDARD_BUTTONS.len();

#[wasm_bindgen(module = "/web/window.js")]
extern "C" {
    #[wasm_bindgen(js_name = readGamepads)]
    fn read_gamepads() -> Vec<f32>;

    fn rumble(index: usize, strong: f32, weak: f32, milliseconds: u32);
}

pub(in crate::host::window) struct Gamepads {
    devices: Vec<usize>,
    pub pads: Pads,
}

impl Gamepads {
    pub fn open(dead_zone: f32) -> Self {
        Self { devices: Vec::new(), pads: Pads::new(dead_zone) }
    }

    pub fn rumble(&mut self, device: usize, (strong, weak): (f32, f32)) {
        rumble(device, strong, weak, RUMBLE_LENGTH.as_millis() as u32);
    }

    pub fn poll(&mut self) {
        let numbers = read_gamepads();
        let (present, _) = numbers.as_chunks::<NUMBERS_PER_PAD>();
        let devices = present.iter().map(|&[index, ..]| index as usize).collect();
        for device in std::mem::replace(&mut self.devices, devices) {
            if !self.devices.contains(&device) {
                self.pads.disconnect(device);
            }
        }
        for &[index, left_x, left_y, right_x, right_y, ref amounts @ ..] in present {
            let device = index as usize;
            self.pads.connect(device);
            self.pads.stick(device, Stick::Left, Vec2::new(left_x, left_y));
            self.pads.stick(device, Stick::Right, Vec2::new(right_x, right_y));
            for (button, &amount) in STANDARD_BUTTONS.into_iter().zip(amounts) {
                self.pads.button(device, button, amount);
            }
        }
    }
}
