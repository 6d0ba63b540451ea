//! Chooses a pad's mapping: from a list if the pad is in one, or else from the codes that it has.

use gilrs_core::{EvCode, native_ev_codes as native};

use super::mapping::{Hardware, Mapping, Reading};

/// Made by `scripts/gamepad-mappings.py`. Each line has GUIDs, a comma and their mapping.
pub(super) const KNOWN_PADS: &str = cfg_select! {
    target_os = "linux" => { include_str!("../../../../../../assets/gamepads/linux.txt") }
    target_os = "macos" => { include_str!("../../../../../../assets/gamepads/macos.txt") }
    target_os = "windows" => { include_str!("../../../../../../assets/gamepads/windows.txt") }
    _ => { "" }
};

/// This platform's name in a mapping's `platform:` entry.
const PLATFORM: &str = cfg_select! {
    target_os = "macos" => { "Mac OS X" }
    target_os = "windows" => { "Windows" }
    _ => { "Linux" }
};

/// The digits of a GUID before its firmware version.
const MODEL_DIGITS: usize = 24;

/// Linux's codes for the triggers of Xbox and Android pads over Bluetooth, and for the View button of
/// early ones: ABS_GAS, ABS_BRAKE and KEY_BACK.
const GAS: u32 = 0x3_0009;
const BRAKE: u32 = 0x3_000a;
const BACK_KEY: u32 = 0x1_009e;

/// What the platform's codes mean when a driver knows the pad.
const BUTTONS: [(&str, EvCode); 14] = [
    ("a", native::BTN_SOUTH),
    ("b", native::BTN_EAST),
    ("dpleft", native::BTN_DPAD_LEFT),
    ("dpright", native::BTN_DPAD_RIGHT),
    ("dpup", native::BTN_DPAD_UP),
    ("dpdown", native::BTN_DPAD_DOWN),
    ("leftshoulder", native::BTN_LT),
    ("rightshoulder", native::BTN_RT),
    ("lefttrigger", native::BTN_LT2),
    ("righttrigger", native::BTN_RT2),
    ("leftstick", native::BTN_LTHUMB),
    ("rightstick", native::BTN_RTHUMB),
    ("start", native::BTN_START),
    ("back", native::BTN_SELECT),
];

const AXES: [(&str, EvCode); 8] = [
    ("leftx", native::AXIS_LSTICKX),
    ("lefty", native::AXIS_LSTICKY),
    ("rightx", native::AXIS_RSTICKX),
    ("righty", native::AXIS_RSTICKY),
    ("leftshoulder", native::AXIS_LT),
    ("rightshoulder", native::AXIS_RT),
    ("lefttrigger", native::AXIS_LT2),
    ("righttrigger", native::AXIS_RT2),
];

const HAT: &str = "dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8";

/// `players_own` has a mapping per line, as in `SDL_GAMECONTROLLERCONFIG`.
pub(super) fn choose(hardware: &Hardware, players_own: &str) -> Mapping {
    let (guid, family) = (&hardware.guid, Family::of(hardware));
    let listed = |list| mappings(list).filter(|(listed, _)| listed.eq_ignore_ascii_case(guid)).last();
    let nearest_firmware = || {
        let same_model = mappings(KNOWN_PADS).filter(|(listed, _)| listed.starts_with(&guid[..MODEL_DIGITS]));
        same_model.min_by_key(|(listed, _)| firmware(listed).abs_diff(firmware(guid)))
    };
    match listed(players_own).or_else(|| listed(KNOWN_PADS)) {
        Some((_, entries)) => Mapping::parse(entries, hardware),
        // Another firmware's mapping is only a guess, so a driver that names the buttons comes first.
        None => match nearest_firmware().filter(|_| family == Family::Unknown) {
            Some((_, entries)) => Mapping::parse(entries, hardware),
            None => by_codes(hardware, family),
        },
    }
}

/// Each GUID in `list` that is for this platform, with its mapping.
fn mappings(list: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_for_here =
        |line: &str| line.split_once("platform:").is_none_or(|(_, name)| name.starts_with(PLATFORM));
    let lines = list.trim_start_matches('\u{feff}').lines();
    let lines = lines.filter(move |line| !line.starts_with('#') && is_for_here(line));
    let lines = lines.filter_map(|line| line.split_once(','));
    lines.flat_map(|(guids, entries)| guids.split_whitespace().map(move |guid| (guid, entries)))
}

fn firmware(guid: &str) -> u16 {
    let digits = guid.get(MODEL_DIGITS..MODEL_DIGITS + 4).unwrap_or_default();
    u16::from_str_radix(digits, 16).map_or(0, u16::swap_bytes)
}

/// The ways in which Linux's drivers lay a pad out.
#[derive(Clone, Copy, PartialEq)]
enum Family {
    /// The xpad, xone and xpadneo drivers: X and Y by letter, and triggers on the Z axes.
    Xbox,
    /// X and Y by letter, the right stick on the Z axes, and triggers as pedals.
    Bluetooth,
    /// The kernel's gamepad specification, as for PlayStation and Nintendo pads.
    Standard,
    /// The buttons are numbered in the pad's own order, or this is not Linux.
    Unknown,
}

impl Family {
    fn of(hardware: &Hardware) -> Self {
        let has_button = |code: EvCode| hardware.buttons.contains(&code.into_u32());
        let has_axes = |codes: [u32; 2]| codes.iter().all(|code| hardware.axes.contains(code));
        let has_z_axes = has_axes([native::AXIS_LEFTZ, native::AXIS_RIGHTZ].map(EvCode::into_u32));
        if !cfg!(target_os = "linux") || !has_button(native::BTN_SOUTH) {
            Self::Unknown
        } else if has_z_axes && has_axes([GAS, BRAKE]) {
            Self::Bluetooth
        } else if has_button(native::BTN_C) {
            Self::Unknown
        } else if has_z_axes && !has_button(native::BTN_LT2) {
            Self::Xbox
        } else {
            Self::Standard
        }
    }
}

fn by_codes(hardware: &Hardware, family: Family) -> Mapping {
    let mut mapping = Mapping::parse(HAT, hardware);
    // Linux's BTN_X is also its BTN_NORTH, though X is on the left of an Xbox pad.
    let (x, y) = match family {
        Family::Xbox | Family::Bluetooth => (native::BTN_NORTH, native::BTN_WEST),
        Family::Standard | Family::Unknown => (native::BTN_WEST, native::BTN_NORTH),
    };
    for (name, code) in BUTTONS.into_iter().chain([("x", x), ("y", y)]) {
        mapping.bind(name, code.into_u32(), Reading::Button);
    }
    let [z, right_z] = [native::AXIS_LEFTZ, native::AXIS_RIGHTZ].map(EvCode::into_u32);
    let more_axes: &[_] = match family {
        Family::Xbox | Family::Standard => &[("lefttrigger", z), ("righttrigger", right_z)],
        Family::Bluetooth => {
            &[("rightx", z), ("righty", right_z), ("lefttrigger", BRAKE), ("righttrigger", GAS)]
        }
        Family::Unknown => &[],
    };
    for &(name, code) in AXES.map(|(name, code)| (name, code.into_u32())).iter().chain(more_axes) {
        mapping.bind(name, code, Reading::WHOLE_AXIS);
    }
    if family == Family::Bluetooth {
        mapping.bind("back", BACK_KEY, Reading::Button);
    }
    mapping
}
