//! What each raw button and axis of a pad means, in the terms of SDL's mappings.

use gilrs_core::native_ev_codes::{AXIS_DPADX, AXIS_DPADY};
use glam::Vec2;

use crate::game::{PadButton, Stick};
use crate::host::window::pads::Pads;

/// A pad as the system describes it. Buttons and axes are the platform's codes, in SDL's order.
pub(super) struct Hardware {
    /// 32 hex digits: the bus, vendor, product and firmware version take 8 each.
    pub guid: String,
    pub buttons: Vec<u32>,
    pub axes: Vec<u32>,
}

/// How a raw value becomes an amount from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reading {
    Button,
    /// From `rest` to `full`, which are each -1, 0 or 1.
    Axis {
        rest: f32,
        full: f32,
    },
}

impl Reading {
    pub const WHOLE_AXIS: Self = Self::Axis { rest: -1.0, full: 1.0 };
}

#[derive(Clone, Copy, Debug)]
enum Control {
    Button(PadButton),
    /// The stick's position at the amounts 0 and 1.
    Stick(Stick, Vec2, Vec2),
}

#[derive(Debug)]
struct Binding {
    code: u32,
    reading: Reading,
    control: Control,
    /// `None` until the first report, since only then is an axis known to be off its centre or its end.
    amount: Option<f32>,
}

#[derive(Debug, Default)]
pub(super) struct Mapping(Vec<Binding>);

impl Mapping {
    /// Reads entries such as `a:b0,dpup:-a1,righty:a3~,+leftx:h0.2`, and leaves out those that mean nothing here.
    pub fn parse(entries: &str, hardware: &Hardware) -> Self {
        let mut mapping = Self::default();
        for (name, source) in entries.split(',').filter_map(|entry| entry.split_once(':')) {
            if let Some((code, reading)) = find_source(source.trim(), hardware) {
                mapping.bind(name.trim(), code, reading);
            }
        }
        mapping
    }

    /// Makes the raw `code` work the control that SDL calls `name`.
    pub fn bind(&mut self, name: &str, code: u32, reading: Reading) {
        self.0.extend(find_control(name, reading).map(|control| Binding {
            code,
            reading,
            control,
            amount: None,
        }));
    }

    /// Tells `pads` what changes when `code` has `value`: 0 or 1 for a button, and -1 to 1 for an axis.
    pub fn report(&mut self, code: u32, value: f32, pads: &mut Pads, device: usize) {
        for binding in self.0.iter_mut().filter(|binding| binding.code == code) {
            binding.amount = Some(match binding.reading {
                Reading::Button => value,
                Reading::Axis { rest, full } => ((value - rest) / (full - rest)).clamp(0.0, 1.0),
            });
        }
        // Releases come first, so that opposite directions are never down together.
        let changed = self.0.iter().filter(|binding| binding.code == code);
        let (at_rest, moved): (Vec<_>, Vec<_>) = changed.partition(|binding| binding.amount == Some(0.0));
        for binding in at_rest.into_iter().chain(moved) {
            match binding.control {
                Control::Button(button) => pads.button(device, button, self.amount(button)),
                Control::Stick(stick, ..) => pads.stick(device, stick, self.position(stick)),
            }
        }
    }

    fn amount(&self, wanted: PadButton) -> f32 {
        let amounts = self.0.iter().filter_map(|binding| match binding.control {
            Control::Button(button) if button == wanted => binding.amount,
            _ => None,
        });
        amounts.fold(0.0, f32::max)
    }

    fn position(&self, wanted: Stick) -> Vec2 {
        let pushes = self.0.iter().filter_map(|binding| match binding.control {
            Control::Stick(stick, from, to) if stick == wanted => Some(from.lerp(to, binding.amount?)),
            _ => None,
        });
        pushes.sum()
    }
}

/// From -1 at `min` to 1 at `max`. Left and up are negative.
pub(super) fn axis_position(value: i32, min: i32, max: i32) -> f32 {
    let (value, min, max) = (f64::from(value), f64::from(min), f64::from(max));
    let from_centre = value - (min + max) / 2.0;
    // A range such as 0 to 255 has two middle values.
    if max <= min || from_centre.abs() < 1.0 { 0.0 } else { (2.0 * from_centre / (max - min)) as f32 }
}

/// Splits a leading + or - from `text`, as 1 or -1.
fn split_sign(text: &str) -> (Option<f32>, &str) {
    match text.split_at_checked(1) {
        Some(("+", rest)) => (Some(1.0), rest),
        Some(("-", rest)) => (Some(-1.0), rest),
        _ => (None, text),
    }
}

fn find_source(source: &str, hardware: &Hardware) -> Option<(u32, Reading)> {
    let hat = [AXIS_DPADX, AXIS_DPADY].map(|code| code.into_u32());
    let (half, source) = split_sign(source);
    match source.split_at_checked(1)? {
        ("b", index) => Some((*hardware.buttons.get(index.parse::<usize>().ok()?)?, Reading::Button)),
        ("a", index) => {
            let (rest, full) = half.map_or((-1.0, 1.0), |sign| (0.0, sign));
            let (index, reading) = match index.strip_suffix('~') {
                Some(index) => (index, Reading::Axis { rest: full, full: rest }),
                None => (index, Reading::Axis { rest, full }),
            };
            // gilrs-core has the hat as two axes, which SDL does not count.
            let mut axes = hardware.axes.iter().filter(|code| !hat.contains(code));
            Some((*axes.nth(index.parse().ok()?)?, reading))
        }
        ("h", direction) => {
            let (code, full) = match direction {
                "0.1" => (hat[1], -1.0),
                "0.2" => (hat[0], 1.0),
                "0.4" => (hat[1], 1.0),
                "0.8" => (hat[0], -1.0),
                _ => return None,
            };
            Some((code, Reading::Axis { rest: 0.0, full }))
        }
        _ => None,
    }
}

fn find_control(name: &str, reading: Reading) -> Option<Control> {
    let (half, name) = split_sign(name);
    let (stick, direction) = match name {
        "leftx" => (Stick::Left, Vec2::X),
        "lefty" => (Stick::Left, Vec2::Y),
        "rightx" => (Stick::Right, Vec2::X),
        "righty" => (Stick::Right, Vec2::Y),
        _ => return find_button(name).map(Control::Button),
    };
    Some(match (half, reading) {
        (None, Reading::Axis { .. }) => Control::Stick(stick, -direction, direction),
        _ => Control::Stick(stick, Vec2::ZERO, direction * half.unwrap_or(1.0)),
    })
}

fn find_button(name: &str) -> Option<PadButton> {
    Some(match name {
        "a" => PadButton::South,
        "b" => PadButton::East,
        "x" => PadButton::West,
        "y" => PadButton::North,
        "dpleft" => PadButton::Left,
        "dpright" => PadButton::Right,
        "dpup" => PadButton::Up,
        "dpdown" => PadButton::Down,
        "leftshoulder" => PadButton::LeftBumper,
        "rightshoulder" => PadButton::RightBumper,
        "lefttrigger" => PadButton::LeftTrigger,
        "righttrigger" => PadButton::RightTrigger,
        "leftstick" => PadButton::LeftThumb,
        "rightstick" => PadButton::RightThumb,
        "start" => PadButton::Start,
        "back" => PadButton::Select,
        _ => return None,
    })
}
